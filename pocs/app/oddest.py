"""The rows of one table that least resemble the rest: whole, or explained in words."""

import numpy as np
import pandas as pd
from scipy.ndimage import minimum_filter1d

from pocs._checks import Floats, Ints, as_count
from pocs.app.fitting import Fit
from pocs.app.remarks import remarks
from pocs.app.scoring import passed_names, top_columns
from pocs.detector import Monitor
from pocs.detector.time_order.signals import unsmoothed

TROUGH = 21  # an odd row rings on in a monitor, so only the oddest of so many rows is listed


def odd_rows(fit: Fit, top: int = 20) -> pd.DataFrame:
    """The `top` oddest of the rows that a model was fitted on, worst first, as `pocs odd` lists.

    Each row is judged by a model that never saw it. If outliers may be many, or alike, give
    `fit_table` a `contamination`.

    Returns
    -------
    DataFrame
        The rows with all their columns, and then `score`, `top_columns` and `source_line`.
    """
    data = fit.training
    worst, scores, parts = _worst(fit, top)
    lines = data.lines[worst]
    cells = pd.concat(chunk.cells[chunk.cells.index.isin(lines)] for chunk in fit.table.chunks())
    rows = cells.loc[lines].set_axis(passed_names(list(fit.table.columns)), axis=1)
    rows = rows.astype(object) if fit.table.records.separator else rows
    rows = rows.copy().assign(  # without the copy, pandas warns that a wide table is fragmented
        score=scores,
        top_columns=top_columns(fit.features, parts),
        source_line=lines,
    )
    frame = fit.table.frame
    return rows.reset_index(drop=True) if frame is None else rows.set_axis(frame.index[lines])


def explained(fit: Fit, top: int) -> list[tuple[int, list[str]]]:
    """The lines of the same rows, each with a remark on every reading that makes it odd."""
    data, (worst, _, blame) = fit.training, _worst(fit, top)
    return [
        (int(data.lines[i]), remarks(fit, data.normal[i], parts / max(parts.sum(), 1e-300)))
        for i, parts in zip(worst, blame, strict=True)
    ]


def _worst(fit: Fit, top: int) -> tuple[Ints, Floats, Floats]:
    """The oddest rows' places among the normal ones, their scores, and each column's part."""
    data, detector, top = fit.training, fit.detector, as_count("top", top)
    if not isinstance(detector, Monitor):
        worst = np.argsort(scores := detector.held_out_scores_, kind="stable")[:top]
        return worst, scores[worst], detector.contributions(fit.rows(data.normal[worst]))
    scores, parts = (
        unsmoothed(each, detector.smoothing)[data.is_normal]
        for each in (detector.held_out_scores_, detector.contributions(fit.rows(data.log(False))))
    )
    order = np.argsort(scores, kind="stable")
    worst = order[(scores == minimum_filter1d(scores, TROUGH))[order]][:top]
    return worst, scores[worst], parts[worst].clip(min=0)
