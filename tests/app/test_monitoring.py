"""A log in time order, from the shell: fit, events, labels, several files and the report."""

import hashlib
import io
import json
import re
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pocs import CalibrationWarning, Monitor
from pocs.app import (
    fit_table,
    load_model,
    odd_rows,
    read_table,
    report_html,
    review,
    save_model,
    score_table,
)
from pocs.app.tables import table as tables

SENSORS = ["flow", "pressure", "temperature"]
FIT = "fit rig.csv --monitor --rows 1:600 --ignore state -o rig.pocs"


@pytest.fixture(scope="module")
def rig():
    """A drifting temperature, and two faults: the rows from 800 to 899, and 1200 to 1259."""
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({
        "when": pd.date_range("2026-03-01", periods=1500, freq="min").astype(str),
        "flow": rng.normal(30, 1, 1500),
        "pressure": rng.normal(5, 0.1, 1500),
        "temperature": 60 + np.cumsum(rng.normal(0.02, 0.05, 1500)),
        "state": "ok",
    })  # fmt: skip
    rows.loc[800:899, "flow"] -= 8
    rows.loc[1200:1259, "pressure"] += 1.2
    rows.loc[np.r_[800:900, 1200:1260], "state"] = "leak"
    return rows.round(3)


@pytest.fixture
def run(pocs, rig):
    """Run a command that must succeed, beside rig.csv and its monitor, for its CSV and notes."""

    def run(command):
        status, out, err = pocs(command)
        assert status == 0, err
        return pd.read_csv(io.StringIO(out)) if out else None, err

    rig.to_csv("rig.csv", index=False)
    run.fitted = run(FIT)[1]
    return run


def test_the_commands_give_what_python_gives(run, rig):
    assert "Fitted on 600 normal rows" in run.fitted
    assert re.findall(r"'(\w+)' drifts", run.fitted) == ["temperature"]
    monitor, later = Monitor(0.01).fit(rig[SENSORS][:600]), rig[SENSORS][600:]
    scores, _ = run("score rig.pocs rig.csv --rows 601:")
    np.testing.assert_allclose(scores.score, monitor.score_samples(later), atol=1e-8)
    assert scores.source_line.tolist() == list(range(602, 1502))

    events, said = run("score rig.pocs rig.csv --rows 601: --events")
    expected = monitor.events(later)
    assert events.start_line.tolist() == [602 + event.start for event in expected]
    assert events.end.tolist() == [rig.when[600 + event.end] for event in expected]
    assert [text.split()[0] for text in events.top_columns] == ["flow", "pressure"]
    assert "Found 2 events" in said and "fitted on" not in said


def test_chunks_change_nothing(run, rig, monkeypatch):
    rig = rig.astype({"flow": object})
    rig.loc[[700, 850], "flow"] = "ERR"
    rig.to_csv("rig.csv", index=False)
    commands = [f"score rig.pocs rig.csv --rows 655:1400 {flag}" for flag in ("", "--events")]
    whole = [run(command)[0] for command in commands]
    assert whole[0].source_line[whole[0].outlier.isna()].tolist() == [702, 852]
    monkeypatch.setattr(tables, "CHUNK_ROWS", (53, 53))
    for command, expected in zip(commands, whole, strict=True):
        pd.testing.assert_frame_equal(run(command)[0], expected)


def test_labels_say_how_it_did(run):
    flags = "rig.pocs rig.csv --rows 601: --label STATE --normal OK"
    rows, said = run(f"score {flags}")
    false, found = (rows.outlier[rows.state == state].sum() for state in ("ok", "leak"))
    assert f"False alarms: {false} of 740 normal rows" in said
    assert f"Detected: {found} of 160 faulty rows" in said
    assert "Events found 2 of 2 faults, and 0 events touched none" in said
    # Ten alarms raise an event, and these faults are plain from their first or second row.
    assert re.search(r"raised: (9|10) rows at the median, and (9|10) at most", said)
    assert run(f"score {flags} --events")[0].fault.tolist() == [1, 1]
    assert "No row is labelled 'fine'; found 'ok', 'leak'" in run(f"score {flags} --normal fine")[1]


def test_a_missing_label_does_not_cut_a_fault_in_two(run, rig):
    found = review(
        load_model("rig.pocs"),
        rig.assign(state=rig.state.mask(rig.index.isin([850, 1000])))[600:],
        label="state",
        normal="ok",
    )
    assert (found.appraisal.faults, found.appraisal.faulty, found.appraisal.normal) == (2, 159, 739)
    assert "Left 2 rows with no label" in found.summary()


