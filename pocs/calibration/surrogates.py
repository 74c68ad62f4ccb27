"""Rows made up to stand in for the outliers that we do not have."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from pocs._checks import Floats, as_count, as_positive, as_rows
from pocs.search.searcher import Seed

EDGE_TOLERANCE = 0.1  # the fraction of an edge row's neighbours that may lie beyond it


def uniform_ball(X: ArrayLike, count: int, seed: Seed = 0, inflate: float = 1.1) -> Floats:
    """Rows uniform in a ball about the mean of `X` that holds all of it (after Tax and Duin)."""
    X, rng = as_rows("X", X), np.random.default_rng(seed)
    centre = X.mean(axis=0)
    radius = as_positive("inflate", inflate) * np.linalg.norm(X - centre, axis=1).max()
    directions = rng.normal(size=(as_count("count", count), X.shape[1]))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return centre + radius * directions * rng.random((len(directions), 1)) ** (1 / X.shape[1])


def wide_gaussian(X: ArrayLike, count: int, seed: Seed = 0, inflate: float = 1.5) -> Floats:
    """Rows from a Gaussian with the mean of `X`, and `inflate`² times its covariance."""
    X, rng = as_rows("X", X), np.random.default_rng(seed)
    centre = X.mean(axis=0)
    # Mixing the rows at random gives their covariance, even when that matrix is singular.
    mixtures = rng.normal(size=(as_count("count", count), len(X))) @ (X - centre) / np.sqrt(len(X))
    return centre + as_positive("inflate", inflate) * mixtures


def shifted_rows(X: ArrayLike) -> tuple[Floats, Floats]:
    """Pseudo-targets and pseudo-outliers, by data shifting (after Wang and others).

    Each row's neighbours point the way in which the density falls. A row with nearly all its
    neighbours behind it is on an edge, and a step outwards makes it an outlier. A step inwards, as
    far as the nearest neighbour on that side, makes any row a fresh target.
    """
    X = np.unique(as_rows("X", X), axis=0)
    if len(X) < 3:
        raise ValueError(f"data shifting needs at least 3 distinct rows, got {len(X)}")
    k = min(len(X) - 1, int(np.ceil(5 * np.log10(len(X)))))
    away = X[:, None] - X[neighbours(X, X, k + 1)[:, 1:]]
    lengths = np.linalg.norm(away, axis=2)
    outwards = (away / lengths[..., None]).sum(axis=1)
    outwards /= np.linalg.norm(outwards, axis=1, keepdims=True).clip(min=1e-300)
    behind = np.einsum("ikd,id->ik", away, outwards)

    share_behind = np.mean(behind >= 0, axis=1)
    edge = share_behind >= min(1 - EDGE_TOLERANCE, share_behind.max())
    step_in = np.where(behind > 0, behind, behind.max(axis=1, keepdims=True)).min(axis=1)
    return X - step_in[:, None] * outwards, X[edge] + lengths[edge].mean() * outwards[edge]


def neighbours(rows: Floats, among: Floats, k: int) -> np.ndarray:
    """For each of `rows`, the positions of its `k` nearest in `among`, nearest first."""
    _, positions = KDTree(among).query(rows, np.arange(1, min(k, len(among)) + 1))
    return positions
