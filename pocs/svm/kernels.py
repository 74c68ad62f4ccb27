"""Kernels: inner products in a feature space, computed without going there."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from pocs._checks import Floats, as_count, as_number, as_positive, as_rows

# A kernel as compiled code takes it, alone or in an array. A degree of 0 means the RBF kernel.
RECORD = np.dtype([("gamma", np.float64), ("degree", np.int64), ("c", np.float64)])
Record = Any  # NumPy has no type for one record with named fields
Records = NDArray[np.void]


def squared_distances(X: Floats, Y: Floats) -> Floats:
    """‖x - y‖² for every pair of rows.

    This subtracts before it squares. The quicker x·x - 2x·y + y·y cancels to noise on columns
    with a large offset, such as timestamps.
    """
    return cdist(X, Y, "sqeuclidean")


class Kernel(ABC):
    """Base of `RBF`, `Polynomial` and `Linear`. Call a kernel to get its Gram matrix."""

    baseline: ClassVar[float] = 0.0

    def __call__(self, X: ArrayLike, Y: ArrayLike | None = None) -> Floats:
        """The matrix of k(x, y) over the rows of `X` and of `Y`, which defaults to `X`."""
        X = as_rows("X", X)
        return self._gram(X, X if Y is None else as_rows("Y", Y, X.shape[1]))

    @abstractmethod
    def _gram(self, X: Floats, Y: Floats) -> Floats: ...

    def shifted(self, X: Floats, Y: Floats) -> Floats:
        """k(x, y) - baseline, which is what the solvers work with.

        An SVM's coefficients have a fixed sum, so a constant added to its kernel moves only the
        offset. Leaving the constant out keeps the digits that tell one row from another.
        """
        return self._gram(X, Y)

    @abstractmethod
    def shifted_diagonal(self, X: Floats) -> Floats:
        """k(x, x) - baseline for each row."""


@dataclass(frozen=True)
class RBF(Kernel):
    """The Gaussian kernel exp(-gamma ‖x - y‖²). The book and the paper write λ for `gamma`."""

    gamma: float
    baseline: ClassVar[float] = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", as_positive("gamma", self.gamma))

    def _gram(self, X: Floats, Y: Floats) -> Floats:
        return np.exp(-self.gamma * squared_distances(X, Y))

    def shifted(self, X: Floats, Y: Floats) -> Floats:
        return np.expm1(-self.gamma * squared_distances(X, Y))

    def shifted_diagonal(self, X: Floats) -> Floats:
        return np.zeros(len(X))


@dataclass(frozen=True)
class Polynomial(Kernel):
    """The kernel (x·y + c) ** degree. A negative `c` is refused: it gives no inner product."""

    degree: int
    c: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", as_count("degree", self.degree))
        object.__setattr__(self, "c", as_number("c", self.c, at_least=0))

    def _gram(self, X: Floats, Y: Floats) -> Floats:
        return (X @ Y.T + self.c) ** self.degree

    def shifted_diagonal(self, X: Floats) -> Floats:
        return ((X * X).sum(axis=1) + self.c) ** self.degree


@dataclass(frozen=True)
class Linear(Kernel):
    """The plain inner product x·y."""

    def _gram(self, X: Floats, Y: Floats) -> Floats:
        return X @ Y.T

    def shifted_diagonal(self, X: Floats) -> Floats:
        return (X * X).sum(axis=1)


def check_kernel(kernel: object) -> None:
    """Refuse anything that the solvers cannot evaluate."""
    if type(kernel) not in (RBF, Polynomial, Linear):
        raise ValueError(
            "kernel must be pocs.RBF(gamma), pocs.Polynomial(degree, c) or pocs.Linear(), "
            f"got {kernel!r}"
        )


def to_record(kernel: Kernel) -> Record:
    """`kernel` as a record. The linear kernel is the polynomial of degree 1 with c = 0."""
    if isinstance(kernel, RBF):
        fields = (kernel.gamma, 0, 0.0)
    elif isinstance(kernel, Polynomial):
        fields = (0.0, kernel.degree, kernel.c)
    else:
        fields = (0.0, 1, 0.0)
    return np.array([fields], RECORD)[0]


def from_record(record: Record) -> Kernel:
    """The kernel that a record describes."""
    gamma, degree, c = record.item()
    return RBF(gamma) if degree == 0 else Polynomial(degree, c)


def expansion(kernel: Kernel, centres: Floats, weights: Floats, X: Floats) -> Floats:
    """Σ weights[i] * (k(centres[i], x) - baseline) for each row x, in bounded memory."""
    block = max(1, 2**20 // max(1, len(centres)))
    starts = range(0, len(X), block)
    return np.concatenate([kernel.shifted(X[i : i + block], centres) @ weights for i in starts])


def squared_radii(X: Floats) -> Floats:
    """Each row's squared distance from the mean."""
    return squared_distances(X, X.mean(axis=0, keepdims=True))[:, 0]


class Yardstick:
    """Measures how much a kernel's values vary over `X`, which sets the size of every tolerance.

    A kernel's *range* is half the squared distance in feature space from the remotest row to the
    row farthest from it. For the RBF kernel that is one minus their kernel value.
    """

    def __init__(self, X: Floats) -> None:
        self._X, self._remotest = X, squared_radii(X).argmax()
        self._squared_diameter = squared_distances(X[[self._remotest]], X).max()

    def measure(self, records: Records) -> tuple[Floats, Floats]:
        """The range and the shifted diagonal of each of some kernels, which are all of one kind."""
        X, a = self._X, self._remotest
        if records["degree"][0] == 0:
            ranges = -np.expm1(-records["gamma"] * self._squared_diameter)
            return ranges, np.zeros((1, len(X)))  # one diagonal serves them all
        degree, c = records["degree"][:, None], records["c"][:, None]
        diagonals, with_remotest = ((X * X).sum(axis=1) + c) ** degree, (X @ X[a] + c) ** degree
        ranges = ((diagonals[:, [a]] + diagonals) / 2 - with_remotest).max(axis=1)
        # If all the rows are the same, the size of their one value stands in for the range.
        return np.where(ranges > 0, ranges, diagonals[:, a]), diagonals


def kernel_range(kernel: Kernel, X: Floats) -> float:
    """One kernel's range over `X`, as `Yardstick` measures it."""
    ranges, _ = Yardstick(X).measure(np.array([to_record(kernel)]))
    return float(ranges[0])
