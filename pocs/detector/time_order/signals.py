"""From a log's rows to the smoothed signals that a monitor's SVM sees."""

from dataclasses import dataclass

import numpy as np
from scipy.signal import lfilter

from pocs._checks import Floats
from pocs.detector.scaling import Scaler
from pocs.detector.standardised import Standardised
from pocs.detector.whitening import Whitener

WEIGHT = 0.5  # of the newest row
MARGIN = 20.0  # standard deviations past the training range, so that no spike rings for long


def smooth(values: Floats, weight: float, carried: Floats) -> tuple[Floats, Floats]:
    """The moving average sₜ = weight × xₜ + (1 − weight) × sₜ₋₁ of each column, and what to carry.

    Start with `carried` all zero. The result is the same to the bit however the rows are divided.
    """
    if not values.size:
        return values, carried
    smoothed, state = lfilter([weight], [1, weight - 1], values, axis=0, zi=carried[None])
    return smoothed, state[0]


def unsmoothed(smoothed: Floats, weight: float) -> Floats:
    """The values that `smooth` was given. Its peaks lag behind them."""
    return lfilter([1, weight - 1], [weight], smoothed, axis=0)


@dataclass(frozen=True, eq=False)
class Signals:
    """Standardises what is watched, clips it to `low` and `high`, fills its gaps and smooths it."""

    filler: Whitener
    low: Floats
    high: Floats
    weight: float = WEIGHT

    @classmethod
    def fit(cls, watched: Floats) -> "Signals":
        """Measure the training rows, which may have gaps."""
        scaler = Scaler.fit(watched)
        Z = Standardised.of(scaler, watched, ~np.isnan(watched)).Z
        return cls(Whitener.fit(scaler, Z), Z.min(axis=0) - MARGIN, Z.max(axis=0) + MARGIN, WEIGHT)

    def start(self) -> Floats:
        """The state before the first row: as if all had been average for ever."""
        return np.zeros(len(self.low))

    def __call__(self, watched: Floats, carried: Floats) -> tuple[Floats, Floats]:
        """The signals of some rows, and the new state."""
        Z = self.filler.scaler.standardise(watched).clip(self.low, self.high)
        return smooth(self.filler.fill(Z), self.weight, carried)
