"""Scoring a table: one row out for each row in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TextIO

import numpy as np
import pandas as pd

from pocs._checks import Floats
from pocs.app.matching import Match, match
from pocs.app.model import Model
from pocs.app.outputs import PathLike, check_outputs, replacing
from pocs.app.spreadsheets import as_csv
from pocs.app.tables.cells import key
from pocs.app.tables.numbers import read_numbers
from pocs.app.tables.table import Chunk, Source, Table, read_table
from pocs.app.wording import counted
from pocs.detector import thresholds

RESULTS = ("score", "p_value", "outlier", "top_columns", "note")
TOP, LEAST_SHARE = 3, 0.1


@dataclass(frozen=True)
class Tally:
    """How a table's rows fared, and what was skipped or assumed in reading it."""

    rows: int
    alarms: int
    unscored: int
    notes: tuple[str, ...]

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
        `top_columns` (what contributes most to an alarm) and `note` (why a row has no score).
        `attrs["notes"]` says what was skipped or assumed in reading.
    """
    table = read_table(source)
    matched = match(model, table)
    scores = pd.concat(_scored_chunks(model, table, matched), ignore_index=True)
    if table.frame is not None:
        scores.index = table.frame.index
        for name, j in zip(scores.columns, matched.passed, strict=False):
            scores[name] = table.frame.iloc[:, j].array  # with its own type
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
    matched, rows, alarms, unscored = match(model, table), 0, 0, 0
    for scores in _scored_chunks(model, table, matched):
        output.write(as_csv(scores, header=rows == 0))
        rows += len(scores)
        alarms += int(scores["outlier"].sum())
        unscored += int(scores["outlier"].isna().sum())
    return Tally(rows, alarms, unscored, matched.notes)


def _scored_chunks(model: Model, table: Table, matched: Match) -> Iterator[pd.DataFrame]:
    names = _passed_names([table.columns[j] for j in matched.passed])
    for chunk in table.chunks():
        passed = {name: chunk.columns[j] for name, j in zip(names, matched.passed, strict=True)}
        results = _results(model, table, chunk, matched)
        yield pd.concat([pd.DataFrame(passed, results.index, dtype=object), results], axis=1)


def _passed_names(names: list[str]) -> list[str]:
    """An input's own `score` becomes `input_score`, so that ours are always found by name."""
    taken, result = {key(name) for name in (*RESULTS, *names)}, []
    for name in names:
        if key(name) in map(key, RESULTS):
            while key(name) in taken:
                name = f"input_{name}"
            taken.add(key(name))
        result.append(name)
    return result


def _results(model: Model, table: Table, chunk: Chunk, matched: Match) -> pd.DataFrame:
    X, faults = read_numbers(table, chunk, matched.notations)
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
        note[i] = f"not scored: {table.records.place} {chunk.lines[i]}: {why}"
    outlier = pd.arrays.IntegerArray(alarm.astype(np.int64), mask=~usable)
    return pd.DataFrame(dict(zip(RESULTS, (score, p_value, outlier, top, note), strict=True)))


def _top_columns(features: tuple[str, ...], parts: Floats) -> list[str]:
    """For each row, its largest contributions as shares: "speed (62%); pressure (31%)"."""
    shares = parts / parts.sum(axis=1, keepdims=True).clip(min=1e-300)
    order = np.argsort(-shares, axis=1, kind="stable")[:, :TOP]
    return [
        "; ".join(
            f"{features[j]} ({row[j]:.0%})" for j in top if j == top[0] or row[j] >= LEAST_SHARE
        )
        for row, top in zip(shares.tolist(), order.tolist(), strict=True)
    ]
