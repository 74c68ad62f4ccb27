"""Whitening, after which a broken relation between columns is as plain as a spike in one."""

from dataclasses import dataclass

import numpy as np

from pocs._checks import Floats
from pocs.detector.scaling import Scaler

# Added to every variance. Ledoit and Wolf's shrinkage adds far more, and hides tight relations.
RIDGE = 0.001
FARTHEST = 1e100  # deviations, so that a squared distance cannot overflow
BATCH = 2**22  # numbers held at once while filling gaps


@dataclass(frozen=True, eq=False)
class Whitener:
    """Standardises rows, and multiplies them by (covariance + ridge × I) to the power -½.

    The covariance is kept as its principal `axes`, one in each column, and the `variances` along
    them. With fewer rows than columns there are only so many axes, and no variance across them.
    """

    scaler: Scaler
    mean: Floats
    axes: Floats
    variances: Floats
    ridge: float = RIDGE

    @classmethod
    def fit(cls, scaler: Scaler, Z: Floats) -> "Whitener":
        """Measure rows that `scaler` has standardised, and that have no gaps."""
        mean = Z.mean(axis=0)
        centred = (Z - mean) / np.sqrt(max(1, len(Z) - 1))
        if len(Z) >= Z.shape[1]:
            variances, axes = np.linalg.eigh(centred.T @ centred)
        else:  # the rows' inner products have the same eigenvalues, and are fewer
            variances, weights = np.linalg.eigh(centred @ centred.T)
            kept = variances >= min(variances.max(), 1e-6 * RIDGE)
            variances = variances[kept]
            axes = centred.T @ weights[:, kept] / np.sqrt(variances.clip(min=1e-300))
        return cls(scaler, mean, np.ascontiguousarray(axes), variances.clip(min=0))

    def __call__(self, X: Floats) -> Floats:
        """The whitened rows, from rows in their original units."""
        return self.whiten(self.fill(self.scaler.standardise(X)))

    def whiten(self, Z: Floats) -> Floats:
        """The whitened rows, from standardised rows that have no gaps."""
        return self.times(Z.clip(-FARTHEST, FARTHEST) - self.mean, -0.5)

    def times(self, rows: Floats, power: float) -> Floats:
        """`rows` times a power of (covariance + ridge × I)."""
        from pocs.svm.compiled.products import product

        excess = (self.variances + self.ridge) ** power - self.ridge**power
        return self.ridge**power * rows + product(product(rows, self.axes) * excess, self.axes.T)

    def fill(self, Z: Floats) -> Floats:
        """Standardised rows, with each gap filled by linear prediction from the rest of its row.

        That is the value which brings the row nearest to the mean, once it is whitened.
        """
        gaps = np.isnan(Z)
        if not gaps.any():
            return Z
        Z, counts = np.where(gaps, self.mean, Z.clip(-FARTHEST, FARTHEST)), gaps.sum(axis=1)
        used = np.flatnonzero(gaps.any(axis=0))
        precision = self.times(np.equal.outer(used, np.arange(Z.shape[1])).astype(float), -1)[
            :, used
        ]
        for count in np.unique(counts[counts > 0]):
            alike = np.flatnonzero(counts == count)
            for rows in np.array_split(alike, 1 + len(alike) * count**2 // BATCH):
                which = np.nonzero(gaps[rows][:, used])[1].reshape(-1, count)
                slopes = np.take_along_axis(self.times(Z[rows] - self.mean, -1), used[which], 1)
                curvature = precision[which[:, :, None], which[:, None, :]]
                Z[rows[:, None], used[which]] -= np.linalg.solve(curvature, slopes[..., None])[
                    ..., 0
                ]
        return Z

    def blame(self, whitened: Floats) -> Floats:
        """For each column, how much mending it alone would take off each squared length."""
        excess = 1 / (self.variances + self.ridge) - 1 / self.ridge
        return self.times(whitened, -0.5) ** 2 / (1 / self.ridge + self.axes**2 @ excess)
