"""Scoring tables: one row out for each row in."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TextIO

import numpy as np
import pandas as pd

from pocs._checks import Floats
from pocs.app.batches import read_batches
from pocs.app.judging import Judged, choose_threshold, judge_batches
from pocs.app.model import Model
from pocs.app.outputs import PathLike, check_outputs, replacing
from pocs.app.spreadsheets import as_csv
from pocs.app.tables.cells import key
from pocs.app.tables.table import Source, Table, read_table
from pocs.app.tally import Count, Tally, total
from pocs.detector import thresholds

RESULTS = ("score", "p_value", "outlier", "top_columns", "note", "source_line")
FILE = "source_file"  # one more, if there are several
NOT_SCORED, WITH_GAPS = "not scored: ", "scored with a gap: "
TOP, LEAST_SHARE = 3, 0.1
PERCENTAGES = np.array([f" ({n}%)" for n in range(101)], object)

Sources = Source | list[Source]


def score_table(
    model: Model, source: Source, *, false_discovery_rate: float | None = None
) -> pd.DataFrame:
    """Score a path, a DataFrame or the result of `read_table`, as `pocs score` does.

    With a `false_discovery_rate`, the alarms are chosen together, so that about that fraction of
    them or less is false. The model's own threshold is then not used.

    Returns
    -------
    DataFrame
        One row for each of the table's, with a DataFrame's own index. The columns that are not
        features come first. Then `score` (higher is more normal), `p_value`, `outlier` (0 or 1),
        `top_columns` (what contributes most to an alarm), `note` (why a row has no score, or what
        it was scored without) and `source_line` (its line in the file, or its position in a
        DataFrame, from 0). `attrs["notes"]` says what was skipped or assumed in reading.
    """
    table = read_table(source)
    scoring = Scoring(model, table, false_discovery_rate)
    scores = pd.concat([scoring.rows(judged) for judged in scoring], ignore_index=True)
    if table.frame is not None:
        scores.index = table.frame.index[table.rows or slice(None)]
    scores.attrs["notes"] = scoring.tally.notes + scoring.tally.cautions
    return scores


def write_scores(
    model: Model,
    source: Sources,
    output: PathLike | TextIO,
    *,
    false_discovery_rate: float | None = None,
) -> Tally:
    """Write `score_table`'s result as CSV to a path or an open file, in bounded memory.

    With a list of several sources there is a last column, `source_file`. Text that a spreadsheet
    would run as a formula gets an apostrophe in front.
    """
    tables = read_tables(source)
    if not hasattr(output, "write"):
        check_outputs([output], [table.path for table in tables])
        with replacing(output) as file:
            return write_scores(model, [*tables], file, false_discovery_rate=false_discovery_rate)
    scoring = Scoring(model, [*tables], false_discovery_rate)
    for i, judged in enumerate(scoring):
        output.write(as_csv(scoring.rows(judged), header=i == 0))
    return scoring.tally


def read_tables(source: Sources) -> list[Table]:
    """Open one source, or each of a list."""
    if not (sources := source if isinstance(source, list) else [source]):
        raise ValueError("the list of tables to score is empty")
    return [read_table(each) for each in sources]


class Scoring:
    """One pass over some tables, which yields their batches and counts as it goes.

    Attributes
    ----------
    counts : list of Count
        One for each table that has been begun. The latest batch belongs to the last.
    passed : tuple of str
        That table's columns that are copied to the output.
    notes : list of str
        What the tally says of all the tables together.
    """

    def __init__(self, model: Model, source: Sources, false_discovery_rate: float | None) -> None:
        self.model, self.tables = model, read_tables(source)
        self.counts: list[Count] = []
        self.passed: tuple[str, ...] = ()
        self._shared: dict[str, str] = {}  # by `key`, the columns that any of several tables passes
        for table in self.tables if len(self.tables) > 1 else []:
            for name in read_batches(model, table)[0].passed:
                self._shared.setdefault(key(name), name)
        self.threshold, self.notes = choose_threshold(model, self.tables, false_discovery_rate)

    def __iter__(self) -> Iterator[Judged]:
        for table in self.tables:
            matched, batches = read_batches(self.model, table)
            first, self.passed = next(batches), matched.passed
            self.counts.append(Count(self.model, table, matched, first))
            for judged in judge_batches(self.model, chain([first], batches), self.threshold):
                self.counts[-1].add(judged)
                yield judged

    @property
    def tally(self) -> Tally:
        """The totals so far."""
        return total(self.counts, self.notes)

    def rows(self, judged: Judged) -> pd.DataFrame:
        """The output for the latest batch."""
        table, passed = self.counts[-1].table, judged.batch.cells[list(self.passed)]
        passed = passed.astype(object) if table.records.separator else passed
        results = _results(self.model, table, judged)
        if len(self.tables) > 1:
            passed = passed.rename(columns=key).reindex(columns=list(self._shared))
            results[FILE] = table.name
        names = passed_names(list(self._shared.values() or self.passed), list(results.columns))
        return pd.concat([passed.set_axis(names, axis=1), results], axis=1)


def passed_names(names: list[str], results: Sequence[str] = RESULTS) -> list[str]:
    """An input's own `score` becomes `input_score`, so that ours are always found by name."""
    ours, result = set(map(key, results)), []
    taken = ours | set(map(key, names))
    for name in names:
        if key(name) in ours:
            while key(name) in taken:
                name = f"input_{name}"
            taken.add(key(name))
        result.append(name)
    return result


def _results(model: Model, table: Table, judged: Judged) -> pd.DataFrame:
    batch, scores, alarms = judged.batch, judged.scores, judged.alarms
    usable, lines = batch.usable, batch.cells.index
    p_value, (top, note) = np.full(len(lines), np.nan), np.full((2, len(lines)), "", dtype=object)
    if usable.any():
        p_value[usable] = thresholds.p_values(model.detector.reference_scores_, scores[usable])
    if alarms.any():
        top[alarms] = top_columns(model.features, judged.parts[alarms])
    for i, why in batch.faults.items():
        where = f"{table.records.place} {lines[i]}"
        note[i] = f"{WITH_GAPS}{why}" if usable[i] else f"{NOT_SCORED}{where}: {why}"
    outlier = pd.arrays.IntegerArray(alarms.astype(np.int64), mask=~usable)
    columns = (scores, p_value, outlier, top, note, lines)
    return pd.DataFrame(dict(zip(RESULTS, columns, strict=True)), lines)


def top_columns(features: tuple[str, ...], parts: Floats) -> list[str]:
    """For each row, its largest contributions as shares: "speed (62%); pressure (31%)"."""
    shares = parts / parts.sum(axis=1, keepdims=True).clip(min=1e-300)
    order = np.argsort(-shares, axis=1, kind="stable")[:, :TOP]
    top = np.take_along_axis(shares, order, axis=1)
    texts = np.array([f"; {name}" for name in features], object)[order]
    texts += PERCENTAGES[np.rint(100 * np.nan_to_num(top).clip(0, 1)).astype(int)]
    texts[:, 1:][top[:, 1:] < LEAST_SHARE] = ""
    return [text.removeprefix("; ") for text in texts.sum(axis=1)]
