"""The detector's own scaling: standardise each column, then rein in its tails."""

from dataclasses import dataclass

import numpy as np

from pocs._checks import Floats

KNEE = 1.5  # within about this many standard deviations, the scaling is linear
ROUNDING = 1e-14  # values this close, relative to their size, are the same value
HEAVY = 1.601  # of `_tail_ratio`, which is 0.9 for a Gaussian, 1.5 for an exponential
WIDTH = 0.25  # interquartile ranges
HUGE = 1e300


@dataclass(frozen=True, eq=False)
class Tails:
    """Maps x to asinh((x - median) / width), which is like a logarithm, in heavy-tailed columns.

    A standard deviation of prices is set by the dearest few, and all the cheap ones look alike.
    A column with a `width` of 0 is left as it is.
    """

    median: Floats
    width: Floats

    @classmethod
    def fit(cls, X: Floats) -> "Tails | None":
        """Measure the columns of `X`, skipping NaN. If no tail is heavy there is nothing to do."""
        median, width = np.zeros((2, X.shape[1]))
        for j, column in enumerate(X.T):
            if len(values := column[~np.isnan(column)] / 2) >= 40:  # so that 2.5% is a row
                low, middle, high = np.quantile(values, [0.25, 0.5, 0.75])
                if low < middle < high and max(_tail_ratio(values), _tail_ratio(-values)) > HEAVY:
                    median[j], width[j] = 2 * middle, WIDTH * 2 * (high - low)
        return cls(median, width) if width.any() else None

    def __call__(self, X: Floats) -> Floats:
        """The rows, with their heavy tails drawn in."""
        heavy, X = self.width > 0, X.copy()
        with np.errstate(over="ignore"):
            units = (X[:, heavy] - self.median[heavy]) / self.width[heavy]
        X[:, heavy] = np.arcsinh(units.clip(-HUGE, HUGE))
        return X


def _tail_ratio(values: Floats) -> float:
    """How far the upper tail reaches past the shoulder, relative to the shoulder's own distance."""
    middle, shoulder, tail = np.quantile(values, [0.5, 0.85, 0.975])
    return float((tail - shoulder) / (shoulder - middle))


@dataclass(frozen=True, eq=False)
class Scaler:
    """Maps x to knee × asinh(z / knee), where z = (x - centre) / spread. NaN stays NaN.

    A rare spike in one column would otherwise outweigh all the others. The map still rises
    without limit, so a larger spike is still more abnormal. Any `tails` are applied first.

    A constant column has a `spread` of 0 and no unit to measure a change by. Any change in it gets
    z = ±`surprise`, about what it would get had it been seen once in training.
    """

    centre: Floats
    spread: Floats
    surprise: float
    knee: float = KNEE  # fields, so that a saved model outlives a change to the defaults
    rounding: float = ROUNDING
    tails: Tails | None = None

    @classmethod
    def fit(cls, X: Floats, tails: Tails | None = None) -> "Scaler":
        """Measure the columns of `X`, skipping NaN."""
        X = tails(X) if tails else X
        size = np.nanmax(np.abs(X), axis=0).clip(min=1e-300)
        unit = X / size  # so that squaring cannot overflow or underflow
        constant = np.nanmax(unit, axis=0) - np.nanmin(unit, axis=0) <= ROUNDING
        centre = np.where(constant, np.nanmax(X, axis=0), np.nanmean(unit, axis=0) * size)
        spread = np.where(constant, 0, np.nanstd(unit, axis=0) * size)
        return cls(centre, spread, float(np.sqrt(len(X))), tails=tails)

    def __call__(self, X: Floats) -> Floats:
        """The scaled rows."""
        return self.soften(self.standardise(X))

    def standardise(self, X: Floats) -> Floats:
        """The first half of the scaling: each value's z."""
        X, varies = self.tails(X) if self.tails else X, self.spread > 0
        with np.errstate(over="ignore"):
            change = X - self.centre
            z = np.clip(change / np.where(varies, self.spread, 1), -HUGE, HUGE)
        if not varies.all():
            changed = np.abs(change) > 2 * self.rounding * np.abs(self.centre)
            z = np.where(varies, z, self.surprise * np.sign(change) * changed)
        return z

    def soften(self, z: Floats) -> Floats:
        """The second half."""
        return np.ascontiguousarray(self.knee * np.arcsinh(z / self.knee))
