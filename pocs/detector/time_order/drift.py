"""Columns whose level wanders, so that tomorrow's normal values lie outside today's range.

A monitor watches how such a column *changes* from row to row. That alone would lose three kinds of
fault. Two columns that wander together may part, so the gap between them is watched as well. A
column may jump and stay, which is only one odd change, so the sum of its recent changes has a
limit. And it may creep away for ever in ordinary steps, so its level has limits, though wide ones.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pocs._checks import Bools, Floats, Ints
from pocs.detector.scaling import HUGE, Scaler
from pocs.detector.time_order.signals import smooth

BLOCKS = 5
# Shares of a column's variance that lie between the means of consecutive blocks.
DRIFTING, DRIFTING_IF_SLOW, STEADY = 0.3, 0.2, 0.15
SLOW = 0.75  # a correlation between neighbouring rows
CHANCE = 20.0  # over the number of rows: a share that independent rows reach once in 2,000
TOGETHER = 0.8  # a squared correlation, once straight trends are removed
METER_MOVES = 12
SETTINGS, RARELY = 5, 0.02  # the exact values of a switch, and the share of rows in which it moves
BINS, DWELLS = 40, 0.9  # the share of its rows that lie in the fullest quarter of its bins
RECENT = 0.05  # the weight of the newest change in a column's pace
LARGEST = 5.0  # one change counts for at most so many times the limit, so that a spike passes
ROUNDING = 1e-12  # of a reading, a change that is no change


@dataclass(frozen=True, eq=False)
class Drift:
    """Which columns drift, and what is watched in their place.

    Attributes
    ----------
    columns : ndarray of int
        Their positions. The other arrays count among these columns alone.
    steps : ndarray
        Each one's usual change from a row to the next.
    paces : ndarray
        How far the moving average of each one's changes may be from that usual change.
    low, high : ndarray
        Each one's limits. They are equal for a meter, which only ever runs one way and has none.
    pairs, slopes : ndarray
        For each pair (i, j) and its slope, column i less the slope times column j stays steady.
    """

    columns: Ints
    steps: Floats
    paces: Floats
    low: Floats
    high: Floats
    pairs: Ints
    slopes: Floats

    @classmethod
    def find(cls, X: Floats, limit: float) -> "Drift":
        """Look through rows that may have gaps. The limits lie `limit` ranges beyond the range."""
        scaler = Scaler.fit(X := X.clip(-HUGE, HUGE))
        Z = pd.DataFrame(scaler.standardise(X)).dropna(how="all")
        slow = (Z * Z.shift()).mean().to_numpy() > SLOW
        least = np.where(slow, DRIFTING_IF_SLOW, DRIFTING).clip(min=min(CHANCE / len(Z), 0.8))
        drifts = between_blocks(Z.to_numpy()) > least
        drifts[drifts] = [not _has_states(Z[j].dropna().to_numpy()) for j in np.flatnonzero(drifts)]
        X, spread = X[:, drifts], scaler.spread[drifts]
        filled = Z.loc[:, drifts].interpolate(limit_direction="both").to_numpy(float)

        moves = np.diff(filled, axis=0)
        rises, falls = (moves > 0).sum(axis=0), (moves < 0).sum(axis=0)
        is_meter = (np.minimum(rises, falls) == 0) & (rises + falls >= METER_MOVES)
        low, high = np.nanmin(X, axis=0), np.nanmax(X, axis=0)
        with np.errstate(over="ignore"):
            margin = limit * (high - low)
            low, high = np.where(is_meter, 0, [low - margin, high + margin]).clip(-HUGE, HUGE)
        pairs, slopes = _relations(filled)
        slopes *= spread[pairs[:, 0]] / spread[pairs[:, 1]]
        changes = pd.DataFrame(X).interpolate(limit_area="inside").diff()
        steps = changes.mean().to_numpy()
        paces = smooth((changes - steps).fillna(0).to_numpy(), RECENT, np.zeros(len(steps)))[0]
        paces = np.maximum(limit * np.abs(paces).max(axis=0), 1e-9 * spread)
        return cls(np.flatnonzero(drifts), steps, paces, low, high, pairs, slopes)

    def start(self) -> "Readings":
        """The state before the first row."""
        return Readings(np.full(len(self.columns), np.nan), np.zeros(len(self.columns), np.int64))

    def watched(self, X: Floats, last: "Readings") -> tuple[Floats, "Readings"]:
        """The rows with changes in place of levels, then a gap for each pair; and the new state.

        The first reading has no change. One that follows k − 1 gaps has had k steps in which to
        wander, so its change is divided by √k.
        """
        levels = X[:, self.columns].clip(-HUGE, HUGE)
        values = np.vstack([last.values, levels])
        rows = np.arange(len(values))[:, None]
        latest = np.maximum.accumulate(np.where(np.isnan(values), 0, rows), axis=0)
        values = np.take_along_axis(values, latest, axis=0)
        ages = rows - latest + np.where(latest == 0, last.ages, 0)
        elapsed, X = ages[:-1] + 1, X.copy()
        changes = levels - values[:-1] - elapsed * self.steps
        rounding = ROUNDING * (np.abs(levels) + 1000 * np.abs(self.steps))
        X[:, self.columns] = np.where(np.abs(changes) <= rounding, 0, changes) / np.sqrt(elapsed)
        with np.errstate(over="ignore"):
            gaps = levels[:, self.pairs[:, 0]] - self.slopes * levels[:, self.pairs[:, 1]]
        return np.hstack([X, gaps]), Readings(values[-1].copy(), ages[-1].copy())

    def beyond(self, X: Floats, watched: Floats, carried: Floats) -> tuple[Bools, Floats]:
        """Which cells of the rows are past a limit, on their level or their pace; and the state."""
        levels, cells = X[:, self.columns], np.zeros(X.shape, bool)
        most = LARGEST * self.paces / RECENT
        changes = np.nan_to_num(watched[:, self.columns]).clip(-most, most)
        paces, carried = smooth(changes, RECENT, carried)
        outside = (self.low < self.high) & ((levels < self.low) | (levels > self.high))
        cells[:, self.columns] = outside | (np.abs(paces) > self.paces)
        return cells, carried

    def gather(self, parts: Floats) -> Floats:
        """From `parts` for what is watched to parts for the columns. A pair shares its gap's."""
        own, gaps = np.split(parts, [parts.shape[1] - len(self.pairs)], axis=1)
        own = own.copy()
        for pair, part in zip(self.columns[self.pairs], gaps.T, strict=True):
            own[:, pair] += part[:, None] / 2
        return own


