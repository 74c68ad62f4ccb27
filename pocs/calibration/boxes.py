"""The parameter boxes that a calibration searches. The defaults are the paper's Table 1."""

from dataclasses import dataclass

import numpy as np

from pocs._checks import Floats, as_count, as_finite, as_number, as_positive

Range = tuple[float, float]

GAMMA_RANGE = (0.0001, 100.0)
NU_RANGE = (0.01, 0.3)
# The paper's grid, by its stated steps. They stop short of the box, at 99.9001 and 0.29.
GAMMA_GRID: Floats = np.round(0.0001 + 0.1 * np.arange(1000, dtype=np.float64), 4)
NU_GRID: Floats = np.round(0.01 + 0.02 * np.arange(15, dtype=np.float64), 2)


@dataclass(frozen=True, eq=False)
class Box:
    """Bounds for a search, and the lattice that a grid lays on them."""

    bounds: list[Range]
    log: list[bool]
    axes: list[Floats | int]
    whole: tuple[int, ...] = ()  # the axes that take whole numbers only

    def candidates(self, positions: Floats) -> Floats:
        """The parameters that these positions stand for."""
        if not self.whole:
            return positions
        candidates = positions.copy()
        candidates[:, self.whole] = np.rint(positions[:, self.whole])
        return candidates


def rbf_box(gamma_range: Range, nu_range: Range, log_gamma: bool) -> Box:
    """The box of (gamma, nu)."""
    gammas = _ends("gamma_range", gamma_range)
    as_positive("gamma_range", gammas[0])
    nus, nu_axis = _nu(nu_range)
    gamma_axis = GAMMA_GRID if gammas == GAMMA_RANGE and not log_gamma else len(GAMMA_GRID)
    return Box([gammas, nus], [bool(log_gamma), False], [gamma_axis, nu_axis])


def polynomial_box(degree_range: Range, c_range: Range, nu_range: Range) -> Box:
    """The box of (degree, c, nu)."""
    low, high = (as_count("degree_range", end) for end in _ends("degree_range", degree_range))
    offsets = _ends("c_range", c_range)
    as_number("c_range", offsets[0], at_least=0)
    nus, nu_axis = _nu(nu_range)
    degrees = (low - 0.499, high + 0.499)  # so that rounding gives each degree an equal share
    axes: list[Floats | int] = [np.arange(low, high + 1.0), 21, nu_axis]
    return Box([degrees, offsets, nus], [False] * 3, axes, whole=(0,))


def _nu(nu_range: Range) -> tuple[Range, Floats | int]:
    ends = _ends("nu_range", nu_range)
    for end in ends:
        as_positive("nu_range", end, at_most=1)
    return ends, NU_GRID if ends == NU_RANGE else len(NU_GRID)


def _ends(name: str, given: Range) -> Range:
    ends = as_finite(name, given)
    if ends.shape != (2,) or ends[0] > ends[1]:
        raise ValueError(f"{name} must be (low, high) with low ≤ high, got {given!r}")
    return float(ends[0]), float(ends[1])
