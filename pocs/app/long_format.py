"""Noticing a column that pools several quantities, and another that says which each row holds."""

import re

import pandas as pd

from pocs.app.tables.cells import UNITS, key
from pocs.app.wording import listed, quoted

VALUE_NAME = re.compile(r"(.* )?(value|val|reading|measurement|(mess)?wert)")
TAG_NAME = re.compile(r"(.* )?(tag|sensor|signal|channel|variable|parameter|metric|name)( id)?")
UNIT_NAME = re.compile(r"(.* )?(units?|uom|einheit)")
FEW_VALUES = 3  # a column with no more is a flag, such as a quality code
APART = 0.6  # of the ranks' variance. Two tags whose values never overlap explain 0.75


def refuse_long_format(features: pd.DataFrame, others: pd.DataFrame) -> None:
    """Raise if the table has a row for each tag and time, and one column for all their values."""
    named = [name for name in features if VALUE_NAME.fullmatch(key(name))]
    values = named or list(features.columns[features.nunique() > FEW_VALUES])
    if len(values) != 1:
        return
    ranks, rows = features[values[0]].rank(), len(features)
    codes = features.drop(columns=values).map("{:g}".format) if named else None
    others = pd.concat([others.map(str), codes], axis=1)
    counts = others.nunique()
    for tag in counts.index[(counts > 1) & (counts <= rows / 3)]:
        apart = ranks.groupby(others[tag]).transform("mean").var() > APART * ranks.var()
        # Or the tags share their times: each time recurs, but once for each tag.
        times = counts.index[(counts > counts[tag]) & (counts <= 0.6 * rows)]
        shared = any(others.duplicated([tag, time]).mean() < 0.02 for time in times)
        tagged = counts[tag] > 2 and TAG_NAME.fullmatch(key(tag))  # not kinds of purchase, say
        if shared or (apart and (named or tagged)):
            raise ValueError(
                f"{quoted(values[0])} seems to hold a different quantity for each {quoted(tag)}: "
                f"{listed(map(quoted, others[tag].unique()), 4)}; pivot the table to give each its "
                f"own column; or --use {quoted(tag)} to judge each row by its own kind, or "
                f"--ignore {quoted(tag)} to pool them"
            )


def refuse_mixed_units(others: pd.DataFrame) -> None:
    """Raise if a column of units holds more than one, such as W and kW."""
    for name in [name for name in others if UNIT_NAME.fullmatch(key(name))]:
        units = [unit for unit in others[name].map(str).unique() if re.fullmatch(UNITS, unit)]
        if len(units) > 1 and max(map(len, units)) > 1:  # A, B and C are machines
            raise ValueError(
                f"{quoted(name)} holds {listed(map(quoted, units), 4)}; convert the readings to "
                f"one unit, or --ignore {quoted(name)} if they are"
            )
