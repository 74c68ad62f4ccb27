"""What every kind of file is first turned into: rows of cells, each with its line number."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

Cell = str | int | float  # a workbook's or DataFrame's numbers stay numbers, and are never parsed
Record = tuple[int, list[Cell]]
Opener = Callable[[], BinaryIO]


@dataclass(frozen=True)
class Records:
    """Rows that can be read more than once.

    Attributes
    ----------
    read : callable
        Starts again from the top.
    count : int
        About how many lines there are, if that is known before they are parsed, or 0.
    place : str
        What a position is called in messages, "line" or "row".
    separator : str
        "" for a grid, in which a cell cannot slip into the next column.
    notes : tuple of str
        What was assumed on the way.
    """

    read: Callable[[], Iterator[Record]]
    count: int
    place: str
    separator: str = ""
    notes: tuple[str, ...] = ()
