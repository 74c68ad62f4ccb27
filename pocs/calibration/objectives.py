"""What a calibration minimises.

An objective is built from the data, once. It is then called with a batch of candidates, each a
row (gamma, nu) or (degree, c, nu), and returns their costs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from joblib import Parallel, delayed

from pocs import metrics
from pocs._checks import Floats
from pocs.calibration import heuristics
from pocs.calibration.surrogates import shifted_rows, uniform_ball, wide_gaussian
from pocs.svm import OneClassSolution, solve_one_class
from pocs.svm.kernels import squared_distances
from pocs.svm.sweep import Sweep, kernel_at

ARTIFICIAL_ROWS = 1000
HEURISTIC_ROWS = 1000
RESOLUTION = 1e-9  # decision values this near the lowest, relative to the largest, tie with it

Cost = Callable[[Floats], Floats]
ModelCost = Callable[[OneClassSolution, Floats, Floats | None], float]


@dataclass(frozen=True, eq=False)
class Task:
    """The data of one calibration, and how its models are to be fitted."""

    train: Floats
    tune: Floats
    outliers: Floats | None
    solver: str
    seed: int
    n_jobs: int
    cache_mb: float

    def sweep(self, *queries: Floats) -> Sweep:
        """A sweep that asks every model about these sets of rows, one after the other."""
        return Sweep(self.train, np.vstack(queries), self.solver, self.n_jobs, self.cache_mb)

    def fit(self, candidate: Floats) -> OneClassSolution:
        """The model of one candidate."""
        kernel, nu = kernel_at(candidate), candidate[-1]
        return solve_one_class(self.train, nu, kernel, self.solver, cache_mb=self.cache_mb)

    def known_outliers(self, objective: str) -> Floats:
        """The outliers, for an objective that cannot do without them."""
        if self.outliers is None:
            raise ValueError(f"objective {objective!r} needs examples of outliers; pass outliers=")
        return self.outliers


def positive_rate(task: Task) -> Cost:
    """The paper's fitness, 1 / (1 + the fraction of tune targets accepted) (equation 7)."""
    sweep = task.sweep(task.tune)
    return lambda candidates: 1 / (1 + sweep.inside(candidates).mean(axis=1))


def balanced_accuracy(task: Task) -> Cost:
    """One minus the mean of the positive and negative rates."""
    return balanced_error(task, task.tune, task.known_outliers("balanced_accuracy"))


def auc(task: Task) -> Cost:
    """One minus the area under the ROC curve, which judges the ranking and not the threshold."""
    return ranking_error(task, task.tune, task.known_outliers("auc"))


def artificial_outliers(task: Task) -> Cost:
    """The balanced error against outliers drawn uniformly from a ball around train."""
    return balanced_error(task, task.tune, uniform_ball(task.train, ARTIFICIAL_ROWS, task.seed))


def artificial_auc(task: Task) -> Cost:
    """One minus the AUC against outliers drawn from a Gaussian somewhat wider than train."""
    return ranking_error(task, task.tune, wide_gaussian(task.train, ARTIFICIAL_ROWS, task.seed))


def data_shifting(task: Task) -> Cost:
    """The balanced error on training rows shifted inwards and outwards. It does not use tune."""
    return balanced_error(task, *shifted_rows(task.train))


def consistency(task: Task) -> Cost:
    """The most flexible model that rejects no more of tune than ν and chance can explain.

    A consistent candidate costs 1 / (1 + gamma), or 1 / (1 + degree). Any other costs 1 plus its
    excess. A larger ν is always easier to be consistent with, so fix ν by its range.
    """
    sweep = task.sweep(task.tune)

    def cost(candidates: Floats) -> Floats:
        flexibility, nu = candidates[:, 0], candidates[:, -1]
        allowed = nu + 2 * np.sqrt(nu * (1 - nu) / len(task.tune))
        excess = 1 - sweep.inside(candidates).mean(axis=1) - allowed
        return np.where(excess <= 0, 1 / (1 + flexibility), 1 + excess)

    return cost


def of_the_kernel(heuristic: Callable[[Floats], float], task: Task) -> Cost:
    """A heuristic's cost for each candidate's RBF kernel. It uses neither tune nor ν."""
    rows = np.random.default_rng(task.seed).permutation(task.train)[:HEURISTIC_ROWS]
    if len(rows) < 3:
        raise ValueError(f"a kernel heuristic needs at least 3 training rows, got {len(rows)}")
    distances = squared_distances(rows, rows)[~np.eye(len(rows), dtype=bool)].reshape(len(rows), -1)

    def cost(candidates: Floats) -> Floats:
        if candidates.shape[1] != 2:
            raise ValueError("a kernel heuristic works with kernel='rbf' only")
        gammas, which = np.unique(candidates[:, 0], return_inverse=True)
        return np.array([heuristic(np.exp(-gamma * distances)) for gamma in gammas])[which]

    return cost


def balanced_error(task: Task, targets: Floats, outliers: Floats) -> Cost:
    """The mean of the fractions of `targets` rejected and of `outliers` accepted."""
    sweep, n = task.sweep(targets, outliers), len(targets)

    def cost(candidates: Floats) -> Floats:
        inside = sweep.inside(candidates)
        return (1 - inside[:, :n].mean(axis=1) + inside[:, n:].mean(axis=1)) / 2

    return cost


def ranking_error(task: Task, targets: Floats, outliers: Floats) -> Cost:
    """The chance that one of `outliers` outscores one of `targets`."""
    sweep, n = task.sweep(targets, outliers), len(targets)

    def error(values: Floats) -> float:
        # Far from the data every decision value is -ρ, and only rounding would tell them apart.
        values = np.maximum(values, values.min() + RESOLUTION * np.abs(values).max())
        return 1 - metrics.auc(values[:n], values[n:])

    return lambda candidates: np.array([error(values) for values in sweep.scores(candidates)])


def from_callable(task: Task, model_cost: ModelCost) -> Cost:
    """A user's own objective, `model_cost(model, tune, outliers)`."""

    def one(candidate: Floats) -> float:
        value = model_cost(task.fit(candidate), task.tune, task.outliers)
        if value is None or np.ndim(value) != 0:
            raise ValueError(f"objective must return one number for a model, got {value!r}")
        return float(value)

    return lambda candidates: np.array(Parallel(task.n_jobs)(map(delayed(one), candidates)))


OBJECTIVES: dict[str, Callable[[Task], Cost]] = {
    "positive_rate": positive_rate,
    "balanced_accuracy": balanced_accuracy,
    "auc": auc,
    "artificial_outliers": artificial_outliers,
    "artificial_auc": artificial_auc,
    "consistency": consistency,
    "data_shifting": data_shifting,
    "kernel_variance": partial(of_the_kernel, heuristics.kernel_variance),
    "near_and_far": partial(of_the_kernel, heuristics.near_and_far),
}
