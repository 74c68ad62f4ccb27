"""A chunk's features as a matrix, and why some of its rows cannot be used."""

import re
from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd

from pocs._checks import Bools, Floats, Ints
from pocs.app.tables.cells import kind, matches
from pocs.app.tables.numbers import Notation, text_cells
from pocs.app.tables.table import Chunk, Table
from pocs.app.wording import counted, listed, quoted
from pocs.app.words import Words

MOST_COMPLAINTS = 5  # about one row
SUMMARY = (
    r"\s*([\pL\d -]*(totals?|limit)|sum(me|mary)?|gesamt|mean|average|avg|median|mittelwert|count"
    r"|(min|max)(imum)?|std|st ?d? ?dev|var(iance)?)\b.*"
)
TOTAL = r"\s*((grand |sub-?)?totals?|sum|summe|gesamt)\s*:?\s*"
Reader = Notation | Words


def read_matrix(cells: pd.DataFrame, notations: Mapping[str, Reader]) -> Floats:
    """The columns that have a notation, with NaN for each cell that is not a finite number."""
    X = np.column_stack([notation.read(cells[name]) for name, notation in notations.items()])
    return np.where(np.isfinite(X), X, np.nan)


def row_faults(
    table: Table, chunk: Chunk, notations: Mapping[str, Reader], X: Floats
) -> tuple[dict[int, str], set[int]]:
    """What is wrong with each row that has a fault, by position; and which have only gaps.

    `X` is from `read_matrix`. A row that has nothing but gaps is not among the latter.
    """
    gaps, reasons = np.isnan(X), defaultdict[int, list[str]](list)
    names, worse = list(notations), set(np.flatnonzero(gaps.all(axis=1)).tolist())
    for j in np.flatnonzero(gaps.any(axis=0)):
        rows = np.flatnonzero(gaps[:, j])
        for i, cell in zip(rows.tolist(), chunk.cells[names[j]].iloc[rows].tolist(), strict=True):
            complaint = _complaint(cell, notations[names[j]])
            if not complaint.startswith(("empty", "missing")):
                worse.add(i)
            if len(reasons[i]) < MOST_COMPLAINTS:
                reasons[i].append(f"{quoted(names[j])} is {complaint}")
    for i, why in reasons.items():
        if len(why) == MOST_COMPLAINTS and (more := gaps[i].sum() - len(why)):
            why.append(f"and {more} more")
    others = chunk.faults | _summaries(table, chunk, X)
    faults = {i: "; ".join(why) for i, why in reasons.items()}
    return faults | others, faults.keys() - worse - others.keys()


def kept_totals(table: Table, cells: pd.DataFrame) -> list[str]:
    """A note, if some of the rows that are used have a name such as "Total"."""
    if not len(called := _called(cells, SUMMARY)):
        return []
    rows = f"{counted(len(called), 'row')} with a name such as {quoted(cells.iloc[called[0], 0])}"
    where = f"{table.records.place} {listed(cells.index[called], 5)}"
    return [f"Kept {rows}: {where}. Delete any that is a summary."]


def _called(cells: pd.DataFrame, pattern: str) -> Ints:
    """The positions of the rows whose first cell matches."""
    first = cells.iloc[:, 0]
    if first.dtype.kind != "O":
        return np.empty(0, dtype=np.int64)
    return np.flatnonzero(matches(text_cells(first), f"(?i){pattern}"))


def _complaint(cell: object, reader: Reader) -> str:
    text = "" if cell is None or cell is pd.NA or cell != cell else str(cell).strip()
    if kind(text) == "missing":
        return f"missing ({quoted(text)})" if text else "empty"
    if isinstance(reader, Words):
        return f"neither yes nor no ({quoted(text)})"
    if re.fullmatch(r"(?i)[-+]?(inf|infinity|∞|[\d.]+e\+?\d{3,})", text):
        return f"infinite ({quoted(text)})"
    what = "written unlike the rest" if kind(text) == "number" else "not a number"
    return f"{what} ({quoted(text)})"


def _summaries(table: Table, chunk: Chunk, X: Floats) -> dict[int, str]:
    """Rows such as "Total". The word must stand for a time or a number, or the sums bear it out."""
    replaces_a_value = not table.records.names and table.layout.valued[0] == 0
    called = _called(chunk.cells, SUMMARY if replaces_a_value else TOTAL)
    if len(called) and not replaces_a_value:  # it may be a supplier
        called = called[_are_sums(X, called)]
    return {i: f"it is a summary ({quoted(chunk.cells.iloc[i, 0])})" for i in called.tolist()}


def _are_sums(X: Floats, rows: Ints) -> Bools:
    """Which of `rows` add up the others above them, or those since the last of `rows`."""
    others = np.nan_to_num(X)
    others[rows] = 0
    with np.errstate(over="ignore", invalid="ignore"):
        totals = others.cumsum(axis=0)[rows]
        subtotals = np.diff(totals, axis=0, prepend=0)
        equal = np.isclose(X[rows], totals, 1e-4, 0) | np.isclose(X[rows], subtotals, 1e-4, 0)
        return (equal & (np.abs(X[rows]) > 1.5 * np.abs(others).max(axis=0))).any(axis=1)
