"""Rows from CSV and its relations."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

import chardet
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from pocs.app import limits
from pocs.app.tables.cells import UNITS, Record, kind, matches
from pocs.app.wording import quoted

# A table has so few words that, given more choice, a detector makes anything of one degree sign.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]
SEPARATORS = "\t;|, "  # in order of preference
NAMED = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
ONE_COLUMN = "\x1f"  # a separator that never occurs


def measure(file: IO[bytes]) -> tuple[int, str | None]:
    """Refuse a file that is over a limit. Return its number of lines, and its encoding."""
    lines, telling = 0, b""
    while block := file.read(4 * limits.LINE_CHARACTERS):
        lines += (ends := max(block.count(b"\n"), block.count(b"\r")))
        limits.check("bytes", file.tell(), limits.FILE_BYTES, "split the file")
        limits.check("lines", lines, limits.LINES, "split the file")
        limits.check("characters in a line", len(block) // (ends + 1), limits.LINE_CHARACTERS)
        if not telling or (telling.isascii() and not block.isascii()):
            telling = block  # the first accent may be far down
    telling = telling.rstrip(b"\0") if telling.endswith(bytes(8)) else telling  # a logger's padding
    found = chardet.detect(telling, max_bytes=len(telling) + 1, include_encodings=ENCODINGS)
    return lines, found["encoding"]


def choose_separator(sample: list[str], given: str | None) -> tuple[str, int]:
    """The separator, and the first line to read, for Excel may declare one on line 1."""
    declared = re.match(r'(?i)"?sep=(.)"?[,;\t]*\s*$', "".join(sample[:1]))
    chosen = NAMED.get(given or "", given) or (declared[1] if declared else _sniff(sample))
    if len(chosen) != 1 or chosen in '"\r\n':
        raise ValueError(f"--separator must be one character, tab or space, got {quoted(chosen)}")
    return chosen, 2 if declared else 1


def _sniff(sample: list[str]) -> str:
    """Show the library the typical row of numbers, without titles and text to mislead it."""
    lines = [re.sub(r'"[^"]*"', "0", line).strip(" \r\n") for line in sample if line.strip()] or [
        ""
    ]
    plain = [re.sub(r"[^ \t;|]+", lambda m: "0" if kind(m[0]) == "number" else m[0], line)
             for line in lines]  # fmt: skip
    if plain[0] != "0" and "," not in "".join(plain):  # a header, and every comma is in a number
        lines = plain
    counts = Counter(map(_outline, reversed(lines)))
    row = max(counts, key=lambda row: counts[row] * row.count("0") ** 2 / (len(row) + 1))
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    return sniffer.sniff(row, SEPARATORS).delimiter if set(row) & set(SEPARATORS) else ONE_COLUMN


def _outline(line: str) -> str:
    """Such as "x,0,0" for "pump; on, 1450.5, 60 °C"."""
    line = re.sub(rf"(?<![\w=])[-+($€£¥]*\d[-+\d.:/eET')]*( ?{UNITS}(?![^\t;|, ]))?", "0", line)
    line = re.sub(r"[^\t;|, ]+", lambda cell: "0" if cell[0] == "0" else "x", line)
    return re.sub(r"(?<=x)([\t;| ]+x)+|(?<=[,; ]) +|(?<=[,;])\t", "", line)


def blocks(
    file: IO[str], separator: str, first: int, size: int, width: int
) -> Iterator[list[Record] | pd.DataFrame]:
    """From line `first`, about `size` rows at a time: a DataFrame if each has `width` cells."""
    lines = islice(file, first - 1, None)
    while block := list(islice(lines, size)):
        longest = max(map(len, block))
        limits.check("characters in a line", longest, limits.LINE_CHARACTERS)
        quick = width and separator.isascii() and longest <= csv.field_size_limit()
        if quick and (cells := _regular(block, separator, width)) is not None:
            yield cells.set_axis(range(first, first + (taken := len(block))))
        else:  # a quoted cell may run on past the block
            records, taken = _parse(chain(block, lines), separator, first, len(block))
            yield records
        first += taken


def _regular(block: list[str], mark: str, width: int) -> pd.DataFrame | None:
    """The cells, by the quick library, if each line is one row of `width` with no padding."""
    text, names = "".join(block), list(map(str, range(width)))
    if mark == " " or "\ufeff" in text or (" " in text and f"{mark} " in text):
        return None
    cell = rf'("[^"]*")*|[^"\x{ord(mark):02x}]*'
    if '"' in text and not matches(block, rf"({cell})(\x{ord(mark):02x}({cell}))*\r?\n?").all():
        return None
    try:
        cells = pyarrow.csv.read_csv(
            pa.py_buffer(text.encode()),
            pyarrow.csv.ReadOptions(use_threads=False, column_names=names),
            pyarrow.csv.ParseOptions(delimiter=mark, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        return None
    return cells.to_pandas(types_mapper=lambda _: pd.StringDtype("pyarrow"))


def _parse(lines: Iterable[str], mark: str, first: int, least: int) -> tuple[list[Record], int]:
    """The records on at least `least` lines, and how many lines they took."""
    lines = (line.lstrip("\ufeff\x1a") for line in lines)  # joined files keep these marks
    padded = re.compile(rf'(?<!")" +(?=[{re.escape(mark)}\r\n]|$)')  # a closing quote
    lines = (line.strip() + "\n" if mark == " " else padded.sub('"', line) for line in lines)
    # Strict, or an unclosed quote would swallow the rest of the file.
    reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
    records, numbers = list[Record](), re.compile(rf"\d{re.escape(mark)}-?\d")
    try:
        while (taken := reader.line_num) < least:
            records.append((first + taken, list(row := next(reader))))
            spanning = [c for c in row if "\n" in c] if reader.line_num > taken + 1 else []
            if any(c.count(mark) >= len(row) - 1 and numbers.search(c) for c in spanning):
                raise csv.Error("a quoted cell holds what seems to be another row")
    except csv.Error as error:
        cause = f"an unmatched quotation mark or an enormous cell ({error})"
        raise ValueError(f"line {first + taken} has {cause}") from None
    return records, taken
