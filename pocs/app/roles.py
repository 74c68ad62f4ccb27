"""Which columns are measurements, and which only say when or what was measured.

A clock or counter must not be a feature: tomorrow's values lie beyond all of today's, so every new
row would raise an alarm. But a name is weak evidence. "inlet NO" is a gas, and "rain to date" is
rain, so a column is left out only if its values bear the name out.
"""

import re
from collections import Counter

import numpy as np
import pandas as pd

from pocs._checks import Floats
from pocs.app.tables.cells import is_number, key, kind
from pocs.app.wording import quoted

THINGS = "row|record|sample|batch|lot|run|order|part|case|unit|serial|item|invoice|machine|customer"
ID_NAME = re.compile(
    rf"(.* )?(id|uuid|guid|serial|sku|zip|postcode)( (no|number))?|({THINGS}) (number|num|no|nr)"
    r"|#|idx|row|unnamed \d+"
)
PERHAPS_ID_NAME = re.compile(r"(.* )?(key|nr|no)|index|id .*")
DATE_NAME = re.compile(r"(.* )?(time ?stamp|date ?time|date|datum|epoch|unix ?time)( .*)?|year")
TIME_NAME = re.compile(r"(.* )?(time|zeit|elapsed)( .*)?|.* at|ts?( .{1,3})?|(day|hour|second)s?")
SO_FAR = re.compile(r"\b(to|since|until) date\b")
EPOCHS = [(6e8 * unit, 4e9 * unit) for unit in (1, 1e3, 1e6, 1e9)]  # Unix time, s to ns
CALENDARS = [(19700101 * unit, 21000101 * unit) for unit in (1, 1e4, 1e6)]  # 20260302, and so on
DAYS = [(1900, 2100), (25569, 73051), (197001, 210012)]  # years, Excel days, months
EMPTY, TIMES = "it is empty", "it holds dates or times"
EVIDENCE = 12  # rows; fewer might rise steadily by chance
SAMPLE = 1000  # cells, evenly spaced, that say what a column holds


def unfit_by_cells(cells: pd.Series, forced: bool = False) -> str | None:
    """Why a column cannot be a feature at all, if so. If `forced`, one number will do."""
    if cells.dtype.kind in "iuf":
        return None if cells.notna().any() else EMPTY
    sample = cells.dropna().iloc[:: 1 if forced else len(cells) // SAMPLE + 1].tolist()
    kinds = ["number" if is_number(cell) else kind(str(cell)) for cell in sample]
    count = Counter(kinds)
    if count["number"] >= (1 if forced else max(1, count["text"] + count["time"])):
        return None
    if count["time"] > count["text"]:
        return TIMES
    if not count["text"]:
        return EMPTY
    return f"it holds text, such as {quoted(sample[kinds.index('text')], 30)}"


def unfit_by_values(name: str | None, cells: pd.Series, column: Floats) -> str | None:
    """Why a column of numbers seems not to be a measurement, if so.

    `name` is None if there is no header. A blank in a header is how pandas and R name an index.
    """
    values, words = column[~np.isnan(column)], "" if name is None else _words(name or "index")
    if 2 * len(values) < len(column) or not len(values):
        return f"only {len(values):,} of its {len(column):,} rows have a number"
    with np.errstate(over="ignore", invalid="ignore"):
        steps, enough = np.diff(values), len(values) >= EVIDENCE
        even = enough and steps[0] != 0 and np.allclose(steps, steps[0], atol=0)
    whole = bool((values == np.round(values)).all())
    if whole and is_counter(values) and (not name or enough):
        return "it is a row counter"
    if _is_clock(words, values):
        return "it looks like a time"
    if whole and len(padded := cells[cells.astype(str).str.fullmatch(r"0\d+", na=False)]):
        return f"it looks like an id, such as {quoted(padded.iloc[0])}"
    distinct = len(np.unique(values)) == len(values) >= 2 * EVIDENCE
    distinct &= not re.search(r"\bNO\b", name or "")  # the gas, whose readings may all differ
    borne_out = PERHAPS_ID_NAME.fullmatch(words) and (distinct or (enough and _is_ordered(values)))
    if whole and (ID_NAME.fullmatch(words) or borne_out):
        return "it looks like an id"
    if even or (whole and enough and (steps > 0).all()):
        return "it moves steadily from row to row, like a counter or a clock"
    return None


def is_time_name(name: str) -> bool:
    """Whether a column is called something like date or time."""
    return bool(DATE_NAME.fullmatch(_words(name)) or TIME_NAME.fullmatch(_words(name)))


def doubt(name: str, values: Floats, may_drift: bool = False) -> str | None:
    """Why a column that is used as a feature may not deserve it."""
    words, remedy = _words(name), f"--ignore {quoted(name)}"
    with np.errstate(over="ignore"):
        moves = np.count_nonzero(np.diff(values))
    if not may_drift and moves >= EVIDENCE and _is_ordered(values):
        way = (
            "rises"
            if np.mean(values[1:] > values[:-1]) > np.mean(values[1:] < values[:-1])
            else "falls"
        )
        return (
            f"{quoted(name)} only {way}, as a meter does, so later rows will raise alarms; unless "
            f"the table is sorted by it, {remedy} or give its change from row to row"
        )
    if PERHAPS_ID_NAME.fullmatch(words) and (values == np.round(values)).all():
        return f"{quoted(name)} is used as a feature; if it is an id, {remedy}"
    if DATE_NAME.fullmatch(words) and not SO_FAR.search(words):
        return f"{quoted(name)} is used as a feature; if it is a date, {remedy}"
    return None


def is_counter(values: Floats) -> bool:
    """Whether values run 0, 1, 2 or 1, 2, 3."""
    return len(values) > 1 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", key(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))))


def _is_ordered(values: Floats) -> bool:
    """Whether they move one way, bar a few resets."""
    rises, falls = np.sum(values[1:] > values[:-1]), np.sum(values[1:] < values[:-1])
    return bool(rises + falls > 0 and min(rises, falls) <= 0.05 * (rises + falls))


def _is_clock(words: str, values: Floats) -> bool:
    def within(spans: list[tuple[float, float]] | list[tuple[int, int]]) -> bool:
        return any(low <= values.min() and values.max() < high for low, high in spans)

    ordered, stamps = _is_ordered(values), within(EPOCHS + CALENDARS)
    if DATE_NAME.fullmatch(words) and not SO_FAR.search(words):
        return ordered or stamps or within(DAYS)
    if TIME_NAME.fullmatch(words):
        return ordered or stamps
    return ordered and stamps and len(values) >= EVIDENCE
