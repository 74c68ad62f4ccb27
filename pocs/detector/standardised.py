"""Training rows in standard deviations, ready to be measured again without any fold."""

from dataclasses import dataclass, replace

import numpy as np

from pocs._checks import Bools, Floats
from pocs.detector.scaling import Scaler
from pocs.detector.whitening import Whitener

FILLING_ROUNDS = 8
STILL = 1e-3  # of its spread in all the rows. A column that varies less keeps that spread


@dataclass(frozen=True, eq=False)
class Standardised:
    """Rows `Z` standardised by `scaler`, with no gaps. `measured` cells set the scale."""

    scaler: Scaler
    Z: Floats
    measured: Bools

    @classmethod
    def of(cls, scaler: Scaler, X: Floats, measured: Bools) -> "Standardised":
        """Fill the gaps of `X`: with means, and then with predictions from ever better fillings."""
        Z = scaler.standardise(X)
        filled = np.nan_to_num(Z)
        for _ in range(FILLING_ROUNDS if np.isnan(Z).any() else 0):
            filled = Whitener.fit(scaler, filled).fill(Z)
        return cls(scaler, filled, measured)

    @property
    def softened(self) -> Floats:
        """The rows as the local view sees them."""
        return self.scaler.soften(self.Z)

    def seeing_only(self, seen: Bools) -> "Standardised":
        """The same rows, standardised by those `seen`, so that the others had no part in it."""
        Z, measured, scaler = self.Z[seen], self.measured[seen], self.scaler
        counts = measured.sum(axis=0).clip(min=1)
        mean = np.sum(Z, axis=0, where=measured) / counts
        spread = np.sqrt(np.sum((Z - mean) ** 2, axis=0, where=measured) / counts)
        mean, spread = np.where(spread > STILL, mean, 0), np.where(spread > STILL, spread, 1)
        centre = scaler.centre + scaler.spread * mean
        scaler = replace(scaler, centre=centre, spread=scaler.spread * spread)
        return Standardised(scaler, (self.Z - mean) / spread, self.measured)
