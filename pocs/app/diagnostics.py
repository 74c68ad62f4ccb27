"""Reasons to doubt a fit."""

import numpy as np
from scipy.stats import rankdata

from pocs._checks import Floats
from pocs.app import roles
from pocs.app.tables.cells import key
from pocs.app.usable_data import UsableData
from pocs.app.wording import listed, quoted
from pocs.detector import OneClassDetector

FEW_ROWS = 100
ALIKE = 0.5  # a correlation between neighbouring rows that is too large to overlook
FLAT = 0.01  # a range of costs that is within their noise
EDGE = 0.01  # of an axis's length
REMEDIES = {
    "folds='consecutive'": "--folds consecutive",
    "groups=": "--group COL",
    "blank them there": "blank them there, and use --fill-gaps",
}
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


def of_fit(from_detector: list[str], data: UsableData, folds: str) -> list[str]:
    """The detector's own warnings, with the commands' names for the remedies, and then ours."""
    ours = of_data(data, folds)
    if any("autocorrelated" in doubt for doubt in ours):  # once is enough
        from_detector = [doubt for doubt in from_detector if "autocorrelated" not in doubt]
    for argument, flag in REMEDIES.items():
        from_detector = [doubt.replace(argument, flag) for doubt in from_detector]
    return from_detector + ours


def of_data(data: UsableData, folds: str) -> list[str]:
    """What about the rows and columns may spoil the false-alarm rate."""
    X, doubts = data.normal, []
    if len(X) < FEW_ROWS:
        doubts.append(f"there are only {len(X)} normal rows, so the threshold is rough")
    if len(data.left_out) > 0.1 * (len(X) + len(data.outliers) + len(data.left_out)):
        doubts.append(
            f"{len(data.left_out):,} rows were left out; if one column is to blame, --ignore it"
        )
    X = np.where(np.isnan(X), np.nanmedian(X, axis=0), X) if np.isnan(X).any() else X
    constant = (X[0] == X).all(axis=0)
    if constant.any():
        names = listed(quoted(data.features[j]) for j in np.flatnonzero(constant))
        doubts.append(f"the normal rows never vary in {names}, so any change there looks abnormal")
    for name, values, levels in zip(data.features, X.T, data.kinds.levels, strict=True):
        if not levels and (doubt := roles.doubt(name, values)):
            doubts.append(doubt)
        if key(name) in LABEL_NAMES:
            doubts.append(f"{quoted(name)} is used as a feature; if it is a label, use --label")
    alike = neighbour_correlations(X[:, ~constant]) > max(ALIKE, 4 / np.sqrt(len(X)))
    if folds == "random" and alike.any() and alike.mean() >= 0.25:
        doubts.append(
            f"neighbouring rows are alike (autocorrelated) in {alike.sum()} of {len(alike)} "
            "columns, so random folds may understate the false alarms; use --folds consecutive"
        )
    return doubts


def neighbour_correlations(X: Floats) -> Floats:
    """Each column's correlation with itself one row later, by rank so that spikes do not matter."""
    ranks = rankdata(X[:20_000], axis=0)
    ranks -= ranks.mean(axis=0)
    return (ranks[1:] * ranks[:-1]).sum(axis=0) / (ranks**2).sum(axis=0).clip(min=1e-300)


def of_search(detector: OneClassDetector) -> list[str]:
    """What about the search makes its choice of λ and ν less meaningful."""
    costs, doubts = detector.history_.costs, list[str]()
    if len(costs) == 1:  # the rule chose
        return doubts
    if np.ptp(costs[np.isfinite(costs)]) < FLAT:
        doubts.append("the landscape is flat: every candidate did about as well as the chosen one")
    chosen = {"λ (gamma)": detector.gamma_, "ν": detector.nu_}
    for (name, value), (low, high) in zip(chosen.items(), detector.bounds_, strict=False):
        place = np.log(value / low) / np.log(high / low)
        if not EDGE < place < 1 - EDGE:
            doubts.append(
                f"the best {name} is at the {'lower' if place < 0.5 else 'upper'} bound of the "
                f"search. A value beyond it might detect more; the false-alarm rate is "
                "unaffected"
            )
    return doubts
