"""Keeping suspect rows from a model. Should an outlier be among them, it would shelter its kind."""

import numpy as np

from pocs._checks import Bools, Floats
from pocs.detector.members import Bumps
from pocs.detector.views import NEIGHBOUR, neighbour_distances

ISOLATED = 0.02  # of the rows, even if all are said to be normal
MARGIN, MOST = 3, 0.5  # so many times the contamination is dropped, up to this share of the rows
JURORS, JUROR_ROWS, JUROR_MULTIPLE = 200, 16, 16.0
SAME = 1e-6  # rounding must not decide which of two rows is dropped


def not_isolated(rows: Floats) -> Bools:
    """All the scaled `rows` but the 2% that are farthest from their tenth neighbour."""
    return _all_but(neighbour_distances(rows, NEIGHBOUR)[:, -1], ISOLATED)


def not_suspect(rows: Floats, contamination: float, rng: np.random.Generator) -> Bools:
    """The scaled `rows` that a jury of very small models finds most ordinary.

    Outliers that lie together are not isolated. But a sample of 16 rows seldom holds enough of them
    to vouch for the rest. Each juror is an SVM with ν = 1, and judges only rows that it never saw.
    The ranking is rough, so many more rows are dropped than are thought to be outliers.
    """
    size = min(JUROR_ROWS, len(rows) // 2)
    if size < 2:
        return np.ones(len(rows), bool)
    gammas = np.full(rows.shape[1], JUROR_MULTIPLE / (rows.var(axis=0).sum() or 1.0))
    totals, votes = np.zeros((2, len(rows)))
    for _ in range(JURORS):
        seen = rng.permutation(len(rows)) < size
        totals += ~seen * Bumps(gammas, rows[seen], np.full(size, 1 / size)).log_scores(rows)
        votes += ~seen
    return _all_but(-totals / votes.clip(min=1), min(MOST, MARGIN * contamination))


def _all_but(oddness: Floats, share: float) -> Bools:
    return oddness <= np.sort(oddness)[-round(share * len(oddness)) - 1] + SAME
