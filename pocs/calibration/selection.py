"""The detector's search: which λ and ν, and how much of each column's own width to believe."""

from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed

from pocs._checks import Floats
from pocs.calibration import relevance
from pocs.calibration.folds import MAX_SEARCH_ROWS, Fold
from pocs.calibration.members import Bumps
from pocs.metrics import auc
from pocs.search import Result, minimize

# Gamma is searched as a multiple of the folds' scale. Stand-ins for outliers flatter the widest
# kernels, so only real outliers may take the search there.
MULTIPLES, MULTIPLES_WITH_OUTLIERS = (2.0, 64.0), (0.5, 64.0)
NU_RANGE = (0.1, 0.5)
TRUST_RANGES = [(0.0, 2.0), (0.0, 1.0)]  # in the first guess at a tilt, and in its refinement
NARROWING_PRICE = 0.1  # for each doubling of gamma, times 1/√rows: a fifth of a standard error
ARTIFICIAL_WORTH = 10  # the stand-ins together count as this many known outliers


@dataclass(frozen=True, eq=False)
class Trial:
    """A fold, with what it has learned of the columns. Its `outliers` played no part in that."""

    fold: Fold
    outliers: Floats
    tilts: Floats  # the first guess and the refinement, or no rows when there is one width

    def fit(self, position: Floats, searching: bool = False) -> Bumps:
        """This fold's SVM at a position: (multiple, nu), then the trust in each of the tilts."""
        multiple, nu, *trust = position
        train = self.fold.train
        gammas = multiple * self.fold.scale * relevance.tilted(trust @ self.tilts, train)
        return Bumps.fit(train[:MAX_SEARCH_ROWS] if searching else train, gammas, nu)

    def misranked(self, position: Floats) -> tuple[float, float]:
        """How often a stand-in outscores a normal row; and that, summed over the known outliers."""
        scores = self.fit(position, searching=True).log_scores
        normal, known = scores(self.fold.normal), len(self.outliers)
        real = known * (1 - auc(normal, scores(self.outliers))) if known else 0.0
        return 1 - auc(normal, scores(self.fold.artificial)), real


def make_trials(folds: list[Fold], per_feature: bool, seed: int, pool: Parallel) -> list[Trial]:
    """One trial for each fold. With `per_feature`, the known outliers are divided among them."""
    if not per_feature:
        return [Trial(fold, fold.outliers, np.empty((0, fold.train.shape[1]))) for fold in folds]
    shares = np.arange(len(folds[0].outliers)) % len(folds)
    return pool(delayed(_learn)(fold, shares == k, seed + k) for k, fold in enumerate(folds))


def _learn(fold: Fold, held_out: np.ndarray, seed: int) -> Trial:
    rows, seen = fold.train[:MAX_SEARCH_ROWS], fold.outliers[~held_out]
    guess = relevance.first_guess(rows, seen)
    refinement = relevance.refinement(rows, seen, guess, seed)
    return Trial(fold, fold.outliers[held_out], np.array([guess, refinement]))


def _cost(trials: list[Trial], position: Floats) -> float:
    """The root of the misranking rate, plus a small price for a narrow kernel.

    The root of a rate has about the same standard error at any level, so one price suits all.
    """
    artificial, real = np.transpose([trial.misranked(position) for trial in trials])
    error, known = artificial.mean(), len(trials[0].fold.outliers)
    if known:
        real_error = real.sum() / sum(len(trial.outliers) for trial in trials)
        error = np.average([error, real_error], weights=[ARTIFICIAL_WORTH, known])
    rows = sum(len(trial.fold.normal) for trial in trials)
    return float(np.sqrt(error) + NARROWING_PRICE * np.log2(position[0]) / np.sqrt(rows))


def bounds(trials: list[Trial]) -> list[tuple[float, float]]:
    """The box that `select` searches."""
    multiples = MULTIPLES_WITH_OUTLIERS if len(trials[0].fold.outliers) else MULTIPLES
    return [multiples, NU_RANGE, *TRUST_RANGES[: len(trials[0].tilts)]]


def select(trials: list[Trial], seed: int, pool: Parallel) -> Result:
    """Search for the position with the lowest cross-validated cost."""
    box = bounds(trials)
    return minimize(
        lambda positions: pool(delayed(_cost)(trials, position) for position in positions),
        box,
        seed=seed,
        particles=5 * len(box),
        generations=6,
        c1=2.5,  # so short a search needs strong damping
        c2=2.5,
        log=[True] + [False] * (len(box) - 1),
    )
