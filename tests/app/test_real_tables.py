"""Categories, booleans, gaps and groups, from a file to a model file and on to scores."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pocs import OneClassDetector
from pocs.app import load_model, save_model, score_table

FIT = "fit pay.csv -o m --use kind --use online --fill-gaps --false-alarm-rate 1%"


@pytest.fixture
def payments(folder):
    rng = np.random.default_rng(0)
    kind = rng.choice(["coffee", "hotel", "none"], 600)
    amount = pd.Series(kind).map({"coffee": 4, "hotel": 200, "none": 30}) * rng.lognormal(
        0, 0.3, 600
    )
    table = pd.DataFrame({"kind": kind, "online": rng.random(600) < 0.3, "amount": amount.round(3)})
    table.loc[::10, "amount"] = np.nan
    table.to_csv("pay.csv", index=False)
    return table


def scores(pocs, command):
    status, output, _ = pocs(command)
    assert status == 0
    return pd.read_csv(io.StringIO(output))


def test_fit_suggests_what_it_leaves_out(pocs, payments):
    said = pocs("fit pay.csv -o m")[2]
    assert "Used 1 column" in said
    assert "(--use makes it a category)" in said and "(--use makes it a boolean)" in said
    assert "--fill-gaps would keep 60 rows" in pocs("fit pay.csv -o m --use kind")[2]
    assert "--fill-gaps would score 60 rows" in pocs("score m pay.csv")[2]
    assert scores(pocs, "score m pay.csv --fill-gaps")["outlier"].notna().all()


def test_the_model_file_keeps_levels_booleans_and_gaps(pocs, payments):
    assert "Fitted on 600 normal rows" in pocs(FIT)[2]
    Path("new.csv").write_text(
        "Amount;KIND;Online\n4,1;Coffee;no\n200;coffee ;no\n4,1;casino;yes\n90000;;1\n"
        ";hotel;FALSE\n4,1;coffee;maybe\nERR;coffee;no\nn/a;-;?\n"
    )
    result = scores(pocs, "score m new.csv")
    assert result["outlier"].fillna(-1).tolist() == [0, 1, 1, 1, 0, -1, -1, -1]
    assert result["top_columns"][2].startswith("kind") and result["top_columns"][3][:6] == "amount"
    assert result["note"][4] == "scored with a gap: 'Amount' is empty"
    assert "neither yes nor no ('maybe')" in result["note"][5]


def test_the_command_fits_the_detector_that_python_does(pocs, payments):
    pocs(FIT)
    fresh = payments.assign(amount=payments["amount"] + 0.0123)
    expected = OneClassDetector(0.01).fit(payments).score_samples(fresh)
    assert_allclose(load_model("m").detector.score_samples(fresh), expected)


def test_a_detector_is_saved_as_it_is(pocs, payments):
    detector = OneClassDetector(random_state=None, contamination=0.02).fit(payments)
    save_model(detector, "m")
    loaded, fresh = load_model("m"), payments.assign(amount=payments["amount"] * 1.01)
    for table in (payments, fresh):
        assert_array_equal(loaded.detector.score_samples(table), detector.score_samples(table))
    assert_array_equal(loaded.detector.contributions(fresh), detector.contributions(fresh))
    assert loaded.detector.rate_interval() == detector.rate_interval()
    assert_allclose(scores(pocs, "score m pay.csv")["score"], detector.score_samples(payments))
    assert_allclose(
        score_table(loaded, fresh.iloc[:, ::-1])["score"], detector.score_samples(fresh)
    )


def test_a_detector_of_bare_arrays_is_saved_too(folder, X):
    detector = OneClassDetector().fit(X)
    save_model(detector, "m")
    assert_array_equal(score_table(load_model("m"), X + 1)["score"], detector.score_samples(X + 1))
    with pytest.raises(ValueError, match="not fitted"):
        save_model(OneClassDetector(), "m")
    with pytest.raises(ValueError, match="got ndarray"):
        save_model(X, "m")


@pytest.mark.filterwarnings("error")
def test_a_loaded_detector_knows_its_columns(folder, readings):
    detector, table = load_model("log.pocs").detector, readings.drop(columns="time")
    assert_array_equal(detector.predict(table), detector.predict(table.to_numpy()))
    with pytest.raises(ValueError, match="same order"):
        detector.predict(table.iloc[:, ::-1])


def test_ids_and_times_are_no_categories(pocs, readings):
    readings.assign(order=[f"A-{n}" for n in range(120)]).to_csv("ids.csv", index=False)
    assert "makes it a" not in pocs("fit ids.csv -o m")[2]
    for name in ("order", "time"):
        status, _, said = pocs(f"fit ids.csv -o m --use {name}")
        assert status == 2 and f"cannot --use '{name}'" in said


@pytest.mark.filterwarnings("always::pocs.CalibrationWarning")
def test_repeated_measurements_are_grouped_by_a_column(pocs):
    rng = np.random.default_rng(0)
    sample = rng.permutation(np.repeat(np.arange(60), 3))
    values = rng.normal(size=(60, 4))[sample] + rng.normal(0, 0.01, (180, 4))
    table = pd.DataFrame(values, columns=list("abcd")).assign(vial=[f"V{n}" for n in sample])
    table.to_csv("lab.csv", index=False)
    assert "--group COL" in pocs("fit lab.csv -o m")[2]
    assert "bunches" not in pocs("fit lab.csv -o m --group vial")[2]
    assert load_model("m").detector.n_independent_ == 60


@pytest.mark.filterwarnings("always::pocs.CalibrationWarning")
def test_filler_is_named_and_blinds_nothing(pocs, readings):
    readings.assign(speed=readings["speed"].mask(readings.index < 3, -9999)).to_csv("bad.csv")
    readings.assign(speed=1700).to_csv("fast.csv")
    assert "-9999 in column 'speed' (3 of 120 rows)" in pocs("fit bad.csv -o m")[2]
    assert scores(pocs, "score m fast.csv")["outlier"].all()
