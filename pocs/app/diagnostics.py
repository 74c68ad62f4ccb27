"""Reasons to doubt a fit. Each reads "what is wrong; what to do", in the commands' words."""

import re

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from pocs._checks import Floats
from pocs.app import roles
from pocs.app.clocks import runs_backwards
from pocs.app.tables.cells import key
from pocs.app.usable_data import UsableData
from pocs.app.wording import counted, listed, quoted

FEW_ROWS = 100
ALIKE = 0.5  # a correlation between neighbouring rows that is too large to overlook
FEW_CAUGHT = 0.4  # of the known outliers: well under half
# How the gravest warnings begin.
MISSES, TOO_FEW, IN_ORDER = "the model catches", "too few rows", "rows are most like those"
OUT_OF_ORDER = "the rows are not in time order"
DEPENDENT = (IN_ORDER, "the rows come in bunches")
REMEDIES = {
    "pocs.Monitor": "--monitor",
    "folds='consecutive'": "--folds consecutive",
    "groups=": "--group COL",
    "per_feature=True": "--per-feature",
    "ask for a rate of": "use --false-alarm-rate",
    ", and X has": ", and the table has",
    "leave them out": "leave them out with --rows or --label",
    "blank them there": "blank them there, and use --fill-gaps",
}
STRETCH = re.compile(r"from row ([\d,]+) to row ([\d,]+), counted from 0,")
QUOTED = re.compile(r"""(?<!\w)(['"])(?:\\.|(?!\1)[^\\])*\1""")  # someone's text, as `repr` has it
LABEL_NAMES = {
    "label",
    "class",
    "target",
    "outlier",
    "anomaly",
    "is anomaly",
    "is outlier",
    "fault",
}


def of_fit(
    from_detector: list[str], data: UsableData, folds: str, monitor: bool, place: str
) -> list[str]:
    """The detector's own warnings, with the commands' names for the remedies, and then ours."""
    ours = (of_order(data.times) if monitor else []) + of_data(data, folds, monitor)
    if any(doubt.startswith(IN_ORDER) for doubt in from_detector):  # which is the surer sign
        ours = [doubt for doubt in ours if not doubt.startswith("neighbouring rows")]

    def as_lines(rows: re.Match[str]) -> str:
        first, last = (data.is_normal[: int(row.replace(",", ""))].sum() for row in rows.groups())
        return f"from {place} {data.lines[first]} to {place} {data.lines[last]}"

    return [STRETCH.sub(as_lines, reworded(doubt)) for doubt in from_detector] + ours


def reworded(doubt: str) -> str:
    """A detector's warning, with the commands' names for its remedies if it lacks them."""
    for argument, flag in REMEDIES.items():
        doubt = doubt if flag in doubt and argument in flag else doubt.replace(argument, flag)
    return doubt


def of_order(times: pd.Series) -> list[str]:
    """A monitor takes the rows as they come."""
    if not runs_backwards(times):
        return []
    name = quoted(times.name)
    return [f"{OUT_OF_ORDER}, to judge by {name}; sort them by it, with the oldest first"]


def split(doubt: str) -> tuple[str, str]:
    """What is wrong, and what to do. A semicolon in a column's name does not part them."""
    reason = QUOTED.sub(lambda text: "_" * len(text[0]), doubt).partition("; ")[0]
    return doubt[: len(reason)], doubt[len(reason) + 2 :]


def of_detection(caught: int, known: int, chance: float) -> list[str]:
    """Whether too few known outliers are caught, if normal rows may ring at the rate `chance`."""
    if not known or (caught >= FEW_CAUGHT * known and caught > chance * known):
        return []
    how = "no better than chance" if caught <= chance * known else "well under half"
    return [
        f"{MISSES} {caught:,} of {counted(known, 'known outlier')}, which is {how}; check the "
        "labels, add a column in which the faults show, --ignore columns in which they do not, or "
        "accept a higher --false-alarm-rate"
    ]


def of_data(data: UsableData, folds: str, monitor: bool) -> list[str]:
    """What about the rows and columns may spoil the false-alarm rate."""
    X, doubts = data.normal, []
    if len(X) < FEW_ROWS:
        doubts.append(
            f"there are only {len(X)} normal rows, so the threshold is rough; collect at least "
            f"{FEW_ROWS}, and fit again"
        )
    if len(data.left_out) > 0.1 * (len(X) + len(data.outliers) + len(data.left_out)):
        gaps = "use --fill-gaps, " if data.with_gaps else ""
        doubts.append(
            f"{counted(len(data.left_out), 'row')} had to be left out, so the rest may not be "
            f"typical; {gaps}mend the rows that are listed, or --ignore a column that is to blame"
        )
    X = np.where(np.isnan(X), np.nanmedian(X, axis=0), X) if np.isnan(X).any() else X
    constant = (X[0] == X).all(axis=0)
    if constant.any():
        names = listed(quoted(data.features[j]) for j in np.flatnonzero(constant))
        doubts.append(
            f"the normal rows never vary in {names}, so any change there looks abnormal; if a "
            "change can be normal, add rows that show it, or --ignore the column"
        )
    for name, values, levels in zip(data.features, X.T, data.kinds.levels, strict=True):
        if not levels and (doubt := roles.doubt(name, values, may_drift=monitor)):
            doubts.append(doubt)
        if key(name) in LABEL_NAMES:
            doubts.append(
                f"{quoted(name)} is used as a feature; if it is a label, use "
                f"--label {quoted(name)} --normal VALUE"
            )
    alike = neighbour_correlations(X[:, ~constant]) > max(ALIKE, 4 / np.sqrt(len(X)))
    if folds == "random" and alike.any() and alike.mean() >= 0.25:
        doubts.append(
            f"neighbouring rows are alike (autocorrelated) in {alike.sum()} of {len(alike)} "
            "columns, so random folds may understate the false alarms; for rows in time order use "
            "--monitor, or failing that --folds consecutive"
        )
    return doubts


def neighbour_correlations(X: Floats) -> Floats:
    """Each column's correlation with itself one row later, by rank so that spikes do not matter."""
    ranks = rankdata(X[:20_000], axis=0)
    ranks -= ranks.mean(axis=0)
    return (ranks[1:] * ranks[:-1]).sum(axis=0) / (ranks**2).sum(axis=0).clip(min=1e-300)
