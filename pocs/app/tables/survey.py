"""A first pass over a whole table, to learn how each column is written.

Nothing is converted until the last line has been seen, since that line may show that 1.234 meant
a thousand all along.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from pocs.app.tables.cells import kind, numeral
from pocs.app.tables.records import Cell
from pocs.app.tables.table import Chunk, Table
from pocs.app.wording import counted

Example = tuple[int, str]  # a line, and the cell on it
NINES = str.maketrans("012345678\x01", "9999999990")
LEADING_ZERO = re.compile(r"0(?<![0-9.,]0)")


@dataclass
class Profile:
    """A running tally of one column.

    Attributes
    ----------
    kinds, units : Counter
        How many cells are of each `kind`, and how many numbers have each unit.
    examples : dict
        The first cell that is "text", is "padded" like 007, spans "lines", can only have the
        decimal mark "." or ",", is "grouped" beyond doubt like 1,234.5, or is in doubt like 1.234
        ("?.") or 1,234 ("?,").
    """

    kinds: Counter[str] = field(default_factory=Counter)
    units: Counter[str] = field(default_factory=Counter)
    examples: dict[str, Example] = field(default_factory=dict)

    @property
    def numeric(self) -> bool:
        """Whether at least half of what it holds is numbers."""
        return self.kinds["number"] >= max(1, self.kinds["text"] + self.kinds["time"])

    @property
    def marks(self) -> str:
        """The decimal marks that it certainly uses."""
        return "".join(mark for mark in ".," if mark in self.examples)

    @property
    def doubtful_marks(self) -> str:
        """The marks that it uses where they could be decimal marks or thousands marks."""
        return "".join(mark for mark in ".," if f"?{mark}" in self.examples)

    def add(self, lines: Sequence[int], cells: Sequence[Cell]) -> None:
        """Count some more cells."""
        shapes = _shapes([cell if isinstance(cell, str) else "9" for cell in cells])
        for shape, count in Counter(shapes).items():
            for trait in self._tally(shape, count):
                if trait not in self.examples:
                    i = shapes.index(shape)
                    self.examples[trait] = lines[i], str(cells[i]).strip()

    def _tally(self, shape: str, count: int) -> list[str]:
        self.kinds[kind(shape)] += count
        number = numeral(shape)
        if number is None:
            spans_lines = "\n" in shape or "\r" in shape
            return [kind(shape), "lines"] if spans_lines else [kind(shape)]
        self.units[number.unit] += count
        if number.ambiguous:
            return ["?." if "." in number.digits else "?,"]
        if number.marks != ".,":
            is_grouped = len(re.findall("[.,]", number.digits)) > 1
            return [number.marks, "grouped"] if is_grouped else [number.marks]
        return ["padded"] if re.fullmatch(r"0\d+", number.digits) else []


def _shapes(cells: list[str]) -> list[str]:
    """Cells with their digits turned to nines, bar leading zeros: 0.25 and 0.31 are both 0.99.

    A million cells have only a few shapes, and each shape need be examined only once.
    """
    joined = "\0".join(cells).replace("m2", "m²").replace("m3", "m³")  # these digits are units
    split = LEADING_ZERO.sub("\x01", joined).translate(NINES).split("\0")
    return split if len(split) == len(cells) else _shapes([c.replace("\0", "?") for c in cells])


@dataclass(frozen=True)
class Survey:
    """A profile of each column, the number of rows, and notes on the table as a whole."""

    profiles: tuple[Profile, ...]
    rows: int
    notes: tuple[str, ...]


def survey(table: Table) -> Survey:
    """Read a table through once."""
    profiles, rows, last = tuple(Profile() for _ in table.columns), 0, 0
    for chunk in table.chunks():
        rows, last = rows + len(chunk.lines), chunk.lines[-1]
        sound = _without_faults(chunk)
        for profile, cells in zip(profiles, sound.columns, strict=True):
            if cells:
                profile.add(sound.lines, cells)
    notes, spans = [], [p.examples["lines"][0] for p in profiles if "lines" in p.examples]
    gaps = last - table.layout.start + 1 - rows
    if spans and table.records.separator:  # it could be two stray quotation marks
        notes.append(f"Some quoted cells run over several lines, the first from line {min(spans)}.")
    elif gaps:
        notes.append(f"Skipped {counted(gaps, 'blank ' + table.records.place)} within the table.")
    return Survey(profiles, rows, tuple(notes))


def _without_faults(chunk: Chunk) -> Chunk:
    if not chunk.faults:
        return chunk
    kept = [i for i in range(len(chunk.lines)) if i not in chunk.faults]
    columns = [tuple(column[i] for i in kept) for column in chunk.columns]
    return Chunk([chunk.lines[i] for i in kept], columns, {})
