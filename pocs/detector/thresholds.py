"""From scores to alarms, by comparison with the scores of normal rows that a model never saw.

If a new normal row is exchangeable with n held-out ones, its rank among them is uniform. So it
falls below the k-th lowest with probability k / (n + 1), whatever the scores' distribution is.
That is exact when one model gave all the scores. When the held-out ones come from the models of
several folds, everything here is an approximation.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from pocs._checks import Floats, Ints, as_positive, as_vector


def p_values(held_out: ArrayLike, scores: ArrayLike) -> Floats:
    """For each score, the chance that a normal row would score as low or lower."""
    reference = np.sort(as_vector("held_out", held_out))
    as_low = np.searchsorted(reference, as_vector("scores", scores), side="right")
    return (1 + as_low) / (len(reference) + 1)


def rows_needed(rate: float) -> int:
    """The fewest held-out rows that can support a false-alarm rate."""
    return math.ceil(1 / rate - 1e-9) - 1


def rank(count: int, rate: float) -> int:
    """Which of `count` held-out scores, from the lowest up, is the threshold for `rate`.

    With too few rows for the rate it is the lowest, which comes nearest.
    """
    rate = as_positive("rate", rate, at_most=1)
    return min(count, max(1, math.floor(rate * (count + 1) + 1e-9)))


def threshold(held_out: ArrayLike, rate: float) -> float:
    """The score below which to raise an alarm: exactly when the p-value is at most `rate`."""
    reference = np.sort(as_vector("held_out", held_out))
    return float(reference[rank(len(reference), rate) - 1])


def rate_interval(count: int, rate: float, level: float = 0.95) -> tuple[float, float, float]:
    """The false-alarm rate that `threshold` will really give: (low, expected, high).

    It depends on which `count` rows happened to be held out, and has a beta distribution.
    """
    from scipy.stats import beta

    k = rank(count, rate)
    low, high = beta.interval(level, k, count + 1 - k)
    return float(low), k / (count + 1), float(high)


def discovery_limit(p: Floats, counts: Ints, false_discovery_rate: float) -> float:
    """The largest p-value that Benjamini and Hochberg's rule calls an alarm, or 0 if none.

    `p` holds ascending values, which occur `counts` times. The rule finds the largest k for which
    the k-th smallest of all m is at most k/m times the rate, and takes those k. On average, at most
    that fraction of them are false.
    """
    rate = as_positive("false_discovery_rate", false_discovery_rate, at_most=1)
    passing = p * counts.sum() <= rate * counts.cumsum() * (1 + 1e-9)
    return float(p[passing & (counts > 0)].max(initial=0))
