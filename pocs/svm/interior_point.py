"""The dual as a cvxpy program, solved by Clarabel's interior-point method."""

import warnings
from contextlib import suppress

import cvxpy as cp
import numpy as np

from pocs._checks import Floats
from pocs.svm.dual import Answer, Dual, Effort

MAX_INTERIOR_STEPS = 500  # it needs about twenty


def solve(dual: Dual, effort: Effort) -> Answer:
    """Solve `dual` with cvxpy."""
    # Σβ is fixed, so the origin of feature space may move to the data's mean. That makes the
    # shifted matrix positive semidefinite again, with entries that reflect its range.
    K = dual.kernel.shifted(dual.X, dual.X)
    means = K.mean(axis=0)
    K = K - means - means[:, None] + means.mean()
    q = dual.q + dual.total * (means - means.mean())

    # Clarabel's tolerances suit numbers near 1, so β and G are each given a unit of their own.
    unit = dual.unit or 1.0
    size = min((dual.upper - dual.lower).max(), unit / (dual.kernel_range or 1.0))
    K, q = (K + K.T) / 2 * size / unit, q / unit
    lower, upper = dual.lower / size, dual.upper / size

    beta = cp.Variable(len(q))
    total, floor, ceiling = cp.sum(beta) == dual.total / size, beta >= lower, beta <= upper
    # psd_wrap: rounding gives a valid Gram matrix eigenvalues like -1e-16, which cvxpy refuses.
    objective = cp.Minimize(cp.quad_form(beta, cp.psd_wrap(K)) / 2 + q @ beta)
    problem = cp.Problem(objective, [total, floor, ceiling])
    # An interior point's error can be as large as the square root of its duality gap. So we ask for
    # a gap that rounding only just allows, and then for a wider one if this time it does not.
    for gap in (effort.tol * 1e-5, effort.tol * 1e-3):
        _run_clarabel(problem, gap, min(effort.max_iter, MAX_INTERIOR_STEPS))
        if problem.status in (cp.OPTIMAL, cp.USER_LIMIT):
            break
    if beta.value is None:
        raise ValueError(
            "cvxpy found no solution, because the dual is too ill-conditioned for it; "
            "use solver='smo', scale the columns of X, or lower C"
        )

    settled = _settle(beta.value, lower, upper, floor.dual_value, ceiling.dual_value)
    return Answer(
        beta=np.clip(settled * size, dual.lower, dual.upper),
        iterations=problem.solver_stats.num_iters,
        converged=problem.status == cp.OPTIMAL,
    )


def _run_clarabel(problem: cp.Problem, gap: float, max_iter: int) -> None:
    """Solve `problem`. Its status and values say how that went, and the caller reports it."""
    with warnings.catch_warnings(), suppress(cp.SolverError):
        warnings.filterwarnings("ignore", "Solution may be inaccurate")
        problem.solve(
            solver=cp.CLARABEL,
            max_iter=max_iter,
            tol_gap_abs=gap,
            tol_gap_rel=gap,
            tol_feas=max(gap, 1e-12),
            # The dual is always feasible and bounded. But its coefficients can grow very large,
            # which Clarabel's own tolerances would take for proof that it is not.
            tol_infeas_abs=0.0,
            tol_infeas_rel=0.0,
            reduced_tol_infeas_abs=0.0,
            reduced_tol_infeas_rel=0.0,
            static_regularization_constant=1e-13,  # the default blurs columns of unlike sizes
        )


def _settle(beta: Floats, lower: Floats, upper: Floats, floor: Floats, ceiling: Floats) -> Floats:
    """Put on its bound each coefficient that belongs there, keeping the sum.

    An interior-point method never quite reaches a bound. But of a constraint's slack and its
    multiplier one must be zero, and we take that to be the smaller.
    """
    near = 1e-6 * np.abs(beta).max()
    at_lower = beta - lower < np.minimum(floor, near)
    at_upper = upper - beta < np.minimum(ceiling, near)
    settled = np.select([at_lower, at_upper], [lower, upper], beta)
    room = np.maximum(0, np.minimum(settled - lower, upper - settled))
    if room.any():
        settled += (beta.sum() - settled.sum()) * room / room.sum()
    return settled
