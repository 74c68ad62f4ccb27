"""Reading columns as numbers: which mark is the decimal mark, and which unit stands beside them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pocs._checks import Floats
from pocs.app.tables.cells import NUMBER, is_number, matches, split_unit
from pocs.app.tables.table import Table
from pocs.app.wording import quoted

OTHER = {".": ",", ",": "."}
IN_DOUBT = r"[-+]?[1-9]\d{0,2}[%s]\d{3}"  # 1.234 may be a little over one, or over a thousand
GLANCE = 200  # rows, which usually settle a column


@dataclass(frozen=True)
class Notation:
    """How a column is written."""

    mark: str
    thousands: bool  # whether 1,234 can be trusted for a thousand, if the mark is a point
    unit: str
    known: bool = True  # False while nothing has shown which mark is used

    def read(self, cells: pd.Series) -> Floats:
        """The cells as numbers, with NaN for each that is not one, or is written in another way."""
        if cells.dtype.kind in "iuf":
            return cells.to_numpy(float, na_value=np.nan)
        text, other = text_cells(cells), OTHER[self.mark]
        only_text = isinstance(cells.dtype, pd.StringDtype)
        if only_text and (plain := _plain(text, self.mark)) is not None:
            return plain
        bare, units = _split_units(text)
        valid = matches(bare, NUMBER[self.mark]) & ((units == "") | (units == self.unit))
        valid &= self.thousands or ~matches(bare, IN_DOUBT % other)
        values, digits = np.full(len(text), np.nan), pc.replace_substring(bare, other, "")
        values[valid] = pc.replace_substring(digits.filter(valid), ",", ".").cast(pa.float64())
        if not only_text:  # a workbook's numbers need no parsing
            values = np.fmin(values, [float(cell) if is_number(cell) else np.nan for cell in cells])
        return values


def choose_notations(
    table: Table, cells: pd.DataFrame, names: Sequence[str]
) -> tuple[dict[str, Notation], dict[str, list[str]]]:
    """The notation of each of `names`, and notes. All of `cells` are numeric, and give evidence."""
    texts = {name: text_cells(column) for name, column in cells.items()}
    lines, place = cells.index.to_numpy(), table.records.place
    evidence = _evidence({name: text[:GLANCE] for name, text in texts.items()}, lines, place)
    for name, text in texts.items():
        if len(text) > GLANCE and not _is_settled(text, evidence[name][0]):
            evidence |= _evidence({name: text}, lines, place)
    everywhere = {mark for seen, _ in evidence.values() for mark in seen.keys() & OTHER}
    notations, notes = {}, {name: list[str]() for name in names}
    for name in names:
        (seen, units), where = evidence[name], f"{table.name}: in {quoted(name)},"
        mark, thousands = _choose_mark(table, seen, everywhere, where)
        if thousands and "grouped" not in seen and (example := seen.get(f"?{OTHER[mark]}")):
            notes[name].append(
                f"In {quoted(name)}, '{OTHER[mark]}' separates thousands, as in {example}. "
                f"If not, use --decimal '{OTHER[mark]}'."
            )
        written = [unit for unit in units if unit or units.keys() & {"k", "K", "M"}]  # as in 1.5k
        if len(written) > 1:
            says = {unit: f"is in {quoted(unit)}" if unit else "has no unit" for unit in written}
            both = " but ".join(f"{seen[unit]} {says[unit]}" for unit in written[:2])
            raise ValueError(f"{where} {both}; convert the column to one unit")
        if unit := max(units, key=units.__getitem__, default=""):
            also = ", and those with none are taken to have it" if "" in units else ""
            notes[name].append(
                f"In {quoted(name)}, numbers were read without their unit, '{unit}'{also}."
            )
        known = bool(table.decimal or len(everywhere) == 1 or table.records.separator == ",")
        notations[name] = Notation(mark, thousands, unit, known or bool(seen.keys() & OTHER))
    return notations, notes


def _choose_mark(
    table: Table, seen: dict[str, str], everywhere: set[str], where: str
) -> tuple[str, bool]:
    """The column's own evidence comes first, then the option, then the other columns."""
    sure, doubtful = ([mark for mark in OTHER if sign + mark in seen] for sign in ("", "?"))
    # Where commas separate the cells, a point is the decimal mark unless something says otherwise.
    pointed = table.records.separator == "," and "," not in everywhere and len(doubtful) < 2
    thousands = not sure or (len(sure) == 1 and ("grouped" in seen or pointed))
    if len(sure) == 1 and (thousands or OTHER[sure[0]] not in doubtful):
        return sure[0], thousands
    if table.decimal or pointed or not (sure or doubtful):
        return table.decimal or (next(iter(everywhere)) if len(everywhere) == 1 else "."), thousands
    if not sure and len(doubtful) == len(everywhere) == 1:
        return next(iter(everywhere)), thousands
    if len(sure) == 2:
        doubt = f"{seen['.']} has a decimal point but {seen[',']} has a decimal comma"
    else:
        example = seen[f"?{OTHER[sure[0]] if sure else doubtful[-1]}"]
        doubt = f"{example} could have a decimal mark or a thousands mark"
    raise ValueError(f"{where} {doubt}; say which counts with --decimal '.' or --decimal ','")


