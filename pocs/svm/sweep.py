"""Many one-class SVMs on the same rows: what a calibration spends its time on."""

from functools import cached_property

import numpy as np
from joblib import Parallel, delayed

from pocs._checks import Bools, Floats, check_choice
from pocs.svm.kernels import RECORD, Kernel, Records, from_record
from pocs.svm.solve import CACHE_MB, HUGE_KERNEL_VALUE, SOLVERS, solve_one_class

TOL = 1e-8  # looser than a lone fit's, which saves steps on thousands of candidates
MAX_VALUES = 2**20  # in any one array of a batch


def records_at(candidates: Floats) -> Records:
    """The kernels of candidates, each of which is (gamma, nu) or (degree, c, nu)."""
    records = np.zeros(len(candidates), RECORD)
    if candidates.shape[1] == 2:
        records["gamma"] = candidates[:, 0]
    else:
        records["degree"], records["c"] = candidates[:, 0], candidates[:, 1]
    return records


def kernel_at(candidate: Floats) -> Kernel:
    """The kernel of one candidate."""
    return from_record(records_at(np.array([candidate]))[0])


class Sweep:
    """Fits one-class SVMs to `train` and applies them to `queries`, sharing what work it can.

    With our own solver, distances are computed once, candidates with one kernel share its rows,
    and each fit starts from the nearest one already solved. The others start from scratch.
    """

    def __init__(
        self,
        train: Floats,
        queries: Floats,
        solver: str = "smo",
        n_jobs: int = 1,
        cache_mb: float = CACHE_MB,
    ) -> None:
        check_choice("solver", solver, SOLVERS)
        self.train, self.queries = train, queries
        self.solver, self.n_jobs, self.cache_mb = solver, n_jobs, cache_mb
        if solver == "smo":
            from pocs.svm.batches import BatchSolver

            self._batch_solver = BatchSolver(train, queries, n_jobs, cache_mb)

    def inside(self, candidates: Floats) -> Bools:
        """Whether each candidate's model accepts each query."""
        inside = np.zeros((len(candidates), len(self.queries)), dtype=bool)
        in_doubt = np.arange(len(candidates))
        if self.solver == "smo" and candidates.shape[1] == 2:
            in_doubt = in_doubt[candidates[:, 0] < self._hopeless_gamma]
        for chosen in self._batches(in_doubt):
            values, tolerances = self._decide(candidates[chosen])
            inside[chosen] = values >= -tolerances[:, None]
        return inside

    def scores(self, candidates: Floats) -> Floats:
        """Each candidate's decision value for each query."""
        scores = np.empty((len(candidates), len(self.queries)))
        for chosen in self._batches(np.arange(len(candidates))):
            scores[chosen], _ = self._decide(candidates[chosen])
        return scores

    @cached_property
    def _hopeless_gamma(self) -> float:
        from pocs.svm.screening import gamma_that_rejects_all

        return gamma_that_rejects_all(self.train, self.queries, TOL)

    def _batches(self, numbers: np.ndarray) -> list[np.ndarray]:
        size = max(1, MAX_VALUES // max(len(self.train), len(self.queries)))
        return [numbers[start : start + size] for start in range(0, len(numbers), size)]

    def _decide(self, candidates: Floats) -> tuple[Floats, Floats]:
        """The decision values, and how far below zero each model's boundary reaches."""
        count = len(candidates)
        values, tolerances = np.empty((count, len(self.queries))), np.empty(count)
        alone = np.ones(count, dtype=bool)
        together = self._can_share_work(candidates)
        if together.any():
            records, nus = records_at(candidates[together]), candidates[together, -1]
            found = self._batch_solver.solve(records, nus, TOL)
            values[together], tolerances[together], alone[together] = found
        if alone.any():
            data = (self.train, self.queries, self.solver, self.cache_mb)
            fits = Parallel(self.n_jobs)(delayed(fit_alone)(c, *data) for c in candidates[alone])
            values[alone], tolerances[alone] = zip(*fits, strict=True)
        return values, tolerances

    def _can_share_work(self, candidates: Floats) -> Bools:
        if self.solver != "smo":
            return np.zeros(len(candidates), dtype=bool)
        if candidates.shape[1] == 2:
            return np.ones(len(candidates), dtype=bool)
        # A huge polynomial is left for `solve_one_class` to warn of.
        degree, c, _ = candidates.T
        return degree * np.log1p((self.train**2).sum(axis=1).max() + c) < np.log(HUGE_KERNEL_VALUE)


def fit_alone(
    candidate: Floats, train: Floats, queries: Floats, solver: str, cache_mb: float
) -> tuple[Floats, float]:
    """One candidate's decision values and tolerance, from a fit that shares no work."""
    model = solve_one_class(train, candidate[-1], kernel_at(candidate), solver, cache_mb=cache_mb)
    return model.decision_function(queries), model.tolerance
