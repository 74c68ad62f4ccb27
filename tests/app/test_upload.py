import base64
import datetime
import re

import ipywidgets
import pandas as pd
import pytest

from pocs.app import chooser as choosing
from pocs.app import upload_widget
from pocs.app.upload import UploadForm
from pocs.viz import display


def upload(chooser, name, content):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    chooser.value = ({**file, "last_modified": datetime.datetime.now(datetime.UTC)},)


def download(panel):
    return base64.b64decode(re.search('href="data:[^,]*,([^"]*)', panel.value)[1])


def offer(chooser, name, content, id="1"):
    """Pick a file as the browser does. Each call of the result answers Python's last request."""
    requests = []
    chooser.send = requests.append

    def tell(message, buffers):
        chooser._handle_custom_msg(message, buffers)

    def answer(readable=True):
        wanted = requests.pop()
        tell(wanted, [memoryview(content[wanted["start"] : wanted["stop"]])] if readable else [])
        return bool(requests)

    tell({"id": id, "name": name, "size": len(content)}, [])
    return answer


@pytest.fixture
def form(folder, monkeypatch):
    """A form that has fitted and scored log.csv, and asks for 1,000 bytes at a time."""
    monkeypatch.setattr(choosing, "SLICE_BYTES", 1000)
    form = UploadForm()
    for chooser in (form.normal_file, form.new_file):
        upload(chooser, "log.csv", (folder / "log.csv").read_bytes())
    form.button.click()
    assert "Model of log.csv" in form.fitted.value and "Scores of log.csv" in form.scored.value
    return form


def is_cleared(form):
    return form.fit is None and "Download" not in form.fitted.value + form.scored.value


def test_the_form_gives_what_the_commands_give(pocs, folder):
    form, content = UploadForm(), (folder / "log.csv").read_bytes()
    upload(form.new_file, "new.csv", content)
    assert "press Fit first" in form.scored.value
    upload(form.normal_file, "<b>log.csv", content)
    form.button.click()
    assert "120 normal rows" in form.fitted.value and "<b>log" not in form.fitted.value
    assert download(form.fitted) == (folder / "log.pocs").read_bytes()
    assert download(form.scored).decode() == pocs("score log.pocs log.csv")[1]
    form.rate.value = 0.1
    assert form.fit is None and form.scored.value == ""


def test_errors_are_shown_and_escaped():
    form = UploadForm()
    form.button.click()
    assert "upload a file first" in form.fitted.value
    upload(form.normal_file, "log.csv", b"<img>;b\n1.234;1\n2.345;7\n")
    form.button.click()
    assert "--decimal" in form.fitted.value and "<img>" not in form.fitted.value
    form.options.value = "--decimal ,"
    form.button.click()
    assert "2 usable normal rows" in form.fitted.value and not form.button.disabled


def test_an_upload_displaces_the_last_file_before_it_has_arrived(form, readings):
    content = readings[:100].to_csv(index=False).encode()
    answer = offer(form.normal_file, "<i>next.csv", content)
    assert is_cleared(form) and answer()
    form.button.click()
    assert "Waiting for &lt;i&gt;next.csv" in form.fitted.value and is_cleared(form)
    assert "Uploading <b>&lt;i&gt;next.csv" in form.normal_file.status.value
    while answer():
        pass
    assert form.normal_file.value[0]["content"] == content
    assert "Model of &lt;i&gt;next.csv" in form.fitted.value
    assert "100 normal rows" in form.fitted.value


@pytest.mark.parametrize("why", ["is over 1 MB", "could not be read"])
def test_a_failed_upload_says_so_and_the_next_one_works(form, folder, monkeypatch, why):
    monkeypatch.setattr(choosing, "UPLOAD_BYTES", 10**6)
    answer = offer(form.normal_file, "<i>bad.csv", bytes(10**6 + ("over" in why)))
    if "read" in why:
        form.button.click()
        answer(readable=False)
        assert "Waiting" not in form.fitted.value
    form.button.click()
    for panel in (form.normal_file.status, form.fitted):
        assert f"&lt;i&gt;bad.csv {why}" in panel.value
    assert is_cleared(form)
    answer = offer(form.normal_file, "good.csv", (folder / "log.csv").read_bytes(), id="2")
    while answer():
        pass
    assert "Press Fit to use good.csv" in form.fitted.value
    form.button.click()
    assert "Model of good.csv" in form.fitted.value


def test_a_late_slice_of_an_abandoned_upload_is_ignored(form):
    chooser = form.normal_file
    late, answer = offer(chooser, "a.csv", b"aaa"), offer(chooser, "b.csv", b"bbb", id="2")
    late()
    answer()
    assert chooser.value[0]["content"] == b"bbb"
    late = offer(chooser, "c.csv", b"ccc", id="3")
    chooser.path.value = "log.csv"
    late()
    assert chooser.name == "log.csv"


