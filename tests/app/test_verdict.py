"""The warnings of a fit, the verdict that they add up to, and how the report shows both."""

import re
import warnings
from html import unescape

import numpy as np
import pandas as pd
import pytest

from pocs import CalibrationWarning, OneClassDetector
from pocs.app import diagnostics, fit_table, odd_rows, oddest, report_html
from pocs.app.verdict import Level, judge

CLEAR, CARE, UNRELIABLE = Level
LABELS = {"label": "state", "normal": "ok"}


def noise(rows=200, columns=3, seed=0):
    values = np.random.default_rng(seed).normal(size=(rows, columns))
    return pd.DataFrame(values).add_prefix("x")


def labelled(plain, hidden):
    """Outliers that lie far out, and outliers in the very middle of the normal rows."""
    faults = pd.concat([noise(plain, seed=1) + 9, noise(hidden, seed=2) / 20])
    return pd.concat([noise().assign(state="ok"), faults.assign(state="bad")], ignore_index=True)


def fit_quietly(table, **options):
    with warnings.catch_warnings(action="ignore", category=CalibrationWarning):
        return fit_table(table, **options)


def shuffled(values):
    return np.random.default_rng(3).permutation(values)


WALK = noise(columns=6).cumsum()
SLOW = noise(columns=8).assign(**{f"x{j}": np.sin(np.arange(200) / (2 + j)) for j in range(2)})
BUNCHES = shuffled(np.repeat(noise(100, 5).to_numpy(), 3, axis=0)) + noise(300, 5, 1) / 100
METER = noise(columns=8).assign(kwh=noise(seed=1)["x0"].abs().cumsum())
GAPS = noise().assign(x0=lambda table: table["x0"].mask(table.index < 40))
FILLER = noise().assign(x0=lambda table: table["x0"].mask(table.index % 20 == 0, -9999))
CODES = shuffled(np.arange(200) % 7)
PROVOKED = [
    ("too few rows", noise(), {"false_alarm_rate": 0.001}, "rate 0.005 or above", UNRELIABLE),
    ("too few rows", noise(), {"false_alarm_rate": 0.004}, "use --false-alarm-rate", CARE),
    ("codes for a missing", FILLER, {}, "use --fill-gaps$", CARE),
    ("most like those", WALK, {}, "--monitor.*--folds consecutive.*--group COL$", UNRELIABLE),
    ("in bunches", BUNCHES, {}, "--group COL$", UNRELIABLE),
    ("--per-feature needs", noise(), {"per_feature": True}, "leave out --per-feature$", CARE),
    ("threshold is rough", noise(60), {}, "collect at least 100", CARE),
    ("left out", GAPS, {}, "--fill-gaps.*--ignore", CARE),
    ("never vary in 'a; b'", noise().assign(**{"a; b": 1.5}), {}, "^if a.*--ignore", CARE),
    ("only rises", METER, {}, "--ignore 'kwh'", CARE),
    ("'key' is used", noise().assign(key=CODES), {}, "--ignore 'key'$", CARE),
    ("'date' is used", noise().assign(date=CODES), {}, "--ignore 'date'$", CARE),
    ("'fault' is used", noise().assign(fault=CODES), {}, "--label 'fault' --normal VALUE$", CARE),
    ("neighbouring rows", SLOW, {}, "--monitor.*--folds consecutive$", CARE),
    ("0 of 30 .* chance", labelled(0, 30), LABELS, "check the labels", UNRELIABLE),
    ("9 of 30 .* under half", labelled(9, 21), LABELS, "check the labels", UNRELIABLE),
]


@pytest.mark.parametrize(
    ("reason", "table", "options", "remedy", "level"), PROVOKED, ids=[c[0] for c in PROVOKED]
)
def test_each_warning_says_what_to_do_and_reaches_the_verdict(
    reason, table, options, remedy, level
):
    with pytest.warns(CalibrationWarning) as caught:
        fit = fit_table(table, **options)
    (said,) = (str(each.message) for each in caught if re.search(reason, str(each.message)))
    (finding,) = (each for each in judge(fit).findings if re.search(reason, each.reason))
    assert said == f"{finding.reason}; {finding.remedy}" and re.search(remedy, finding.remedy)
    assert not re.search(r"=|pocs\.|\bX\b", said)  # which would be Python's words
    assert judge(fit).level == finding.level == level


