"""With known outliers, a cross-validated search for the local view's γ and ν.

A *position* is (multiple, nu), where gamma is that multiple of the rule's. With a weight for each
column it has two more numbers: the trust placed in the first guess at the weights, and in its
refinement.
"""

from dataclasses import dataclass, replace

import numpy as np
from joblib import Parallel, delayed

from pocs._checks import Bools, Floats, Ints
from pocs.detector import feature_weights
from pocs.detector.members import Bumps
from pocs.detector.views import HIGHEST_NU, gamma_by_rule, nu_by_rule
from pocs.metrics import auc
from pocs.search import Result, minimize
from pocs.search.history import History

BOUNDS = [(1 / 16, 8.0), (0.1, HIGHEST_NU)]
TRUST_BOUNDS = [(0.0, 2.0), (0.0, 1.0)]
TRIALS = 5  # the folds are merged into so many
MAX_SEARCH_ROWS = 600  # for each model that the search tries
MAX_JUDGE_ROWS = 300  # of each kind, for each fold, to judge those models by
STRAYING_PRICE = 0.05  # for each doubling or halving of the rule's γ or ν, times 1/√outliers


@dataclass(frozen=True, eq=False)
class Trial:
    """What one fold fits a candidate on, and judges it by. All the rows are scaled.

    Attributes
    ----------
    train, normal : ndarray
        Samples of the other folds' rows, and of its own.
    outliers : ndarray
        The known outliers that played no part in learning `log_weights`, and so can judge them.
    log_weights : ndarray
        A row for the first guess and a row for its refinement, or none if all columns weigh alike.
    """

    train: Floats
    normal: Floats
    outliers: Floats
    log_weights: Floats
    contamination: float

    def misranked(self, position: Floats) -> float:
        """How often a known outlier outscores a normal row, summed over the outliers."""
        if not len(self.outliers):
            return 0.0
        gammas, _ = gammas_at(position, self.log_weights, self.train, self.contamination)
        scores = Bumps.fit(self.train, gammas, position[1]).log_scores
        return len(self.outliers) * (1 - auc(scores(self.normal), scores(self.outliers)))


def gammas_at(
    position: Floats, log_weights: Floats, rows: Floats, contamination: float
) -> tuple[Floats, float]:
    """Each column's gamma at a position, and the rule's gamma, of which that is a multiple."""
    weights = feature_weights.relative_gammas(position[2:] @ log_weights, rows)
    rule = gamma_by_rule(rows * np.sqrt(weights), contamination)
    return position[0] * rule * weights, rule


def make_trials(rows: Floats, folds: Ints, outliers: Floats, contamination: float) -> list[Trial]:
    """Trials with one width for all columns. The rows and the outliers are in random order."""
    folds, alike = folds % TRIALS, np.empty((0, rows.shape[1]))
    return [
        Trial(
            rows[folds != k][:MAX_SEARCH_ROWS],
            rows[folds == k][:MAX_JUDGE_ROWS],
            outliers[:MAX_JUDGE_ROWS],
            alike,
            contamination,
        )
        for k in np.unique(folds)
    ]


def learn_weights(trials: list[Trial], seed: int, pool: Parallel) -> list[Trial]:
    """The trials, each with weights learned from all but its own share of the known outliers."""
    shares = np.arange(len(trials[0].outliers)) % len(trials)
    return pool(delayed(_learn)(trial, shares == k, seed + k) for k, trial in enumerate(trials))


def _learn(trial: Trial, held_out: Bools, seed: int) -> Trial:
    seen = trial.outliers[~held_out]
    guess = feature_weights.first_guess(trial.train, np.nan_to_num(seen))  # a gap is the mean
    refinement = feature_weights.refinement(trial.train, seen, guess, seed)
    learned = np.array([guess, refinement])
    return replace(trial, outliers=trial.outliers[held_out], log_weights=learned)


def cost(trials: list[Trial], position: Floats) -> float:
    """The root of the misranking rate, plus a price for straying from the rule.

    The root of a rate has about the same standard error at any level, so one price suits all. It
    falls as the outliers grow in number, and their evidence with them.
    """
    judged = sum(len(trial.outliers) for trial in trials)
    known = judged if len(trials[0].log_weights) else len(trials[0].outliers)
    error = sum(trial.misranked(position) for trial in trials) / judged
    straying = np.abs(np.log2(position[:2] / [1, nu_by_rule(trials[0].contamination)])).sum()
    return float(np.sqrt(error) + STRAYING_PRICE * straying / np.sqrt(known))


def bounds(per_feature: bool) -> list[tuple[float, float]]:
    """The box of positions."""
    return BOUNDS + TRUST_BOUNDS if per_feature else BOUNDS


def follow_rule(contamination: float) -> Result:
    """With no outliers to misrank, the rule's own position costs nothing, and no search is made."""
    position = np.array([[1, nu_by_rule(contamination)]])
    return Result.of(History(position, np.zeros(1), np.ones(1, np.int64)), "finished")


def search(trials: list[Trial], seed: int, pool: Parallel) -> Result:
    """Let a small swarm find the position with the lowest cost."""
    box = bounds(len(trials[0].log_weights) > 0)
    return minimize(
        lambda positions: pool(delayed(cost)(trials, position) for position in positions),
        box,
        seed=seed,
        particles=5 * len(box),
        generations=6,
        c1=2.5,  # so short a search needs strong damping
        c2=2.5,
        log=[axis == 0 for axis in range(len(box))],
    )
