import hashlib
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from pocs.app import load_model, save_model, score_table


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
