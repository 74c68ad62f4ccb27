"""Ask and tell: the conversation that every search has with its cost function."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import ArrayLike

from pocs._checks import Floats, as_count
from pocs.search.history import History
from pocs.search.space import Log, Space

Seed = int | np.random.Generator | None


def clean_costs(costs: ArrayLike, count: int) -> Floats:
    """One cost for each of `count` positions. NaN and both infinities count as worst."""
    if costs is None or np.iscomplexobj(costs):
        raise ValueError(f"costs must be {count} real numbers, got {costs!r}")
    costs = np.asarray(costs, dtype=float)
    if costs.shape != (count,):
        got = "a single scalar" if costs.ndim == 0 else f"shape {costs.shape}"
        raise ValueError(
            f"expected one cost for each of the {count} positions, shape ({count},), but got "
            f"{got}; the cost function receives all positions at once, so reduce with axis=1"
        )
    return np.where(np.isfinite(costs), costs, np.inf)


class Searcher(ABC):
    """A search that proposes a batch of positions, and learns from their costs."""

    def __init__(self, bounds: ArrayLike, seed: Seed, log: Log) -> None:
        self.space = Space(bounds, log)
        if not (seed is None or isinstance(seed, np.random.Generator)):
            as_count("seed", seed, at_least=0)
        self._rng = np.random.default_rng(seed)
        self._asked: Floats | None = None
        self._batches: list[tuple[Floats, Floats]] = []

    @property
    def generation(self) -> int:
        """How many batches have been told their costs."""
        return len(self._batches)

    @property
    def history(self) -> History:
        """Everything told so far."""
        positions = [np.empty((0, self.space.dimension)), *(p for p, _ in self._batches)]
        costs = [np.empty(0), *(c for _, c in self._batches)]
        generations = np.repeat(np.arange(len(costs)), [len(c) for c in costs])
        return History(np.concatenate(positions), np.concatenate(costs), generations)

    def ask(self) -> Floats:
        """The positions to evaluate next, one in each row: the same until `tell` is called."""
        if self._asked is None:
            self._asked = self._propose()
        return self._asked.copy()

    def tell(self, costs: ArrayLike) -> None:
        """Report the cost of each position that `ask` gave. Lower is better."""
        if self._asked is None:
            raise ValueError("there are no positions waiting for costs; call ask() before tell()")
        costs = clean_costs(costs, len(self._asked))
        self._learn(costs)
        self._batches.append((self._asked, costs))
        self._asked = None

    def finish(self, costs: Floats) -> None:
        """Record the costs of only the first few positions, when a budget ends within a batch."""
        self._batches.append((self.ask()[: len(costs)], costs))

    @abstractmethod
    def _propose(self) -> Floats:
        """The next batch, as values. It is empty when the search has finished."""

    def _learn(self, costs: Floats) -> None:  # noqa: B027 (a blind search learns nothing)
        """Take note of the last batch's costs."""
