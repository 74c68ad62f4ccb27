"""Dividing a detector's rows, so that each is scored by a model that never saw it or its like."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from pocs._checks import Ints

# The more folds, the nearer their models are to the final one, and the more work there is.
FOLDS, FEWER_FOLDS, FEWEST_FOLDS = 20, 10, 5
MANY_CELLS, MANY_ROWS = 100_000, 1000


def group_codes(groups: ArrayLike | None, rows: int) -> Ints | None:
    """A user's labels as whole numbers."""
    if groups is None:
        return None
    labels = np.asarray(groups, dtype=object)
    if labels.shape != (rows,):
        raise ValueError(
            f"groups must hold one label for each of {rows:,} rows, got {labels.shape}"
        )
    codes, _ = pd.factorize(labels)
    if (codes < 0).any():
        raise ValueError(f"groups has no label for row {np.argmin(codes)}")
    return codes


def families(copy_of: Ints, groups: Ints | None) -> Ints:
    """A number for each row, in order of appearance, that its copies and its group all share."""
    copies, _ = pd.factorize(copy_of)
    if groups is None:
        return copies
    size = len(copies) + groups.max() + 1
    links = coo_array((np.ones(len(copies)), (copies, len(copies) + groups)), (size, size))
    return pd.factorize(connected_components(links, directed=False)[1][copies])[0]


def assign_folds(family: Ints, width: int, consecutive: bool, rng: np.random.Generator) -> Ints:
    """Each row's fold. A family shares one, as any of it in training would vouch for the rest.

    Consecutive folds are few, so that each is a long stretch, mostly far from its training rows.
    """
    folds = FOLDS if len(family) * width <= MANY_CELLS else FEWER_FOLDS
    if consecutive or len(family) > MANY_ROWS:
        folds = FEWEST_FOLDS if consecutive or len(family) > 4 * MANY_ROWS else FEWER_FOLDS
    count = int(family.max()) + 1
    places = family if consecutive else rng.permutation(count)[family]
    return places * min(count, folds) // count
