"""What a release offered and stored still works.

Its folder was written by that release. Never regenerate one: it stands for the programs and files
that people have kept.
"""

import importlib
import inspect
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pocs import OneClassDetector
from pocs.app import load_model, score_table
from pocs.app.cli import main

RELEASE = Path(__file__).parent / "0.1.0"


def lines(name):
    return [line.split() for line in (RELEASE / name).read_text().splitlines()]


def test_every_name_takes_the_same_arguments_in_the_same_order():
    for place, *arguments in lines("names.txt"):
        module, name = place.split(":")
        thing = getattr(importlib.import_module(module), name)
        if arguments:
            now = [name for name in inspect.signature(thing).parameters if name in arguments]
            assert now == arguments, place


def test_a_moved_module_is_still_an_attribute_of_its_package():
    code = "import pocs; assert pocs.calibration.thresholds.rows_needed(0.05) == 19"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_every_flag_is_still_there(capsys):
    for command, *flags in lines("flags.txt"):
        with pytest.raises(SystemExit):
            main([command, "--help"])
        assert set(flags) <= set(re.findall(r"--?[a-z][a-z-]*", capsys.readouterr().out))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_a_pickled_detector_still_gives_its_scores():
    detector = pickle.loads((RELEASE / "detector.pickle").read_bytes())
    expected = pd.read_csv(RELEASE / "detector-scores.csv")
    X = expected[detector.feature_names_in_]
    assert type(detector) is OneClassDetector and len(detector.history_) == 120
    assert_allclose(detector.score_samples(X), expected["score"], rtol=1e-9)
    assert_allclose(detector.p_values(X), expected["p_value"])
    assert_allclose(detector.contributions(X)[:, 0], expected["heat_part"], rtol=1e-9)
    assert detector.predict(X).tolist() == expected["label"].tolist()


def test_version_1_still_gives_its_scores():
    table = RELEASE / "version-1-scores.csv"
    scores, expected = (
        score_table(load_model(RELEASE / "version-1.pocs"), table),
        pd.read_csv(table),
    )
    for name in ("score", "p_value", "outlier"):
        np.testing.assert_allclose(scores[name].astype(float), expected[name], rtol=1e-9)


def test_the_documented_formula_gives_those_scores():
    body = json.loads((RELEASE / "version-1.pocs").read_text().splitlines()[1])
    expected = pd.read_csv(RELEASE / "version-1-scores.csv")
    x, logs = expected[body["features"]].to_numpy()[0], []
    for m in body["members"]:
        u = m["knee"] * np.arcsinh((x - m["centre"]) / m["spread"] / m["knee"])
        logs.append(np.log(np.exp(-((m["support_vectors"] - u) ** 2) @ m["gammas"]) @ m["alpha"]))
    assert np.mean(logs) == pytest.approx(expected["score"][0])
