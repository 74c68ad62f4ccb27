"""`read_table`, and the `Table` that it returns."""

import math
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd

from pocs._checks import as_count
from pocs.app import limits
from pocs.app.tables.cells import Record, Row, is_blank, is_value, key, matches
from pocs.app.tables.files import Block, Records, file_records, frame_records
from pocs.app.tables.layout import Layout, find_layout
from pocs.app.wording import counted, listed, quoted

CHUNK_CELLS, CHUNK_ROWS = 500_000, (500, 50_000)
HEAD_ROWS = 200
ORDINARY = r"[-+]?\d[-\d.,:/ eT]*"  # a row with this for its first value needs no closer look


@dataclass(frozen=True, eq=False)
class Chunk:
    """Consecutive rows, indexed by line. `faults` says what is wrong with a row, by position."""

    cells: pd.DataFrame
    faults: dict[int, str]
    lines = property(lambda self: self.cells.index.tolist())
    columns = property(lambda self: [tuple(column) for _, column in self.cells.items()])

    def sound(self) -> pd.DataFrame:
        """The rows with no fault."""
        return self.cells.drop(self.cells.index[list(self.faults)]) if self.faults else self.cells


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
    rows: slice | None = field(default=None, repr=False)

    @property
    def most_rows(self) -> int:
        """How many rows there can be, without reading them. 0 if that is not known."""
        return len(range(self.records.lines)[self.rows or slice(None)])

    def position(self, name: object) -> int:
        """Where a column is, whatever the case and padding of its name."""
        for j, column in enumerate(self.columns):
            if key(column) == key(name):
                return j
        known = listed(map(quoted, self.columns))
        raise ValueError(f"{self.name} has no column {quoted(name)}; it has {known}")

    def chunks(self) -> Iterator[Chunk]:
        """The rows, some thousands at a time, bar blank rows and repeated headers."""
        if self.rows is None:
            yield from self._every_chunk()
            return
        first, stop, passed = self.rows.start, self.rows.stop or math.inf, 0
        for chunk in self._every_chunk():
            low, high = max(0, first - passed), int(min(len(chunk.cells), stop - passed))
            if low < high:
                faults = {i - low: why for i, why in chunk.faults.items() if low <= i < high}
                yield Chunk(chunk.cells.iloc[low:high], faults)
            if (passed := passed + len(chunk.cells)) >= stop:
                return
        if passed <= first or self.rows.stop:
            raise ValueError(f"{self.name} has only {counted(passed, 'row')}; check --rows")

    def _every_chunk(self) -> Iterator[Chunk]:
        size = int(np.clip(CHUNK_CELLS // len(self.columns), *CHUNK_ROWS))
        header = math.inf  # the line of what may be a second header, unless it is a footer
        with reading(self.name):
            for block in self.records.blocks(self.layout.start, size, len(self.columns)):
                cells, faults = self._squared(block) if isinstance(block, list) else (block, {})
                fillers = []
                for line, row in self._odd_rows(block, cells, faults):
                    if self.layout.is_filler(row):
                        fillers.append(line)
                    elif line > self.layout.start and self.layout.is_header(row):
                        header = min(header, line)
                if any(map(is_value, cells.iloc[:, self.layout.valued[-1]][cells.index > header])):
                    where = f"{self.records.place} {header}"
                    raise ValueError(f"{where} looks like a different header; split the file there")
                cells = (cells.drop(fillers) if fillers else cells).set_axis(self.columns, axis=1)
                at = np.flatnonzero(cells.index.isin(list(faults))).tolist()
                if len(cells):
                    yield Chunk(cells, {i: faults[cells.index[i]] for i in at})

    def _odd_rows(self, block: Block, cells: pd.DataFrame, faults: dict[int, str]) -> list[Record]:
        """The rows that need a closer look, whole."""
        if self.records.names is not None:
            return []
        firsts = cells.iloc[:, self.layout.valued[0]].astype("string[pyarrow]")
        odd = ~matches(firsts, ORDINARY) | cells.index.isin(list(faults))
        if isinstance(block, list):
            return list(compress(block, odd))
        rows: list[Row] = cells[odd].to_numpy().tolist() if odd.any() else []
        return list(zip(cells.index[odd], rows, strict=True))

    def _squared(self, block: list[Record]) -> tuple[pd.DataFrame, dict[int, str]]:
        """Rows of any length as a DataFrame, and their faults by line."""
        width, is_text = len(self.columns), bool(self.records.separator)
        misfits = ((n, self.layout.misfit(row)) for n, row in block if is_text or len(row) > width)
        rows = [row if len(row) == width else (row + [""] * width)[:width] for _, row in block]
        cells = pd.DataFrame(rows, [line for line, _ in block], dtype=object)
        faults = {line: why for line, why in misfits if why}
        return cells.astype("string[pyarrow]") if is_text else cells, faults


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
    rows: tuple[int | None, int | None] | None = None,
) -> Table:
    """Open a table for `fit_table` or `score_table`. Options left as None are worked out.

    Parameters
    ----------
    source : path, bytes, DataFrame or Table
        The path or bytes of separated text, a workbook or a Parquet file, or a DataFrame or array.
        Text may be compressed, and "-" is standard input.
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
    rows : (first, last), optional
        Read only these rows of data, counting from 1. Both are included, and either may be None.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', got {quoted(decimal)}")
    if isinstance(source, Table):
        return source if rows is None else _part(source, *rows)
    path, frame = None, None
    if isinstance(source, pd.DataFrame | pd.Series | np.ndarray):
        frame, name = pd.DataFrame(source), name or "the table"
    elif isinstance(source, bytes) or source == "-":
        name = name or ("the file" if isinstance(source, bytes) else "standard input")
    else:
        path = Path(source).expanduser().absolute()
        name = os.fsencode(name or source).decode(errors="replace")  # it may be any bytes
    with reading(name):
        if frame is not None:
            records = frame_records(frame, named=isinstance(source, pd.DataFrame))
        else:
            file = source if isinstance(source, bytes) else path
            records = file_records(file, separator, encoding, sheet)
        if records.names is None:
            head = _head(records, header)
            layout, notes = find_layout(head, header, records.separator, records.place)
        elif records.names and records.lines:
            layout, notes = Layout(records.names), []
        else:
            raise ValueError("it is empty")
        limits.check("columns", len(layout.names), limits.COLUMNS)
    columns = _distinct(layout.names)
    if repeats := [new for j, new in enumerate(columns) if layout.names[j] not in ("", new)]:
        notes.append(f"Repeated names are told apart by order: {listed(map(quoted, repeats))}.")
    table = Table(name, columns, (*records.notes, *notes), records, layout, decimal, path, frame)
    return table if rows is None else _part(table, *rows)


def _part(table: Table, first: int | None, last: int | None) -> Table:
    first = as_count("the first of the rows", first or 1)
    if last is not None and as_count("the last of the rows", last) < first:
        raise ValueError(f"the last of the rows, {last:,}, comes before the first, {first:,}")
    if table.rows is not None:
        raise ValueError(f"a range of rows has already been taken from {table.name}")
    note = f"Read only rows {first:,} to {'the end' if last is None else f'{last:,}'}."
    return replace(table, notes=(*table.notes, note), rows=slice(first - 1, last))


def _head(records: Records, header: int | None) -> list[Record]:
    head: list[Record] = []
    for block in records.blocks(1, HEAD_ROWS, 0):
        assert isinstance(block, list)  # since no width was given
        limits.check("columns", max(len(row) for _, row in block), limits.COLUMNS)
        head += [(line, row) for line, row in block if not is_blank(row)]
        if len(head) >= HEAD_ROWS + min(header or 0, 10_000):
            break
    if not head:
        raise ValueError("it is empty")
    return head


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    """A different name for every column: "x", "x (2)", and "column 3" for a blank one."""
    result, copies = dict[str, str](), Counter[str]()
    for j, name in enumerate(names):
        unique = stem = name or f"column {j + 1}"
        while key(unique) in result:
            copies[key(stem)] += 1
            unique = f"{stem} ({copies[key(stem)] + 1})"
        result[key(unique)] = unique
    return tuple(result.values())


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Name the file in any complaint about it. A damaged one makes libraries raise anything."""
    try:
        yield
    except UnicodeDecodeError as error:
        message = f"it is not valid {error.encoding} text; give its --encoding"
        raise ValueError(f"{name}: {message}") from None
    except Exception as error:
        cause = error if type(error) is ValueError else f"it cannot be read ({error})"
        raise ValueError(f"{name}: {cause}") from error
