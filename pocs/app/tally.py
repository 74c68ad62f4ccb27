"""Counting how a table's rows fared, and saying what casts doubt on the count."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pocs.app import diagnostics
from pocs.app.batches import Batch, first_notes
from pocs.app.clocks import find_clock, read_clock
from pocs.app.judging import Judged
from pocs.app.matching import Match
from pocs.app.model import Model
from pocs.app.tables.table import Table
from pocs.app.wording import counted, figures, listed, quoted, span
from pocs.detector import Monitor

NEARLY_ALL, FEWEST = 0.8, 10  # a share of the scored rows, and a number of them
MOST_FLOODS = 2  # tables for which that is explained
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
    cautions: tuple[str, ...] = ()  # reasons to doubt the alarms, or their absence

    def summary(self, see: str = "see the note column") -> str:
        """The same, as sentences. `see` says where to learn why a row has no score."""
        scored = self.rows - self.unscored
        lines = [*self.notes, f"Scored {counted(scored, 'row')}: {counted(self.alarms, 'alarm')}."]
        if self.unscored:
            lines.append(f"Could not score {counted(self.unscored, 'row')}; {see}.")
        if self.with_gaps:
            lines.append(f"--fill-gaps would score {counted(self.with_gaps, 'row')} of those.")
        return "\n".join([*lines, *self.cautions])


class Count:
    """The running totals for one table, which begins with the batch `first`."""

    def __init__(self, model: Model, table: Table, matched: Match, first: Batch) -> None:
        self.model, self.table, self.notes = model, table, first_notes(model, matched, first)
        self.clock = find_clock(first.cells[list(matched.passed)])
        self.rows = self.alarms = self.scored = self.with_gaps = 0
        self.first_fault = ""
        self._disorder = []
        if isinstance(model.detector, Monitor):
            self._disorder = diagnostics.of_order(read_clock(first.cells, self.clock))
        width = len(model.features)
        self._blame, self._outside, self._gaps, self._example = np.zeros((4, width))
        self._low, self._high = np.full(width, -np.inf), np.full(width, np.inf)
        if model.ranges is not None:
            self._low, self._high = model.ranges[[0, -1]]
        for j, ends in model.limits.items():
            self._low[j], self._high[j] = ends

    def add(self, judged: Judged) -> None:
        """Take the next batch."""
        batch, parts = judged.batch, judged.parts[judged.alarms]
        X = batch.X[batch.usable]
        self.rows += len(batch.X)
        self.alarms += len(parts)
        self.scored += len(X)
        self.with_gaps += 0 if self.model.fill_gaps else len(batch.gappy)
        if not self.first_fault and not batch.usable[i := int(batch.usable.argmin())]:
            where = f"{self.table.records.place} {batch.cells.index[i]}"
            self.first_fault = f"{where}: {batch.faults[i]}"
        self._blame += (parts / parts.sum(axis=1, keepdims=True).clip(min=1e-300)).sum(axis=0)
        outside = (self._low > X) | (self._high < X)
        for j in np.flatnonzero(outside.sum(axis=0) > self._outside):
            self._example[j] = np.quantile(X[outside[:, j], j], 0.5, method="nearest")
        self._outside += outside.sum(axis=0)
        self._gaps += np.isnan(X).sum(axis=0)

    def doubts(self) -> list[str]:
        """Whether the rows are out of order, or a sensor is mostly silent."""
        doubts = [f"Warning: {doubt}." for doubt in self._disorder]
        if dead := [self.model.features[j] for j in np.flatnonzero(self._gaps > self.scored / 2)]:
            doubts.append(
                f"Warning: most rows have no reading of {listed(map(quoted, dead))}, so a fault "
                "there would go unseen; check the sensor."
            )
        return doubts

    @property
    def is_flooded(self) -> bool:
        """Whether nearly every row is an alarm."""
        return self.scored >= FEWEST and self.alarms >= NEARLY_ALL * self.scored

    def flood(self) -> list[str]:
        """Lines that name the columns which explain that."""
        names, opening = self.model.features, f"Nearly every row of {self.table.name} is an alarm."
        order = np.argsort(-self._outside, kind="stable").tolist()
        if not (often := [j for j in order if self._outside[j] >= OFTEN * self.scored]):
            blamed = np.flatnonzero(self._blame >= self._blame.max() / 2)
            return [f"{opening} Most to blame: {listed(quoted(names[j]) for j in blamed)}."]
        lines = [f"{opening} These columns lie outside the training range:"]
        lines += map(self._remark, often[:MOST_COLUMNS])
        if often[MOST_COLUMNS:]:
            lines.append(f"  and so do {listed(quoted(names[j]) for j in often[MOST_COLUMNS:])}")
        return lines

    def _remark(self, j: int) -> str:
        ends, model = (self._low[j], self._high[j]), self.model
        line = f"  {quoted(model.features[j])}, in {self._outside[j] / self.scored:.0%} of rows: "
        if model.detector.columns_.levels[j]:
            return line + "a value that training did not have"
        what = "its limits are" if j in model.limits else "training had"
        return line + f"about {figures(self._example[j], *ends)}, where {what} {span(*ends)}"


def total(counts: Sequence[Count], notes: Sequence[str]) -> Tally:
    """The tally of some tables."""
    faults = (
        count.first_fault + (f" (in {count.table.name})" if counts[1:] else "")
        for count in counts
        if count.first_fault
    )
    return Tally(
        rows=sum(count.rows for count in counts),
        alarms=sum(count.alarms for count in counts),
        unscored=sum(count.rows - count.scored for count in counts),
        notes=(*_merged(counts, [count.notes for count in counts]), *notes),
        first_fault=next(faults, ""),
        with_gaps=sum(count.with_gaps for count in counts),
        cautions=(*_merged(counts, [count.doubts() for count in counts]), *_floods(counts)),
    )


def _merged(counts: Sequence[Count], notes: list[list[str]]) -> list[str]:
    """Each table's notes, once each. One that is on only some of the tables says which."""
    tables: dict[str, list[str]] = {}
    for count, own in zip(counts, notes, strict=True):
        for note in own:
            tables.setdefault(note, []).append(count.table.name)
    return [
        note if len(names) >= len(counts) else f"{listed(names, 3)}: {note}"
        for note, names in tables.items()
    ]


def _floods(counts: Sequence[Count]) -> list[str]:
    if not (flooded := [count for count in counts if count.is_flooded]):
        return []
    lines = [line for count in flooded[:MOST_FLOODS] for line in count.flood()]
    if others := [count.table.name for count in flooded[MOST_FLOODS:]]:
        lines.append(f"Nearly every row is an alarm in {listed(others)} too.")
    advice = "If that is no fault, and no change of units, fit again on rows like these."
    if not isinstance(flooded[0].model.detector, Monitor):
        advice += " For a column that drifts, fit with --monitor, or --ignore it."
    return ["\n".join([*lines, advice])]
