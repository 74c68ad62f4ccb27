"""CSV that a spreadsheet will show as it is, without running any of it."""

import csv
import re
from types import SimpleNamespace
from typing import Any

import pandas as pd

FORMULA = re.compile(r"[\t\r]|\s*[-+=@＝＋－＠]")
HARMLESS = re.compile(r" *([-+]?[.,]*\d[\d.,]*([eE][-+]?\d+)?%?|-+) *")
# Many spreadsheets start a new cell at a semicolon or a tab. `csv` quotes any field that holds a
# character of its line ending, so it is given these as one, and the ending is then put right.
QUOTED = ";\t\r\n"


def as_text(cell: Any) -> Any:
    """A cell that no spreadsheet will run. Negative numbers stay numbers."""
    if not isinstance(cell, float | int) and FORMULA.match(text := str(cell)):
        return text if HARMLESS.fullmatch(text) else "'" + text
    return cell


def as_csv(table: pd.DataFrame, header: bool) -> str:
    """The rows of `table`, without its index. A missing value is an empty field."""
    lines: list[str] = []
    writer = csv.writer(SimpleNamespace(write=lines.append), lineterminator=QUOTED)
    if header:
        writer.writerow(map(as_text, table.columns))
    writer.writerows(map(as_text, row) for row in table.to_numpy(object, na_value="").tolist())
    return "".join(line.removesuffix(QUOTED) + "\n" for line in lines)
