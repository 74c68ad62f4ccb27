import hashlib
import json
import pickle
import struct
from pathlib import Path

import numpy as np
import pytest
from scipy.linalg import sqrtm
from scipy.special import logsumexp

from pocs import OneClassDetector
from pocs.app import load_model, save_model, score_table
from pocs.detector.repeats import keys_of


def test_a_loaded_model_is_the_same(folder, fitted, readings):
    loaded = load_model("log.pocs")
    assert vars(loaded.detector).keys() == vars(fitted.detector).keys()
    assert score_table(loaded, readings).equals(score_table(fitted, readings))
    save_model(loaded, "again.pocs")
    assert Path("again.pocs").read_bytes() == Path("log.pocs").read_bytes()


def edited(content, **changes):
    """A model with other values in its local view, and a checksum to match."""
    header, body = map(json.loads, content.splitlines())
    body["local"].update(changes)
    body["local"]["blocks"][0].update(changes)
    text = json.dumps(body).encode()
    header.update(bytes=len(text), sha256=hashlib.sha256(text).hexdigest())
    return json.dumps(header).encode() + b"\n" + text


def test_the_file_carries_its_own_knee(folder):
    Path("other").write_bytes(edited(Path("log.pocs").read_bytes(), knee=3.0))
    scaler = load_model("other").detector.members_[0].scaler
    assert scaler(scaler.centre + scaler.spread) == pytest.approx(3 * np.arcsinh(1 / 3))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: b"", "empty"),
        (lambda content: content[:10], "truncated"),
        (lambda content: content[:60], "truncated"),
        (lambda content: content[:-50], "truncated"),
        (lambda content: content.replace(b"speed", b"spoed"), "checksum"),
        (lambda content: content.replace(b'"version": 2', b'"version": 3'), "newer"),
        (lambda content: pickle.dumps({}), "not a POCS model"),
        (lambda content: edited(content, gammas=[1.0]), "gammas has the wrong shape"),
        (lambda content: edited(content, knee=None), "knee is out of range"),
    ],
)
def test_a_damaged_file_is_explained(folder, damage, cause):
    Path("bad").write_bytes(damage(Path("log.pocs").read_bytes()))
    with pytest.raises(ValueError, match=cause):
        load_model("bad")


def test_the_documented_formula_gives_the_scores(folder):
    rng = np.random.default_rng(0)
    X = np.c_[rng.normal(size=200), rng.lognormal(0, 1.5, 200)]
    detector, x = OneClassDetector().fit(X), np.array([3.0, 40.0])
    save_model(detector, "m")
    body = json.loads(Path("m").read_text().splitlines()[1])
    local, white = body["local"], body["whitened"]

    def log_score(svm, u):
        return logsumexp(-((svm["support_vectors"] - u) ** 2) @ svm["gammas"], b=svm["alpha"])

    u = local["knee"] * np.arcsinh((x - local["centre"]) / local["spread"] / local["knee"])
    tamed = [x[0], np.arcsinh((x[1] - white["tails"]["median"][1]) / white["tails"]["width"][1])]
    axes, z = np.array(white["axes"]), (np.array(tamed) - white["centre"]) / white["spread"]
    covariance = axes * white["variances"] @ axes.T + white["ridge"] * np.eye(2)
    w = np.linalg.solve(sqrtm(covariance), z - white["mean"])
    both = [log_score(local["blocks"][0], u), log_score(white, w)]
    assert both == pytest.approx(detector.views_.log_scores(x[None])[0])
    lower = min(both[0], white["slope"] * both[1] + white["shift"])
    assert detector.score_samples([x]) == pytest.approx(lower)


def test_the_documented_hash_gives_the_keys():
    key = 0
    for value in (1.5, 0.0, float("inf"), -2.0):
        bits = int.from_bytes(struct.pack(">d", value))
        key = (key ^ bits ^ (bits >> 32)) * 0x9E3779B97F4A7C15 % 2**64
        key ^= key >> 29
    assert keys_of(np.array([[1.5, -0.0, np.nan, -2.0]])) == key
