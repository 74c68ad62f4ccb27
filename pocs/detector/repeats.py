"""Rows that are copies of one another, and a memory that recognises them again."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pocs._checks import Bools, Floats, Ints

Keys = NDArray[np.uint64]

STATE_SHARE, STATE_SHARE_IF_DIRTY = 0.01, 0.05  # of the rows
STATE_COPIES, STATE_MULTIPLE = 5, 3  # the second is of a typical row's number of copies
RECURRING, SINGLE = 0.01, 0.25  # shares of rows that are copies, and that have none
FEWEST_OTHERS = 10  # distinct rows that must be left to learn from


def keys_of(codes: Floats) -> Keys:
    """A 64-bit hash of each row. Model files hold these, so the recipe must never change."""
    bits = np.where(np.isnan(codes), np.inf, codes + 0.0).view(np.uint64)  # -0.0 becomes 0.0
    keys = np.zeros(len(codes), np.uint64)
    for column in bits.T:
        keys = (keys ^ column ^ (column >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys


@dataclass(frozen=True, eq=False)
class Repeats:
    """The distinct rows of a table, in order of appearance.

    Attributes
    ----------
    keys : ndarray
        Each one's hash.
    first, counts : ndarray of int
        Where each first appears in the table, and how often it does.
    copy_of : ndarray of int
        Which of them each row of the table is.
    by_chance : bool
        Whether the columns allow so few combinations that independent rows are bound to repeat.
    """

    keys: Keys
    first: Ints
    counts: Ints
    copy_of: Ints
    by_chance: bool

    @classmethod
    def find(cls, codes: Floats, is_category: Bools, grouped: bool = False) -> "Repeats":
        """Look for copies. Those among rows that are said to be `grouped` are never by chance."""
        copy_of, keys = pd.factorize(keys_of(codes))
        _, first, counts = np.unique(copy_of, return_index=True, return_counts=True)
        by_chance = not grouped and 2 * len(keys) <= len(codes)
        if by_chance:
            values = pd.DataFrame(codes[first]).nunique().to_numpy().clip(min=1)
            shared = is_category | (values <= max(min(2, len(keys) - 1), len(keys) / 2))
            by_chance = bool(shared.all() and np.log(values).sum() <= np.log(10.5 * len(codes)))
        return cls(keys, first, counts, copy_of, by_chance)

    def states(self, dirty: bool) -> Bools:
        """Which distinct rows recur so often that they need no model, like an idle machine's."""
        if self.by_chance:
            return self.counts > 1
        share = STATE_SHARE_IF_DIRTY if dirty else STATE_SHARE
        usual = STATE_MULTIPLE * float(np.median(self.counts))
        states = self.counts >= max(STATE_COPIES, share * len(self.copy_of), usual)
        return states & (np.sum(~states) >= FEWEST_OTHERS)

    def recur(self, states: Bools) -> bool:
        """Whether ordinary rows sometimes come again, so that a new row may equal an old one."""
        counts = self.counts[~states]
        copied = counts.sum() - len(counts) >= max(3, RECURRING * counts.sum())
        return self.by_chance or bool(copied and np.mean(counts == 1) >= SINGLE)


@dataclass(frozen=True, eq=False)
class Memory:
    """The scores of rows that a detector has met before.

    A model flatters its own training rows, so they keep their held-out scores. A state's score is
    the logarithm of one more than its count, which is above any that a model can give.

    Attributes
    ----------
    keys : ndarray
        The rows' hashes, in ascending order.
    scores : ndarray
        Their scores.
    views : ndarray of int
        Which view gave each score.
    replays : bool
        Whether the held-out scores are used. They are not where rows recur, since to equal a
        training row is then a true sign of being normal.
    """

    keys: Keys
    scores: Floats
    views: Ints
    replays: bool

    @classmethod
    def of(cls, keys: Keys, scores: Floats, views: Ints, replays: bool) -> "Memory":
        """The same, from keys in any order."""
        order = np.argsort(keys)
        return cls(keys[order], scores[order], views[order], replays)

    @classmethod
    def empty(cls) -> "Memory":
        """A memory of no rows."""
        return cls(np.empty(0, np.uint64), np.empty(0), np.empty(0, np.int64), False)

    def find(self, codes: Floats) -> tuple[Bools, Ints]:
        """Which rows are remembered, and the places of those."""
        if not len(self.keys):
            return np.zeros(len(codes), bool), np.empty(0, np.int64)
        keys = keys_of(codes)
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        found = self.keys[places] == keys
        return found, places[found]

    def recall(self, codes: Floats) -> tuple[Floats, Ints]:
        """Each row's score and view. The score is NaN if the model is to give one."""
        scores, views = np.full(len(codes), np.nan), np.zeros(len(codes), np.int64)
        found, places = self.find(codes)
        scores[found], views[found] = self.scores[places], self.views[places]
        return np.where((scores > 0) | self.replays, scores, np.nan), views
