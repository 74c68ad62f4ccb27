"""The detector's cross-validated search for γ and ν.

A *position* is (multiple, nu), where gamma is that multiple of a fold's scale. With a weight for
each column it has two more numbers: the trust placed in the first guess at the weights, and in its
refinement.
"""

from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed

from pocs._checks import Bools, Floats
from pocs.detector import feature_weights
from pocs.detector.folds import MAX_SEARCH_ROWS, Fold
from pocs.detector.members import Bumps
from pocs.metrics import auc
from pocs.search import Result, minimize

# Stand-ins for outliers flatter the widest kernels, so only real outliers may take a search there.
MULTIPLES, MULTIPLES_WITH_OUTLIERS = (2.0, 64.0), (0.5, 64.0)
NU_RANGE = (0.1, 0.5)
TRUST_RANGES = [(0.0, 2.0), (0.0, 1.0)]
NARROWING_PRICE = 0.1  # for each doubling of gamma, times 1/√rows: a fifth of a standard error
ARTIFICIAL_WORTH = 10  # the stand-ins together count as this many known outliers


@dataclass(frozen=True, eq=False)
class WeightedFold:
    """A fold, with what it has learned about the columns.

    Attributes
    ----------
    fold : Fold
        Its rows.
    unseen_outliers : ndarray
        The known outliers that played no part in that learning, and so can judge it.
    log_weights : ndarray
        A row for the first guess and a row for its refinement, or none if all columns weigh alike.
    """

    fold: Fold
    unseen_outliers: Floats
    log_weights: Floats

    def fit(self, position: Floats, max_rows: int | None = None) -> Bumps:
        """This fold's SVM at a position."""
        multiple, nu, *trust = position
        weights = feature_weights.relative_gammas(trust @ self.log_weights, self.fold.train)
        return Bumps.fit(self.fold.train[:max_rows], multiple * self.fold.scale * weights, nu)

    def misranked(self, position: Floats) -> tuple[float, float]:
        """How often a stand-in outscores a normal row; and that, summed over the known outliers."""
        scores = self.fit(position, MAX_SEARCH_ROWS).log_scores
        normal, known = scores(self.fold.normal), len(self.unseen_outliers)
        real = known * (1 - auc(normal, scores(self.unseen_outliers))) if known else 0.0
        return 1 - auc(normal, scores(self.fold.artificial)), real


def weigh_equally(folds: list[Fold]) -> list[WeightedFold]:
    """The folds, with one bandwidth for all the columns."""
    return [WeightedFold(fold, fold.outliers, np.empty((0, fold.train.shape[1]))) for fold in folds]


def learn_weights(folds: list[Fold], seed: int, pool: Parallel) -> list[WeightedFold]:
    """The folds, each with weights learned from all but its own share of the known outliers."""
    shares = np.arange(len(folds[0].outliers)) % len(folds)
    return pool(delayed(_learn)(fold, shares == k, seed + k) for k, fold in enumerate(folds))


def _learn(fold: Fold, held_out: Bools, seed: int) -> WeightedFold:
    rows, seen = fold.train[:MAX_SEARCH_ROWS], fold.outliers[~held_out]
    guess = feature_weights.first_guess(rows, seen)
    refinement = feature_weights.refinement(rows, seen, guess, seed)
    return WeightedFold(fold, fold.outliers[held_out], np.array([guess, refinement]))


def cost(folds: list[WeightedFold], position: Floats) -> float:
    """The root of the misranking rate, plus a small price for a narrow kernel.

    The root of a rate has about the same standard error at any level, so one price suits all.
    """
    artificial, real = np.transpose([weighted.misranked(position) for weighted in folds])
    error, known = artificial.mean(), len(folds[0].fold.outliers)
    if known:
        real_error = real.sum() / sum(len(weighted.unseen_outliers) for weighted in folds)
        error = np.average([error, real_error], weights=[ARTIFICIAL_WORTH, known])
    rows = sum(len(weighted.fold.normal) for weighted in folds)
    return float(np.sqrt(error) + NARROWING_PRICE * np.log2(position[0]) / np.sqrt(rows))


def bounds(folds: list[WeightedFold]) -> list[tuple[float, float]]:
    """The box of positions."""
    multiples = MULTIPLES_WITH_OUTLIERS if len(folds[0].fold.outliers) else MULTIPLES
    return [multiples, NU_RANGE, *TRUST_RANGES[: len(folds[0].log_weights)]]


def search(folds: list[WeightedFold], seed: int, pool: Parallel) -> Result:
    """Let a small swarm find the position with the lowest cost."""
    box = bounds(folds)
    return minimize(
        lambda positions: pool(delayed(cost)(folds, position) for position in positions),
        box,
        seed=seed,
        particles=5 * len(box),
        generations=6,
        c1=2.5,  # so short a search needs strong damping
        c2=2.5,
        log=[axis == 0 for axis in range(len(box))],
    )
