"""Noticing a table with one row for each tag and time, whose values are those of many sensors."""

import pandas as pd

from pocs._checks import Floats
from pocs.app.wording import listed, quoted

FEW_VALUES = 3  # a column with no more is a flag, such as a quality code
APART = 0.6  # of the ranks' variance. Two tags whose values never overlap explain 0.75


def refuse_long_format(features: list[str], X: Floats, others: pd.DataFrame) -> None:
    """Raise if only one feature varies, and one of the `others` says what it measures."""
    varying = [j for j in range(X.shape[1]) if pd.Series(X[:, j]).nunique() > FEW_VALUES]
    if len(varying) != 1:
        return
    ranks, others = pd.Series(X[:, varying[0]], others.index).rank(), others.astype(str)
    counts = others.nunique()
    for tag in counts.index[(counts > 1) & (counts <= len(X) / 3)]:
        apart = ranks.groupby(others[tag]).transform("mean").var() > APART * ranks.var()
        # Or the tags share their times: each time recurs, but once for each tag.
        times = counts.index[(counts > counts[tag]) & (counts <= 0.6 * len(X))]
        if apart or any(others.duplicated([tag, time]).mean() < 0.02 for time in times):
            raise ValueError(
                f"{quoted(features[varying[0]])} seems to hold a different quantity for each "
                f"{quoted(tag)}: {listed(map(quoted, others[tag].unique()), 4)}; pivot the table "
                f"to give each its own column, or --ignore {quoted(tag)} to pool them"
            )
