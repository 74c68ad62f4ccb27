"""From a path, a pipe, bytes or a DataFrame to the rows of whichever kind of table they hold."""

import io
import os
import re
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple
from zipfile import ZipFile, is_zipfile

import pandas as pd
from pyarrow.parquet import ParquetFile
from xopen import xopen

from pocs.app import limits
from pocs.app.tables import text, workbook
from pocs.app.tables.cells import Record

Block = list[Record] | pd.DataFrame
NOT_TABLES = {
    rb"%PDF-": "a PDF, not a table",
    rb'\{"format": "pocs-model"': "a model, not a table",
    rb'\s*(\{\s*"|\[\s*[\[{])': "JSON; save it as CSV",
    rb"(?i)\s*<(\?xml|!doctype|html|table)": "HTML or XML; save it as .xlsx or CSV",
    rb"(\xef\xbb\xbf)?(#.*\n)*([-+\d.,]*[ \r]*\n){0,9}[-+\d.,]*(?!\s+\d\d?:\d\d\s*\n)"
    rb"([ \t]+(qid|\d+):[-+\d.eE]+)+\s*[#\n]": "libsvm data; save it as CSV",
}


class Records(NamedTuple):
    """A file's rows, which stay in the file until they are asked for."""

    blocks: Callable[[int, int, int], Iterator[Block]]  # (first line, rows a block, usual width)
    lines: int = 0  # about how many there are, if that is known beforehand
    place: str = "row"  # what messages call a position
    separator: str = ""  # none in a grid, where a cell cannot slip into the next column
    notes: tuple[str, ...] = ()
    names: tuple[str, ...] | None = None  # if the format has them, so that no header need be found


def file_records(
    source: Path | bytes | None, separator: str | None, encoding: str | None, sheet: str | None
) -> Records:
    """The records of a file, or of standard input. Its first bytes say what kind it is."""
    opened = partial(_unpacked, _reopener(source))
    with opened() as file:
        start = file.read(limits.LINE_CHARACTERS)
        if what := next((what for sign, what in NOT_TABLES.items() if re.match(sign, start)), ""):
            raise ValueError(f"it is {what}")
        if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            blocks, notes = workbook.open_sheet(start + file.read(limits.WORKBOOK_BYTES), sheet)
            return Records(blocks, notes=notes)
    if sheet is not None:
        raise ValueError("--sheet is for workbooks, and this is not one")
    return _parquet(opened) if start[:5] == b"PAR1\x15" else _text(opened, separator, encoding)


def frame_records(frame: pd.DataFrame, named: bool) -> Records:
    """The rows of a DataFrame as they are, counted from 0."""

    def blocks(first: int, size: int, width: int) -> Iterator[Block]:
        rows = frame.reset_index(drop=True)
        return (rows.iloc[start : start + size] for start in range(0, len(rows), size))

    names = tuple(str(name).strip() if named else "" for name in frame.columns)
    return Records(blocks, len(frame), names=names)


def _text(opened: Callable[[], Any], separator: str | None, encoding: str | None) -> Records:
    def blocks(first: int, size: int, width: int) -> Iterator[Block]:
        size = min(size, 2**25 // max(map(len, sample), default=1) + 1)  # fewer, if they are long
        with opened() as file, io.TextIOWrapper(file, codec, newline="") as lines:
            yield from text.blocks(lines, chosen, max(first, top), size, width)

    with opened() as file:
        count, found = text.measure(file)
    if (codec := encoding or found) is None:
        raise ValueError("it seems binary; save it as CSV, or if it is text, give its --encoding")
    with opened() as file, io.TextIOWrapper(file, codec, newline="") as lines:
        sample = list(islice(lines, 200))
    chosen, top = text.choose_separator(sample, separator)
    notes = []
    if not encoding and "1252" in codec:
        advice = "If names look wrong, use --encoding."
        notes.append(f"The text is not UTF-8, so it was read as {codec}. {advice}")
    if chosen == text.ONE_COLUMN and "," in "".join(sample[1:]):
        notes.append("Read one column, with commas in its numbers. For two, use --separator comma.")
    return Records(blocks, count, "line", chosen, tuple(notes))


def _parquet(opened: Callable[[], Any]) -> Records:
    def blocks(first: int, size: int, width: int) -> Iterator[Block]:
        with opened() as file:
            for batch in ParquetFile(file, pre_buffer=False).iter_batches(size):
                rows = batch.to_pandas(ignore_metadata=True, integer_object_nulls=True)
                yield rows.set_axis(range(first, first := first + len(rows)))

    with opened() as file:
        parquet = ParquetFile(file)
    names = tuple(re.sub(r"^__index_level_\d+__$", "", name) for name in parquet.schema_arrow.names)
    return Records(blocks, parquet.metadata.num_rows, names=names)


def _reopener(source: Path | bytes | None) -> Callable[[], IO[bytes]]:
    """A way to open `source` again and again. A pipe is first copied to a nameless file."""
    if isinstance(source, bytes):
        return partial(io.BytesIO, source)
    if source and (source.is_dir() or not source.exists()):
        raise ValueError("it is a folder" if source.is_dir() else "there is no such file")
    if source and source.is_file():
        limits.check("bytes", source.stat().st_size, limits.FILE_BYTES, "split the file")
        return lambda: source.open("rb")

    def reopen() -> IO[bytes]:
        copy.flush()
        os.lseek(copy.fileno(), 0, os.SEEK_SET)
        return open(os.dup(copy.fileno()), "rb")

    copy = TemporaryFile()  # noqa: SIM115
    weakref.finalize(reopen, copy.close)
    with source.open("rb") if source else nullcontext(sys.stdin.buffer) as pipe:
        while copy.write(pipe.read(2**20)):
            limits.check("bytes", copy.tell(), limits.FILE_BYTES, "split the file")
    return reopen


@contextmanager
def _unpacked(reopen: Callable[[], IO[bytes]]) -> Iterator[IO[bytes]]:
    """The bytes of a file, or of the one file that is compressed within it."""
    with reopen() as file:
        names = ZipFile(file).namelist() if is_zipfile(file) else []
        members = [name for name in names if not re.match("__MACOSX|.*/$", name)]
        file.seek(0)
        alone = len(members) == 1
        with ZipFile(file).open(members[0]) if alone else xopen(file, "rb", threads=0) as content:
            yield content
