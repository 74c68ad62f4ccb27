"""The options that `pocs fit` and `pocs score` share: how to read a table."""

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pocs.app.tables.table import Table

FILE_HELP = "separated text, a workbook or Parquet, or - for standard input"
READING = ("separator", "decimal", "encoding", "sheet", "header")  # keywords of `read_table`


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    """Declare them."""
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


def open_table(options: argparse.Namespace) -> "Table":
    """Open FILE as they say."""
    from pocs.app.tables.table import read_table

    return read_table(options.file, **{name: getattr(options, name) for name in READING})
