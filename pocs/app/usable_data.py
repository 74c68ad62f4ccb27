"""From a table to the rows that a detector is fitted on, with an account of all the others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from pocs._checks import Floats
from pocs.app import limits, roles
from pocs.app.tables.cells import key, kind, numeral
from pocs.app.tables.numbers import Notation, choose_notation, read_numbers
from pocs.app.tables.survey import Survey, survey
from pocs.app.tables.table import Table, naming
from pocs.app.wording import counted, listed, quoted


@dataclass(frozen=True, eq=False)
class UsableData:
    """What was used from a table, and what was not.

    Attributes
    ----------
    features, units : tuple of str
        The columns used, and any unit written in their cells.
    normal, outliers : ndarray
        The rows used, in the table's order.
    unused : dict
        Why each other column is no feature, by its name.
    left_out : dict
        Why each other row was not used, by its line.
    notes : tuple of str
        What else was skipped or assumed.
    """

    features: tuple[str, ...]
    units: tuple[str, ...]
    normal: Floats = field(repr=False)
    outliers: Floats = field(repr=False)
    unused: dict[str, str]
    left_out: dict[int, str]
    notes: tuple[str, ...]


def gather(
    table: Table,
    label: str | None,
    normal: Sequence[object],
    ignore: Sequence[str],
    use: Sequence[str],
) -> UsableData:
    """Choose the columns, and then the rows. The arguments are those of `fit_table`."""
    _check_size(table, table.records.count)
    unused = {table.position(name): "you asked to ignore it" for name in ignore}
    if label is not None:
        unused[table.position(label)] = "it is the label"
    forced = {table.position(name) for name in use}
    if clashes := forced & unused.keys():
        j = min(clashes)
        raise ValueError(f"cannot --use {quoted(table.columns[j])}, because {unused[j]}")
    found = survey(table)
    _check_size(table, found.rows)
    notations, notes = _choose_columns(table, found, unused, forced)
    X, lines, left_out, labels = _read(table, notations, label)

    is_normal = np.ones(len(X), dtype=bool)
    if label is not None:
        is_normal, label_notes = _split(table, labels, normal, lines, left_out)
        notes += label_notes
    usable = np.array([line not in left_out for line in lines])
    if _ends_with_totals(X[usable]):
        last = int(np.flatnonzero(usable)[-1])
        usable[last], left_out[lines[last]] = False, "it is the sum of the rows above"
    return UsableData(
        features=tuple(table.columns[j] for j in notations),
        units=tuple(notation.unit for notation in notations.values()),
        normal=X[usable & is_normal],
        outliers=X[usable & ~is_normal],
        unused={table.columns[j]: why for j, why in sorted(unused.items())},
        left_out=dict(sorted(left_out.items())),
        notes=(*table.notes, *found.notes, *notes),
    )


def _check_size(table: Table, rows: int) -> None:
    with naming(table.name):
        limits.check("lines to fit on", rows, limits.FIT_LINES, "fit on a sample")
        cells = rows * len(table.columns)
        limits.check("cells to fit on", cells, limits.FIT_CELLS, "fit on a sample")


def _choose_columns(
    table: Table, found: Survey, unused: dict[int, str], forced: set[int]
) -> tuple[dict[int, Notation], list[str]]:
    """The features' notations, and notes on them. The other columns are added to `unused`."""
    for j, profile in enumerate(found.profiles):
        why = roles.unfit_by_cells(profile)
        if why and j in forced and not profile.kinds["number"]:
            raise ValueError(f"cannot --use {quoted(table.columns[j])}, because {why}")
        if why and j not in forced:
            unused.setdefault(j, why)
    chosen = {j: choose_notation(table, found, j) for j in range(len(table.columns))
              if j not in unused}  # fmt: skip
    if chosen:
        X, *_ = _read(table, {j: notation for j, (notation, _) in chosen.items()}, None)
        sound = ~np.isnan(X).all(axis=1)
        for j, column in zip(list(chosen), X[sound].T, strict=True):
            why = roles.unfit_by_values(table.layout.names[j], found.profiles[j], column)
            if why and j not in forced:
                unused[j] = f"{why} (--use makes it a feature)"
                del chosen[j]
    if not chosen:
        raise ValueError(f"{table.name} has no column of measurements: {_why_none(table, unused)}")
    notes = [note for _, column_notes in chosen.values() for note in column_notes]
    return {j: notation for j, (notation, _) in chosen.items()}, notes


def _why_none(table: Table, unused: dict[int, str]) -> str:
    chunk = next(table.chunks())
    if len(chunk.faults) == len(chunk.lines):
        where = f"{table.records.place} {chunk.lines[0]}"
        return f"no row fits, and on {where} {chunk.faults[0]}; check --separator and --header"
    return listed((f"{quoted(table.columns[j])} ({why})" for j, why in sorted(unused.items())), 5)


def _read(
    table: Table, notations: dict[int, Notation], label: str | None
) -> tuple[Floats, list[int], dict[int, str], list[str]]:
    """Every row's numbers and line, the faults by line, and every row's label."""
    blocks, lines, faults = [], [], {}
    labels: list[str] = []
    for chunk in table.chunks():
        X, found = read_numbers(table, chunk, notations)
        X[list(chunk.faults)] = np.nan
        blocks.append(X)
        lines += chunk.lines
        faults.update({chunk.lines[i]: why for i, why in found.items()})
        if label is not None:
            labels += map(str, chunk.columns[table.position(label)])
    return np.concatenate(blocks), lines, faults, labels


def _label_key(label: object) -> str:
    """Labels are alike whatever their case, padding or final full stop, and 1.0 is 1."""
    number = numeral(str(label))
    if number and not number.unit:
        return repr(number.value(number.marks[0]) + 0.0)
    return key(label).rstrip(".")


def _split(
    table: Table,
    labels: list[str],
    normal: Sequence[object],
    lines: list[int],
    left_out: dict[int, str],
) -> tuple[np.ndarray, list[str]]:
    """Which rows are normal. Those with no label are added to `left_out`."""
    wanted = {_label_key(value) for value in normal}
    keys = {label: _label_key(label) for label in set(labels)}
    for value in normal:
        if _label_key(value) not in keys.values():
            seen = listed(quoted(label) for label, _ in Counter(labels).most_common())
            raise ValueError(f"{table.name}: no row is labelled {quoted(value)}; found {seen}")
    others: Counter[str] = Counter()
    for line, label in zip(lines, labels, strict=True):
        if keys[label] not in wanted and line not in left_out:
            if kind(label) == "missing":
                left_out[line] = f"its label is missing ({quoted(label)})"
            else:
                others[key(label)] += 1
    # Listed, so that a misspelt "normal" stands out.
    tally = listed(f"{quoted(label)} ({counted(n, 'row')})" for label, n in others.most_common())
    notes = [f"The known outliers are labelled {tally}."] if others else []
    return np.array([keys[label] in wanted for label in labels]), notes


def _ends_with_totals(X: Floats) -> bool:
    """Whether the last row is an unlabelled sum of the others."""
    with np.errstate(over="ignore", invalid="ignore"):
        if len(X) < 5 or not np.allclose(X[:-1].sum(axis=0), X[-1], rtol=1e-4, atol=0):
            return False
        return bool((np.abs(X[-1]) > 2 * np.abs(X[:-1]).max(axis=0)).any())
