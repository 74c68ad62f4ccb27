"""When each row was taken. The times only label the results, and check the rows' order."""

import warnings

import pandas as pd

from pocs.app.roles import SAMPLE, TIMES, is_time_name, unfit_by_cells


def find_clock(others: pd.DataFrame) -> list[str]:
    """Among columns that are no features: none, the one with the times, or a date and a time."""
    names = list(others.columns)
    dated = [name for name in names if unfit_by_cells(others[name]) == TIMES]
    if not (found := dated or list(filter(is_time_name, names))):
        return []
    head = others[found].iloc[:SAMPLE].astype(str)
    best = max(found, key=lambda name: head[name].nunique())
    days = [name for name in dated if not head[name].str.contains(r"[1-9]\d?:|:0?[1-9]").any()]
    if best in days or not days or head[best].str.match(r"\s*\d+:\d\d").mean() < 0.5:
        return [best]
    return [min(days, key=lambda name: abs(names.index(name) - names.index(best))), best]


def read_clock(cells: pd.DataFrame, clock: list[str]) -> pd.Series:
    """The cells of what `find_clock` found, as they were written."""
    if len(clock) < 2:
        return cells[clock[0]] if clock else pd.Series()
    day, time = (cells[name].astype("string") for name in clock)
    return (day.str.replace(r"[ T]00:00:00$", "", regex=True) + " " + time).rename(" ".join(clock))


def runs_backwards(times: pd.Series) -> bool:
    """Whether a clock's cells often go back, as in a log that is shuffled or has the newest first.

    Only their order matters, so a day that is now and then mistaken for a month does no harm.
    """
    cells = times.iloc[:SAMPLE].astype(str)
    values = pd.to_numeric(cells, errors="coerce")
    if values.isna().mean() > 0.5:
        with warnings.catch_warnings(action="ignore"):
            values = pd.to_datetime(cells, errors="coerce", format="mixed", utc=True)
    rises, falls = (values > values.shift()).sum(), (values < values.shift()).sum()
    return bool(falls >= 3 and falls > rises / 2)
