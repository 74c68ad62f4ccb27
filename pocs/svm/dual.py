"""The one quadratic program behind both SVMs.

    minimise    ½ βᵀKβ + qᵀβ
    subject to  Σβ = total,  lower ≤ β ≤ upper

The one-class SVM has β = α, q = 0 and total 1. The soft-margin SVM has β = yα, q = -y and
total 0. Write G = Kβ + q for the gradient. At the optimum some number, the offset, is at least G
for every row that can still fall and at most G for every row that can still rise.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pocs._checks import Floats
from pocs.svm import kernels

ROUNDING = 8 * float(np.finfo(np.float64).eps)  # the relative error of a sum of kernel values
DUST = 1e-12  # a coefficient this near a bound is on it. The unit is the total, or the largest
FAR = 1e300  # stands in for infinity, which compiled code may not use
FLAT = 1e-14  # the least curvature to believe, relative to the range of the kernel


@dataclass(frozen=True, eq=False)
class Dual:
    """One instance of the program, with K the shifted Gram matrix of `X`."""

    X: Floats
    kernel: kernels.Kernel
    q: Floats
    total: float
    lower: Floats
    upper: Floats

    @cached_property
    def diagonal(self) -> Floats:
        """The diagonal of K."""
        return self.kernel.shifted_diagonal(self.X)

    @cached_property
    def kernel_range(self) -> float:
        """How much the entries of K vary."""
        return kernels.kernel_range(self.kernel, self.X)

    @property
    def unit(self) -> float:
        """The natural size of a difference in G: the margin if there is one, else K's range."""
        return float(np.abs(self.q).max()) or self.kernel_range

    def gradient(self, beta: Floats) -> Floats:
        """G = Kβ + q, computed afresh."""
        used = beta != 0
        return kernels.expansion(self.kernel, self.X[used], beta[used], self.X) + self.q

    def tolerance(self, tol: float, beta: Floats) -> float:
        """The KKT violation that counts as none, at `beta`."""
        largest_sum = np.abs(beta).sum() * max(self.kernel_range, self.diagonal.max())
        return float(tolerance(tol, self.unit, largest_sum))

    def snap(self, beta: Floats) -> Floats:
        """`beta` with whatever is only rounding away from a bound put on that bound."""
        dust = DUST * max(self.total, np.abs(beta).max())
        to_lower, to_upper = beta - self.lower, self.upper - beta
        nearest = np.where(to_lower <= to_upper, self.lower, self.upper)
        return np.where(np.minimum(to_lower, to_upper) <= dust, nearest, beta)

    def feasible_start(self) -> Floats:
        """A point that meets the constraints: rows are filled in order until the total is met."""
        if self.total == 0:
            return np.zeros(len(self.X))
        filled_before = np.cumsum(self.upper) - self.upper
        return self.snap(np.clip(self.total - filled_before, 0, self.upper))


class Iterate(NamedTuple):
    """A point on the way to the optimum, with its box. Our solver changes it in place."""

    beta: Floats
    G: Floats
    pending: Floats  # the changes to β that G does not yet reflect
    lower: Floats
    upper: Floats
    diagonal: Floats  # of K


@dataclass(frozen=True)
class Effort:
    """How hard a solver should try. `tol` is in the dual's `unit`."""

    tol: float
    max_iter: int
    cache_mb: float


@dataclass(frozen=True, eq=False)
class Answer:
    """What a solver returns."""

    beta: Floats
    iterations: int
    converged: bool
    gradient: Floats | None = None  # if the solver has it to hand


# The rules below serve a lone fit and a sweep alike. A sweep gives the first three an array with an
# entry for each candidate, and compiles the last two.


def one_class_caps(nu: float | Floats, shares: Floats) -> Floats:
    """The upper bound on each α, from its row's share of the total weight: 1/(νn) if all equal."""
    caps = shares / np.maximum(nu, 1e-300)  # which cannot overflow
    # The α sum to 1, so a cap of 1 or more is no constraint. One value for all such caps makes
    # every ν ≤ 1/n the same problem, and keeps 1e300 away from the solvers.
    is_hard_margin = caps.min(axis=-1, keepdims=True) >= 1 - DUST
    return np.where(is_hard_margin, 2.0, np.minimum(caps, 2.0))


def tolerance(tol: float, unit: float | Floats, largest_sum: float | Floats) -> Any:
    """The KKT violation that counts as none: `tol` units, plus the rounding in a sum for G."""
    return tol * unit + ROUNDING * largest_sum


def least_curvature(kernel_range: float | Floats) -> Floats:
    """The curvature that a solver assumes where there is none, as between two equal rows."""
    return FLAT * np.where(kernel_range > 0, kernel_range, 1.0)


def most_violating_pair(
    beta: Floats, G: Floats, lower: Floats, upper: Floats, dust: float
) -> tuple[int, int]:
    """The row i with the lowest G that can rise, and the row j with the highest G that can fall.

    The KKT conditions are broken by G[j] - G[i], if that is positive. A row with no more room than
    `dust` cannot move, and -1 means that none can.
    """
    i, j, lowest, highest = -1, -1, FAR, -FAR
    for k in range(len(G)):
        if G[k] <= lowest and beta[k] < upper[k] - dust:
            i, lowest = k, G[k]
        if beta[k] > lower[k] + dust and G[k] >= highest:
            j, highest = k, G[k]
    return i, j


def choose_offset(G: Floats, i: int, j: int) -> float:
    """The offset, which is ρ for one class, from the most violating pair at the optimum.

    The KKT conditions allow any offset from G[j] to G[i], and we take the middle. A free support
    vector closes that interval to a point. At ν = 1 no row can rise, and it has only one end.
    """
    return (G[i] + G[j]) / 2 if i >= 0 else G[j]
