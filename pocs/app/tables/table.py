"""`read_table`, and the `Table` that it returns."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pocs.app import limits
from pocs.app.tables.cells import key
from pocs.app.tables.layout import Layout, distinct_names, find_layout
from pocs.app.tables.records import Cell, Opener, Record, Records
from pocs.app.tables.text import text_records
from pocs.app.tables.workbook import workbook_records
from pocs.app.wording import counted, listed, quoted

CHUNK_CELLS = 100_000
HEAD_ROWS = 200
BLANK = re.compile(r"\s*|[-=_:+ ]*[-=_]{3}[-=_:+ ]*|```\w*")  # or a rule drawn across the table
TOTAL = re.compile(r"(?i)\s*((grand |sub-?)?totals?|sum|summe|gesamt)\s*:?\s*")
STATISTIC = re.compile(r"(?i)\s*(.*totals?|sum\w*|mean|average|avg|median|min\w*|max\w*|std)\b.*")


@dataclass(frozen=True, eq=False)
class Chunk:
    """Consecutive rows, held by column. `faults` says what is wrong with a row, by its position."""

    lines: list[int]
    columns: list[tuple[Cell, ...]]
    faults: dict[int, str]


@dataclass(frozen=True, eq=False)
class Table:
    """A table whose layout is known. Its rows stay in the file until `chunks` asks for them.

    Attributes
    ----------
    name : str
        What it is called.
    columns : tuple of str
        What its columns are called.
    notes : tuple of str
        What was skipped or assumed in finding it.
    """

    name: str
    columns: tuple[str, ...]
    notes: tuple[str, ...]
    records: Records = field(repr=False)
    layout: Layout = field(repr=False)
    decimal: str | None = field(default=None, repr=False)
    path: Path | None = field(default=None, repr=False)
    frame: pd.DataFrame | None = field(default=None, repr=False)

    def position(self, name: object) -> int:
        """Where a column is, whatever the case and padding of its name."""
        for j, column in enumerate(self.columns):
            if key(column) == key(name):
                return j
        known = listed(map(quoted, self.columns))
        raise ValueError(f"{self.name} has no column {quoted(name)}; it has {known}")

    def chunks(self) -> Iterator[Chunk]:
        """Every row from the top, a few thousand at a time. Only blank rows are skipped."""
        rows = (
            (line, cells)
            for line, cells in self.records.read()
            if line >= self.layout.start and (self.frame is not None or not _is_blank(cells))
        )
        with naming(self.name):
            while batch := list(islice(rows, max(50, CHUNK_CELLS // len(self.columns)))):
                yield self._chunk(batch)

    def _chunk(self, batch: list[Record]) -> Chunk:
        width, faults = len(self.columns), {}
        for i, (_, cells) in enumerate(batch):
            if len(cells) != width:
                # In text, one separator too many or too few moves every later value.
                if self.records.separator or len(cells) > width:
                    faults[i] = f"it has {counted(len(cells), 'cell')}, not {width}"
                cells[:] = (cells + [""] * width)[:width]
            if word := self._summary_word(cells):
                faults[i] = f"it is a summary ({quoted(word)})"
        columns = list(zip(*(cells for _, cells in batch), strict=True))
        return Chunk([line for line, _ in batch], columns, faults)

    def _summary_word(self, cells: list[Cell]) -> str:
        """Such as "Total". A word like "average" counts only where a value belongs."""
        for j, cell in enumerate(cells):
            if cell != "":
                pattern = STATISTIC if j in self.layout.valued else TOTAL
                is_word = isinstance(cell, str) and not cell[0].isdigit()
                return str(cell) if is_word and pattern.fullmatch(str(cell)) else ""
        return ""


Source = str | os.PathLike[str] | bytes | pd.DataFrame | np.ndarray | Table


def read_table(
    source: Source,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    header: int | bool | None = None,
    name: str | None = None,
) -> Table:
    """Open a table for `fit_table` or `score_table`. Options left as None are worked out.

    Parameters
    ----------
    source : path, bytes, DataFrame or Table
        The path or bytes of a text file or .xlsx workbook, or a DataFrame or array.
    separator : str, optional
        One character, "tab" or "space".
    decimal : str, optional
        "." or ",", to settle values such as 1.234.
    encoding : str, optional
        Such as "cp1252".
    sheet : str, optional
        The name of a workbook's sheet.
    header : int or bool, optional
        The line that names the columns, counting from 1, or False if none does.
    name : str, optional
        What to call the table in messages.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', got {quoted(decimal)}")
    if isinstance(source, Table):
        return source
    if isinstance(source, pd.DataFrame | np.ndarray):
        return _from_frame(source, name or "the table", decimal)
    path = None if isinstance(source, bytes) else Path(source).expanduser()
    name = name or ("the file" if path is None else str(path))
    with naming(name):
        opener = _opener(source if isinstance(source, bytes) else Path(str(path)).absolute())
        with opener() as file:
            zipped = file.read(4) == b"PK\x03\x04"
        if sheet is not None and not zipped:
            raise ValueError("--sheet is for .xlsx workbooks, and this is not one")
        records = (
            workbook_records(opener, sheet) if zipped else text_records(opener, separator, encoding)
        )
        layout = find_layout(_head(records, header), header, zipped, records.place)
    columns, repeats = distinct_names(layout.names)
    notes = records.notes + layout.notes + repeats
    return Table(name, columns, notes, records, layout, decimal, path and path.absolute())


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name in front of any complaint about it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _opener(source: Path | bytes) -> Opener:
    if isinstance(source, bytes):
        limits.check("bytes", len(source), limits.FILE_BYTES, "split the file")
        return lambda: io.BytesIO(source)
    if not source.exists():
        raise ValueError("there is no such file")
    if not source.is_file():
        raise ValueError("it is a folder or a pipe; give a file, which can be read twice")
    limits.check("bytes", source.stat().st_size, limits.FILE_BYTES, "split the file")
    return lambda: source.open("rb")


def _is_blank(cells: list[Cell]) -> bool:
    if cells and not BLANK.fullmatch(str(cells[0])):  # the usual case, decided quickly
        return False
    return all(BLANK.fullmatch(str(cell)) for cell in cells)


def _head(records: Records, header: int | None) -> list[Record]:
    head = []
    for line, cells in records.read():
        limits.check("columns", len(cells), limits.COLUMNS)
        if not _is_blank(cells):
            head.append((line, cells))
        if len(head) >= HEAD_ROWS + min(header or 0, 10_000):
            break
    if not head:
        raise ValueError("it is empty")
    return head


def _from_frame(data: pd.DataFrame | np.ndarray, name: str, decimal: str | None) -> Table:
    frame = pd.DataFrame(data)
    with naming(name):
        limits.check("columns", frame.shape[1], limits.COLUMNS)
        if frame.empty:
            raise ValueError("it is empty")

    def read() -> Iterator[Record]:
        for i, row in enumerate(frame.itertuples(index=False, name=None)):
            yield i, [_cell(value) for value in row]

    names = tuple("" if isinstance(data, np.ndarray) else str(column).strip()
                  for column in frame.columns)  # fmt: skip
    columns, notes = distinct_names(names)
    layout = Layout(names, 0, frozenset())
    return Table(
        name, columns, notes, Records(read, len(frame), "row"), layout, decimal, None, frame
    )


def _cell(value: Any) -> Cell:
    if isinstance(value, float | np.floating):
        return "" if value != value else float(value)
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        return int(value)
    return "" if value is None or value is pd.NA or value is pd.NaT else str(value)
