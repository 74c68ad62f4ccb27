"""Scoring a log as it arrives, in memory that does not grow."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pocs._checks import Bools, Floats
from pocs.detector.columns import Columns
from pocs.detector.time_order.events import Event, Persistence
from pocs.detector.time_order.scorer import Scorer, State

PIECE = 2**20  # cells that are scored at once


@dataclass(frozen=True, eq=False)
class Update:
    """What a stream made of the rows that it was just given.

    Attributes
    ----------
    scores, alarms : ndarray
        For each row, its score, and whether that is below the threshold.
    contributions : ndarray
        How much each column lowers each score.
    ended : list of Event
        The events that ended during these rows.
    """

    scores: Floats
    alarms: Bools
    contributions: Floats
    ended: list[Event]


class Stream:
    """One stretch of a log, from `Monitor.stream`. It can be pickled, and carry on later."""

    def __init__(
        self,
        codes: Callable[[Any], Floats],
        columns: Columns,
        scorer: Scorer,
        threshold: float,
        persistence: Persistence,
    ) -> None:
        self._codes, self._columns, self._scorer = codes, columns, scorer
        self._threshold, self._persistence, self._state = threshold, persistence, scorer.start()

    @property
    def event(self) -> Event | None:
        """The event that is in progress, or None."""
        return self._persistence.event

    def update(self, rows: Any) -> Update:
        """Take the next row, or several. One row may be a list, an array, a Series or a dict.

        If the rows are refused, the stream stays as it was.
        """
        names = self._persistence.names
        if isinstance(rows, Mapping | pd.Series):
            rows = pd.DataFrame([dict(rows)])
            if set(rows) == set(names):
                rows = rows[names]
        elif np.shape(rows)[:1] == (0,):  # nothing has arrived
            return Update(np.empty(0), np.empty(0, bool), np.empty((0, len(names))), [])
        elif np.ndim(rows) == 1:
            rows = [rows]
        return self._take(self._codes(rows))

    def _take(self, codes: Floats) -> Update:
        scores, parts, self._state = advance(self._scorer, self._columns, codes, self._state, True)
        alarms = scores < self._threshold
        return Update(scores, alarms, parts, self._persistence.update(scores, alarms, parts))


def advance(
    scorer: Scorer, columns: Columns, codes: Floats, state: State, explain: bool
) -> tuple[Floats, Floats, State]:
    """`Scorer.advance` for a table's codes, a piece at a time."""
    scores, parts, step = [], [], 1 + PIECE // len(columns.owners)
    for first in range(0, len(codes), step):
        X = columns.expand(codes[first : first + step])
        score, part, state = scorer.advance(X, state, explain)
        scores.append(score)
        parts.append(columns.gather(part) if explain else part)
    return np.concatenate(scores), np.vstack(parts), state
