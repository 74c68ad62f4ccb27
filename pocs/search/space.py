"""The box that a search explores."""

import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from pocs._checks import Floats, as_finite

Log = bool | Sequence[bool]
CORNERS_ADVICE = "for a lowest and a highest corner, as pyswarms takes, pass list(zip(low, high))"


class Space:
    """A box, each of whose axes is searched on a linear or a logarithmic scale.

    Searches move in *coordinates*, which lie between `low` and `high`. On a linear axis a
    coordinate is the value itself, and on a log axis it is the value's logarithm to base 10.
    """

    def __init__(self, bounds: ArrayLike, log: Log = False) -> None:
        self.bounds = as_finite("bounds", bounds).copy()
        if self.bounds.ndim != 2 or self.bounds.shape[1] != 2 or not len(self.bounds):
            raise ValueError(
                f"bounds must be a list of (low, high) pairs, got {bounds!r}; {CORNERS_ADVICE}"
            )
        if _may_be_corners(bounds, self.bounds):
            first, second = (f"from {low:g} to {high:g}" for low, high in self.bounds)
            message = f"these bounds take the first axis {first}, and the second {second}"
            warnings.warn(f"{message}; {CORNERS_ADVICE}", stacklevel=2)
        self.dimension = len(self.bounds)
        if np.shape(log) not in ((), (self.dimension,)):
            raise ValueError(f"log must be one flag, or one for each axis, got {log!r}")
        self.log = np.broadcast_to(np.asarray(log, dtype=bool), self.dimension)
        for axis, (low, high) in enumerate(self.bounds):
            if low > high:
                raise ValueError(f"bounds[{axis}] has its low end {low:g} above its high {high:g}")
            if self.log[axis] and low <= 0:
                raise ValueError(f"bounds[{axis}] must be positive on a log scale, got {low:g}")
        self.low, self.high = self.coordinates(self.bounds.T)

    def coordinates(self, values: Floats) -> Floats:
        """Values as coordinates."""
        coordinates = values.copy()
        coordinates[..., self.log] = np.log10(values[..., self.log])
        return coordinates

    def values(self, coordinates: Floats) -> Floats:
        """Coordinates as values, which rounding never takes out of the box."""
        values = coordinates.copy()
        np.power(10, coordinates, out=values, where=self.log)
        return values.clip(self.bounds[:, 0], self.bounds[:, 1])

    def sample(self, count: int, rng: np.random.Generator) -> Floats:
        """The coordinates of `count` points, uniform over the box."""
        return rng.uniform(self.low, self.high, size=(count, self.dimension))


def _may_be_corners(given: ArrayLike, bounds: Floats) -> bool:
    """Whether two pairs may have been meant as (lows, highs). A list of tuples never is."""
    if bounds.shape != (2, 2) or not (bounds[0] < bounds[1]).all():
        return False
    if isinstance(given, list) and isinstance(given[0], tuple):
        return False
    in_pyswarms_form = isinstance(given, tuple) and not isinstance(given[0], tuple)
    return in_pyswarms_form or bool((bounds[:, 0] == bounds[:, 1]).all())
