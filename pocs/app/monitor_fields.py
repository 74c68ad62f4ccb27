"""A monitor as the fields of a model file, and back."""

import numpy as np

from pocs._checks import Floats
from pocs.app.field_checks import Fields, array, keys_from, keys_text
from pocs.app.view_fields import bumps_fields, bumps_from, whitener_fields, whitener_from
from pocs.detector import Monitor
from pocs.detector.columns import Columns
from pocs.detector.members import Member
from pocs.detector.time_order.drift import Drift
from pocs.detector.time_order.scorer import Scale, Scorer
from pocs.detector.time_order.signals import Signals


def monitor_fields(monitor: Monitor) -> Fields:
    """What a monitor's body has that a detector's has not."""
    scorer = monitor.scorer_
    drift, signals, scale = scorer.drift, scorer.signals, scorer.scale
    return {
        "drift_limit": float(monitor.drift_limit),
        "persistence": [int(count) for count in monitor.persistence],
        "pause": int(monitor.pause),
        "drift": {
            name: getattr(drift, name).tolist()
            for name in ("columns", "steps", "paces", "low", "high", "pairs", "slopes")
        },
        "signals": {
            **whitener_fields(signals.filler),
            "low": signals.low.tolist(),
            "high": signals.high.tolist(),
            "weight": signals.weight,
        },
        "svm": whitener_fields(scorer.svm.scaler) | bumps_fields(scorer.svm.bumps),
        "scale": {"centre": scale.centre, "unit": scale.unit, "knee": scale.knee},
        "penalty": scorer.penalty,
        "smoothing": scorer.smoothing,
        "keys": keys_text(monitor._keys),
    }


def monitor_from(fields: Fields, columns: Columns) -> Monitor:
    """A monitor that still lacks the fields which it has in common with a detector."""
    drift, signals, svm = _drift(fields["drift"], columns), fields["signals"], fields["svm"]
    width = len(columns.owners) + len(drift.pairs)
    needed, window = map(int, array(fields, "persistence", 2))
    monitor = Monitor(
        smoothing=float(array(fields, "smoothing")),
        drift_limit=float(array(fields, "drift_limit")),
        persistence=(needed, window),
        pause=int(array(fields, "pause")),
    )
    monitor._check_parameters()
    if (weight := float(array(signals, "weight", positive=True))) > 1:
        raise ValueError("weight is out of range")
    limits = array(signals, "low", width), array(signals, "high", width)
    unit, knee = (float(array(fields["scale"], name, positive=True)) for name in ("unit", "knee"))
    monitor.scorer_ = Scorer(
        drift=drift,
        signals=Signals(whitener_from(signals, width), *limits, weight),
        svm=Member(whitener_from(svm, width), bumps_from(svm, width)),
        scale=Scale(float(array(fields["scale"], "centre")), unit, knee),
        penalty=float(array(fields, "penalty", positive=True)),
        smoothing=monitor.smoothing,
    )
    monitor.columns_, monitor._keys = columns, np.sort(keys_from(fields["keys"]))
    return monitor


def _drift(fields: Fields, columns: Columns) -> Drift:
    def numbers(name: str, *shape: int) -> Floats:
        return array(fields, name, *shape) if shape[0] else np.empty(shape)

    count, pairs = len(fields["columns"]), len(fields["pairs"])
    drift = Drift(
        columns=numbers("columns", count).astype(np.int64),
        pairs=numbers("pairs", pairs, 2).astype(np.int64),
        slopes=numbers("slopes", pairs),
        **{name: numbers(name, count) for name in ("steps", "paces", "low", "high")},
    )
    for places, most in ((drift.columns, len(columns.owners)), (drift.pairs, count)):
        if not np.isin(places, range(most)).all():
            raise ValueError("columns or pairs is out of range")
    return drift
