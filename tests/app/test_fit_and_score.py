import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pocs import CalibrationWarning, OneClassDetector
from pocs.app import fit_table, load_model, report, report_html, score_table, write_scores
from pocs.app.spreadsheets import as_csv
from pocs.app.tables import table


def rows(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_the_commands_agree_with_the_detector(pocs, readings):
    status, out, err = pocs("fit log.csv -o new.pocs --seed 3 --false-alarm-rate 10%")
    assert (status, out) == (0, "") and "Did not use 'time'" in err and "warning" not in err
    X = np.ascontiguousarray(readings.iloc[:, 1:])
    detector = OneClassDetector(0.1, random_state=3).fit(X)
    scores = rows(pocs("score new.pocs log.csv")[1])
    assert [row["time"] for row in scores] == list(readings["time"])
    assert [float(row["score"]) for row in scores] == list(detector.score_samples(X))
    assert [float(row["p_value"]) for row in scores] == list(detector.p_values(X))
    assert [row["outlier"] for row in scores] == ["01"[int(y < 0)] for y in detector.predict(X)]


def test_chunks_and_output_files_change_nothing(pocs, monkeypatch):
    whole = pocs("score log.pocs log.csv")[1]
    monkeypatch.setattr(table, "CHUNK_ROWS", (7, 7))
    assert pocs("score log.pocs log.csv -o out.csv")[:2] == (0, "")
    assert Path("out.csv").read_text() == whole


def test_a_decimal_mark_that_first_comes_in_a_late_chunk(fitted, monkeypatch):
    monkeypatch.setattr(table, "CHUNK_ROWS", (7, 7))
    whole = "speed;heat (°C);tilt\n" + "1500;60;-4\n" * 300
    late = score_table(fitted, (whole + "1500;60,5;-4,125\n").encode())["score"].iloc[-1]
    assert late == pytest.approx(fitted.detector.score_samples([[1500, 60.5, -4.125]])[0])
    with pytest.raises(ValueError, match="'-4,125' on line 302 could have a decimal mark"):
        score_table(fitted, (whole + "1500;60;-4,125\n").encode())


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_row_names_its_line(fitted, monkeypatch, end):
    monkeypatch.setattr(table, "CHUNK_ROWS", (3, 3))
    header, row = "speed,heat (°C),tilt", "1500,60,-4"
    lines = [
        "Log",
        "",
        header,
        row,
        row,
        "",
        row,
        ",,",
        row,
        header,
        row,
        "1500,60",
        row,
        "  ",
        row,
    ]
    scores = score_table(fitted, end.join(lines).encode())
    assert scores.columns[-1] == "source_line"
    assert list(scores["source_line"]) == [4, 5, 7, 9, 11, 12, 13, 15]
    assert list(scores["source_line"][scores["score"].isna()]) == [12]


def test_a_dataframe_keeps_its_own_types(fitted, readings):
    others = {
        "time": pd.to_datetime(readings["time"], utc=True),
        "shift": pd.Categorical(["=day", None] * 60),
        "on": [True, False] * 60,
        "batch": pd.array([2**60 + 1, None] * 60, "Int64"),
    }
    frame = readings.convert_dtypes().assign(**others)
    scores = score_table(fitted, frame)
    pd.testing.assert_frame_equal(scores[list(others)], frame[list(others)])
    assert list(scores["score"]) == list(score_table(fitted, readings)["score"])
    write_scores(fitted, frame, file := io.StringIO())
    first, second = ([row[name] for name in others] for row in rows(file.getvalue())[:2])
    assert first == ["2026-01-01 00:00:00+00:00", "'=day", "True", str(2**60 + 1)]
    assert second[1:] == ["", "False", ""]


def test_a_meter_is_kept_with_a_warning(readings):
    meter = np.random.default_rng(0).random(120).cumsum()
    with pytest.warns(CalibrationWarning) as caught:
        assert "energy" in fit_table(readings.assign(energy=meter)).features
    assert any(
        "only rises" in str(w.message) and "--ignore 'energy'" in str(w.message) for w in caught
    )


def test_columns_match_by_name_or_else_by_position(fitted, readings):
    expected = list(score_table(fitted, readings)["score"])
    shuffled = readings.iloc[:, ::-1].rename(columns=lambda name: f" {name.upper()}")
    for text in shuffled.to_csv(), readings.to_csv(header=False, index=False):
        assert list(score_table(fitted, text.encode())["score"]) == expected
    with pytest.raises(ValueError, match="lacks 'tilt'"):
        score_table(fitted, readings.drop(columns="tilt"))


def test_alarms_are_explained_and_gaps_are_kept(fitted):
    frame = pd.DataFrame({"speed": [1500, 1500, None], "heat (°C)": [60, 75, 60], "tilt": -4})
    scores = score_table(fitted, frame.assign(score=7).set_axis(["a", "b", "b"]))
    assert list(scores.index) == ["a", "b", "b"] and list(scores["input_score"]) == [7] * 3
    assert scores["outlier"].tolist() == [0, 1, pd.NA]
    assert scores["top_columns"].iloc[1].startswith("heat (°C) (")
    assert scores["note"].iloc[2] == "not scored: row 2: 'speed' is empty"


def test_text_stays_text(fitted):
    cells = ["=1+1", "+A1", "-2+3", "@x", "-2.5", "007", 'a;=1,"\r2']
    frame = pd.DataFrame({"=id": cells, "speed": 1500, "heat (°C)": 60, "tilt": -4})
    write_scores(fitted, frame.to_csv(index=False).encode(), file := io.StringIO())
    expected = ["'=1+1", "'+A1", "'-2+3", "'@x", *cells[4:]]
    assert [row["'=id"] for row in rows(file.getvalue())] == expected


def test_only_what_a_spreadsheet_would_split_is_quoted():
    cells = ["plain", "a;b", "a\tb", "a,b", 'a"b', "a\rb", "a;\t\r\nb", None]
    text = as_csv(pd.DataFrame({"id": cells, "x": 0.1}), header=True)
    quoted = ['"a;b"', '"a\tb"', '"a,b"', '"a""b"', '"a\rb"', '"a;\t\r\nb"']
    assert text == "id,x\n" + "".join(f"{field},0.1\n" for field in ["plain", *quoted, ""])


def test_labels_and_the_report(pocs, readings):
    frame = readings.rename(columns={"tilt": "<script>"}).assign(state="OK")
    frame.loc[110:, ["speed", "state"]] = 1700, "<b>worn"
    frame.to_csv("labelled.csv", index=False)
    command = "fit labelled.csv -o m --label state --normal ok --report r.html --per-feature"
    assert "110 normal rows and 10 known outliers" in pocs(command)[2]
    assert np.argmax(load_model("m").detector.feature_weights_) == 0
    page = Path("r.html").read_text("utf-8")
    assert "<script" not in page and "<b>" not in page and "&lt;script&gt;" in page
    assert page.count('src="data:') == page.count("src=") == 3
    assert "10 of 10 known outliers" in page and "steered the search" in page


def test_a_report_without_labels_has_no_roc(fitted):
    page = report_html(fitted)
    assert page.count("<img") == 1 and "no ROC curve" in page and "1.9% to 9.5%" in page


def test_autocorrelated_rows_want_consecutive_folds():
    walk = np.random.default_rng(0).normal(size=(120, 2)).cumsum(axis=0)
    with pytest.warns(CalibrationWarning, match="--folds consecutive"):
        fit_table(walk)
    assert fit_table(walk, folds="consecutive").warnings == ()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fit absent.csv -o m", "no such file"),
        ("fit log.csv -o m --false-alarm-rate 5", "fraction"),
        ("fit log.csv -o m --seed -1", "seed"),
        ("fit log.csv -o m --label time", "--normal"),
        ("fit log.csv -o m --label time --normal ok", "no row is labelled 'ok'"),
        ("fit log.csv -o m --ignore sped", "no column 'sped'"),
        ("fit log.csv -o m --use time", "dates"),
        ("fit log.csv -o m --encoding klingon", "unknown encoding: klingon"),
        ("fit log.csv -o absent/m", "no folder"),
        ("fit log.csv -o .", "folder"),
        ("fit log.csv -o ./log.csv", "overwrite the input"),
        ("fit log.csv -o soft", "overwrite the input"),
        ("fit log.csv -o m --report hard", "overwrite the input"),
        ("fit log.csv -o m --report m", "overwrite the output"),
        ("score log.pocs log.csv -o log.pocs", "overwrite the input"),
        ("score log.pocs dead.csv", "could be scored; on line 2: 'tilt' is empty"),
        ("score log.pocs dead.csv -o m", "no row of dead.csv could be scored"),
        ("score log.csv log.pocs", "not a POCS model"),
        ("score log.pocs log.pocs", "not a table"),
    ],
)
def test_bad_input_exits_2_and_changes_nothing(pocs, folder, readings, command, cause):
    readings.assign(tilt="").to_csv("dead.csv", index=False)
    os.symlink("log.csv", "soft")
    os.link("log.csv", "hard")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    status, out, err = pocs(command)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt, 130), (OSError, 2)])
def test_a_late_failure_leaves_the_old_model(pocs, folder, monkeypatch, error, status):
    def fail(fit):
        raise error

    monkeypatch.setattr(report, "report_html", fail)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert pocs("fit log.csv -o log.pocs --seed 1 --report r.html")[0] == status
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_the_report_needs_no_notebook_packages():
    code = "import sys; sys.modules.update(IPython=None, ipywidgets=None); import pocs.app.report"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_command_line_starts_without_heavy_imports():
    code = "import sys, pocs.app.cli; assert not {'sklearn', 'matplotlib'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
