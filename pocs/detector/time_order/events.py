"""From alarms on single rows to events: the things that an operator is called out for."""

from collections import deque
from dataclasses import dataclass, field, replace

import numpy as np

from pocs._checks import Bools, Floats

NEEDED, WINDOW, PAUSE = 10, 20, 60
MOST_COLUMNS, LEAST_SHARE = 3, 0.1


@dataclass(frozen=True)
class Event:
    """A run of alarms that persisted. Its rows are counted from 0, the first of the stretch.

    Attributes
    ----------
    start, end : int
        Its first and last alarms.
    raised : int
        The row at which it had persisted for long enough. Nobody could have known of it sooner.
    peak : int
        The row with the lowest score.
    score : float
        That score.
    columns : tuple
        Up to three columns to look at, the most to blame first: names, or else positions.
    shares : tuple of float
        Their shares of the blame, over all of its alarms.
    """

    start: int
    raised: int
    peak: int
    end: int
    score: float
    columns: tuple[str | int, ...] = ()
    shares: tuple[float, ...] = field(default=(), compare=False)


class Persistence:
    """Raises an event when `needed` of the last `window` rows are alarms.

    The event ends once that has not been so for `pause` rows. `names` are the columns'.
    """

    def __init__(self, needed: int, window: int, pause: int, names: list[str | int]) -> None:
        self.needed, self.window, self.pause, self.names = needed, window, pause, names
        self.rows = 0
        self._recent: deque[int] = deque(maxlen=needed)
        self._waiting: deque[tuple[int, float, Floats]] = deque(maxlen=needed)  # in no event yet
        self._open: Event | None = None
        self._blame = np.zeros(len(names))

    @property
    def event(self) -> Event | None:
        """The event that has not yet ended, as it stands."""
        if self._open is None:
            return None
        shares = self._blame / max(self._blame.sum(), 1e-300)
        top = np.argsort(-shares.round(9), kind="stable")[:MOST_COLUMNS].tolist()
        top = top[:1] + [j for j in top[1:] if shares[j] >= LEAST_SHARE]
        columns = tuple(self.names[j] for j in top)
        return replace(self._open, columns=columns, shares=tuple(shares[top].tolist()))

    def update(self, scores: Floats, alarms: Bools, parts: Floats) -> list[Event]:
        """Take the next rows, and return the events that ended during them."""
        ended = []
        for i in np.flatnonzero(alarms).tolist():
            row = self.rows + i
            ended += self._close(row - 1)
            self._recent.append(row)
            self._waiting.append((row, float(scores[i]), parts[i].copy()))
            if len(self._recent) == self.needed and row - self._recent[0] < self.window:
                self._extend(row)
        self.rows += len(scores)
        return ended + self._close(self.rows - 1)

    def _extend(self, row: int) -> None:
        first, score, _ = self._waiting[0]
        event = self._open or Event(first, row, first, row, score)
        peak, lowest = event.peak, event.score
        for at, score, parts in self._waiting:
            self._blame += parts
            if score < lowest:
                peak, lowest = at, score
        self._open = Event(event.start, event.raised, peak, row, lowest)
        self._waiting.clear()

    def _close(self, row: int) -> list[Event]:
        if self._open is None or row - self._open.end < self.pause or (event := self.event) is None:
            return []
        self._open, self._blame = None, np.zeros(len(self.names))
        return [event]
