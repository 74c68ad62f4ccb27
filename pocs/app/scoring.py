"""Scoring a table: one row out for each row in."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TextIO

import numpy as np
import pandas as pd

from pocs._checks import Floats
from pocs.app.matching import Match, match
from pocs.app.model import Model
from pocs.app.outputs import PathLike, check_outputs, replacing
from pocs.app.readings import read_matrix, row_faults
from pocs.app.spreadsheets import as_csv
from pocs.app.tables.cells import key
from pocs.app.tables.numbers import Notation
from pocs.app.tables.table import Chunk, Source, Table, read_table
from pocs.app.wording import counted
from pocs.detector import thresholds

RESULTS = ("score", "p_value", "outlier", "top_columns", "note", "source_line")
NOT_SCORED = "not scored: "
TOP, LEAST_SHARE = 3, 0.1
PERCENTAGES = np.array([f" ({n}%)" for n in range(101)], object)


@dataclass(frozen=True)
class Tally:
    """How a table's rows fared, and what was skipped or assumed in reading it."""

    rows: int
    alarms: int
    unscored: int
    notes: tuple[str, ...]
    first_fault: str = ""

    def summary(self) -> str:
        """The same, as sentences."""
        scored = self.rows - self.unscored
        lines = [*self.notes, f"Scored {counted(scored, 'row')}: {counted(self.alarms, 'alarm')}."]
        if self.unscored:
            lines.append(f"Could not score {counted(self.unscored, 'row')}; see the note column.")
        return "\n".join(lines)


def score_table(model: Model, source: Source) -> pd.DataFrame:
    """Score a path, a DataFrame or the result of `read_table`, as `pocs score` does.

    Returns
    -------
    DataFrame
        One row for each of the table's, with a DataFrame's own index. The columns that are not
        features come first. Then `score` (higher is more normal), `p_value`, `outlier` (0 or 1),
        `top_columns` (what contributes most to an alarm), `note` (why a row has no score) and
        `source_line` (its line in the file, or its position in a DataFrame, from 0).
        `attrs["notes"]` says what was skipped or assumed in reading.
    """
    table = read_table(source)
    matched, chunks = _scored_chunks(model, table)
    scores = pd.concat(chunks, ignore_index=True)
    if table.frame is not None:
        scores.index = table.frame.index
    scores.attrs["notes"] = matched.notes
    return scores


def write_scores(model: Model, source: Source, output: PathLike | TextIO) -> Tally:
    """Write `score_table`'s result as CSV to a path or an open file, in bounded memory.

    Text that a spreadsheet would run as a formula gets an apostrophe in front.
    """
    table = read_table(source)
    if not hasattr(output, "write"):
        check_outputs([output], [table.path])
        with replacing(output) as file:
            return write_scores(model, table, file)
    (matched, chunks), rows, alarms, unscored, fault = _scored_chunks(model, table), 0, 0, 0, ""
    for scores in chunks:
        output.write(as_csv(scores, header=rows == 0))
        rows += len(scores)
        alarms += int(scores["outlier"].sum())
        unscored += int(scores["outlier"].isna().sum())
        fault = fault or next(filter(None, scores["note"]), "").removeprefix(NOT_SCORED)
    return Tally(rows, alarms, unscored, matched.notes, fault)


def _scored_chunks(model: Model, table: Table) -> tuple[Match, Iterator[pd.DataFrame]]:
    """How the table is read, which its first chunk decides, and the output for each chunk."""
    chunks = table.chunks()
    first = next(chunks)
    matched = match(model, table, first.sound())
    names = _passed_names(list(matched.passed))

    def scored(notations: dict[str, Notation]) -> Iterator[pd.DataFrame]:
        for chunk in chain([first], chunks):
            if chunk is not first and not all(each.known for each in notations.values()):
                later = match(model, table, chunk.sound()).notations  # so far, whole numbers
                notations = {n: each if each.known else later[n] for n, each in notations.items()}
            passed = chunk.cells[list(matched.passed)].set_axis(names, axis=1)
            passed = passed.astype(object) if table.records.separator else passed
            yield pd.concat([passed, _results(model, table, chunk, notations)], axis=1)

    return matched, scored(matched.notations)


def _passed_names(names: list[str]) -> list[str]:
    """An input's own `score` becomes `input_score`, so that ours are always found by name."""
    ours, result = set(map(key, RESULTS)), []
    taken = ours | set(map(key, names))
    for name in names:
        if key(name) in ours:
            while key(name) in taken:
                name = f"input_{name}"
            taken.add(key(name))
        result.append(name)
    return result


def _results(
    model: Model, table: Table, chunk: Chunk, notations: dict[str, Notation]
) -> pd.DataFrame:
    X, lines = read_matrix(chunk.cells, notations), chunk.cells.index
    faults = row_faults(table, chunk, list(notations), X)
    detector, usable = model.detector, np.ones(len(X), dtype=bool)
    usable[list(faults)] = False
    score, p_value = np.full((2, len(X)), np.nan)
    top, note = np.full((2, len(X)), "", dtype=object)
    if usable.any():
        score[usable] = detector.score_samples(X[usable])
        p_value[usable] = thresholds.p_values(detector.held_out_scores_, score[usable])
    alarm = score < detector.offset_
    if alarm.any():
        top[alarm] = _top_columns(model.features, detector.contributions(X[alarm]))
    for i, why in faults.items():
        note[i] = f"{NOT_SCORED}{table.records.place} {lines[i]}: {why}"
    outlier = pd.arrays.IntegerArray(alarm.astype(np.int64), mask=~usable)
    columns = (score, p_value, outlier, top, note, lines)
    return pd.DataFrame(dict(zip(RESULTS, columns, strict=True)), lines)


def _top_columns(features: tuple[str, ...], parts: Floats) -> list[str]:
    """For each row, its largest contributions as shares: "speed (62%); pressure (31%)"."""
    shares = parts / parts.sum(axis=1, keepdims=True).clip(min=1e-300)
    order = np.argsort(-shares, axis=1, kind="stable")[:, :TOP]
    top = np.take_along_axis(shares, order, axis=1)
    texts = np.array([f"; {name}" for name in features], object)[order]
    texts += PERCENTAGES[np.rint(100 * np.nan_to_num(top).clip(0, 1)).astype(int)]
    texts[:, 1:][top[:, 1:] < LEAST_SHARE] = ""
    return [text.removeprefix("; ") for text in texts.sum(axis=1)]
