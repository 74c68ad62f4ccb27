"""A fitted monitor's arithmetic, from rows to smoothed scores."""

from dataclasses import dataclass

import numpy as np

from pocs._checks import Floats
from pocs.detector.members import Member
from pocs.detector.time_order.drift import Drift, Readings
from pocs.detector.time_order.signals import Signals, smooth
from pocs.detector.whitening import Whitener

KNEE = 3.0


@dataclass(frozen=True, eq=False)
class Scale:
    """Maps a log score to knee × asinh(z / knee), where z = (log score − centre) / unit.

    A typical normal row gets 0. Without the asinh, one wild row would hold the moving average below
    the threshold long after it had passed.
    """

    centre: float
    unit: float
    knee: float = KNEE

    @classmethod
    def fit(cls, log_scores: Floats) -> "Scale":
        """The centre is the median, and a tenth of the rows are more than a unit below it."""
        low, middle = np.quantile(log_scores, [0.1, 0.5])
        return cls(float(middle), max(float(middle - low), 1e-6))

    def __call__(self, log_scores: Floats) -> Floats:
        """The scaled scores."""
        return self.knee * np.arcsinh((log_scores - self.centre) / self.unit / self.knee)


@dataclass(frozen=True, eq=False)
class State:
    """All that a monitor remembers of the rows so far."""

    readings: Readings
    paces: Floats
    signals: Floats
    score: Floats
    parts: Floats


@dataclass(frozen=True, eq=False)
class Scorer:
    """The steps that a row goes through, in order.

    Attributes
    ----------
    penalty : float
        What is taken off the scaled score of a row in which a drifting column is past its limits.
    smoothing : float
        The weight of the newest row in the moving average of the scores.
    """

    drift: Drift
    signals: Signals
    svm: Member[Whitener]
    scale: Scale
    penalty: float
    smoothing: float

    def start(self) -> State:
        """The state before the first row."""
        width = len(self.signals.low) - len(self.drift.pairs)
        paces = np.zeros(len(self.drift.columns))
        return State(self.drift.start(), paces, self.signals.start(), np.zeros(1), np.zeros(width))

    def advance(self, X: Floats, state: State, explain: bool) -> tuple[Floats, Floats, State]:
        """The rows' scores, each column's part in them if asked for, and the state after them."""
        watched, readings = self.drift.watched(X, state.readings)
        signals, carried = self.signals(watched, state.signals)
        beyond, paces = self.drift.beyond(X, watched, state.paces)
        scaled = self.scale(self.svm.log_scores(signals))
        penalised = scaled - self.penalty * beyond.any(axis=1)
        scores, score = smooth(penalised[:, None], self.smoothing, state.score)
        parts, part = np.empty((len(X), 0)), state.parts
        if explain:
            blame = self.drift.gather(self.svm.contributions(signals))
            oddness = np.logaddexp(0, -scaled)[:, None]  # near -scaled if that is large; never 0
            blame = _shares(blame) * oddness + _shares(beyond) * self.penalty
            parts, part = smooth(blame, self.smoothing, state.parts)
        return scores[:, 0], parts, State(readings, paces, carried, score, part)


def _shares(parts: np.ndarray) -> Floats:
    return parts / np.maximum(parts.sum(axis=1, keepdims=True), 1e-300)
