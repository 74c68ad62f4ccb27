"""What a single cell can mean."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pocs._checks import Bools

Cell = str | int | float  # a workbook's numbers stay numbers, and are never parsed
Row = list[Cell]
Record = tuple[int, Row]  # a row and its line

MISSING = {
    "", "-", "--", "---", "–", "—", ".", "?", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan",
    "-nan", "nat", "null", "none", "nil", "missing", "\\n",
}  # fmt: skip
UNIT = (
    r"(?:%|‰|[$€£¥]|°[CFK]?|deg ?[CF]?|(?i:rpm|psi[ag]?|ppm|ppb|sec|min|hrs?|lbs?|usd|eur|gbp)"
    r"|[kKMGTmcµμunh]?(?:m[23²³]?|g|s|A|VA?|Wh?|Pa|Hz|N|Nm|J|[lL]|i?B|bps|bar|Ω|mol)"
    r"|[CFKkMht]|dB|ft|in|mph)"
)
UNITS = rf"{UNIT}(?:/{UNIT})?"
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
MOMENT = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?!\d)|\d+:\d\d|\d{{4}}-\d\d$|\d{{8}}T\d"
    rf"|(?:[a-z]{{3,9}},? )?(?:\d\d?[- ]{MONTH}[-, ]+\d|{MONTH}[-. ]+\d)",
    re.IGNORECASE,
)
# A bare number under each decimal mark: ungrouped, or in threes, or in India's twos and a three.
NUMBER = {
    ".": r"[-+]?((\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?|[1-9]\d{0,2}(,\d\d)*(,\d{3})+(\.\d*)?)",
    ",": r"[-+]?((\d+(,\d+)?|,\d+)([eE][-+]?\d+)?|[1-9]\d{0,2}(\.\d{3})+(,\d+)?)",
}
ANY_NUMBER = re.compile("|".join(NUMBER.values()), re.ASCII)
DECORATED = re.compile(rf"([-+]?)([$€£¥]?) ?(-?[0-9.,]+(?:[eE][-+]?\d+)?)(-?) ?({UNITS})?")
BLANK = re.compile(r"\s*|[-=_:+ ]*[-=_]{3}[-=_:+ ]*|```\w*")  # or a rule drawn across the table
TYPOGRAPHY = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
TYPOGRAPHY |= str.maketrans("−–’\u00a0\u202f\u2009", "--'   ")


def split_unit(text: str) -> tuple[str, str]:
    """A bare number and its unit: "($1 450.5)" gives "-1450.5" and "$". Else two blanks."""
    text = re.sub(r"^\((.*)\)$", r"-\1", text.translate(TYPOGRAPHY).strip())  # an accountant's
    match = DECORATED.fullmatch(re.sub(r"(?<=\d)[ '](?=\d{3}(?!\d))", "", text))
    sign, currency, digits, late_sign, unit = match.groups("") if match else [""] * 5
    if not ANY_NUMBER.fullmatch(bare := sign + late_sign + digits):
        return "", ""
    return bare, currency + unit.replace("2", "²").replace("3", "³")


@lru_cache(maxsize=2048)
def kind(cell: Cell) -> str:
    """One of "number", "time", "missing" and "text"."""
    if not isinstance(cell, str) or ANY_NUMBER.fullmatch(cell) or split_unit(cell)[0]:
        return "number"
    if cell.strip().casefold() in MISSING:
        return "missing"
    return "time" if MOMENT.match(cell.strip()) else "text"


def is_number(cell: object) -> bool:
    """Whether a cell is held as a number, and not as text."""
    return isinstance(cell, Real | Decimal) and not isinstance(cell, bool)


def is_value(cell: Cell) -> bool:
    """Whether a cell holds a number or a time, which headers seldom do."""
    return kind(cell) in ("number", "time")


def is_blank(row: Row) -> bool:
    """Whether a row holds nothing."""
    return all(BLANK.fullmatch(str(cell)) for cell in row)


def matches(texts: Any, pattern: str) -> Bools:
    """Which of many texts match in full. The pattern is in RE2's syntax."""
    found = pc.match_substring_regex(pa.array(texts), f"^(?:{pattern})$")
    return np.asarray(found.fill_null(False))


def key(name: object) -> str:
    """A name or label as it is compared: without case, padding, underscores or NumPy's "# "."""
    text = unicodedata.normalize("NFKC", str(name)).casefold().replace("_", " ")
    return " ".join(re.sub(r"^#(?=.*\w)|[\ufeff\u200b]", "", text).split())


def label_key(label: object) -> str:
    """Labels are alike whatever their case, padding or final full stop, and 1.0 is 1."""
    number, unit = split_unit(str(label))
    with suppress(ValueError):
        if not unit:
            return repr(float(number.replace(",", ".")) + 0.0)
    return key(label).rstrip(".")
