"""The options that the commands share: how to read a table, and which of it to use."""

import argparse
import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pocs.app.tables.table import Table

FILE_HELP = "separated text, a workbook or Parquet, or - for standard input"
FITTING = ("ignore", "use", "group", "fill_gaps", "folds", "seed", "contamination")  # `fit_table`'s
READING = ("separator", "decimal", "encoding", "sheet", "header", "rows")  # `read_table`'s


def rate(text: str) -> float:
    """A fraction such as 0.05, or a percentage such as 5%."""
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


def row_range(text: str) -> tuple[int | None, int | None]:
    """Such as 1:400, :400 or 401:. A hyphen may stand for the colon."""
    if not (ends := re.fullmatch(r"(\d*)[:-](\d*)", text.replace(" ", ""))):
        raise argparse.ArgumentTypeError(f"give a range such as 1:400 or 401:, not {text!r}")
    first, last = (int(end) if end else None for end in ends.groups())
    return first, last


def add_column_flags(parser: argparse.ArgumentParser) -> None:
    """Declare the options that say what to fit on."""
    repeatable: dict[str, Any] = {"metavar": "COL", "action": "append", "default": []}
    add = parser.add_argument
    add("--ignore", help="leave a column out; may be repeated", **repeatable)
    add("--use", help="keep a category, a boolean, or numbers that look like ids", **repeatable)
    add("--group", metavar="COL", help="a column shared by rows that are not independent")
    add("--fill-gaps", action="store_true", help="use rows that lack some readings")
    add(
        "--folds",
        choices=["random", "consecutive"],
        default="random",
        help="default: random. Consecutive folds suit rows in time order",
    )
    add("--seed", type=int, default=0, metavar="N", help="default: 0")


def chosen(options: argparse.Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    """Some of the options, as keyword arguments."""
    return {name: getattr(options, name) for name in names}


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    """Declare the options that say how to read FILE."""
    parser.add_argument(
        "--rows",
        type=row_range,
        metavar="A:B",
        help="only rows A to B, where 1 is the first below the header; A or B may be left out",
    )
    group = parser.add_argument_group("reading FILE", "Each is worked out if it is not given.")
    group.add_argument("--separator", metavar="CHAR", help="one character, tab or space")
    group.add_argument("--decimal", choices=[".", ","], metavar="MARK", help="'.' or ','")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    group.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook")
    header = group.add_mutually_exclusive_group()
    header.add_argument("--header", type=int, metavar="LINE", help="the line that names columns")
    header.add_argument(
        "--no-header", dest="header", action="store_const", const=False, help="no line does"
    )


def open_table(options: argparse.Namespace, file: str | None = None) -> "Table":
    """Open FILE, or another `file`, as they say."""
    from pocs.app.tables.table import read_table

    return read_table(options.file if file is None else file, **chosen(options, READING))