def test_several_files_are_each_a_stretch(run, rig):
    rig[600:1000].to_csv("a.csv", index=False)
    other = rig[1000:].rename(columns=str.upper).assign(source_file="x").iloc[:, ::-1]
    other.to_csv("b.csv", sep=";", decimal=",", index=False)
    both, said = run("score rig.pocs a.csv b.csv")
    alone = pd.concat([run(f"score rig.pocs {name}")[0] for name in ("a.csv", "b.csv")])
    np.testing.assert_allclose(both.score, alone.score)
    assert both.source_file.tolist() == ["a.csv"] * 400 + ["b.csv"] * 500
    assert both.when.tolist() == rig.when[600:].tolist()
    assert both.input_source_file.count() == 500 and "Scored 900 rows" in said
    events, said = run("score rig.pocs a.csv b.csv --events --label state --normal ok")
    assert events.source_file.tolist() == ["a.csv", "b.csv"] and "2 of 2 faults" in said


def test_a_bad_second_file_leaves_no_output(run, pocs, rig):
    rig.drop(columns="flow").to_csv("b.csv", index=False)
    status, _, err = pocs("score rig.pocs rig.csv b.csv -o out.csv --report out.html")
    assert status == 2 and "b.csv lacks 'flow'" in err and not list(Path().glob("out.*"))


def test_no_events_is_a_header_alone(run):
    events, said = run("score rig.pocs rig.csv --rows 601:700 --events --report out.html")
    assert events.empty and "top_columns" in events and "Found 0 events" in said
    assert "No run of alarms" in Path("out.html").read_text("utf-8")


def test_a_flood_of_alarms_names_its_columns(run, rig):
    run("fit rig.csv --rows :600 --folds consecutive -o plain.pocs")
    said = run("score plain.pocs rig.csv --rows 1301:")[1]
    seen = rig.temperature[:600]
    ((name, low, high),) = re.findall(r"'(\w+)', in 100% of rows: .* had (\S+) to (\S+)", said)
    assert name == "temperature" and "--monitor" in said
    assert [float(low), float(high)] == pytest.approx([seen.min(), seen.max()], abs=0.01)
    assert "Nearly every" not in run("score rig.pocs rig.csv --rows 1301:")[1]

    rig.assign(pressure=rig.pressure * 14.5).to_csv("psi.csv", index=False)
    said = run("score rig.pocs" + " psi.csv" * 9)[1]
    assert re.findall(r"'(\w+)', in 100% of rows: about (\d+)", said) == [("pressure", "72")] * 2
    save_model(Monitor().fit(rig[SENSORS][:600]), "python.pocs")  # which holds no ranges
    assert "Most to blame: 'pressure'." in run("score python.pocs psi.csv")[1]


def test_the_report_shows_each_event_and_keeps_text_as_text(run, rig):
    name = "<script>$\\x$"
    rig = rig.rename(columns={"flow": name})
    fit = fit_table(rig[:600], monitor=True)
    page = report_html(review(fit, rig[600:], label="state", normal="ok"))
    assert "<script" not in page and page.count("<img") == 1
    worst, second = re.findall(r"<li>(\S+) is [\d.]+, (below|above) the usual", page)
    assert (worst, second) == (("pressure", "above"), ("&lt;script&gt;$\\x$", "below"))
    assert "2026-03-01 20:00:00" in page and "a labelled fault" in page


def test_reports_show_the_wild_reading_and_not_a_row_after_it(rig):
    rows = rig[:800].copy()
    rows.loc[300, "pressure"], rows.loc[700, "pressure"] = 5.7, 50
    with warnings.catch_warnings(action="ignore"):
        fit = fit_table(rows[:600], monitor=True)
    oddest = odd_rows(fit, 10)
    assert oddest.index[0] == 300 and oddest.top_columns.iloc[0].startswith("pressure")
    assert (
        oddest.score.is_monotonic_increasing and not oddest.top_columns.str.contains(r"\(0%").any()
    )
    assert "pressure is 50, above the usual" in report_html(review(fit, rows[600:]))


def test_events_are_timed_by_the_column_that_tells_rows_apart(run, rig):
    expected = run("score rig.pocs rig.csv --events")[0].start
    day, time = rig.when.str[:10], rig.when.str[11:]
    split = rig[SENSORS].assign(installed="2019-05-01", Date=day, Time=time)
    for table in (split, split[["installed", *SENSORS]].assign(when=rig.when)):
        table.to_csv("other.csv", index=False)
        events, said = run("score rig.pocs other.csv --events")
        assert events.start.equals(expected) and "time order" not in said
    rig.assign(when=rig.when.mask(rig.state == "leak")).to_csv("other.csv", index=False)
    events = run("score rig.pocs other.csv --events")[0]
    assert events.start.tolist() == [f"line {line}" for line in events.start_line]


def test_a_silent_sensor_is_named(run, rig):
    rig.assign(flow=np.nan).to_csv("dead.csv", index=False)
    assert "no reading of 'flow'" in run("score rig.pocs dead.csv --fill-gaps --events")[1]


