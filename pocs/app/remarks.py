"""Why a row is odd, in words: its telling readings, beside what is usual for each."""

import numpy as np

from pocs._checks import Floats
from pocs.app.fitting import Fit
from pocs.app.model import Model
from pocs.app.scoring import LEAST_SHARE, TOP
from pocs.app.wording import figures, percent, quoted, span
from pocs.detector import Monitor

IN_RANGE = "usual alone but not"


def remarks(model: Model, row: Floats, shares: Floats) -> list[str]:
    """One for each column with a large share of the blame, or with a value never seen before."""
    order = np.argsort(-shares, kind="stable").tolist()
    named = order[:1] + [j for j in order[1:TOP] if shares[j] >= LEAST_SHARE]
    if model.ranges is not None:
        unseen = (row < model.ranges[0]) | (row > model.ranges[-1])
        unseen[[*named, *model.limits]] = False
        named += [j for j in order if unseen[j]][: TOP - 1]
    said = [
        f"{model.features[j]} is {reading(model, row, j)}{_comparison(model, row[j], j)}"
        + (f" ({shares[j]:.0%})" if shares[j] >= 0.01 else "")
        for j in named
    ]
    said.sort(key=lambda remark: IN_RANGE in remark)  # the plainer reasons come first
    if shares[named].sum() < 0.5:
        said.append("The rest is spread over other columns.")
    return said


def reading(model: Model, row: Floats, j: int) -> str:
    """One cell, with its unit."""
    kinds = model.detector.columns_
    if np.isnan(value := row[j]):
        return "missing"
    if kinds.levels[j]:
        return [*map(quoted, kinds.levels[j]), "a rare value"][int(value)]
    if j in kinds.booleans:
        return str(bool(value)).lower()
    low, high = (0, 0) if model.ranges is None else model.ranges[1:3, j].tolist()
    return f"{figures(value, low, high)} {model.units[j]}".rstrip()


def _comparison(model: Model, value: float, j: int) -> str:
    kinds = model.detector.columns_
    if np.isnan(value) or model.ranges is None:
        return ""
    if kinds.levels[j] or j in kinds.booleans:
        seen = model.training.normal[:, j] == value if isinstance(model, Fit) else None
        return "" if seen is None else f", as in {percent(seen.mean())} of rows"
    low, high = model.limits.get(j, model.ranges[1:3, j].tolist())
    if low <= value <= high or figures(value, low, high) in span(low, high).split(" to "):
        if j in model.limits:
            return ", and has been changing in an unusual way"
        lasting = isinstance(model.detector, Monitor)
        return f", {IN_RANGE} {'with the other readings and rows' if lasting else 'in this row'}"
    what = "its limits of" if j in model.limits else "the usual"
    return f", {'below' if value < low else 'above'} {what} {span(low, high)}"
