"""What is kept of a scored table, so that its events can be listed, appraised and drawn."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from pocs._checks import Bools, Floats, Ints
from pocs.app.clocks import read_clock
from pocs.app.judging import Judged
from pocs.app.model import Model
from pocs.app.tables.cells import kind, label_key
from pocs.app.tables.table import Table
from pocs.detector import Monitor
from pocs.detector.time_order.appraisal import Appraisal, appraise
from pocs.detector.time_order.events import NEEDED, PAUSE, WINDOW, Event, Persistence


@dataclass(frozen=True, eq=False)
class Stretch:
    """One table's results. The arrays have an entry for each row.

    Attributes
    ----------
    clock : str
        The name of what says when each row was taken, or "".
    times : Series
        Its cells, or else the `lines`.
    faulty, labelled : ndarray of bool
        Which rows are labelled as faulty, and which have a label at all.
    """

    table: Table
    clock: str
    events: list[Event]
    times: pd.Series = field(repr=False)
    lines: Ints = field(repr=False)
    scores: Floats = field(repr=False)
    alarms: Bools = field(repr=False)
    faulty: Bools = field(repr=False)
    labelled: Bools = field(repr=False)

    @property
    def appraisal(self) -> Appraisal:
        """How the alarms and the events compare with the labels."""
        counted = self.labelled & ~np.isnan(self.scores)
        return appraise(self.alarms, self.events, self.faulty, counted)

    def when(self, row: int) -> str:
        """A row's time, as the table has it, or its line if that cell is empty."""
        if pd.isna(time := self.times.iloc[row]) or kind(str(time)) == "missing":
            return f"{self.table.records.place} {self.lines[row]}"
        return str(time)


def rule_of(model: Model) -> Persistence:
    """A monitor's own rule for events, or else the usual one."""
    detector, names = model.detector, list[str | int](model.features)
    if isinstance(detector, Monitor):
        return Persistence(*detector.persistence, detector.pause, names)
    return Persistence(NEEDED, WINDOW, PAUSE, names)


class Recorder:
    """Gathers one table's batches into a `Stretch`. `normal` holds the `label_key`s of normal rows.

    Attributes
    ----------
    labels : Counter
        How often each label was seen.
    """

    def __init__(self, model: Model, table: Table, label: str | None, normal: set[str]) -> None:
        self._table, self._rule, self._normal = table, rule_of(model), normal
        self._label = None if label is None else table.columns[table.position(label)]
        self._clock: list[str] = []
        self._events: list[Event] = []
        self._pieces: list[pd.DataFrame] = []
        self.labels = Counter[str]()

    def add(self, judged: Judged, clock: list[str]) -> None:
        """Take the next batch, whose times are in the columns of the `clock`."""
        cells, self._clock = judged.batch.cells, clock
        self._events += self._rule.update(judged.scores, judged.alarms, judged.parts)
        piece = pd.DataFrame({"scores": judged.scores, "alarms": judged.alarms}, cells.index)
        piece["times"] = read_clock(cells, clock) if clock else cells.index
        piece["faulty"] = piece["labelled"] = False
        if self._label is not None:
            labels = cells[self._label].astype(object).fillna("").astype(str)
            labels.iloc[list(judged.batch.slipped)] = ""
            self.labels.update(counts := Counter(labels.tolist()))
            normal = labels.isin([text for text in counts if label_key(text) in self._normal])
            missing = labels.isin([text for text in counts if kind(text) == "missing"]) & ~normal
            piece["labelled"], piece["faulty"] = ~missing, ~missing & ~normal
        self._pieces.append(piece)

    def finish(self) -> Stretch:
        """The whole table. A row with no label does not cut a fault in two."""
        rows, last = pd.concat(self._pieces), self._rule.event
        known = rows["faulty"].astype(float).where(rows["labelled"])
        return Stretch(
            table=self._table,
            clock=" ".join(self._clock),
            events=self._events + ([last] if last else []),
            times=rows["times"],
            lines=rows.index.to_numpy(),
            scores=rows["scores"].to_numpy(),
            alarms=rows["alarms"].to_numpy(),
            faulty=((known.ffill() == 1) & (known.bfill() == 1)).to_numpy(),
            labelled=rows["labelled"].to_numpy(),
        )
