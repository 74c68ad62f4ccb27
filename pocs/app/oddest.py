"""The rows of one table that least resemble the rest: whole, or explained in words."""

import numpy as np
import pandas as pd

from pocs._checks import Floats, Ints, as_count
from pocs.app.fitting import Fit
from pocs.app.scoring import LEAST_SHARE, TOP, passed_names, top_columns
from pocs.app.wording import percent, quoted

USUAL = (0.025, 0.975)  # the quantiles between which a reading is usual
IN_RANGE = "usual alone but not in this row"


def odd_rows(fit: Fit, top: int = 20) -> pd.DataFrame:
    """The `top` oddest of the rows that a model was fitted on, worst first, as `pocs odd` lists.

    Each row is judged by a model that never saw it. If outliers may be many, or alike, give
    `fit_table` a `contamination`.

    Returns
    -------
    DataFrame
        The rows with all their columns, and then `score`, `top_columns` and `source_line`.
    """
    data, detector = fit.training, fit.detector
    worst, parts = _worst(fit, top)
    lines = data.lines[worst]
    cells = pd.concat(chunk.cells[chunk.cells.index.isin(lines)] for chunk in fit.table.chunks())
    rows = cells.loc[lines].set_axis(passed_names(list(fit.table.columns)), axis=1)
    rows = rows.astype(object) if fit.table.records.separator else rows
    rows = rows.copy().assign(  # without the copy, pandas warns that a wide table is fragmented
        score=detector.held_out_scores_[worst],
        top_columns=top_columns(fit.features, parts),
        source_line=lines,
    )
    frame = fit.table.frame
    return rows.reset_index(drop=True) if frame is None else rows.set_axis(frame.index[lines])


def explained(fit: Fit, top: int) -> list[tuple[int, list[str]]]:
    """The lines of the same rows, each with a remark on every reading that makes it odd."""
    rows = []
    for i, parts in zip(*_worst(fit, top), strict=True):
        shares = parts / max(parts.sum(), 1e-300)
        first, *others = np.argsort(-shares, kind="stable")[:TOP]
        named = [first, *(j for j in others if shares[j] >= LEAST_SHARE)]
        remarks = [f"{fit.features[j]} {_reading(fit, i, j)} ({shares[j]:.0%})" for j in named]
        remarks.sort(key=lambda remark: IN_RANGE in remark)  # the plainer reasons come first
        if shares[named].sum() < 0.5:
            remarks.append("The rest is spread over other columns.")
        rows.append((int(fit.training.lines[i]), remarks))
    return rows


def _worst(fit: Fit, top: int) -> tuple[Ints, Floats]:
    """The oddest rows' places among the normal ones, and each column's part in their scores."""
    worst = np.argsort(fit.detector.held_out_scores_, kind="stable")[: as_count("top", top)]
    return worst, fit.detector.contributions(fit.rows(fit.training.normal[worst]))


def _reading(fit: Fit, i: int, j: int) -> str:
    """One cell, and how it compares with its column."""
    column, kinds = fit.training.normal[:, j], fit.training.kinds
    if np.isnan(value := column[i]):
        return "is missing"
    if kinds.levels[j] or j in kinds.booleans:
        words = [*map(quoted, kinds.levels[j]), "a rare value"]
        word = words[int(value)] if kinds.levels[j] else str(bool(value)).lower()
        return f"is {word}, as in {percent(np.mean(column == value))} of rows"
    low, high = np.nanquantile(column, USUAL, method="nearest").tolist()
    # Enough figures to tell the ends apart, however far they are from zero.
    extra = int(np.log10(max(-low, high) / (high / 2 - low / 2))) if low < high else 3
    reading = f"is {_figures(value, 4 + extra)} {fit.units[j]}".rstrip()
    if low <= value <= high:
        return f"{reading}, {IN_RANGE}"
    usual = " to ".join(dict.fromkeys(_figures(end, 4 + extra) for end in (low, high)))
    return f"{reading}, {'below' if value < low else 'above'} the usual {usual}"


def _figures(value: float, count: int) -> str:
    return f"{float(f'{value:.{count}g}'):.15g}"