def _evidence(
    texts: dict[Any, pa.Array], lines: np.ndarray, place: str
) -> dict[Any, tuple[dict[str, str], dict[str, int]]]:
    """For each column, the first cell with each trait, and how many numbers have each unit.

    A trait is a unit, a mark that must be the decimal mark, "?." or "?," for one in doubt, or
    "grouped" for two marks in one number.
    """
    found = {name: (dict[str, str](), dict[str, int]()) for name in texts}
    if not (names := [name for name, text in texts.items() if len(text)]):
        return found
    bare, units = _split_units(pa.concat_arrays([texts[name] for name in names]))
    point, comma = (matches(bare, NUMBER[mark]) for mark in ".,")
    traits = {".": point & ~comma, ",": comma & ~point}
    traits |= {f"?{mark}": matches(bare, IN_DOUBT % mark) for mark in ".,"}
    traits["grouped"] = (point | comma) & matches(bare, ".*[.,].*[.,].*")
    by_unit = {unit: (units == unit) & (point | comma) for unit in pd.unique(units)}
    for trait, flags in (traits | by_unit).items():
        for name, rows in zip(names, flags.reshape(len(names), -1), strict=True):
            if rows[i := rows.argmax()]:
                found[name][0][trait] = f"{quoted(texts[name][i])} on {place} {lines[i]}"
                found[name][1].update({trait: int(rows.sum())} if trait in by_unit else {})
    return found


def _is_settled(text: pa.Array, seen: dict[str, str]) -> bool:
    """Whether the rest of a column can add nothing to what was `seen` at its top."""
    if marks := seen.keys() & OTHER:
        return _plain(text, marks.pop()) is not None
    doubtful = [IN_DOUBT % mark for mark in OTHER if f"?{mark}" in seen]
    return bool(matches(text, "|".join([r"-?\d*", *doubtful])).all())


def _plain(text: pa.Array, mark: str) -> Floats | None:
    """The numbers, if all have at most this mark and no unit. This is several times faster."""
    if mark == ",":
        *layout, characters = text.buffers()
        swapped = pa.py_buffer(bytes(characters).translate(bytes.maketrans(b",.", b".,")))
        text = pa.Array.from_buffers(text.type, len(text), [*layout, swapped], offset=text.offset)
    try:
        return np.asarray(pc.if_else(pc.equal(text, ""), None, text).cast(pa.float64()))
    except pa.ArrowInvalid:
        return None


def text_cells(cells: pd.Series) -> pa.Array:
    """The cells that need parsing, with "" for the others. Empty, if the column holds numbers."""
    if isinstance(cells.dtype, pd.StringDtype):
        text = pa.array(cells.array, pa.large_string()).fill_null("")
        return text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text
    texts = [] if cells.dtype.kind in "iuf" else [c if isinstance(c, str) else "" for c in cells]
    return pa.array(texts, pa.large_string())


def _split_units(text: pa.Array) -> tuple[pa.Array, np.ndarray]:
    plain, units = matches(text, r"[-+]?[\d.,]*([eE][-+]?\d+)?"), np.full(len(text), "", object)
    split = [split_unit(cell) for cell in text.filter(~plain).to_pylist()]
    units[~plain] = [unit for _, unit in split]
    return pc.replace_with_mask(text, ~plain, pa.array([n for n, _ in split], text.type)), units
