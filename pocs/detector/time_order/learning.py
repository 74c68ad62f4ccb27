"""The steps of a monitor's fit, from a log's codes to a scorer and the scores of normal rows."""

from dataclasses import dataclass

import numpy as np

from pocs._checks import Bools, Floats, Ints
from pocs.detector.columns import Columns
from pocs.detector.far_values import FarValues
from pocs.detector.scaling import Scaler
from pocs.detector.time_order.drift import Drift
from pocs.detector.time_order.scorer import Scale, Scorer
from pocs.detector.time_order.signals import Signals, smooth
from pocs.detector.views import whitened_svm

FOLDS = 5
SVM_ROWS = 1000
FLOOR = 2.0  # no fold's scores count as more than so many times as low as any other's lowest
LOW_SHARE = 0.1  # of the scores, whose runs show how far apart rows must be to be independent


@dataclass(frozen=True, eq=False)
class Learned:
    """The outcome of a fit. `Monitor` describes the middle three, as its attributes.

    `filler` marks the cells that were taken for gaps, and `unlike` holds the rows whose scores
    were too low to be believed of normal ones.
    """

    scorer: Scorer
    held_out: Floats
    reference: Floats
    independent: int
    filler: Bools
    unlike: Ints


def learn(
    columns: Columns, codes: Floats, smoothing: float, limit: float, rng: np.random.Generator
) -> Learned:
    """Fit a scorer, and score each of five consecutive folds by an SVM that never saw it."""
    far = FarValues.find(codes, columns.is_category)
    X = columns.expand(np.where(far.filler, np.nan, codes))
    sound = columns.expand(np.where(far.filler | far.strays, np.nan, codes))
    drift = Drift.find(sound, limit)
    watched = _without_strays(drift.watched(sound, drift.start())[0])
    signals = Signals.fit(watched)
    taught = signals(watched, signals.start())[0]
    seen = signals(drift.watched(X, drift.start())[0], signals.start())[0]

    (rows,) = np.nonzero(~np.isnan(X).all(axis=1))  # the others only mark the passing of time
    folds, order = np.arange(len(rows)) * FOLDS // len(rows), rng.permutation(len(rows))
    as_it_is = Scaler(np.zeros(taught.shape[1]), np.ones(taught.shape[1]), 0.0)
    log_scores = np.full(len(X), np.nan)
    for fold in range(FOLDS):
        others, own = rows[order[folds[order] != fold]], rows[folds == fold]
        log_scores[own] = whitened_svm(as_it_is, taught[others], SVM_ROWS).log_scores(seen[own])
    scale = Scale.fit(log_scores[rows])
    held_out = smooth(np.nan_to_num(scale(log_scores))[:, None], smoothing, np.zeros(1))[0][:, 0]

    # One upset in the training rows, or a way of running that a single fold has to itself, would
    # otherwise set a threshold so low that ordinary faults stayed above it.
    lowest = np.sort([held_out[rows[folds == fold]].min() for fold in range(FOLDS)])
    floor = FLOOR * min(lowest[1], -np.sqrt(smoothing))
    reference = held_out[rows].clip(min=floor)
    svm = whitened_svm(as_it_is, taught[rows[order]], SVM_ROWS)
    penalty = 2 + 2 * abs(float(reference.min()))  # enough to take any row below any threshold
    scorer = Scorer(drift, signals, svm, scale, penalty, smoothing)
    unlike = rows[held_out[rows] < floor]
    return Learned(
        scorer, held_out, np.sort(reference), _independent(reference), far.filler, unlike
    )


def _without_strays(watched: Floats) -> Floats:
    """A rare jump of a drifting column must not set the scale of its changes."""
    far = FarValues.find(watched, np.zeros(watched.shape[1], bool))
    return np.where(far.filler | far.strays, np.nan, watched)


def _independent(scores: Floats) -> int:
    """How many independent rows would say as much about the lowest scores as these do.

    It is their number, over the sum of the autocorrelations of being among the lowest.
    """
    low = (scores < np.quantile(scores, LOW_SHARE)).astype(float)
    low -= low.mean()
    sums = np.fft.irfft(np.abs(np.fft.rfft(low, 2 * len(low))) ** 2)[: len(low)]
    if sums[0] <= 0:
        return len(scores)
    reach = int(np.argmax(sums <= 1e-9 * sums[0]))
    return max(1, round(len(scores) / (2 * sums[:reach].sum() / sums[0] - 1)))
