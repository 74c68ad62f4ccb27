"""A model as plain lists and dictionaries, and back.

Each field is spelt out, so that renaming an attribute cannot change the format by accident.
"""

from numbers import Integral
from typing import Any

import numpy as np

from pocs.app.field_checks import Fields, array, names
from pocs.app.model import Model, name_columns
from pocs.app.view_fields import member_from, views_fields, views_from
from pocs.detector import OneClassDetector
from pocs.detector.columns import Columns
from pocs.detector.repeats import Memory
from pocs.search.history import History


def to_fields(model: Model) -> dict[str, Any]:
    """Version 2's body."""
    detector, history, memory = model.detector, model.detector.history_, model.detector._memory
    seed = detector.random_state
    return {
        "features": list(model.features),
        "units": list(model.units),
        "levels": [list(levels) for levels in detector.columns_.levels],
        "booleans": list(detector.columns_.booleans),
        "columns": list(model.columns),
        "named": model.named,
        "fill_gaps": bool(model.fill_gaps),
        "settings": {
            "false_alarm_rate": float(detector.false_alarm_rate),
            "per_feature": bool(detector.per_feature),
            "seed": int(seed) if isinstance(seed, Integral) else None,
            "folds": detector.folds,
            "contamination": float(detector.contamination),
        },
        "threshold": detector.offset_,
        "gamma": detector.gamma_,
        "nu": detector.nu_,
        "feature_weights": detector.feature_weights_.tolist(),
        "held_out_scores": detector.held_out_scores_.tolist(),
        "reference": {
            "scores": detector.reference_scores_.tolist(),
            "independent": detector.n_independent_,
            "set_aside": detector._set_aside,
        },
        "memory": {
            "keys": memory.keys.astype(">u8").tobytes().hex(),
            "scores": memory.scores.tolist(),
            "views": memory.views.tolist(),
            "replays": memory.replays,
        },
        **views_fields(detector.views_),
        "search": {
            "bounds": detector.bounds_.tolist(),
            "positions": history.positions.tolist(),
            "costs": [cost if np.isfinite(cost) else None for cost in history.costs.tolist()],
            "generations": history.generations.tolist(),
        },
    }


def from_fields(fields: Fields, version: int) -> Model:
    """The model that a body describes. Shapes are checked, because compiled code trusts them."""
    features, units, columns = (names(fields, name) for name in ("features", "units", "columns"))
    width, settings = len(features), fields["settings"]
    if len(units) != width or len(set(features) & set(columns)) != width:
        raise ValueError("features, units and columns do not agree")
    detector = OneClassDetector(
        false_alarm_rate=float(array(settings, "false_alarm_rate", positive=True)),
        per_feature=bool(settings["per_feature"]),
        random_state=None if settings["seed"] is None else int(settings["seed"]),
        folds=str(settings["folds"]),
    )
    detector.n_features_in_ = width
    detector.held_out_scores_ = array(fields, "held_out_scores", None)
    if version == 1:
        if not fields["members"]:
            raise ValueError("there are no members")
        detector._average([member_from(member, width) for member in fields["members"]])
    else:
        _add_version_2(detector, fields)
    detector.gamma_, detector.nu_ = float(array(fields, "gamma")), float(array(fields, "nu"))
    detector.feature_weights_ = array(fields, "feature_weights", width)
    detector.bounds_ = array(fields["search"], "bounds", None, 2)
    detector.history_ = _history(fields["search"], len(detector.bounds_))
    detector.offset_ = float(array(fields, "threshold"))
    named, fill_gaps = bool(fields["named"]), version > 1 and bool(fields["fill_gaps"])
    name_columns(detector, features, named)
    return Model(detector, features, units, columns, named, fill_gaps=fill_gaps)


def _add_version_2(detector: OneClassDetector, fields: Fields) -> None:
    levels = tuple(names({"levels": each}, "levels") for each in fields["levels"])
    booleans, width = tuple(map(int, fields["booleans"])), detector.n_features_in_
    if len(levels) != width or any(j not in range(width) or levels[j] for j in booleans):
        raise ValueError("features, levels and booleans do not agree")
    detector.contamination = float(array(fields["settings"], "contamination"))
    detector.columns_ = Columns(levels, booleans)
    detector.views_ = views_from(fields, len(detector.columns_.owners))
    detector._memory, reference = _memory(fields["memory"]), fields["reference"]
    detector._set_reference(
        np.sort(array(reference, "scores", None)),
        int(array(reference, "independent", positive=True)),
        float(array(reference, "set_aside")),
    )


def _memory(fields: Fields) -> Memory:
    keys = np.frombuffer(bytes.fromhex(fields["keys"]), ">u8").astype(np.uint64)
    if not len(keys):
        return Memory.empty()
    views = (array(fields, "views", len(keys)) > 0).astype(np.int64)
    return Memory.of(keys, array(fields, "scores", len(keys)), views, bool(fields["replays"]))


def _history(fields: Fields, axes: int) -> History:
    costs = np.array([np.inf if cost is None else cost for cost in fields["costs"]], dtype=float)
    generations = array(fields, "generations", len(costs)).astype(np.int64)
    return History(array(fields, "positions", len(costs), axes), costs, generations)
