"""Choosing a one-class SVM's parameters by search."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pocs._checks import Floats, as_count, as_jobs, as_positive, as_rows, check_choice
from pocs.calibration.boxes import GAMMA_RANGE, NU_RANGE, Range, polynomial_box, rbf_box
from pocs.calibration.objectives import OBJECTIVES, Cost, ModelCost, Task, from_callable
from pocs.search import History, Result, SearchInterrupted, minimize
from pocs.search.driver import METHODS
from pocs.search.swarm import PULL
from pocs.svm import RBF, Kernel, OneClassSolution
from pocs.svm.solve import CACHE_MB, SOLVERS
from pocs.svm.sweep import kernel_at


@dataclass(frozen=True, eq=False)
class Calibration:
    """The outcome of `calibrate`. Among equal costs, the candidate evaluated first wins.

    Attributes
    ----------
    kernel : Kernel
        The best candidate's kernel.
    nu : float
        Its ν.
    cost : float
        Its cost.
    ties : int
        How many other candidates had exactly that cost.
    flat : bool
        True if every candidate had the same cost, so that the choice means nothing.
    stopped : str
        Why the search ended, as in `minimize`.
    history : History
        Every evaluation. Its positions are (gamma, nu), or (degree, c, nu).
    """

    kernel: Kernel
    nu: float
    cost: float
    ties: int
    flat: bool
    stopped: str
    history: History = field(repr=False)
    _fit: Callable[[], OneClassSolution] = field(repr=False)

    @cached_property
    def model(self) -> OneClassSolution:
        """The best candidate, fitted on train. After Ctrl-C, that waits until it is asked for."""
        return self._fit()

    @property
    def gamma(self) -> float:
        """The chosen gamma of the RBF kernel."""
        if not isinstance(self.kernel, RBF):
            raise AttributeError(f"{self.kernel} has no gamma; see this calibration's .kernel")
        return self.kernel.gamma


def calibrate(
    train: ArrayLike,
    tune: ArrayLike,
    outliers: ArrayLike | None = None,
    objective: str | ModelCost = "positive_rate",
    search: str = "pso",
    solver: str = "smo",
    seed: int = 0,
    n_jobs: int = 1,
    *,
    kernel: str = "rbf",
    log_gamma: bool = False,
    gamma_range: Range = GAMMA_RANGE,
    nu_range: Range = NU_RANGE,
    degree_range: Range = (1, 5),
    c_range: Range = (0.0, 10.0),
    cache_mb: float = CACHE_MB,
    **options: Any,
) -> Calibration:
    """Search for the one-class SVM, fitted on `train`, that has the lowest cost on `tune`.

    The defaults are Liu and Madden's method as published. Its objective never sees an outlier, so
    it favours models that accept everything. Nothing is scaled here.

    Parameters
    ----------
    train, tune : array_like
        Normal rows.
    outliers : array_like, optional
        Abnormal rows, for the objectives that use them.
    objective : str or callable, default="positive_rate"
        The name of a built-in objective, or your own function, which takes
        `(model, tune, outliers)` and returns a cost. Lower is better.
    search : str, default="pso"
        "pso", "grid", "moving-grid" or "random". Both grids default to the paper's 1,000 values of
        gamma and 15 of ν, but a full grid shrinks to fit `evaluations`.
    solver : str, default="smo"
        "smo", "libsvm" or "cvxpy".
    seed : int, default=0
        The same seed gives the same result, whatever `n_jobs` is.
    n_jobs : int, default=1
        How many candidates to fit at once; -1 uses every core.
    kernel : str, default="rbf"
        "rbf" searches gamma and ν. "polynomial" searches the degree, c and ν.
    log_gamma : bool, default=False
        Search gamma on a log scale.
    gamma_range, nu_range, degree_range, c_range : tuple of float, optional
        (low, high). Equal ends fix a parameter.
    cache_mb : float, default=256
        The memory for kernel values and distances.
    **options
        Passed to `minimize`, such as `particles`, `generations`, `evaluations`, `axes` or
        `progress`.
    """
    train = as_rows("train", train)
    width = train.shape[1]
    check_choice("search", search, METHODS)
    check_choice("solver", solver, SOLVERS)
    check_choice("kernel", kernel, ("rbf", "polynomial"))
    if "log" in options:
        raise ValueError("calibrate has no option 'log'; use log_gamma=True")
    task = Task(
        train=train,
        tune=as_rows("tune", tune, width),
        outliers=None if outliers is None else as_rows("outliers", outliers, width),
        solver=solver,
        seed=as_count("seed", seed, at_least=0),
        n_jobs=as_jobs(n_jobs),
        cache_mb=as_positive("cache_mb", cache_mb),
    )
    if kernel == "rbf":
        box = rbf_box(gamma_range, nu_range, log_gamma)
    else:
        box = polynomial_box(degree_range, c_range, nu_range)
    if callable(objective):
        cost = from_callable(task, objective)
    else:
        check_choice("objective", objective, OBJECTIVES)
        cost = OBJECTIVES[objective](task)
    if search in ("pso", "random"):  # a grid never repeats itself
        cost = _remembering(cost)
    if search == "pso":
        options = {"c1": PULL, "c2": PULL} | options
    if search == "moving-grid" or (search == "grid" and options.get("evaluations") is None):
        options.setdefault("axes", box.axes)

    def conclude(found: Result) -> Calibration:
        if box.whole:
            positions = box.candidates(found.history.positions)
            found = Result.of(replace(found.history, positions=positions), found.stopped)
        return Calibration(
            kernel=kernel_at(found.x),
            nu=float(found.x[-1]),
            cost=found.fun,
            ties=found.ties,
            flat=found.flat,
            stopped=found.stopped,
            history=found.history,
            _fit=partial(task.fit, found.x),
        )

    def f(positions: Floats) -> Floats:
        return cost(box.candidates(positions))

    try:
        result = conclude(minimize(f, box.bounds, search, task.seed, log=box.log, **options))
    except SearchInterrupted as interrupt:
        interrupt.result = conclude(interrupt.result)
        raise
    _ = result.model  # fit it now, while the caller's arrays are as they were
    return result


def _remembering(cost: Cost) -> Cost:
    """`cost`, with each distinct candidate evaluated only once."""
    known: dict[tuple[float, ...], float] = {}

    def lookup(candidates: Floats) -> Floats:
        keys = list(map(tuple, candidates.tolist()))
        if new := {key: row for row, key in enumerate(keys) if key not in known}:
            known.update(zip(new, cost(candidates[list(new.values())]).tolist(), strict=True))
        return np.array([known[key] for key in keys])

    return lookup
