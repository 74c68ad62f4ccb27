"""Finding a model's features in a new table."""

from dataclasses import dataclass, replace

import pandas as pd

from pocs.app import roles
from pocs.app.model import Model
from pocs.app.readings import Reader
from pocs.app.tables.cells import key
from pocs.app.tables.numbers import Notation, choose_notations
from pocs.app.tables.table import Table
from pocs.app.wording import listed, quoted
from pocs.app.words import Words

WHOLE = Notation(".", False, "")


@dataclass(frozen=True)
class Match:
    """How to read a table for a model.

    Attributes
    ----------
    notations : dict
        The features, in the model's order, by their names in the table.
    passed : tuple of str
        The columns that are copied to the output.
    """

    notations: dict[str, Reader]
    passed: tuple[str, ...]
    notes: tuple[str, ...]


def match(model: Model, table: Table, cells: pd.DataFrame) -> Match:
    """Find the features, and see from the table's first `cells` how they are written."""
    positions, notes = _positions(model, table)
    names = [table.columns[j] for j in positions]
    others = {name: roles.unfit_by_cells(cells[name]) for name in cells.columns.drop(names)}
    kinds = model.detector.columns_
    words = {names[j]: Words(each) for j, each in enumerate(kinds.levels) if each}
    words |= {names[j]: Words() for j in kinds.booleans}
    numeric = cells.drop(columns=[*words, *(name for name, unfit in others.items() if unfit)])
    notations, more = choose_notations(table, numeric, [n for n in names if n not in words])
    for name, unit in zip(names, model.units, strict=True):
        if name in words:
            continue
        notes += more[name]
        if unit and notations[name].unit not in ("", unit):
            raise ValueError(
                f"{table.name}: {quoted(name)} is in {quoted(notations[name].unit)}, "
                f"but the model was fitted on {quoted(unit)}"
            )
        if unit and not notations[name].unit:  # 45% and 0.45 may be the same reading
            notes.append(f"{quoted(name)} has no unit, and is taken to be in {unit}.")
            notations[name] = replace(notations[name], unit=unit)
    unnamed = [name for name, given in zip(cells, table.layout.names, strict=True) if not given]
    for name in [name for name in unnamed if name in others]:
        if others[name] == roles.EMPTY:
            del others[name]
        elif any(table.layout.names) and roles.is_counter(WHOLE.read(cells[name])):
            notes.append(f"Did not use {quoted(name)}: it is a row counter.")
            del others[name]
    if others:
        notes.append(f"Passed through: {listed(map(quoted, others))}.")
    readers: dict[str, Reader] = {name: words.get(name) or notations[name] for name in names}
    return Match(readers, tuple(others), (*table.notes, *notes))


def _positions(model: Model, table: Table) -> tuple[list[int], list[str]]:
    """By name, or by position if either table has no header."""
    where = {key(name): j for j, name in enumerate(table.columns)}
    absent = [name for name in model.features if key(name) not in where]
    if model.named and any(table.layout.names):
        if absent:
            raise ValueError(
                f"{table.name} lacks {listed(map(quoted, absent))}, which the model needs; "
                f"it has {listed(map(quoted, table.columns))}"
                + "".join(f". {note[:-1]}" for note in table.notes if " --" in note)
            )
        return [where[key(name)] for name in model.features], []
    for order in (model.columns, model.features):
        if len(order) == len(table.columns):
            note = (
                f"With no header to go by, the columns are taken as {listed(map(quoted, order))}."
            )
            position = {name: j for j, name in enumerate(order)}
            return [position[name] for name in model.features], [note]
    raise ValueError(
        f"{table.name} has {len(table.columns)} columns, and with no header to match them by it "
        f"needs {len(model.features)}: {listed(map(quoted, model.features))}"
    )