@dataclass(frozen=True, eq=False)
class Readings:
    """The latest value of each drifting column, and how many rows ago it was read."""

    values: Floats
    ages: Ints


def between_blocks(Z: Floats) -> Floats:
    """The share of each column's variance that lies between the means of consecutive blocks."""
    centred = Z - np.nanmean(Z, axis=0)
    between = sum(
        np.nansum(block, axis=0) ** 2 / (~np.isnan(block)).sum(axis=0).clip(min=1)
        for block in np.array_split(centred, BLOCKS)
    )
    return between / np.nansum(centred**2, axis=0).clip(min=1e-300)


def _has_states(values: Floats) -> bool:
    """Whether a column dwells at a few levels, as a machine's current does when it is on or off.

    A coarse sensor that drifts has few levels too, but it flickers between them or runs one way.
    """
    if (distinct := len(np.unique(values))) <= BINS / 2:
        moves = np.diff(values)
        switches = moves.min(initial=0) < 0 < moves.max(initial=0) and np.mean(moves != 0) < RARELY
        return bool(distinct <= 2 or (distinct <= SETTINGS and switches))
    counts = np.histogram(values.clip(*np.quantile(values, [0.01, 0.99])), BINS)[0]
    return bool(np.sort(counts)[-BINS // 4 :].sum() > DWELLS * len(values))


def _relations(Z: Floats) -> tuple[Ints, Floats]:
    """Pair each drifting column with the earlier one that it follows most closely, if any."""
    time = np.linspace(-1, 1, len(Z))
    wander = Z - Z.mean(axis=0) - np.outer(time, time @ Z / (time @ time))
    wander /= np.linalg.norm(wander, axis=0).clip(min=1e-6)
    alike = (wander.T @ wander) ** 2
    pairs, slopes = [], []
    for i in range(1, Z.shape[1]):
        j = int(alike[i, :i].argmax())
        slope = np.cov(Z[:, i], Z[:, j])[0, 1] / Z[:, j].var(ddof=1)
        gap = Z[:, [i]] - slope * Z[:, [j]]
        if alike[i, j] > TOGETHER and gap.std() > 1e-9 and between_blocks(gap)[0] < STEADY:
            pairs.append((i, j))
            slopes.append(slope)
    return np.array(pairs, np.int64).reshape(-1, 2), np.array(slopes)
