"""What about a detector's training rows should be said aloud, each with what to do about it."""

import warnings
from collections.abc import Sequence
from decimal import ROUND_CEILING, Context

import numpy as np
import pandas as pd

from pocs._checks import Bools, Floats, Ints
from pocs.detector import thresholds
from pocs.detector.training import Training
from pocs.detector.views import nearest

MOST_COLUMNS = 5  # that one warning names
APART = 10  # rows between two upsets, of which a warning names the longer
MOST_REPLICATES, FEWEST_SAMPLES = 20, 10
GAP, GULF, SUDDEN, NOISE = 1.02, 2.5, 1.4, 8.0  # see `_replicates`
ADJACENT, OFTEN, FEWEST_IN_TIME = 3, 0.25, 100  # how often a row's nearest is within three of it


class CalibrationWarning(UserWarning):
    """The data cannot support what was asked of the detector."""


def warn(messages: list[str]) -> None:
    """Say each, as from the line that called the detector's method."""
    for message in messages:
        warnings.warn(message, CalibrationWarning, stacklevel=3)


def too_few(independent: int, rate: float, grouped: bool = False) -> list[str]:
    """A rate of 1 in n needs about n rows."""
    if independent >= (needed := thresholds.rows_needed(rate)):
        return []
    least = float(Context(2, ROUND_CEILING).divide(1, independent + 1))  # up, so that it is enough
    return [
        f"too few rows for a false-alarm rate of {rate:g}: it needs {needed:,} "
        f"{'groups' if grouped else 'distinct rows'}, and X has {independent:,}. New rows may "
        f"raise alarms at a rate of about {1 / (independent + 1):.2g}; collect more, or ask for "
        f"a rate of {least:g} or above"
    ]


def filler(cells: Bools, codes: Floats, counts: Ints, names: Sequence[str]) -> list[str]:
    """Name the `cells` of some rows, with so many copies each, that were taken for codes."""
    found = [
        f"{' and '.join(f'{value:g}' for value in np.unique(codes[cells[:, j], j]))} in "
        f"{names[j]} ({counts[cells[:, j]].sum():,} of {counts.sum():,} rows)"
        for j in np.flatnonzero(cells.any(axis=0)).tolist()
    ]
    if not found:
        return []
    more = f", and more in {len(found) - MOST_COLUMNS} columns" if found[MOST_COLUMNS:] else ""
    return [
        f"some values lie so far from the rest that they look like codes for a missing reading: "
        f"{', '.join(found[:MOST_COLUMNS])}{more}. They were treated as gaps, and will raise "
        "alarms in new rows; if they do mean a missing reading, blank them there"
    ]


def disorder(index: object) -> list[str]:
    """A monitor takes the rows as they come, whatever a DataFrame's `index` of times says."""
    if not isinstance(index, pd.DatetimeIndex) or np.mean(index[1:] < index[:-1]) < 1 / 3:
        return []
    return ["the rows are not in time order, to judge by their index; use sort_index() first"]


def unlike(rows: Ints, allowed: int) -> list[str]:
    """Name a log's `rows` that scored far below the rest, if they use up the `allowed` alarms."""
    if len(rows) < allowed:
        return []
    rows = max(np.split(rows, np.flatnonzero(np.diff(rows) > APART) + 1), key=len)
    return [
        f"the training rows hold an upset, or a way of running that they show only once: "
        f"{len(rows):,} of those from row {rows[0]:,} to row {rows[-1]:,}, counted from 0, are far "
        "odder than the rest, and the threshold does not allow for them; if they are a fault, "
        "leave them out, and if not, train on a stretch in which the like happens again"
    ]


def dependence(training: Training, consecutive: bool) -> list[str]:
    """Look for rows that would vouch for one another across the folds."""
    if len(training.sample) < 2 * FEWEST_SAMPLES or training.repeats.by_chance:
        return []
    distances, places = nearest(training.plain.softened, 2 * MOST_REPLICATES)
    apart = np.abs(training.sample[places[:, 0]] - training.sample)
    in_order = np.mean(apart <= ADJACENT) >= OFTEN
    if in_order and consecutive:
        return []
    if not in_order or len(apart) < FEWEST_IN_TIME:
        values = pd.DataFrame(training.rows[training.sample]).nunique().max()
        return _replicates(distances, coarse=values <= len(distances) / 4)
    return [
        "rows are most like those just before or after them (autocorrelated), so random folds "
        "understate the false alarms; for rows in time order use pocs.Monitor, or failing that "
        "folds='consecutive', and for repeated measurements use groups="
    ]


def _replicates(distances: Floats, coarse: bool) -> list[str]:
    """Look for rows that come in tight bunches, as several measurements of one sample do.

    Among independent rows in d dimensions, the logarithm of the distance grows by about 1/(kd)
    from the k-th neighbour to the next. Among bunches of k + 1, it leaps there. Rows are `coarse`
    if every column has few values.
    """
    most = min(MOST_REPLICATES, len(distances) // FEWEST_SAMPLES)
    growth = np.median(np.diff(np.log(distances.clip(min=1e-6)), axis=1), axis=0)
    powers = growth * np.arange(1, len(growth) + 1)
    leap = int(powers[: most - 1].argmax())
    usual = float(np.median(powers[leap + 1 : leap + 5]))
    sudden = (
        growth[leap] > np.log(GAP)
        and powers[leap] > (SUDDEN + NOISE / len(distances) ** 0.5) * usual
    )
    if not sudden or (coarse and growth[leap] < np.log(GULF)):  # a lattice has small leaps too
        return []
    return [
        f"the rows come in bunches of about {leap + 2} that are nearly alike, so they vouch for "
        "one another, and new rows may raise far more alarms than asked; if they are repeated "
        "measurements, say which belong together with groups="
    ]
