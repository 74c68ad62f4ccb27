"""From a table to the rows that a detector is fitted on, with an account of all the others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from pocs._checks import Bools, Floats, Ints
from pocs.app import limits, roles
from pocs.app.clocks import find_clock, read_clock
from pocs.app.long_format import refuse_long_format, refuse_mixed_units
from pocs.app.readings import Reader, kept_totals, read_matrix, row_faults
from pocs.app.tables.cells import key, kind, label_key
from pocs.app.tables.numbers import choose_notations
from pocs.app.tables.table import Chunk, Table, reading
from pocs.app.wording import counted, listed, quoted
from pocs.app.words import Words, group_numbers, words_in
from pocs.detector.columns import Columns


@dataclass(frozen=True, eq=False)
class UsableData:
    """What was used from a table, and what was not.

    Attributes
    ----------
    features, units : tuple of str
        The columns used, and any unit written in their cells.
    normal, outliers : ndarray
        The rows used, in the table's order. A category's cells are codes, as `kinds` has them.
    unused : dict
        Why each other column is no feature, by its name.
    left_out : dict
        Why each other row was not used, by its line.
    notes : tuple of str
        What else was skipped or assumed.
    kinds : Columns
        Which features are categories or booleans.
    lines, groups : ndarray
        Each normal row's line; and its group, if a column gives one.
    with_gaps : int
        How many rows were left out only for their gaps.
    is_normal, is_outlier : ndarray of bool
        For every row of the table, whether it is among `normal`, or among `outliers`.
    times : Series
        When each row of the table was taken, if it says.
    """

    features: tuple[str, ...]
    units: tuple[str, ...]
    normal: Floats = field(repr=False)
    outliers: Floats = field(repr=False)
    unused: dict[str, str]
    left_out: dict[int, str]
    notes: tuple[str, ...]
    kinds: Columns = field(repr=False)
    lines: Ints = field(repr=False)
    groups: Floats | None = field(repr=False)
    with_gaps: int = field(repr=False)
    is_normal: Bools = field(repr=False)
    is_outlier: Bools = field(repr=False)
    times: pd.Series = field(repr=False)

    def log(self, with_outliers: bool) -> Floats:
        """The rows in their places, as a monitor needs them. Any that is not used is all NaN."""
        rows = np.full((len(self.is_normal), len(self.features)), np.nan)
        rows[self.is_normal] = self.normal
        if with_outliers:
            rows[self.is_outlier] = self.outliers
        return rows

    def frame(self, rows: Floats) -> pd.DataFrame:
        """The normal rows or the outliers, as a detector takes them."""
        return self.kinds.frame(rows).set_axis(self.features, axis=1)


def gather(
    table: Table,
    label: str | None,
    normal: Sequence[object],
    ignore: Sequence[str],
    use: Sequence[str],
    group: str | None = None,
    fill_gaps: bool = False,
) -> UsableData:
    """Choose the columns, and then the rows. The arguments are those of `fit_table`."""
    ignored = {table.columns[table.position(name)]: "you asked to ignore it" for name in ignore}
    if label is not None:
        ignored[label := table.columns[table.position(label)]] = "it is the label"
    if group is not None:
        ignored[group := table.columns[table.position(group)]] = (
            "it says which rows belong together"
        )
    forced = [table.columns[table.position(name)] for name in use]
    whole = _read_whole(table)
    notations, X, unused, notes = _choose_columns(table, whole, ignored, forced)
    lines, features, readers = whole.lines, list(notations), list(notations.values())
    faults, gappy = row_faults(table, whole, notations, X)
    left_out = {lines[i]: why for i, why in faults.items() if not (fill_gaps and i in gappy)}
    groups = None if group is None else group_numbers(whole.cells[group])
    if groups is not None:
        left_out = dict.fromkeys(whole.cells.index[np.isnan(groups)], "it has no group") | left_out

    is_normal = np.ones(len(X), dtype=bool)
    if label is not None:
        labels = ["" if pd.isna(cell) else str(cell) for cell in whole.cells[label]]
        is_normal, label_notes = _split(table, labels, normal, lines, left_out)
        notes += label_notes
    usable = ~whole.cells.index.isin(list(left_out))
    if _ends_with_totals(X[usable]):
        last = int(np.flatnonzero(usable)[-1])
        usable[last], left_out[lines[last]] = False, "it is the sum of the rows above"
    notes += kept_totals(table, whole.cells[usable])
    with reading(table.name):
        others = whole.cells.loc[usable & is_normal, [n for n in unused if n not in ignored]]
        refuse_long_format(pd.DataFrame(X[usable & is_normal], others.index, features), others)
        refuse_mixed_units(others)
    return UsableData(
        features=tuple(features),
        units=tuple(notation.unit for notation in notations.values()),
        normal=X[usable & is_normal],
        outliers=X[usable & ~is_normal],
        unused={name: unused[name] for name in table.columns if name in unused},
        left_out=dict(sorted(left_out.items())),
        notes=(*table.notes, *notes),
        kinds=Columns(
            levels=tuple(each.levels if isinstance(each, Words) else () for each in readers),
            booleans=tuple(j for j, each in enumerate(readers) if each == Words()),
        ),
        lines=np.array(lines)[usable & is_normal],
        groups=None if groups is None else groups[usable & is_normal],
        with_gaps=0 if fill_gaps else len(gappy),
        is_normal=usable & is_normal,
        is_outlier=usable & ~is_normal,
        times=read_clock(whole.cells, find_clock(whole.cells[list(unused)])),
    )


def _read_whole(table: Table) -> Chunk:
    def check(rows: int) -> None:
        with reading(table.name):
            limits.check("lines to fit on", rows, limits.FIT_LINES, "fit on a sample")
            cells = rows * len(table.columns)
            limits.check("cells to fit on", cells, limits.FIT_CELLS, "fit on a sample")

    check(table.most_rows)
    frames, faults, rows = [], dict[int, str](), 0
    for chunk in table.chunks():
        frames.append(chunk.cells)
        faults |= {rows + i: why for i, why in chunk.faults.items()}
        check(rows := rows + len(chunk.cells))
    return Chunk(pd.concat(frames), faults)


def _choose_columns(
    table: Table, whole: Chunk, ignored: dict[str, str], forced: list[str]
) -> tuple[dict[str, Reader], Floats, dict[str, str], list[str]]:
    """The features' notations and values, why each other column is unused, and notes."""
    cells, header = whole.sound(), table.layout.names
    given = dict(zip(table.columns, header, strict=True)) if any(header) else {}
    unfit = {n: why for n in table.columns if (why := roles.unfit_by_cells(cells[n], n in forced))}
    sampled = cells.iloc[:: len(cells) // roles.SAMPLE + 1]  # is enough for a suggestion
    found = {n: words_in((cells if n in forced else sampled)[n]) for n in {*unfit, *forced}}
    words = {name: each for name, each in found.items() if each and name in forced}
    unused = {
        name: f"{why} (--use makes it a {'category' if each.levels else 'boolean'})"
        if (each := found[name])
        else why
        for name, why in unfit.items()
        if name not in words
    } | ignored
    if clash := next((name for name in forced if name in unused), None):
        raise ValueError(f"cannot --use {quoted(clash)}, because {unused[clash]}")
    names = [name for name in table.columns if name not in unused]
    numeric = cells.drop(columns=[*{*unfit, *words}])
    numbers, notes = choose_notations(table, numeric, [n for n in names if n not in words])
    notations: dict[str, Reader] = {name: words.get(name) or numbers[name] for name in names}
    X = read_matrix(whole.cells, notations) if names else np.empty((0, 0))
    X[list(whole.faults) if names else []] = np.nan
    for name, column in zip(names, X[~np.isnan(X).all(axis=1)].T, strict=True):
        if name not in forced and (
            why := roles.unfit_by_values(given.get(name), cells[name], column)
        ):
            unused[name] = f"{why} (--use makes it a feature)"
    if not (kept := [j for j, name in enumerate(names) if name not in unused]):
        why = listed((f"{quoted(name)} ({unused[name]})" for name in table.columns), 5)
        raise ValueError(f"{table.name} has no column of measurements: {why}")
    features = {names[j]: notations[names[j]] for j in kept}
    return (
        features,
        np.ascontiguousarray(X[:, kept]),
        unused,
        [n for f in features for n in notes.get(f, [])],
    )


def _split(
    table: Table,
    labels: list[str],
    normal: Sequence[object],
    lines: list[int],
    left_out: dict[int, str],
) -> tuple[np.ndarray, list[str]]:
    """Which rows are normal. Those with no label are added to `left_out`."""
    wanted = {label_key(value) for value in normal}
    keys = {label: label_key(label) for label in set(labels)}
    for value in normal:
        if label_key(value) not in keys.values():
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