def test_a_path_and_an_upload_displace_each_other(form, folder, readings):
    chooser = form.normal_file
    chooser.path.value = "short.csv "
    assert is_cleared(form) and "Using the path <b>short.csv" in chooser.status.value
    form.button.click()
    assert f"there is no file {folder / 'short.csv'}" in form.fitted.value
    readings[:100].to_csv("short.csv", index=False)
    form.button.click()
    assert "Model of short.csv" in form.fitted.value and "100 normal rows" in form.fitted.value
    chooser.path.value = ""
    assert is_cleared(form) and chooser.name == ""
    chooser.path.value = "short.csv"
    upload(chooser, "log.csv", (folder / "log.csv").read_bytes())
    assert chooser.path.value == "" and "Using the upload <b>log.csv" in chooser.status.value


def test_other_options_clear_the_fit(form):
    form.options.value = "--ignore tilt"
    assert is_cleared(form)


def test_each_file_has_its_own_options(form, folder, readings):
    with pd.ExcelWriter("plant.xlsx") as workbook:
        readings.to_excel(workbook, sheet_name="normal", index=False)
        readings[:30].to_excel(workbook, sheet_name="<today>", index=False)
    form.normal_file.path.value, form.options.value = "plant.xlsx", "--sheet normal"
    form.button.click()
    assert "Model of plant.xlsx, sheet &#x27;normal&#x27;" in form.fitted.value
    assert "Scores of log.csv<" in form.scored.value
    upload(form.new_file, "plant.xlsx", (folder / "plant.xlsx").read_bytes())
    assert "pick with --sheet" in form.scored.value
    form.new_options.value = "--sheet <today>"
    form.score_button.click()
    assert "Scores of plant.xlsx, sheet &#x27;&lt;today&gt;" in form.scored.value
    assert "Scored 30 rows" in form.scored.value
    form.new_options.value = "--ignore tilt"
    assert "Download" not in form.scored.value and form.fit is not None
    form.score_button.click()
    assert "its options: unrecognized arguments: --ignore" in form.scored.value


def test_a_sheet_that_was_picked_without_an_option_is_named(form, readings):
    with pd.ExcelWriter("plant.xlsx") as workbook:
        pd.DataFrame({"Notes": ["none"]}).to_excel(workbook, sheet_name="cover", index=False)
        readings.to_excel(workbook, sheet_name="rows", index=False)
    form.normal_file.path.value = form.new_file.path.value = "plant.xlsx"
    form.button.click()
    for panel in (form.fitted, form.scored):
        assert "Read the sheet &#x27;rows&#x27;" in panel.value.split("<iframe")[0]


def test_the_rows_to_score_may_have_their_gaps_filled(form, readings):
    readings.assign(tilt=readings.tilt.mask(readings.index == 5)).to_csv("gap.csv", index=False)
    form.new_file.path.value = "gap.csv"
    assert "Press Score to score gap.csv" in form.scored.value
    for options, rows in [("", 119), ("--fill-gaps", 120), ("", 119)]:
        form.new_options.value = options
        form.score_button.click()
        assert f"Scored {rows} rows" in form.scored.value


def test_a_large_result_is_saved_under_a_free_name(form, folder, monkeypatch):
    scores = download(form.scored)
    monkeypatch.setattr("pocs.app.upload.LINK_BYTES", len(scores) - 1)
    (folder / "log-scores.csv").write_text("mine")
    form.score_button.click()
    assert "href" not in form.scored.value and str(folder / "log-scores-2.csv") in form.scored.value
    assert (folder / "log-scores-2.csv").read_bytes() == scores
    assert (folder / "log-scores.csv").read_text() == "mine"


def test_the_rendered_book_gets_a_note_and_no_widget(monkeypatch):
    shown = []
    monkeypatch.setenv("POCS_EXPLORERS", "frames")
    monkeypatch.setattr(display, "display", shown.append)
    monkeypatch.setattr(ipywidgets.Widget, "open", lambda self: shown.append(self))
    assert upload_widget() is None
    assert len(shown) == 1 and "pocs lab" in shown[0]["text/markdown"]


def test_the_form_makes_a_monitor_and_shows_its_events(form, readings):
    form.options.value = "--monitor --rows 1:100"
    form.button.click()
    assert "Fitted on 100 normal rows" in form.fitted.value
    faulty = readings.assign(speed=readings.speed + 300 * (readings.index >= 100))
    form.new_options.value = "--rows 101:"
    upload(form.new_file, "new.csv", faulty.to_csv(index=False).encode())
    assert "Found 1 event" in form.scored.value and "lines 102 to 121" in form.scored.value
