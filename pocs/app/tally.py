"""Counting how a table's rows fared, and saying why if nearly all are alarms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pocs.app.judging import Judged
from pocs.app.model import Model
from pocs.app.tables.table import Table
from pocs.app.wording import counted, listed, quoted, span
from pocs.detector import Monitor

NEARLY_ALL, FEWEST = 0.8, 10  # a share of the scored rows, and a number of them
OFTEN, MOST_COLUMNS = 0.2, 8  # a column is named if this share of the rows lies outside its range


@dataclass(frozen=True)
class Tally:
    """How some tables' rows fared, and what was skipped or assumed in reading them."""

    rows: int
    alarms: int
    unscored: int
    notes: tuple[str, ...]
    first_fault: str = ""
    with_gaps: int = 0  # of the unscored rows, those that have no other fault
    floods: tuple[str, ...] = ()  # for each table in which nearly every row is an alarm, why

    def summary(self, see: str = "see the note column") -> str:
        """The same, as sentences. `see` says where to learn why a row has no score."""
        scored = self.rows - self.unscored
        lines = [*self.notes, f"Scored {counted(scored, 'row')}: {counted(self.alarms, 'alarm')}."]
        if self.unscored:
            lines.append(f"Could not score {counted(self.unscored, 'row')}; {see}.")
        if self.with_gaps:
            lines.append(f"--fill-gaps would score {counted(self.with_gaps, 'row')} of those.")
        return "\n".join([*lines, *self.floods])


class Count:
    """The running totals for one table."""

    def __init__(self, model: Model, table: Table, notes: Sequence[str]) -> None:
        self.model, self.table, self.notes = model, table, notes
        self.rows = self.alarms = self.scored = self.with_gaps = 0
        self.first_fault = ""
        width = len(model.features)
        self._blame, self._below, self._above = np.zeros((3, width))
        self._low, self._high = np.full(width, -np.inf), np.full(width, np.inf)
        if model.ranges is not None:
            numbers = ~model.detector.columns_.is_category
            self._low[numbers], self._high[numbers] = model.ranges[[0, -1]][:, numbers]
        for j, ends in model.limits.items():
            self._low[j], self._high[j] = ends

    def add(self, judged: Judged) -> None:
        """Take the next batch."""
        batch, parts = judged.batch, judged.parts[judged.alarms]
        self.rows += len(batch.X)
        self.alarms += len(parts)
        self.scored += int(batch.usable.sum())
        self.with_gaps += 0 if self.model.fill_gaps else len(batch.gappy)
        if not self.first_fault and not batch.usable[i := int(batch.usable.argmin())]:
            where = f"{self.table.records.place} {batch.cells.index[i]}"
            self.first_fault = f"{where}: {batch.faults[i]}"
        self._blame += (parts / parts.sum(axis=1, keepdims=True).clip(min=1e-300)).sum(axis=0)
        self._below += (batch.X[batch.usable] < self._low).sum(axis=0)
        self._above += (batch.X[batch.usable] > self._high).sum(axis=0)

    def flood(self) -> str:
        """If nearly every row is an alarm, the columns that explain it."""
        if self.scored < FEWEST or self.alarms < NEARLY_ALL * self.scored:
            return ""
        names, outside = self.model.features, (self._below + self._above) / self.scored
        lines = [f"Nearly every row of {self.table.name} is an alarm."]
        often = [int(j) for j in np.argsort(-outside, kind="stable") if outside[j] >= OFTEN]
        if often:
            lines[0] += " These columns lie outside the training range:"
        for j in often[:MOST_COLUMNS]:
            side = "outside" if self._below[j] and self._above[j] else "below"
            side = side if self._below[j] else "above"
            limits = "its limits of " if j in self.model.limits else ""
            lines.append(
                f"  {quoted(names[j])} is {side} {limits}{span(self._low[j], self._high[j])} "
                f"in {outside[j]:.0%} of rows"
            )
        if often[MOST_COLUMNS:]:
            lines.append(f"  and so are {listed(quoted(names[j]) for j in often[MOST_COLUMNS:])}")
        if not often:
            blamed = np.flatnonzero(self._blame >= self._blame.max() / 2)
            lines[0] += f" Most to blame: {listed(quoted(names[j]) for j in blamed)}."
        advice = "If that is no fault, check the units, and fit again on rows like these."
        if not isinstance(self.model.detector, Monitor):
            advice += " For a column that drifts, fit with --monitor, or --ignore it."
        return "\n".join([*lines, advice])


def total(counts: Sequence[Count], notes: Sequence[str]) -> Tally:
    """The tally of some tables. A note on only some of them says which."""
    tables: dict[str, list[str]] = {}
    for count in counts:
        for note in count.notes:
            tables.setdefault(note, []).append(count.table.name)
    said = [
        note if len(names) >= len(counts) else f"{listed(names, 3)}: {note}"
        for note, names in tables.items()
    ]
    faults = (
        count.first_fault + (f" (in {count.table.name})" if counts[1:] else "")
        for count in counts
        if count.first_fault
    )
    return Tally(
        rows=sum(count.rows for count in counts),
        alarms=sum(count.alarms for count in counts),
        unscored=sum(count.rows - count.scored for count in counts),
        notes=(*said, *notes),
        first_fault=next(faults, ""),
        with_gaps=sum(count.with_gaps for count in counts),
        floods=tuple(filter(None, (count.flood() for count in counts))),
    )
