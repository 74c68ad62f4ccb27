"""What a search tried, and what it found."""

from dataclasses import dataclass, field

import numpy as np

from pocs._checks import Floats, Ints


@dataclass(frozen=True, eq=False)
class History:
    """Every evaluation, in order and with repeats.

    Attributes
    ----------
    positions : ndarray
        (evaluations, dimension), as values even on a log axis.
    costs : ndarray
        (evaluations,), with infinity wherever the cost was not a finite number.
    generations : ndarray of int
        (evaluations,), the batch of each. The initial swarm is generation 1.
    """

    positions: Floats
    costs: Floats
    generations: Ints

    def __len__(self) -> int:
        return len(self.costs)

    def __repr__(self) -> str:
        return f"History({len(self):,} evaluations)"

    @property
    def best_so_far(self) -> Floats:
        """The lowest cost seen up to and including each evaluation."""
        return np.minimum.accumulate(self.costs)

    def generation(self, number: int) -> Floats:
        """The positions tried in one generation."""
        if number not in self.generations:
            raise ValueError(f"number must be from 1 to {self.generations.max()}, got {number}")
        return self.positions[self.generations == number]


@dataclass(frozen=True, eq=False)
class Result:
    """The outcome of a search. Among equal costs, the one evaluated first wins.

    Attributes
    ----------
    x : ndarray
        The best position.
    fun : float
        Its cost.
    nfev : int
        The number of evaluations, repeats included.
    ties : int
        How many other positions had exactly that cost.
    flat : bool
        True if every evaluation had the same cost, so that `x` means nothing.
    stopped : str
        Why it ended: "generations", "evaluations", "target", "patience", "finished" (a grid ran
        out, or a moving grid was centred) or "interrupted".
    """

    x: Floats
    fun: float
    nfev: int
    ties: int
    flat: bool
    stopped: str
    history: History = field(repr=False)

    @classmethod
    def of(cls, history: History, stopped: str) -> "Result":
        """Read the result off a history."""
        best = int(np.argmin(history.costs))
        fun = float(history.costs[best])
        if fun == np.inf:
            raise no_finite_cost(len(history))
        tied = history.costs == fun
        level = history.positions[tied]
        level = level[np.lexsort(level.T)]  # so that repeats are neighbours
        ties = int((level[1:] != level[:-1]).any(axis=1).sum())
        flat = ties > 0 and bool(tied.all())
        return cls(history.positions[best].copy(), fun, len(history), ties, flat, stopped, history)


def no_finite_cost(evaluations: int) -> ValueError:
    """The error for a search that has nothing to go on."""
    return ValueError(
        f"all {evaluations:,} costs were NaN or infinite; check the cost function and the bounds"
    )
