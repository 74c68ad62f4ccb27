"""A model as plain lists and dictionaries, and back.

Each field is spelt out, so that renaming an attribute cannot change the format by accident.
"""

from numbers import Integral
from typing import Any

import numpy as np

from pocs._checks import Floats
from pocs.app.field_checks import Fields, array, keys_from, keys_text, names
from pocs.app.model import RANGES, Model, name_columns
from pocs.app.monitor_fields import monitor_fields, monitor_from
from pocs.app.view_fields import member_from, views_fields, views_from
from pocs.detector import Monitor, OneClassDetector
from pocs.detector.columns import Columns
from pocs.detector.repeats import Memory
from pocs.search.history import History


def to_fields(model: Model) -> dict[str, Any]:
    """Version 2's body."""
    detector, seed = model.detector, model.detector.random_state
    fields: Fields = {
        "features": list(model.features),
        "units": list(model.units),
        "levels": [list(levels) for levels in detector.columns_.levels],
        "booleans": list(detector.columns_.booleans),
        "columns": list(model.columns),
        "named": model.named,
        "fill_gaps": bool(model.fill_gaps),
        "ranges": None if model.ranges is None else model.ranges.tolist(),
        "settings": {
            "false_alarm_rate": float(detector.false_alarm_rate),
            "seed": int(seed) if isinstance(seed, Integral) else None,
        },
        "threshold": detector.offset_,
        "held_out_scores": detector.held_out_scores_.tolist(),
        "reference": {
            "scores": detector.reference_scores_.tolist(),
            "independent": detector.n_independent_,
        },
    }
    if isinstance(detector, Monitor):
        return fields | {"monitor": monitor_fields(detector)}
    history, memory = detector.history_, detector._memory
    fields["reference"]["set_aside"] = detector._set_aside
    fields["settings"] |= {
        "per_feature": bool(detector.per_feature),
        "folds": detector.folds,
        "contamination": float(detector.contamination),
    }
    return fields | {
        "gamma": detector.gamma_,
        "nu": detector.nu_,
        "feature_weights": detector.feature_weights_.tolist(),
        "memory": {
            "keys": keys_text(memory.keys),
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
    detector = _monitor(fields, width) if "monitor" in fields else _detector(fields, width, version)
    detector.false_alarm_rate = float(array(settings, "false_alarm_rate", positive=True))
    detector.random_state = None if settings["seed"] is None else int(settings["seed"])
    detector.offset_ = float(array(fields, "threshold"))
    named, fill_gaps = bool(fields["named"]), version > 1 and bool(fields["fill_gaps"])
    name_columns(detector, features, named)
    ranges = array(fields, "ranges", len(RANGES), width) if fields.get("ranges") else None
    return Model(detector, features, units, columns, named, fill_gaps=fill_gaps, ranges=ranges)


def _monitor(fields: Fields, width: int) -> Monitor:
    monitor = monitor_from(fields["monitor"], _columns(fields, width))
    monitor.n_features_in_ = width
    monitor.held_out_scores_ = array(fields, "held_out_scores", None)
    monitor.reference_scores_, monitor.n_independent_ = _reference(fields["reference"])
    return monitor


def _detector(fields: Fields, width: int, version: int) -> OneClassDetector:
    settings = fields["settings"]
    detector = OneClassDetector(
        per_feature=bool(settings["per_feature"]), folds=str(settings["folds"])
    )
    detector.n_features_in_ = width
    detector.held_out_scores_ = array(fields, "held_out_scores", None)
    if version == 1:
        if not fields["members"]:
            raise ValueError("there are no members")
        detector._average([member_from(member, width) for member in fields["members"]])
    else:
        detector.contamination = float(array(settings, "contamination"))
        detector.columns_ = _columns(fields, width)
        detector.views_ = views_from(fields, len(detector.columns_.owners))
        detector._memory, reference = _memory(fields["memory"]), fields["reference"]
        detector._set_reference(*_reference(reference), float(array(reference, "set_aside")))
    detector.gamma_, detector.nu_ = float(array(fields, "gamma")), float(array(fields, "nu"))
    detector.feature_weights_ = array(fields, "feature_weights", width)
    detector.bounds_ = array(fields["search"], "bounds", None, 2)
    detector.history_ = _history(fields["search"], len(detector.bounds_))
    return detector


def _columns(fields: Fields, width: int) -> Columns:
    levels = tuple(names({"levels": each}, "levels") for each in fields["levels"])
    booleans = tuple(map(int, fields["booleans"]))
    if len(levels) != width or any(j not in range(width) or levels[j] for j in booleans):
        raise ValueError("features, levels and booleans do not agree")
    return Columns(levels, booleans)


def _reference(fields: Fields) -> tuple[Floats, int]:
    return np.sort(array(fields, "scores", None)), int(array(fields, "independent", positive=True))


def _memory(fields: Fields) -> Memory:
    if not len(keys := keys_from(fields["keys"])):
        return Memory.empty()
    views = (array(fields, "views", len(keys)) > 0).astype(np.int64)
    return Memory.of(keys, array(fields, "scores", len(keys)), views, bool(fields["replays"]))


def _history(fields: Fields, axes: int) -> History:
    costs = np.array([np.inf if cost is None else cost for cost in fields["costs"]], dtype=float)
    generations = array(fields, "generations", len(costs)).astype(np.int64)
    return History(array(fields, "positions", len(costs), axes), costs, generations)
