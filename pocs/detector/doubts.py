"""What about a detector's training rows should be said aloud, each with what to do about it."""

from collections.abc import Sequence

import numpy as np

from pocs._checks import Floats
from pocs.detector import thresholds
from pocs.detector.training import Training
from pocs.detector.views import nearest

MOST_COLUMNS = 5  # that one warning names
MOST_REPLICATES, FEWEST_SAMPLES = 20, 10
GAP, SUDDEN = 1.5, 4.0  # see `_replicates`
ADJACENT, OFTEN, FEWEST_IN_TIME = 3, 0.25, 100  # how often a row's nearest is within three of it


def too_few(independent: int, rate: float, grouped: bool = False) -> list[str]:
    """A rate of 1 in n needs about n rows."""
    if independent >= (needed := thresholds.rows_needed(rate)):
        return []
    return [
        f"too few rows for a false-alarm rate of {rate:g}: it needs {needed:,} "
        f"{'groups' if grouped else 'distinct rows'}, and X has {independent:,}. New rows may "
        f"raise alarms at a rate of about {1 / (independent + 1):.2g}"
    ]


def filler(training: Training, codes: Floats, names: Sequence[str]) -> list[str]:
    """Name the values that were taken for a logger's codes."""
    cells, codes = training.far.filler, codes[training.repeats.first[training.working]]
    counts, rows = training.repeats.counts[training.working], len(training.repeats.copy_of)
    found = [
        f"{' and '.join(f'{value:g}' for value in np.unique(codes[cells[:, j], j]))} in "
        f"{names[j]} ({counts[cells[:, j]].sum():,} of {rows:,} rows)"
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


def dependence(training: Training, consecutive: bool) -> list[str]:
    """Look for rows that would vouch for one another across the folds."""
    if len(training.sample) < 2 * FEWEST_SAMPLES or training.repeats.by_chance:
        return []
    distances, places = nearest(training.plain.softened, 2 * MOST_REPLICATES)
    apart = np.abs(training.sample[places[:, 0]] - training.sample)
    in_order = np.mean(apart <= ADJACENT) >= OFTEN
    if in_order and consecutive:
        return []
    if (bunches := _replicates(distances)) or not in_order or len(apart) < FEWEST_IN_TIME:
        return bunches
    return [
        "rows are most like those just before or after them (autocorrelated), so random folds "
        "understate the false alarms; if the rows are in time order, use folds='consecutive'"
    ]


def _replicates(distances: Floats) -> list[str]:
    """Look for rows that come in tight bunches, as several measurements of one sample do.

    Among independent rows in d dimensions, the distance to the k-th neighbour grows smoothly, as
    k to the power 1/d. Among bunches of k, it leaps after neighbour k - 1.
    """
    most = min(MOST_REPLICATES, len(distances) // FEWEST_SAMPLES)
    reach = np.median(distances, axis=0).clip(min=1e-6)
    growth, k = np.diff(np.log(reach)), np.arange(1, len(reach) + 1)
    powers = growth / np.diff(np.log(k - 1 / 3))  # k - ⅓ is where the median falls
    leap = int(growth[: most - 1].argmax())
    if growth[leap] < np.log(GAP) or powers[leap] < SUDDEN * np.mean(powers[leap + 1 :]):
        return []
    return [
        f"the rows come in bunches of about {leap + 2} that are nearly alike, so they vouch for "
        "one another, and new rows may raise far more alarms than asked; if they are repeated "
        "measurements, say which belong together with groups="
    ]
