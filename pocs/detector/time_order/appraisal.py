"""How a stretch's alarms and events compare with its labels."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np

from pocs._checks import Bools, Ints
from pocs.detector.time_order.events import Event


@dataclass(frozen=True)
class Appraisal:
    """Counts for one stretch. Those of several stretches can be added with `+`.

    Attributes
    ----------
    normal, false_alarms : int
        The normal rows, and the alarms among them.
    faulty, detected : int
        The faulty rows, and the alarms among them.
    faults : int
        The unbroken runs of faulty rows.
    delays : tuple of int
        For each fault that an event touches, the rows from its start until that event was raised.
        It is 0 if the event was already in progress.
    false_events : int
        The events that touch no fault.
    """

    normal: int = 0
    false_alarms: int = 0
    faulty: int = 0
    detected: int = 0
    faults: int = 0
    delays: tuple[int, ...] = ()
    false_events: int = 0

    def __add__(self, other: "Appraisal") -> "Appraisal":
        return Appraisal(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall, over rows."""
        return 2 * self.detected / max(1, self.detected + self.false_alarms + self.faulty)


def runs(marks: Bools) -> Ints:
    """The first and last row of each run of true values."""
    edges = np.flatnonzero(np.diff(marks, prepend=False, append=False))
    return np.column_stack([edges[::2], edges[1::2] - 1])


def appraise(
    alarms: Bools, events: Sequence[Event], faulty: Bools, counted: Bools | None = None
) -> Appraisal:
    """Compare. Rows that are not `counted`, having no score or no label, are left out of rates."""
    counted = np.ones(len(alarms), bool) if counted is None else counted
    faults, ends = runs(faulty), np.array([event.end for event in events])
    delays = [
        max(0, events[i].raised - first)
        for first, last in faults.tolist()
        if (i := int(ends.searchsorted(first))) < len(events) and events[i].start <= last
    ]
    return Appraisal(
        normal=int((counted & ~faulty).sum()),
        false_alarms=int((counted & ~faulty & alarms).sum()),
        faulty=int((counted & faulty).sum()),
        detected=int((counted & faulty & alarms).sum()),
        faults=len(faults),
        delays=tuple(delays),
        false_events=sum(not faulty[event.start : event.end + 1].any() for event in events),
    )
