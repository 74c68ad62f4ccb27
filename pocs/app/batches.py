"""Reading a table for a model that is already fitted, some thousands of rows at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from pocs._checks import Bools, Floats
from pocs.app.matching import Match, match
from pocs.app.model import Model
from pocs.app.readings import Reader, read_matrix, row_faults
from pocs.app.tables.table import Table
from pocs.detector import Monitor

GLANCES, MOSTLY = (100, 500), 0.9  # rows that say if a table is the training one, and their share
ADVICE = "To list the odd rows of one file, use `pocs odd`."


@dataclass(frozen=True, eq=False)
class Batch:
    """A chunk's `cells`, its features `X`, the results of `row_faults`, and the rows to score.

    `slipped` holds the rows whose cells may be in the wrong columns.
    """

    cells: pd.DataFrame
    X: Floats
    faults: dict[int, str]
    gappy: set[int]
    usable: Bools
    slipped: set[int]


def read_batches(model: Model, table: Table) -> tuple[Match, Iterator[Batch]]:
    """How the table is read, which its first chunk decides, and then its rows."""
    chunks = table.chunks()
    first = next(chunks)
    matched = match(model, table, first.sound())

    def batches(notations: dict[str, Reader]) -> Iterator[Batch]:
        for chunk in chain([first], chunks):
            if chunk is not first and not all(each.known for each in notations.values()):
                later = match(model, table, chunk.sound()).notations  # so far, whole numbers
                notations = {n: each if each.known else later[n] for n, each in notations.items()}
            X = read_matrix(chunk.cells, notations)
            faults, gappy = row_faults(table, chunk, notations, X)
            usable = np.ones(len(X), dtype=bool)
            usable[list(faults.keys() - gappy if model.fill_gaps else faults)] = False
            yield Batch(chunk.cells, X, faults, gappy, usable, set(chunk.faults))

    return matched, batches(matched.notations)


def first_notes(model: Model, matched: Match, first: Batch) -> list[str]:
    """What was assumed in reading a table, and whatever its first rows show to be amiss."""
    notes, is_monitor = [*matched.notes], isinstance(model.detector, Monitor)
    if any(_are_training_rows(model, first.X[first.usable][:count]) for count in GLANCES):
        notes.append(
            "It starts with rows that the model was fitted on, so their alarms are no test of it. "
            + ("Skip them with --rows." if is_monitor else ADVICE)
        )
    return notes


def _are_training_rows(model: Model, X: Floats) -> bool:
    if not len(X):
        return False
    detector, rows = model.detector, model.rows(X)
    states = 0 if isinstance(detector, Monitor) else np.sum(detector.score_samples(rows) > 0)
    return bool(detector.recognises(rows).sum() >= max(3, MOSTLY * (len(X) - states)))
