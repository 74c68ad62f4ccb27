"""Finding the table among a file's first rows: its title, header, units and width."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from pocs.app.tables.cells import UNITS, is_value, key, kind
from pocs.app.tables.records import Cell, Record
from pocs.app.wording import listed, quoted

UNIT_CELL = re.compile(rf"[(\[].*[)\]]|{UNITS}|(?i:units?|text|number|utc|[ymdhs]{{2,}}\W.*)")


@dataclass(frozen=True)
class Layout:
    """Where the table is.

    Attributes
    ----------
    names : tuple of str
        The header's cells, with "" for a column that has no name.
    start : int
        The first line that may hold data.
    valued : frozenset of int
        The positions of the columns that hold numbers or times.
    """

    names: tuple[str, ...]
    start: int
    valued: frozenset[int]
    notes: tuple[str, ...] = ()


def find_layout(head: list[Record], header: int | bool | None, grid: bool, place: str) -> Layout:
    """Lay out a table from its first non-blank rows. `header` is as in `read_table`."""
    valued = _valued_columns(head)
    at = _find_header(head, valued, place) if header is None else _given_header(head, header, place)
    notes = []
    if at is None:
        names, first = [], 0 if header is not None else _first_with_values(head, valued)
        if header is None:
            notes.append(
                f"Found no header, so {place} {head[first][0]} is data. If not, use --header."
            )
    else:
        names, first = [" ".join(str(cell).split()) for cell in head[at][1]], at + 1
        if first < len(head) and _is_units(head[first][1]):
            notes.append(f"Skipped {place} {head[first][0]}, which gives units.")
            first += 1
    if above := head[: first if at is None else at]:
        lines = listed(f"{line} ({quoted(_joined(cells), 30)})" for line, cells in above)
        notes.insert(0, f"Skipped what is above the table: {place} {lines}.")
    if first >= len(head):
        raise ValueError("it has a header but no rows")
    width = _width(names, [cells for _, cells in head[first:]], grid)
    return Layout(tuple((names + [""] * width)[:width]), head[first][0], valued, tuple(notes))


def _joined(cells: list[Cell]) -> str:
    return " ".join(str(cell) for cell in cells if cell != "")


def _valued_columns(head: list[Record]) -> frozenset[int]:
    """Judged on the later rows, which are clear of any title."""
    votes: Counter[int] = Counter()
    for _, cells in head[len(head) // 2 :]:
        for j, cell in enumerate(cells):
            votes[j] += 2 if is_value(cell) else -(kind(cell) == "text")
    return frozenset(j for j, vote in votes.items() if vote > 0)


def _under(cells: list[Cell], valued: frozenset[int]) -> list[Cell]:
    return [cell for j, cell in enumerate(cells) if j in valued]


def _values(cells: list[Cell], valued: frozenset[int]) -> int:
    return sum(map(is_value, _under(cells, valued)))


def _words(cells: list[Cell], valued: frozenset[int]) -> list[Cell]:
    return [cell for cell in _under(cells, valued) if kind(cell) == "text"]


def _first_with_values(head: list[Record], valued: frozenset[int]) -> int:
    return next((i for i, (_, cells) in enumerate(head) if _values(cells, valued)), 0)


def _given_header(head: list[Record], header: int | bool, place: str) -> int | None:
    if isinstance(header, bool):
        return 0 if header else None
    for i, (line, _) in enumerate(head):
        if line == header:
            return i
    raise ValueError(f"--header {header} names a {place} that is blank or not in the table")


def _find_header(head: list[Record], valued: frozenset[int], place: str) -> int | None:
    """The row above the data with most different words where the data has values."""
    if not valued:
        return 0
    solid = [2 * _values(cells, valued) > len(valued) for _, cells in head]
    body = next((i for i, pair in enumerate(pairwise([*solid, True])) if all(pair)), len(head))
    merits: dict[int, float] = {}
    for i, (_, cells) in enumerate(head[:body]):
        words = _words(cells, valued)
        under_another = i - 1 in merits and len(head[i - 1][1]) >= len(cells)
        if words and not (under_another and _is_units(cells) and merits[i - 1] > 1):
            merits[i] = len(set(words)) - 0.5 * _values(cells, valued)
    best = max(reversed(merits), key=merits.__getitem__, default=None)
    if best is not None and 2 * len(_words(head[best][1], valued)) > len(valued):
        return best
    first = body if body < len(head) and _is_numbered(head[body:], valued) else None
    return first if first is not None else _doubtful_header(head, valued, best, body, place)


def _doubtful_header(
    head: list[Record], valued: frozenset[int], best: int | None, body: int, place: str
) -> int | None:
    """With few words to go on, a row may be a header, a title, or data with a stray cell."""
    if best is not None and not _values(head[best][1], valued):
        full = body < len(head) and len(head[best][1]) >= len(head[body][1])
        if full and sum(cell != "" for cell in head[best][1]) > len(head[best][1]) / 2 - 0.5:
            return best
    line, cells = head[_first_with_values(head, valued)]
    if words := _words(cells, valued):
        raise ValueError(
            f"{place} {line} mixes numbers with text such as {quoted(words[0])}, so it may be a "
            f"header or data; use --header {line} or --no-header"
        )
    return None


def _is_numbered(rows: list[Record], valued: frozenset[int]) -> bool:
    """Whether the first row names columns by number: pandas' 0, 1, 2, or wavelengths."""
    first, *below = ([str(cell).strip() for cell in _under(cells, valued)] for _, cells in rows)
    numbers = [int(cell) for cell in first if re.fullmatch("[0-9]{1,9}", cell)]
    if not below or len(numbers) < max(2, len(first) - 1):
        return False
    if not all(a < b for a, b in pairwise(numbers)):
        return False
    whole = [all(cell.lstrip("-").isdigit() for cell in row[-len(numbers) :]) for row in below]
    counting = numbers == list(range(len(numbers)))
    return not any(whole) and (counting or len(numbers) >= 8 or kind(first[0]) == "text")


def _is_units(cells: list[Cell]) -> bool:
    if {str(cell).strip() for cell in cells} <= {"", "-", "–"}:  # a dash stands for "no unit"
        return True
    filled = [str(cell).strip() for cell in cells if kind(cell) != "missing"]
    units = sum(bool(UNIT_CELL.fullmatch(cell)) for cell in filled)
    return 2 * units >= len(filled) > 0 and not any(map(is_value, filled))


def _width(names: list[str], rows: list[list[Cell]], grid: bool) -> int:
    """How many cells a sound row has. A header may differ from that by blank cells alone."""
    if grid:
        return max(len(names), *map(len, rows))
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    shared = min(usual, len(names))
    spare = [cell for row in rows if len(row) in (usual, len(names)) for cell in row[shared:]]
    spare += names[shared:]
    return len(names) if names and any(str(cell).strip() for cell in spare) else usual


def distinct_names(names: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A different name for every column, and a note of those that were repeats."""
    taken, result, repeats = {key(name) for name in names}, [], []
    seen: set[str] = set()
    for j, name in enumerate(names):
        if not name or key(name) in seen:
            stem = name or f"column {j + 1}"
            unique, copy = stem, 1
            while key(unique) in taken:
                copy += 1
                unique = f"{stem} ({copy})"
            if name:
                repeats.append(quoted(unique))
            name = unique
        seen.add(key(name))
        taken.add(key(name))
        result.append(name)
    note = f"Repeated names are told apart by their order: {listed(repeats)}."
    return tuple(result), (note,) if repeats else ()
