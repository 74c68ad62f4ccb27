"""Running a search until a stopping rule is met."""

import inspect
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pocs._checks import Floats, as_count, as_number, check_choice
from pocs._progress import progress_bar
from pocs.search.baselines import Grid, MovingGrid, RandomSearch
from pocs.search.history import Result
from pocs.search.searcher import Searcher, Seed, clean_costs
from pocs.search.space import Space
from pocs.search.swarm import Swarm

METHODS: dict[str, type[Searcher]] = {
    "pso": Swarm,
    "grid": Grid,
    "moving-grid": MovingGrid,
    "random": RandomSearch,
}
GENERATIONS, EVALUATIONS = 30, 1800  # the paper's budget

CostFunction = Callable[[Floats], ArrayLike]


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `result` holds what had been found by then."""

    def __init__(self, result: Any, summary: str) -> None:
        super().__init__(f"{summary}; this exception's .result has the rest")
        self.result = result


def minimize(
    f: CostFunction,
    bounds: ArrayLike,
    method: str = "pso",
    seed: Seed = 0,
    *,
    generations: int | None = None,
    evaluations: int | None = None,
    target: float | None = None,
    patience: int | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Result:
    """Search a box for the position with the lowest cost.

    Among equal costs the first evaluated wins, and the result counts the ties. NaN and infinite
    costs count as worst. Ctrl-C raises `SearchInterrupted`, which carries the result so far.

    Parameters
    ----------
    f : callable
        Takes an (n, d) array of positions, and returns their n costs. If n equals d, the first
        batch comes in two parts, which shows up a function that was written for one position.
    bounds : array_like
        A list with a (low, high) tuple for each of the d axes.
    method : str, default="pso"
        "pso", "random", "grid" or "moving-grid".
    seed : int or Generator, default=0
        The same seed gives the same search.
    generations : int, optional
        Stop after this many batches. With no budget given, "pso" and "random" run 30.
    evaluations : int, optional
        Stop after this many evaluations. A grid with no `axes` is made to fit it.
    target : float, optional
        Stop once a cost is at or below this.
    patience : int, optional
        Stop after this many generations in a row that did not lower the best cost.
    progress : bool, optional
        Show a bar. By default one appears after two seconds, on a terminal or in a notebook.
    **options
        For the method. All take `log`. "pso" takes those of `Swarm`, and "random" takes
        `particles`. Both grids take `axes`, which gives each axis a count of evenly spaced values
        or a list of its own; "moving-grid" also takes `restart`.
    """
    check_choice("method", method, METHODS)
    if generations is None and evaluations is None and method in ("pso", "random"):
        generations = GENERATIONS
    max_generations = _limit("generations", generations)
    budget, max_stalled = _limit("evaluations", evaluations), _limit("patience", patience)
    goal = -math.inf if target is None else as_number("target", target)
    if method == "grid" and options.get("axes") is None:
        options["axes"] = _square_grid(Space(bounds).dimension, evaluations or EVALUATIONS)
    searcher = _start(method, bounds, seed, options)

    spent, best, stalled, stopped = 0, math.inf, 0, ""
    with progress_bar(_planned(searcher, max_generations, budget), "evaluations", progress) as bar:
        try:
            while not stopped:
                asked = searcher.ask()
                batch = asked[: int(min(len(asked), budget - spent))]
                if not len(batch):
                    stopped = "finished"
                    break
                costs = _evaluate(f, batch) if spent else _evaluate_first(f, batch)
                if len(batch) == len(asked):
                    searcher.tell(costs)
                else:
                    searcher.finish(costs)
                spent, lowest = spent + len(batch), costs.min()
                bar.update(len(batch))
                best, stalled = (lowest, 0) if lowest < best else (best, stalled + 1)
                rules = {
                    "target": best <= goal,
                    "patience": stalled >= max_stalled,
                    "generations": searcher.generation >= max_generations,
                    "evaluations": spent >= budget,
                }
                stopped = next((rule for rule, met in rules.items() if met), "")
        except KeyboardInterrupt:
            if best == math.inf:
                raise
            stopped = "interrupted"

    result = Result.of(searcher.history, stopped)
    if stopped == "interrupted":
        raise SearchInterrupted(result, f"the best cost so far is {result.fun:g}, at {result.x}")
    return result


def _evaluate(f: CostFunction, batch: Floats) -> Floats:
    return clean_costs(f(batch), len(batch))


def _evaluate_first(f: CostFunction, batch: Floats) -> Floats:
    """Evaluate the first batch, in two parts if it is square.

    A cost that was written for one position would take the rows of a square batch for coordinates,
    and return the right number of wrong costs. It cannot do so for a part of one.
    """
    count, dimension = batch.shape
    if count != dimension or count == 1:
        return _evaluate(f, batch)
    try:
        return np.concatenate([_evaluate(f, part) for part in np.split(batch.copy(), [-1])])
    except (IndexError, ValueError) as error:
        # A cost may need the whole swarm for reasons of its own. If so, it moves with the rows.
        costs = _evaluate(f, batch.copy())
        if np.allclose(_evaluate(f, np.roll(batch, 1, axis=0)), np.roll(costs, 1), atol=0):
            return costs
        raise ValueError(
            f"the cost function works only on exactly {count} positions of {dimension} "
            "coordinates, so it seems to be written for one position; it receives them all at "
            "once, one in each row, so use x[:, 0] in place of x[0], and reduce with axis=1"
        ) from error


def _limit(name: str, value: int | None) -> float:
    return math.inf if value is None else as_count(name, value)


def _square_grid(dimension: int, evaluations: int) -> list[int]:
    """The most points on each axis that the budget allows."""
    side = int(evaluations ** (1 / dimension) + 1e-9)
    if side < 2:
        raise ValueError(
            f"a grid in {dimension} dimensions needs at least 2**{dimension} evaluations, "
            f"got {evaluations}"
        )
    return [side] * dimension


def _start(method: str, bounds: ArrayLike, seed: Seed, options: dict[str, Any]) -> Searcher:
    known = list(inspect.signature(METHODS[method]).parameters)[2:]
    for name in options:
        if name not in known:
            raise ValueError(f"{method!r} has no option {name!r}; it takes {', '.join(known)}")
    return METHODS[method](bounds, seed, **options)


def _planned(searcher: Searcher, generations: float, budget: float) -> int | None:
    """How many evaluations to expect, if that can be known."""
    if isinstance(searcher, Swarm | RandomSearch):
        budget = min(budget, generations * searcher.particles)
    elif isinstance(searcher, Grid):
        budget = min(budget, searcher.lattice.size)
    return None if budget == math.inf else int(budget)
