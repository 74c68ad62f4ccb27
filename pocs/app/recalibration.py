"""`recalibrate`: a new threshold for a model, from a table of recent normal rows."""

from itertools import chain

import numpy as np

from pocs.app import limits
from pocs.app.batches import first_notes, read_batches
from pocs.app.model import Model
from pocs.app.tables.table import Source, read_table, reading
from pocs.app.wording import counted, percent
from pocs.detector import Monitor


def recalibrate(model: Model, source: Source) -> tuple[Model, list[str]]:
    """A model whose threshold and p-values go by the rows of a table, as `pocs recalibrate` makes.

    Every row is taken to be normal. The second result says what was read, and what changed.
    """
    if isinstance(detector := model.detector, Monitor):
        raise ValueError("a monitor learns its drift with its threshold, so fit it again instead")
    table = read_table(source)
    with reading(table.name):
        lines = table.most_rows
        limits.check("lines to recalibrate on", lines, limits.FIT_LINES, "use a sample")
        cells = lines * len(model.features)
        limits.check("cells to recalibrate on", cells, limits.FIT_CELLS, "use a sample")
    matched, batches = read_batches(model, table)
    first = next(batches)
    parts = [(len(batch.X), batch.X[batch.usable]) for batch in chain([first], batches)]
    X = np.vstack([part for _, part in parts])
    if not len(X):
        raise ValueError(
            f"no row of {table.name} could be scored: {next(iter(first.faults.values()))}"
        )
    before = float(np.mean(detector.predict(model.rows(X)) < 0))
    notes = first_notes(model, matched, first)
    if unscored := sum(rows for rows, _ in parts) - len(X):
        notes.append(f"Left out {counted(unscored, 'row')}; `pocs score` says why.")
    notes.append(
        f"The old threshold raised alarms on {percent(before)} of {counted(len(X), 'row')}."
    )
    if before > 0.5:
        notes.append("The model no longer describes most of them, so it is better to fit again.")
    return model.with_detector(detector.recalibrated(model.rows(X))), notes
