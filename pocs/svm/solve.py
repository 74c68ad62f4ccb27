"""Fitting an SVM: pose its dual, hand that to a solver, and read the model off the answer."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pocs._checks import (
    Floats,
    as_count,
    as_labels,
    as_number,
    as_positive,
    as_rows,
    as_vector,
    check_choice,
)
from pocs.svm.dual import (
    DUST,
    Answer,
    Dual,
    Effort,
    choose_offset,
    most_violating_pair,
    one_class_caps,
)
from pocs.svm.kernels import RBF, Kernel, Linear, check_kernel
from pocs.svm.solutions import OneClassSolution, SoftMarginSolution

SOLVERS = ("smo", "cvxpy", "libsvm")
TOL = 1e-9
MAX_ITER = 20_000_000
CACHE_MB = 256.0
HUGE_KERNEL_VALUE = 1e14  # beyond this, a double cannot hold the contribution of an ordinary row


class SolverWarning(UserWarning):
    """The solver returned a model, but it may be inaccurate."""


def solve_one_class(
    X: ArrayLike,
    nu: float,
    kernel: Kernel = RBF(0.5),  # noqa: B008 (kernels are immutable)
    solver: str = "smo",
    sample_weight: ArrayLike | None = None,
    *,
    tol: float = TOL,
    max_iter: int = MAX_ITER,
    cache_mb: float = CACHE_MB,
) -> OneClassSolution:
    """Fit a one-class SVM to the rows of `X`.

    Parameters
    ----------
    X : array_like
        The normal examples, one in each row.
    nu : float
        In (0, 1]. At most this fraction of the rows ends up outside the boundary. Any value
        up to 1/n, for n rows, gives the hard margin.
    kernel : Kernel, default=RBF(0.5)
        `RBF`, `Polynomial` or `Linear`.
    solver : str, default="smo"
        "smo" (compiled), "cvxpy" or "libsvm". The last two hold the whole Gram matrix.
    sample_weight : array_like, optional
        How many times each row counts. A weight of 0 drops the row.
    tol : float, default=1e-9
        The KKT violation at which to stop, relative to the range of the kernel's values.
    max_iter : int, default=20,000,000
        The number of steps after which to give up, with a `SolverWarning`.
    cache_mb : float, default=256
        The memory that "smo" may use for kernel values.
    """
    X = as_rows("X", X)
    nu = _as_nu(nu, len(X))
    weights = _weights(sample_weight, len(X))
    kept = weights > 0
    caps = one_class_caps(nu, weights[kept] / weights.sum())
    zeros = np.zeros(len(caps))
    dual = Dual(X[kept], kernel, q=zeros, total=1.0, lower=zeros, upper=caps)
    fitted = _solve(dual, solver, _effort(tol, max_iter, cache_mb))
    if not isinstance(kernel, RBF) and -2 * fitted["objective"] <= fitted["tolerance"]:  # ‖w‖²
        message = (
            f"under {kernel} the origin lies among the rows, so w = 0 and the model says nothing; "
            "use the RBF kernel, or do not centre the columns"
        )
        warnings.warn(message, SolverWarning, stacklevel=2)
    for name in ("alpha", "cap"):  # dropped rows get their places back
        values, fitted[name] = fitted[name], np.zeros(len(X))
        fitted[name][kept] = values
    return OneClassSolution(
        nu=nu, support_vectors=X[fitted["alpha"] > 0], _origin=np.zeros(X.shape[1]), **fitted
    )


def solve_soft_margin(
    X: ArrayLike,
    y: ArrayLike,
    C: float,
    kernel: Kernel = Linear(),  # noqa: B008
    solver: str = "smo",
    *,
    tol: float = TOL,
    max_iter: int = MAX_ITER,
    cache_mb: float = CACHE_MB,
) -> SoftMarginSolution:
    """Fit a two-class SVM to the rows of `X` and their labels `y`, each -1 or +1.

    `C` is the price of one unit of slack. `tol` is relative to the margin, at which g(x) = ±1.
    The other arguments are as in `solve_one_class`.
    """
    X = as_rows("X", X)
    y = as_labels("y", y, len(X))
    if np.ptp(y) == 0:
        raise ValueError(
            f"y holds only one class ({y[0]:+g}), and a soft-margin SVM needs both; "
            "solve_one_class learns from one"
        )
    C = as_positive("C", C)
    # Moving the data only moves a plane's bias, and centred rows have products that do not cancel.
    origin = X.mean(axis=0) if isinstance(kernel, Linear) else np.zeros(X.shape[1])
    lower, upper = np.minimum(0, C * y), np.maximum(0, C * y)
    dual = Dual(X - origin, kernel, q=-y, total=0.0, lower=lower, upper=upper)
    fitted = _solve(dual, solver, _effort(tol, max_iter, cache_mb))
    return SoftMarginSolution(C=C, support_vectors=X[fitted["alpha"] > 0], _origin=origin, **fitted)


def _as_nu(nu: float, rows: int) -> float:
    if as_number("nu", nu) == 0:
        raise ValueError(
            f"nu must be in (0, 1], got {nu}; for the hard margin, which leaves no row outside, "
            f"give any nu ≤ 1/n, which here is 1/{rows}"
        )
    return as_positive("nu", nu, at_most=1)


def _effort(tol: float, max_iter: int, cache_mb: float) -> Effort:
    tol = as_positive("tol", tol, at_most=0.5)
    return Effort(tol, as_count("max_iter", max_iter), as_positive("cache_mb", cache_mb))


def _weights(sample_weight: ArrayLike | None, length: int) -> Floats:
    if sample_weight is None:
        return np.ones(length)
    weights = as_vector("sample_weight", sample_weight, length)
    if weights.min() < 0:
        raise ValueError(f"sample_weight must not be negative, got {weights.min():g}")
    if weights.max() == 0:
        raise ValueError("sample_weight is 0 for every row")
    return weights / weights.max()


def _check_scale(dual: Dual) -> None:
    with np.errstate(over="ignore"):
        largest = dual.diagonal.max()
    advice = "scale the columns of X, for instance to mean 0 and variance 1"
    if largest > 1e150:  # the solvers square it
        raise ValueError(f"{dual.kernel} overflows on X, reaching {largest:.0e}; {advice}")
    if largest > HUGE_KERNEL_VALUE:
        message = f"{dual.kernel} reaches {largest:.0e} on X, so rounding may decide; {advice}"
        warnings.warn(message, SolverWarning, stacklevel=4)


def _run_solver(dual: Dual, solver: str, effort: Effort) -> Answer:
    """Each solver is imported on first use, because all three are slow to load."""
    if dual.upper.sum() <= dual.total * (1 + DUST):  # ν = 1 leaves a single feasible point
        return Answer(dual.upper, iterations=0, converged=True)
    if solver == "cvxpy":
        from pocs.svm.interior_point import solve
    elif solver == "libsvm":
        from pocs.svm.libsvm import solve
    else:
        from pocs.svm.smo import solve
    return solve(dual, effort)


def _solve(dual: Dual, solver: str, effort: Effort) -> dict[str, Any]:
    """Run a solver, and return the fields that both kinds of solution have."""
    check_kernel(dual.kernel)
    check_choice("solver", solver, SOLVERS)
    _check_scale(dual)
    answer = _run_solver(dual, solver, effort)

    beta = dual.snap(answer.beta)
    gradient = dual.gradient(beta) if answer.gradient is None else answer.gradient
    box = dual.lower.tolist(), dual.upper.tolist()  # Python is quicker with lists
    i, j = most_violating_pair(beta.tolist(), gradient.tolist(), *box, dust=0.0)
    offset = choose_offset(gradient, i, j)
    violation = max(0.0, gradient[j] - gradient[i]) if i >= 0 else 0.0
    if not answer.converged:
        message = (
            f"{solver} stopped short of its tolerance after {answer.iterations:,} steps, with the "
            f"KKT conditions violated by {violation:.1e}; scale the columns of X, or raise "
            "max_iter or tol"
        )
        warnings.warn(message, SolverWarning, stacklevel=3)

    value = beta @ (gradient + dual.q) / 2 + dual.kernel.baseline * dual.total**2 / 2
    return {
        "kernel": dual.kernel,
        "alpha": np.abs(beta),
        "cap": dual.upper - dual.lower,
        "objective": -float(value),
        "tolerance": max(dual.tolerance(effort.tol, beta), float(violation)),
        "solver": solver,
        "iterations": answer.iterations,
        "converged": answer.converged,
        "_beta": beta[beta != 0],
        "_offset": float(offset),
    }
