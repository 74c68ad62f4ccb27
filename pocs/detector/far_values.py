"""Values that lie across an empty stretch from the rest of their column.

Left among the others, they would inflate its standard deviation until no ordinary fault could be
seen there. There are three kinds, and none of them may set a column's scale.

- *Filler* is no reading at all, but a logger's code for a missing one, such as -9999.
- A *stray* may be a real reading, but is too rare to learn from.
- A *mode* is another way of running normally, such as with a valve shut.
"""

from dataclasses import dataclass

import numpy as np

from pocs._checks import Bools, Floats

# Going outwards from the median, how many times farther the next value must be. The fractions keep
# ratios of whole numbers from landing on the limit, where rounding would decide.
JUMP, LEAP = 5.001, 100.001
FINE = 10  # distinct values. Among fewer, a mere jump is no surprise
CODES = 3  # distinct values that filler may have
LOWEST_READING = -99  # that is believed of most of a column, or of all the columns at once
MODE_SHARE, ZERO_SHARE = 0.025, 0.05


@dataclass(frozen=True, eq=False)
class FarValues:
    """Masks with the shape of a table: every `far` cell, and among those `filler` and `strays`."""

    far: Bools
    filler: Bools
    strays: Bools

    @classmethod
    def find(cls, codes: Floats, is_category: Bools) -> "FarValues":
        """Look through every column of numbers."""
        far, filler, strays = np.zeros((3, *codes.shape), bool)
        for j in np.flatnonzero(~is_category):
            (rows,) = np.nonzero(~np.isnan(codes[:, j]))
            if (idle := _idling(codes[rows, j])).any():
                far[rows[idle], j] = True
                # So common a value must be accepted, unless it is plainly no reading.
                filler[rows[idle], j] = all_filler(codes[rows[idle], j][None])[0]
                rows = rows[~idle]
            for beyond, leap in _shells(codes[rows, j]):
                cells, values = rows[beyond], codes[rows[beyond], j]
                distinct, share = np.unique(values), len(cells) / len(rows)
                far[cells, j] = True
                if share >= ZERO_SHARE and not distinct.any():
                    continue  # so many zeros are something switched off
                if len(distinct) <= CODES and (leap or len(cells) >= 2 * len(distinct)):
                    filler[cells, j] = True
                elif share < MODE_SHARE:
                    strays[cells, j] = True
        return cls(far, filler, strays)


def _idling(values: Floats) -> Bools:
    """Which values are a narrow majority that lies far from a wider rest, if there is one.

    A machine may be idle more often than it runs, but it is the running that needs a scale.
    """
    none, halves = np.zeros(len(values), bool), values / 2
    if len(values) < 4 * FINE:
        return none
    middle = np.quantile(halves, 0.5, method="lower")
    distances = np.sort(np.abs(halves - middle))[len(values) // 2 - 1 : -2 * FINE + 1]
    if not len(jumps := np.flatnonzero(distances[1:] / JUMP > distances[:-1])):
        return none
    idle = np.abs(halves - middle) <= (narrow := distances[jumps[-1]])
    centre = np.quantile(halves[~idle], 0.5, method="lower")
    wide = np.quantile(np.abs(halves[~idle] - centre), 0.95)
    apart = 1.001 * narrow < wide < abs(centre - middle) / JUMP
    return idle if apart and len(np.unique(values[~idle])) >= FINE else none


def _shells(values: Floats) -> list[tuple[np.ndarray, bool]]:
    """The positions of the values between each jump and the next, and whether it is a leap."""
    if len(values) < FINE:
        return []
    halves = values / 2  # so that no difference overflows
    distances = np.abs(halves - np.quantile(halves, 0.5, method="lower"))
    order = np.argsort(distances, kind="stable")
    inner, outer = distances[order[:-1]], distances[order[1:]]
    past_middle = np.arange(1, len(values)) > len(values) / 2
    cuts = [
        (i + 1, leap)
        for i in np.flatnonzero(past_middle & (inner > 0) & (outer / JUMP > inner))
        if (leap := bool(outer[i] / LEAP > inner[i]))
        or len(np.unique(values[order[: i + 1]])) >= FINE
    ]
    ends = [start for start, _ in cuts[1:]] + [len(values)]
    return [(order[start:end], leap) for (start, leap), end in zip(cuts, ends, strict=False)]


def all_filler(codes: Floats) -> Bools:
    """Which rows have one large negative number throughout, as when a logger loses every sensor."""
    return (codes[:, 0] <= LOWEST_READING) & (codes == codes[:, :1]).all(axis=1)
