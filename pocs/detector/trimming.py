"""Keeping suspect rows from a model. Should an outlier be among them, it would shelter its kind."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from pocs._checks import Bools, Floats
from pocs.detector.views import NEIGHBOUR, nearest

ISOLATED = 0.02  # of the rows, even if all are said to be normal
REACH = 1.25  # times the contamination: the share of the rows that a row's neighbours make up
MARGIN, MOST = 2.5, 0.5  # so many times the contamination is dropped, up to this share of the rows
YARDSTICK_ROWS = 2000
SAME = 1e-6  # rounding must not decide which of two rows is dropped


def not_isolated(rows: Floats) -> Bools:
    """All the scaled `rows` but the 2% that are farthest from their tenth neighbour."""
    return _all_but(nearest(rows, NEIGHBOUR)[0][:, -1], ISOLATED)


def not_suspect(rows: Floats, contamination: float, kinds: Floats) -> Bools:
    """The scaled `rows`, which are in random order, less those that may be outliers.

    Outliers that lie together are not isolated. So a row is judged by how far it must go to find
    more neighbours than there are outliers. That ranking is rough, and more rows are dropped than
    are thought to be outliers.

    A row is not suspect merely for being of a less common kind. `kinds` has the columns that say
    which: categories and booleans. A row's distance counts relative to what is usual for its kind.
    """
    others = rows[:YARDSTICK_ROWS]
    k = min(len(others) - 1, max(NEIGHBOUR, round(REACH * contamination * len(others))))
    pieces = np.array_split(rows, 1 + len(rows) // 500)
    parts = [np.partition(cdist(piece, others), k, axis=1)[:, k] for piece in pieces]
    reach, usual = np.concatenate(parts), np.zeros(len(rows))
    for kind in kinds.T:
        alike = pd.Series(reach).groupby(kind, dropna=False)
        usual = np.maximum(
            usual, alike.transform("median") * (alike.transform("size") >= NEIGHBOUR)
        )
    relative = reach / np.maximum(usual, max(SAME, float(np.median(reach))))
    return _all_but(relative, np.clip(MARGIN * contamination, ISOLATED, MOST))


def _all_but(oddness: Floats, share: float) -> Bools:
    return oddness <= np.sort(oddness)[-round(share * len(oddness)) - 1] + SAME
