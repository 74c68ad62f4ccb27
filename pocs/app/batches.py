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

GLANCE, MOSTLY = 500, 0.9  # rows that say whether a table is the training one, and their share


@dataclass(frozen=True, eq=False)
class Batch:
    """A chunk's `cells`, its features `X`, the results of `row_faults`, and the rows to score."""

    cells: pd.DataFrame
    X: Floats
    faults: dict[int, str]
    gappy: set[int]
    usable: Bools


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
            yield Batch(chunk.cells, X, faults, gappy, usable)

    return matched, batches(matched.notations)


def training_notes(model: Model, first: Batch) -> list[str]:
    """A note, if a table starts with the rows that the model was fitted on."""
    if not first.usable.any():
        return []
    rows = model.rows(first.X[first.usable][:GLANCE])
    known = model.detector.recognises(rows).sum()
    if known < 3 or known < MOSTLY * np.sum(model.detector.score_samples(rows) <= 0):  # not states
        return []
    return [
        "These are rows that the model was fitted on, so their alarms are no test of it. "
        "To list the odd rows of one file, use `pocs odd`."
    ]