def test_known_outliers_test_a_monitor_in_their_places(rig):
    fit = fit_table(rig, monitor=True, label="state", normal="ok")
    expected = fit.detector.score_samples(rig[SENSORS])[rig.state == "leak"]
    np.testing.assert_allclose(fit.outlier_scores, expected)
    assert fit.caught > 150 and list(fit.detector.drifting_) == ["temperature"]
    page = report_html(fit)
    assert "A monitor for" in page and "had no part in the fit" in page and "drifts" in page


def test_an_upset_in_training_is_named_by_its_lines(rig):
    with pytest.warns(CalibrationWarning, match=r"from line 80\d to line 831 are.*--rows"):
        fit_table(read_table(rig.to_csv(index=False).encode(), rows=(301, 830)), monitor=True)


@pytest.mark.filterwarnings("always::pocs.CalibrationWarning")
def test_rows_out_of_order_or_already_learned_are_remarked_on(run, rig):
    assert "starts with rows that the model was fitted on" in run("score rig.pocs rig.csv")[1]
    rig[:600][::-1].to_csv("rig.csv", index=False)
    for command in ("score rig.pocs rig.csv", f"{FIT} --report fit.html"):
        assert "not in time order, to judge by 'when'" in run(command)[1]
    assert "Do not rely" in Path("fit.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("score rig.pocs rig.csv --rows 400", "a range such as 1:400"),
        ("score rig.pocs rig.csv --rows 9:3", "comes before the first"),
        ("score rig.pocs rig.csv --rows 1501:", "has only 1,500 rows"),
        ("fit rig.csv -o x --rows :1501", "has only 1,500 rows"),
        ("fit rig.csv -o x --monitor --rows :19", "needs at least 20"),
        (f"{FIT} --contamination 1%", "--contamination does not apply"),
        ("score rig.pocs rig.csv --label state --normal 0", "no row is labelled '0'; found 'ok'"),
        ("score rig.pocs rig.csv --label state", "go together"),
        ("score rig.pocs rig.csv --label fate --normal ok", "no column 'fate'"),
        ("score rig.pocs rig.csv --label flow --normal 0", "as a feature"),
        ("score rig.pocs rig.csv --false-discovery-rate 0.1", "never looks ahead"),
        ("score rig.pocs log.csv rig.csv --report rig.csv", "would overwrite the input"),
        ("recalibrate rig.pocs rig.csv -o x", "fit it again"),
    ],
)
def test_refusals_name_their_cause(run, pocs, command, cause):
    status, out, err = pocs(command)
    assert (status, out) == (2, "") and cause in err


def test_a_range_counts_rows_and_not_lines(fitted, readings):
    text = readings.to_csv(index=False).replace("\n", "\n\n")
    scores = score_table(fitted, read_table(f"A title\n{text}".encode(), rows=(3, 5)))
    assert scores.time.tolist() == readings.time[2:5].tolist()
    assert score_table(fitted, read_table(readings, rows=(3, 5))).index.tolist() == [2, 3, 4]


def test_short_forms_of_older_flags_still_work(pocs):
    assert pocs("fit log.csv -o x --r x.html")[0] == 0 and Path("x.html").exists()
    assert pocs("score log.pocs log.csv --e utf-8")[1] == pocs("score log.pocs log.csv")[1]


def test_a_saved_monitor_is_the_same(folder, rig):
    rows = rig[SENSORS].assign(
        casing=rig.temperature + np.random.default_rng(1).normal(0, 0.02, len(rig)),
        mode=["a", "b", "b"] * 500,
    )
    for columns in (rows.columns, ["flow"]):
        monitor = Monitor(0.02, smoothing=0.1, persistence=(3, 4), pause=5).fit(rows[columns][:600])
        assert len(monitor.scorer_.drift.pairs) == (len(columns) > 1)
        save_model(monitor, "m.pocs")
        loaded = load_model("m.pocs").detector
        assert loaded.get_params() == monitor.get_params()
        assert loaded.events(rows[columns]) == monitor.events(rows[columns])
        assert np.array_equal(loaded.p_values(rows[columns]), monitor.p_values(rows[columns]))
        assert loaded.rate_interval() == monitor.rate_interval()


@pytest.mark.parametrize("change", [{"columns": [9]}, {"steps": []}, {"pairs": [[0, 4]]}])
def test_a_monitor_that_does_not_add_up_is_refused(run, change):
    header, body = map(json.loads, Path("rig.pocs").read_text().splitlines())
    body["monitor"]["drift"].update(change)
    text = json.dumps(body)
    header.update(bytes=len(text), sha256=hashlib.sha256(text.encode()).hexdigest())
    Path("bad.pocs").write_text(f"{json.dumps(header)}\n{text}")
    with pytest.raises(ValueError, match="corrupted"):
        load_model("bad.pocs")