def test_in_python_the_remedies_are_pythons():
    with pytest.warns(CalibrationWarning, match=r"use pocs\.Monitor.*folds='consecutive'"):
        OneClassDetector().fit(WALK)
    with pytest.warns(CalibrationWarning, match="ask for a rate of 0.0082 or above$"):
        detector = OneClassDetector(0.001).fit(noise(122))  # 1/123 is 0.00813
    with warnings.catch_warnings(action="error"):
        detector.with_rate(0.0082)


def test_catching_half_is_no_feat_if_half_of_all_rows_ring():
    assert "no better than chance" in diagnostics.of_detection(15, 30, 0.57)[0]
    assert not diagnostics.of_detection(15, 30, 0.08)


@pytest.mark.parametrize(
    ("plain", "hidden", "level"), [(30, 0, CLEAR), (18, 12, CARE), (3, 0, CARE)]
)
def test_a_fit_that_catches_most_outliers_has_no_warning(plain, hidden, level):
    fit = fit_table(labelled(plain, hidden), **LABELS)
    assert fit.warnings == () and judge(fit).level == level
    assert f"Caught {plain} of {plain + hidden} known outliers." in fit.summary()
    assert report_html(fit).count("<li>It catches") == 1


@pytest.mark.filterwarnings("always::pocs.CalibrationWarning")
def test_a_useless_model_says_so_first(pocs, folder):
    labelled(0, 30).to_csv("useless.csv", index=False)
    status, _, said = pocs("fit useless.csv -o m --label state --normal ok --report r.html")
    assert status == 0 and "Caught 0 of 30" in said
    assert "warning: the model catches 0 of 30" in said
    heads = re.findall("<h2>(.*?)</h2>", (folder / "r.html").read_text("utf-8"))
    assert heads[0] == "Do not rely on this model"


def test_without_labels_detection_is_untested(fitted):
    assert judge(fitted).level == CLEAR and "Caught" not in fitted.summary()
    assert "detection is untested" in re.findall("<h2>(.*?)</h2>", report_html(fitted))[0]
    assert "catches faults" in judge(fit_quietly(noise(60))).findings[-1].reason


@pytest.mark.parametrize("table", [WALK, SLOW, noise(15)], ids=["walk", "slow", "few"])
@pytest.mark.filterwarnings("always::pocs.CalibrationWarning")
def test_odd_doubts_no_threshold(pocs, table):
    table.assign(still=1.5).to_csv("table.csv", index=False)
    (warning,) = re.findall("warning: .*", pocs("odd table.csv")[2])
    assert "never vary" in warning


def test_the_report_explains_the_oddest_rows(tmp_path):
    table = noise(columns=200).round(2).rename(columns={"x150": "<i>flow"})
    table.loc[40, "<i>flow"] = 25.5
    table.to_csv(path := tmp_path / "wide.csv", index=False)
    fit = fit_table(path)
    lines = odd_rows(fit, 10)["source_line"].tolist()
    page = report_html(fit)
    rows = re.findall(r"<tr><td>(\d+)</td><td>(.*?)</td>", page, re.DOTALL)
    assert [int(line) for line, _ in rows] == lines and lines[0] == 42
    assert unescape(rows[0][1]).startswith("<ul><li><i>flow is 25.5, above the usual -")
    assert "<i>" not in page and "spread over other columns" in rows[-1][1]


def test_odd_categories_and_broken_relations_are_put_in_words():
    table = noise().assign(x1=lambda t: t["x0"] + t["x1"] / 50, kind="Day")
    table.loc[5, ["x0", "x1"]], table.loc[9, "kind"] = (1, -1), "Night"
    remarks = dict(oddest.explained(fit_quietly(table, use="kind"), 10))
    assert "1, usual alone but not in this row" in remarks[5][0]
    assert remarks[9][0].startswith("kind is 'night', as in 0.5% of rows")


def test_many_warnings_do_not_hide_that_detection_is_untested():
    meters = noise(columns=9, seed=1).abs().cumsum().add_prefix("meter ")
    fit = fit_quietly(noise(columns=30).join(meters))
    shown, folded = report_html(fit).split("</section>")[0].split("<details>")
    assert "catches faults" in shown and (shown + folded).count("only rises") == 9


def test_a_column_name_is_escaped_in_the_verdict():
    page = report_html(fit_quietly(METER.rename(columns={"kwh": "<b>kwh"})))
    assert "<b>" not in page and page.split("</section>")[0].count("&lt;b&gt;kwh") == 2
