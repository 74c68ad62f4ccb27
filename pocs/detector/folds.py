"""Dividing a detector's rows, so that each is scored by a model that never saw it."""

from dataclasses import dataclass

import numpy as np
from sklearn.neighbors import NearestNeighbors

from pocs._checks import Floats, Ints
from pocs.calibration.surrogates import wide_gaussian
from pocs.detector.scaling import Scaler

FOLDS = 5
MAX_TRAIN_ROWS = 2000  # for each fold's model; past this, the ranking hardly improves
MAX_SEARCH_ROWS = 600  # for each model that the search tries
MAX_JUDGE_ROWS = 300  # of each kind, for each fold, to judge those models by
TRIM, TRIM_NEIGHBOUR = 0.02, 10
SAME_DISTANCE = 1e-6  # between scaled rows. Rounding must not decide which of two is trimmed


@dataclass(frozen=True, eq=False)
class Fold:
    """What one member is fitted on, and judged by. All the rows here are scaled.

    Attributes
    ----------
    own : ndarray of int
        The positions of the rows that this member must not see.
    train : ndarray
        The other rows, in random order, less the most isolated.
    normal : ndarray
        A sample of its own rows.
    artificial : ndarray
        Stand-ins for outliers.
    outliers : ndarray
        The known outliers, if any.
    scale : float
        One over the total variance of `train`, the unit in which gamma is searched.
    """

    own: Ints
    scaler: Scaler
    train: Floats
    normal: Floats
    artificial: Floats
    outliers: Floats
    scale: float


def assign_folds(X: Floats, consecutive: bool, rng: np.random.Generator) -> Ints:
    """Each row's fold. Copies of a row share one, since a copy in training would vouch for it."""
    _, first, copy_of = np.unique(X, axis=0, return_index=True, return_inverse=True)
    places = np.argsort(np.argsort(first))  # of the distinct rows, in order of appearance
    if len(places) < 3:  # too few to hold any out
        return np.zeros(len(X), dtype=np.int64)
    if not consecutive:
        places = rng.permutation(len(places))[places]
    return (places * min(FOLDS, len(places)) // len(places))[copy_of.ravel()]


def without_isolated(rows: Floats) -> Floats:
    """`rows` less the 2% that are farthest from their tenth neighbour.

    Should an outlier hide among the normal rows, a narrow kernel would accept all that are like it.
    """
    dropped = round(TRIM * len(rows))
    if dropped == 0:
        return rows
    distances, _ = NearestNeighbors(n_neighbors=TRIM_NEIGHBOUR).fit(rows).kneighbors()
    reach = distances[:, -1]
    return rows[reach <= np.sort(reach)[-dropped - 1] + SAME_DISTANCE]


def make_folds(
    X: Floats, outliers: Floats, consecutive: bool, rng: np.random.Generator
) -> list[Fold]:
    """Prepare every fold."""
    numbers, folds = assign_folds(X, consecutive, rng), []
    outliers = rng.permutation(outliers)[:MAX_JUDGE_ROWS]
    for number in range(numbers.max() + 1):
        own, others = np.flatnonzero(numbers == number), np.flatnonzero(numbers != number)
        if not len(others):
            others = own
        scaler = Scaler.fit(X[others])
        train = scaler(X[rng.permutation(others)[:MAX_TRAIN_ROWS]])
        folds.append(
            Fold(
                own=own,
                scaler=scaler,
                train=without_isolated(train),
                normal=scaler(X[rng.permutation(own)[:MAX_JUDGE_ROWS]]),
                artificial=wide_gaussian(train, MAX_JUDGE_ROWS, rng),
                outliers=scaler(outliers),
                scale=1 / (float(train.var(axis=0).sum()) or 1.0),
            )
        )
    return folds
