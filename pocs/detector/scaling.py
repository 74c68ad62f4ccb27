"""The detector's own scaling: standardise each column, then rein in its tails."""

from dataclasses import dataclass

import numpy as np

from pocs._checks import Floats

KNEE = 1.5  # within about this many standard deviations, the scaling is linear
ROUNDING = 1e-14  # values this close, relative to their size, are the same value


@dataclass(frozen=True, eq=False)
class Scaler:
    """Maps x to knee × asinh(z / knee), where z = (x - centre) / spread.

    A rare spike in one column would otherwise outweigh all the others. The map still rises
    without limit, so a larger spike is still more abnormal.

    A constant column has a `spread` of 0 and no unit to measure a change by. Any change in it gets
    z = ±`surprise`, about what it would get had it been seen once in training.
    """

    centre: Floats
    spread: Floats
    surprise: float
    knee: float = KNEE  # fields, so that a saved model outlives a change to the defaults
    rounding: float = ROUNDING

    @classmethod
    def fit(cls, X: Floats) -> "Scaler":
        """Measure the columns of `X`."""
        size = np.abs(X).max(axis=0).clip(min=1e-300)
        unit = X / size  # so that squaring cannot overflow or underflow
        constant = np.ptp(unit, axis=0) <= ROUNDING
        centre = np.where(constant, X[0], unit.mean(axis=0) * size)
        return cls(centre, np.where(constant, 0, unit.std(axis=0) * size), float(np.sqrt(len(X))))

    def __call__(self, X: Floats) -> Floats:
        """The scaled rows."""
        varies = self.spread > 0
        with np.errstate(over="ignore"):
            change = X - self.centre
            z = np.clip(change / np.where(varies, self.spread, 1), -1e300, 1e300)
        if not varies.all():
            changed = np.abs(change) > 2 * self.rounding * np.abs(self.centre)
            z = np.where(varies, z, self.surprise * np.sign(change) * changed)
        return np.ascontiguousarray(self.knee * np.arcsinh(z / self.knee))
