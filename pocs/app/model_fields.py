"""A model as plain lists and dictionaries, and back.

Each field is spelt out, so that renaming an attribute cannot change the format by accident.
"""

from typing import Any

import numpy as np

from pocs._checks import Floats
from pocs.app.model import Model
from pocs.detector import OneClassDetector
from pocs.detector.members import Bumps, Member
from pocs.detector.scaling import Scaler
from pocs.search.history import History


def to_fields(model: Model) -> dict[str, Any]:
    """Version 1's body."""
    detector, history = model.detector, model.detector.history_
    return {
        "features": list(model.features),
        "units": list(model.units),
        "columns": list(model.columns),
        "named": model.named,
        "settings": {
            "false_alarm_rate": float(detector.false_alarm_rate),
            "per_feature": bool(detector.per_feature),
            "seed": int(detector.random_state),
            "folds": detector.folds,
        },
        "threshold": detector.offset_,
        "gamma": detector.gamma_,
        "nu": detector.nu_,
        "feature_weights": detector.feature_weights_.tolist(),
        "held_out_scores": detector.held_out_scores_.tolist(),
        "members": [_member_fields(member) for member in detector.members_],
        "search": {
            "bounds": detector.bounds_.tolist(),
            "positions": history.positions.tolist(),
            "costs": [cost if np.isfinite(cost) else None for cost in history.costs.tolist()],
            "generations": history.generations.tolist(),
        },
    }


def _member_fields(member: Member) -> dict[str, Any]:
    scaler, bumps = member.scaler, member.bumps
    return {
        "centre": scaler.centre.tolist(),
        "spread": scaler.spread.tolist(),
        "surprise": scaler.surprise,
        "knee": scaler.knee,
        "rounding": scaler.rounding,
        "gammas": bumps.gammas.tolist(),
        "alpha": bumps.alpha.tolist(),
        "support_vectors": bumps.support_vectors.tolist(),
    }


def from_fields(fields: dict[str, Any]) -> Model:
    """The model that a body describes. Shapes are checked, because compiled code trusts them."""
    features, units, columns = (_names(fields, name) for name in ("features", "units", "columns"))
    width, settings = len(features), fields["settings"]
    if len(units) != width or len(set(features) & set(columns)) != width or not fields["members"]:
        raise ValueError("features, units, columns and members do not agree")
    detector = OneClassDetector(
        false_alarm_rate=float(_array(settings, "false_alarm_rate", positive=True)),
        per_feature=bool(settings["per_feature"]),
        random_state=int(settings["seed"]),
        folds=str(settings["folds"]),
    )
    detector.n_features_in_ = width
    detector.members_ = [_member(member, width) for member in fields["members"]]
    detector.held_out_scores_ = _array(fields, "held_out_scores", None)
    detector.gamma_, detector.nu_ = float(_array(fields, "gamma")), float(_array(fields, "nu"))
    detector.feature_weights_ = _array(fields, "feature_weights", width)
    detector.bounds_ = _array(fields["search"], "bounds", None, 2)
    detector.history_ = _history(fields["search"], len(detector.bounds_))
    detector.offset_ = float(_array(fields, "threshold"))
    return Model(detector, features, units, columns, bool(fields["named"]))


def _member(fields: dict[str, Any], width: int) -> Member:
    scaler = Scaler(
        centre=_array(fields, "centre", width),
        spread=_array(fields, "spread", width),
        surprise=float(_array(fields, "surprise")),
        knee=float(_array(fields, "knee", positive=True)),
        rounding=float(_array(fields, "rounding")),
    )
    alpha = _array(fields, "alpha", None, positive=True)
    vectors = _array(fields, "support_vectors", len(alpha), width)
    return Member(scaler, Bumps(_array(fields, "gammas", width, positive=True), vectors, alpha))


def _history(fields: dict[str, Any], axes: int) -> History:
    costs = np.array([np.inf if cost is None else cost for cost in fields["costs"]], dtype=float)
    generations = _array(fields, "generations", len(costs)).astype(np.int64)
    return History(_array(fields, "positions", len(costs), axes), costs, generations)


def _names(fields: dict[str, Any], name: str) -> tuple[str, ...]:
    if not isinstance(fields[name], list) or not all(isinstance(x, str) for x in fields[name]):
        raise ValueError(f"{name} must be a list of strings")
    return tuple(fields[name])


def _array(fields: dict[str, Any], name: str, *shape: int | None, positive: bool = False) -> Floats:
    """A field as finite numbers of a given shape, in which None stands for any length."""
    array = np.array(fields[name], dtype=float)
    sizes = zip(shape, array.shape, strict=False)
    if array.ndim != len(shape) or not array.size or any(a not in (None, b) for a, b in sizes):
        raise ValueError(f"{name} has the wrong shape")
    if not np.isfinite(array).all() or (positive and (array <= 0).any()):
        raise ValueError(f"{name} is out of range")
    return array
