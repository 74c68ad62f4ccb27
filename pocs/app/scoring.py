"""Scoring a table: one row out for each row in."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TextIO

import numpy as np
import pandas as pd

from pocs._checks import Floats
from pocs.app.batches import Batch, read_batches, training_notes
from pocs.app.model import Model
from pocs.app.outputs import PathLike, check_outputs, replacing
from pocs.app.spreadsheets import as_csv
from pocs.app.tables.cells import key
from pocs.app.tables.table import Source, Table, read_table
from pocs.app.wording import counted, percent
from pocs.detector import thresholds

RESULTS = ("score", "p_value", "outlier", "top_columns", "note", "source_line")
NOT_SCORED, WITH_GAPS = "not scored: ", "scored with a gap: "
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
    with_gaps: int = 0  # of the unscored rows, those that have no other fault

    def summary(self) -> str:
        """The same, as sentences."""
        scored = self.rows - self.unscored
        lines = [*self.notes, f"Scored {counted(scored, 'row')}: {counted(self.alarms, 'alarm')}."]
        if self.unscored:
            lines.append(f"Could not score {counted(self.unscored, 'row')}; see the note column.")
        if self.with_gaps:
            lines.append(f"--fill-gaps would score {counted(self.with_gaps, 'row')} of those.")
        return "\n".join(lines)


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
    notes, chunks = _scored_chunks(model, table, false_discovery_rate)
    scores = pd.concat([chunk for chunk, _ in chunks], ignore_index=True)
    if table.frame is not None:
        scores.index = table.frame.index
    scores.attrs["notes"] = notes
    return scores


def write_scores(
    model: Model,
    source: Source,
    output: PathLike | TextIO,
    *,
    false_discovery_rate: float | None = None,
) -> Tally:
    """Write `score_table`'s result as CSV to a path or an open file, in bounded memory.

    Text that a spreadsheet would run as a formula gets an apostrophe in front.
    """
    table = read_table(source)
    if not hasattr(output, "write"):
        check_outputs([output], [table.path])
        with replacing(output) as file:
            return write_scores(model, table, file, false_discovery_rate=false_discovery_rate)
    notes, chunks = _scored_chunks(model, table, false_discovery_rate)
    rows, alarms, unscored, fault, with_gaps = 0, 0, 0, "", 0
    for scores, gappy in chunks:
        output.write(as_csv(scores, header=rows == 0))
        rows, with_gaps = rows + len(scores), with_gaps + gappy
        alarms += int(scores["outlier"].sum())
        failed = scores["note"][scores["outlier"].isna()]
        unscored += len(failed)
        fault = fault or next(iter(failed), "").removeprefix(NOT_SCORED)
    return Tally(rows, alarms, unscored, notes, fault, with_gaps)


def _scored_chunks(
    model: Model, table: Table, false_discovery_rate: float | None
) -> tuple[tuple[str, ...], Iterator[tuple[pd.DataFrame, int]]]:
    """Notes, and for each chunk its output and how many rows only their gaps left unscored."""
    threshold, notes = model.detector.offset_, list[str]()
    if false_discovery_rate is not None:
        threshold, notes = _discovery_threshold(model, table, false_discovery_rate)
    matched, batches = read_batches(model, table)
    first, names = next(batches), passed_names(list(matched.passed))

    def scored(batch: Batch) -> tuple[pd.DataFrame, int]:
        passed = batch.cells[list(matched.passed)].set_axis(names, axis=1)
        passed = passed.astype(object) if table.records.separator else passed
        results = _results(model, table, batch, threshold)
        return pd.concat([passed, results], axis=1), len(batch.gappy) * (not model.fill_gaps)

    notes = [*matched.notes, *training_notes(model, first), *notes]
    return tuple(notes), map(scored, chain([first], batches))


def _discovery_threshold(model: Model, table: Table, rate: float) -> tuple[float, list[str]]:
    """The score below which Benjamini and Hochberg's rule raises alarms. It takes a first pass."""
    if not 0 < rate < 1:
        raise ValueError(f"the false discovery rate must be a fraction such as 0.1, got {rate:g}")
    reference = model.detector.reference_scores_
    counts = np.zeros(len(reference) + 1, np.int64)  # of rows, by how many it has at or below it
    for batch in read_batches(model, table)[1]:
        if batch.usable.any():
            scores = model.detector.score_samples(model.rows(batch.X[batch.usable]))
            counts += np.bincount(reference.searchsorted(scores, "right"), minlength=len(counts))
    limit = thresholds.discovery_limit(np.arange(1, len(counts) + 1) / len(counts), counts, rate)
    notes = [f"Alarms are chosen at a false discovery rate of {percent(rate)}."]
    if not limit and (fewest := math.ceil(counts.sum() / len(counts) / rate)) > 1:
        notes.append(
            f"With {counted(len(reference), 'normal row')} to go by, fewer than {fewest:,} "
            "outliers cannot be discovered among so many rows."
        )
    return float(np.r_[-np.inf, reference, np.inf][round(limit * len(counts))]), notes


def passed_names(names: list[str]) -> list[str]:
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


def _results(model: Model, table: Table, batch: Batch, threshold: float) -> pd.DataFrame:
    detector, X, usable, lines = model.detector, batch.X, batch.usable, batch.cells.index
    score, p_value = np.full((2, len(X)), np.nan)
    top, note = np.full((2, len(X)), "", dtype=object)
    if usable.any():
        score[usable] = detector.score_samples(model.rows(X[usable]))
        p_value[usable] = thresholds.p_values(detector.reference_scores_, score[usable])
    alarm = score < threshold
    if alarm.any():
        top[alarm] = top_columns(model.features, detector.contributions(model.rows(X[alarm])))
    for i, why in batch.faults.items():
        where = f"{table.records.place} {lines[i]}"
        note[i] = f"{WITH_GAPS}{why}" if usable[i] else f"{NOT_SCORED}{where}: {why}"
    outlier = pd.arrays.IntegerArray(alarm.astype(np.int64), mask=~usable)
    columns = (score, p_value, outlier, top, note, lines)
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
