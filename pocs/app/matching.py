"""Finding a model's features in a new table."""

from dataclasses import dataclass, replace

import numpy as np

from pocs.app.model import Model
from pocs.app.roles import is_counter
from pocs.app.tables.cells import key
from pocs.app.tables.numbers import Notation, choose_notation
from pocs.app.tables.survey import Survey, survey
from pocs.app.tables.table import Table
from pocs.app.wording import listed, quoted


@dataclass(frozen=True)
class Match:
    """How to read a table for a model.

    Attributes
    ----------
    notations : dict
        The features, in the model's order, by their positions in the table.
    passed : tuple of int
        The positions of the columns that are copied to the output.
    """

    notations: dict[int, Notation]
    passed: tuple[int, ...]
    notes: tuple[str, ...]


def match(model: Model, table: Table) -> Match:
    """Check the whole table, so that any refusal comes before the first score."""
    positions, notes = _positions(model, table)
    found, notations = survey(table), {}
    for j, unit in zip(positions, model.units, strict=True):
        notation, more = choose_notation(table, found, j)
        if unit and notation.unit not in ("", unit):
            raise ValueError(
                f"{table.name}: {quoted(table.columns[j])} is in {quoted(notation.unit)}, "
                f"but the model was fitted on {quoted(unit)}"
            )
        if unit and not notation.unit:  # 45% and 0.45 may be the same reading
            more.append(f"{quoted(table.columns[j])} has no unit, and is taken to be in {unit}.")
        notations[j] = replace(notation, unit=unit or notation.unit)
        notes += more
    others = [j for j in range(len(table.columns)) if j not in notations]
    passed = tuple(j for j in others if not _is_clutter(table, found, j))
    if passed:
        notes.append(f"Passed through: {listed(quoted(table.columns[j]) for j in passed)}.")
    for j in others:
        if j not in passed and found.profiles[j].numeric:
            notes.append(f"Did not use {quoted(table.columns[j])}: it is a row counter.")
    return Match(notations, passed, (*table.notes, *found.notes, *notes))


def _positions(model: Model, table: Table) -> tuple[list[int], list[str]]:
    """By name, or by position if either table has no header."""
    where = {key(name): j for j, name in enumerate(table.columns)}
    absent = [name for name in model.features if key(name) not in where]
    if model.named and any(table.layout.names):
        if absent:
            raise ValueError(
                f"{table.name} lacks {listed(map(quoted, absent))}, which the model needs; "
                f"it has {listed(map(quoted, table.columns))}"
            )
        return [where[key(name)] for name in model.features], []
    for order in (model.columns, model.features):
        if len(order) == len(table.columns):
            note = (
                f"With no header to go by, the columns are taken as {listed(map(quoted, order))}."
            )
            return [order.index(name) for name in model.features], [note]
    raise ValueError(
        f"{table.name} has {len(table.columns)} columns, and with no header to match them by it "
        f"needs {len(model.features)}: {listed(map(quoted, model.features))}"
    )


def _is_clutter(table: Table, found: Survey, j: int) -> bool:
    """Whether a column has no name, and is empty or only counts the rows."""
    if table.layout.names[j]:
        return False
    kinds = found.profiles[j].kinds
    if kinds["missing"] == kinds.total():
        return True
    values = Notation(".").read(next(table.chunks()).columns[j])
    return any(table.layout.names) and is_counter(values[~np.isnan(values)])
