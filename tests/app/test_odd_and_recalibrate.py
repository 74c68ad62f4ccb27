import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pocs.app import fit_table, load_model, odd_rows, save_model, score_table


def like(readings, rows, seed, spread=1.0):
    values = np.random.default_rng(seed).normal(size=(rows, 3)) * [20, 1, 0.1] * spread
    return pd.DataFrame(values + np.array([1500, 60, -4]), columns=readings.columns[1:])


def test_the_odd_rows_of_one_file(pocs, readings):
    table = readings.assign(remark="=1+1")
    table.loc[40, "speed"], table.loc[7, "tilt"], table.loc[3, "tilt"] = 1900, -3.2, np.nan
    table.to_csv("dirty.csv", index=False)
    status, output, said = pocs("odd dirty.csv --top 5")
    odd = pd.read_csv(io.StringIO(output))
    assert status == 0 and len(odd) == 5 and odd["score"].is_monotonic_increasing
    assert odd["source_line"][:2].tolist() == [42, 9] and odd["speed"][0] == 1900
    assert [why.split()[0] for why in odd["top_columns"][:2]] == ["speed", "tilt"]
    assert odd["remark"][0] == "'=1+1" and "oddest 5 of 119 rows" in said and "line 5" in said
    in_python = odd_rows(fit_table(table.set_index("time"), contamination=0.1), 2)
    assert in_python.index.tolist() == table["time"][[40, 7]].tolist()


def test_odd_names_the_rows_that_it_accepts_for_repeating(pocs, readings):
    readings.loc[[*range(100), *[100] * 20]].assign(time=readings["time"].array).to_csv("stuck.csv")
    assert (
        "Accepted 20 rows, because they repeat exactly"
        in pocs("odd stuck.csv --ignore", "column 1")[2]
    )


def test_scoring_the_training_file_says_so(pocs, readings):
    like(readings, 50, 1).to_csv("new.csv")
    assert "fitted on" in pocs("score log.pocs log.csv")[2]
    assert "fitted on" not in pocs("score log.pocs new.csv")[2]


def test_another_rate_needs_no_fit(pocs):
    expected = pocs("score log.pocs log.csv --false-alarm-rate 20%")[1]
    assert pocs("recalibrate log.pocs -o loose --false-alarm-rate 0.2")[0] == 0
    pocs("fit log.csv -o refitted --false-alarm-rate 0.2")
    assert Path("loose").read_bytes() == Path("refitted").read_bytes()
    assert pocs("score loose log.csv")[1] == expected != pocs("score log.pocs log.csv")[1]


def test_recent_rows_give_a_new_threshold(pocs, readings):
    like(readings, 999, 1, spread=1.5).to_csv("recent.csv", index=False)
    status, _, said = pocs("recalibrate log.pocs recent.csv -o new")
    assert status == 0 and "of 999 rows" in said and "interval: 3.7% to 6.4%" in said
    later = like(readings, 2000, 2, spread=1.5)
    old, new = (
        score_table(load_model(name), later)["outlier"].mean() for name in ("log.pocs", "new")
    )
    assert old > 0.2 and 0.03 < new < 0.07


def test_a_first_format_model_can_be_given_a_new_threshold(folder, root):
    release = root / "tests" / "released" / "0.1.0"
    model, table = load_model(release / "version-1.pocs"), release / "version-1-scores.csv"
    save_model(model.with_rate(0.5), "half")
    before, after = score_table(model, table), score_table(load_model("half"), table)
    assert before[["score", "p_value"]].equals(after[["score", "p_value"]])
    assert_array_equal(after["outlier"] == 1, before["p_value"] <= 0.5)


@pytest.mark.parametrize(("faults", "alarms"), [(1, range(1)), (60, range(60, 80))])
def test_alarms_at_a_false_discovery_rate(pocs, readings, fitted, faults, alarms):
    table = like(readings, 300, 1)
    table.loc[: faults - 1, "speed"] = 1700.5
    table.to_csv("new.csv", index=False)
    _, output, said = pocs("score log.pocs new.csv --false-discovery-rate 10%")
    found = pd.read_csv(io.StringIO(output))["outlier"] == 1
    assert_array_equal(found, fitted.detector.discoveries(table, 0.1))
    assert found.sum() in alarms and ("cannot be discovered" in said) == (not found.any())


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("odd log.csv --top 0", "at least 1"),
        ("odd log.csv --contamination 90%", "from 0 to 0.5"),
        ("odd log.csv -o log.csv", "log.csv"),
        ("recalibrate log.pocs -o new", "or --false-alarm-rate"),
        ("recalibrate log.pocs log.csv -o log.pocs", "log.pocs"),
        ("score log.pocs log.csv --false-alarm-rate 5", "a fraction"),
        ("score log.pocs log.csv --false-discovery-rate 0", "a fraction"),
        ("score log.pocs log.csv --false-discovery-rate .1 --false-alarm-rate .1", "not allowed"),
    ],
)
def test_refusals(pocs, command, cause):
    status, output, said = pocs(command)
    assert (status, output) == (2, "") and cause in said and len(said.splitlines()) == 1
