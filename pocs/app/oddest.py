"""`odd_rows`: the rows of one table that least resemble the rest."""

import numpy as np
import pandas as pd

from pocs._checks import as_count
from pocs.app.fitting import Fit
from pocs.app.scoring import passed_names, top_columns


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
    worst = np.argsort(detector.held_out_scores_, kind="stable")[: as_count("top", top)]
    lines = data.lines[worst]
    cells = pd.concat(chunk.cells[chunk.cells.index.isin(lines)] for chunk in fit.table.chunks())
    rows = cells.loc[lines].set_axis(passed_names(list(fit.table.columns)), axis=1)
    rows = (rows.astype(object) if fit.table.records.separator else rows).assign(
        score=detector.held_out_scores_[worst],
        top_columns=top_columns(
            fit.features, detector.contributions(data.frame(data.normal[worst]))
        ),
        source_line=lines,
    )
    frame = fit.table.frame
    return rows.reset_index(drop=True) if frame is None else rows.set_axis(frame.index[lines])
