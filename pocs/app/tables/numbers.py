"""Deciding how each column's numbers are written, and then reading them."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from pocs._checks import Floats
from pocs.app.tables.cells import kind, numeral
from pocs.app.tables.records import Cell
from pocs.app.tables.survey import Profile, Survey
from pocs.app.tables.table import Chunk, Table
from pocs.app.wording import quoted

PLAIN = {mark: re.compile(rf"[-+0-9eE{mark} \n]*") for mark in ".,"}
OTHER = {".": ",", ",": "."}


@dataclass(frozen=True)
class Notation:
    """How a column is written.

    Attributes
    ----------
    mark : str
        Its decimal mark.
    unit : str
        What may stand beside its numbers.
    trusted : bool
        False if the file changes its mark, so that 1,234 cannot be taken for a thousand.
    """

    mark: str
    unit: str = ""
    trusted: bool = True

    def read(self, cells: Sequence[Cell]) -> Floats:
        """The cells as numbers, with NaN for each that is not a finite number."""
        with suppress(TypeError, ValueError):  # the usual case, several times faster
            if PLAIN[self.mark].fullmatch("\n".join(cells)):  # type: ignore[arg-type]
                plain = cells if self.mark == "." else [str(c).replace(",", ".") for c in cells]
                return _finite(np.array(plain, dtype=float))
        return _finite(np.array([self._one(cell) for cell in cells], dtype=float))

    def _one(self, cell: Cell) -> float:
        if not isinstance(cell, str):
            return cell if abs(cell) < 1.7e308 else math.nan
        if PLAIN[self.mark].fullmatch(cell):
            with suppress(ValueError):
                return float(cell.replace(",", "."))
        number = numeral(cell)
        if number is None or self.mark not in number.marks or number.unit not in ("", self.unit):
            return math.nan
        if not self.trusted and number.ambiguous and self.mark not in number.digits:
            return math.nan
        return number.value(self.mark)


def _finite(values: Floats) -> Floats:
    return np.where(np.isfinite(values), values, np.nan)


def choose_notation(table: Table, found: Survey, j: int) -> tuple[Notation, list[str]]:
    """The notation of column `j`, and notes on it. Raises if the file leaves it in doubt."""
    profile, name = found.profiles[j], quoted(table.columns[j])
    mark, notes = _choose_mark(table, found, j), []
    trusted = not any(other.marks == ".," for other in found.profiles if other.numeric)
    if trusted and OTHER[mark] in profile.doubtful_marks and "grouped" not in profile.examples:
        other = quoted(OTHER[mark])
        example = _cite(table, profile, f"?{OTHER[mark]}")
        notes.append(
            f"In {name}, {other} separates thousands, as in {example}. "
            f"If not, use --decimal {other}."
        )
    unit = max(profile.units, key=profile.units.__getitem__, default="")
    if unit:
        notes.append(f"In {name}, the numbers were read without their unit, {quoted(unit)}.")
    return Notation(mark, unit, trusted), notes


def _choose_mark(table: Table, found: Survey, j: int) -> str:
    """The column's own evidence comes first, then the option, then the other columns."""
    profile, where = found.profiles[j], f"{table.name}: in {quoted(table.columns[j])},"
    sure, doubtful = profile.marks, profile.doubtful_marks
    # 60.5 and then 1,234 may be a change of notation, unless something like 1,234.5 is seen too.
    if len(sure) == 1 and (OTHER[sure] not in doubtful or "grouped" in profile.examples):
        return sure
    if table.decimal or not (sure or doubtful):
        return table.decimal or "."
    if len(sure) == 2:
        raise ValueError(
            f"{where} {_cite(table, profile, '.')} has a decimal point but "
            f"{_cite(table, profile, ',')} has a decimal comma; make them agree, or use "
            "--decimal '.' or --decimal ',' to read only those rows"
        )
    others = {mark for other in found.profiles if other.numeric for mark in other.marks}
    if not sure and len(doubtful) == 1 and len(others) == 1:
        return others.pop()
    # Where commas separate the cells, a point is a decimal point unless something says otherwise.
    if not others and doubtful == "." and table.records.separator == ",":
        return "."
    example = _cite(table, profile, f"?{OTHER[sure] if sure else doubtful[-1]}")
    raise ValueError(
        f"{where} {example} could have a decimal mark or a thousands mark; "
        "say which is the decimal mark with --decimal '.' or --decimal ','"
    )


def _cite(table: Table, profile: Profile, trait: str) -> str:
    line, cell = profile.examples[trait]
    return f"{quoted(cell)} on {table.records.place} {line}"


def read_numbers(
    table: Table, chunk: Chunk, notations: Mapping[int, Notation]
) -> tuple[Floats, dict[int, str]]:
    """A chunk's columns as a matrix, and why each unusable row is so, by its position."""
    X = np.column_stack([notation.read(chunk.columns[j]) for j, notation in notations.items()])
    positions, faults = list(notations), dict(chunk.faults)
    for i in np.flatnonzero(np.isnan(X).any(axis=1)).tolist():
        if i not in faults:
            bad = [positions[k] for k in np.flatnonzero(np.isnan(X[i]))]
            reasons = [_complaint(table.columns[j], chunk.columns[j][i]) for j in bad[:5]]
            if len(bad) > 5:
                reasons.append(f"and {len(bad) - 5} more")
            faults[i] = "; ".join(reasons)
    return X, faults


def _complaint(name: str, cell: Cell) -> str:
    if not str(cell).strip():
        return f"{quoted(name)} is empty"
    if kind(cell) == "missing":
        return f"{quoted(name)} is missing ({quoted(cell)})"
    if re.fullmatch(r"(?i)[-+]?(inf|infinity|∞|[\d.]+e\+?\d{3,})", str(cell).strip()):
        return f"{quoted(name)} is infinite ({quoted(cell)})"
    what = "written unlike the rest" if kind(cell) == "number" else "not a number"
    return f"{quoted(name)} is {what} ({quoted(cell)})"
