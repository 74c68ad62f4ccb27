"""Finding the table among a file's first rows, and telling its rows from what lies between them."""

import re
from collections import Counter
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from pocs.app.tables.cells import UNITS, Record, Row, is_blank, is_value, key, kind
from pocs.app.wording import counted, listed, quoted

TYPES = r"text|string|number|(u?int|float|double)\d*|date ?time\d*|avg|smp|max|tot"
UNIT_CELL = re.compile(rf"[(\[].*[)\]]|{UNITS}|(?i:units?|utc|[ymdhs]{{2,}}\W.*|{TYPES})")
DATA_LINE = re.compile(r"[-+]?\d[-+\d.:/ eET]*([,;|\t][-+ ]*\d[-+\d.:/ eET]*)+")


class Layout(NamedTuple):
    """Where the table is, and what its rows are like."""

    names: tuple[str, ...]  # with "" for a column that has none
    start: int = 1  # the first line that may hold data
    valued: tuple[int, ...] = (0,)  # the positions of the columns that hold numbers or times
    usual: int = 0  # how many cells most rows have
    above: frozenset[str] = frozenset()  # the rows before `start`: titles, the header and units

    def is_filler(self, row: Row) -> bool:
        """Whether a row is blank, or repeats one from the top, as in two joined files."""
        if _of_kind(row, self.valued[:1], "number", "time"):
            return False
        return is_blank(row) or _keys(row) in self.above

    def is_header(self, row: Row) -> bool:
        """Whether a row holds our columns' names, or a name of its own for each of them."""
        words = {key(cell) for cell in row if kind(cell) == "text"}
        if len(words & set(map(key, self.names))) > 1:
            return True
        remark = str(row[0]).startswith(("#", "(")) or any(map(is_value, row))
        named = set(map(key, _of_kind(row, self.valued, "text")))
        return not remark and len(words) >= max(2, len(self.valued)) == len(named)

    def misfit(self, row: Row) -> str:
        """One separator too many or too few moves every later value. A last comment is optional."""
        spare = self.usual < len(row) <= len(self.names)
        if len(row) == self.usual or (spare and not any(map(is_value, row[self.usual :]))):
            return ""
        return f"it has {counted(len(row), 'cell')}, not {self.usual}"


def find_layout(
    head: list[Record], header: int | bool | None, separator: str, place: str
) -> tuple[Layout, list[str]]:
    """A layout and notes, from the first non-blank rows. `header` is as in `read_table`."""
    head = [(n, _uncommented(row, below)) for (n, row), (_, below) in pairwise([*head, (0, [])])]
    lines, rows = [line for line, _ in head], [row for _, row in head]
    votes: Counter[int] = Counter()
    for row in rows[len(rows) // 2 :][-50:]:  # the later rows are clear of any title
        votes.update({j: 2 if is_value(c) else -(kind(c) == "text") for j, c in enumerate(row)})
    valued = tuple(sorted(+votes)) or (0,)
    if header is None and +votes:
        top, named = _find_header(head, valued, place)
    elif header is None or isinstance(header, bool):
        top, named = 0, header is not False
    elif header in lines:
        top, named = lines.index(header), True
    else:
        raise ValueError(f"--header {header} names a {place} that is blank or not in the table")
    first = top + 1 + any(map(_is_units, rows[top + 1 : top + 2])) if named else top
    if first >= len(rows):
        raise ValueError("it has a header but no rows")

    data = [line for line, row in head[:top] if DATA_LINE.fullmatch(";".join(map(str, row)))]
    if header is None and len(data) > 2:
        found = f"{place} {data[0]} seems to be data, but the table starts on {place} {lines[top]}"
        raise ValueError(f"{found}; split the file there, or use --header")

    skipped = [_cite(*head[i]) for i in range(first) if i != top]
    notes = [f"Skipped as titles or units: {place} {listed(skipped)}."] if skipped else []
    if header is None and not named:
        notes.append(f"Found no header, so {place} {lines[top]} is data. If not, use --header.")
    body, names = rows[first:], [" ".join(str(c).split()) for c in rows[top]] if named else [""]
    names[0] = re.sub("^# (?!of )", "", names[0])  # NumPy puts that before a header
    usual = mode(map(len, body)) if separator else max(len(names), *map(len, body))
    if named and separator and len(names) != usual:
        at = next(line for line, row in head[first:] if len(row) == usual)
        names = _aligned(names, [row for row in body if len(row) == usual], separator, at)
    names += [""] * (usual - len(names))
    above = frozenset(map(_keys, rows[:first]))
    valued = tuple(j for j in valued if j < len(names)) or (0,)
    return Layout(tuple(names), lines[first], valued, usual, above), notes


def _uncommented(row: Row, below: Row) -> Row:
    """The names in a comment such as "# a b", which need not have the separator of the data."""
    if not re.match(r"[#%]( (?!of )|$)", str(row[0])) or not below or not is_value(below[0]):
        return row
    words = re.findall(r"[^\s,;]+", " ".join(map(str, row))[1:])
    return list(words) if len(words) == len(below) > 1 else row


def _find_header(head: list[Record], valued: tuple[int, ...], place: str) -> tuple[int, bool]:
    """The table's top row, and whether it is a header: one with words over the values."""
    rows = [row for _, row in head]
    solid = (2 * len(_of_kind(row, valued, "number", "time")) > len(valued) for row in rows)
    body = next((i for i, pair in enumerate(pairwise(solid)) if all(pair)), len(rows) - 1)
    merits = {}
    for i, row in enumerate(rows[: body + 1]):
        words, full = _of_kind(row, valued, "text"), len(row) >= max(2, len(rows[body]) - 1)
        if 2 * len(words) > len(valued) or (full and words and all(row[1:]) and i < body):
            under_another = i - 1 in merits and len(rows[i - 1]) >= len(row) > 1
            merits[i] = 0 if under_another and _is_units(row) else len(set(words))
    if merits:
        top = max(reversed(merits), key=merits.__getitem__)
        _refuse_groups(head, top, place)
        return top, True
    top = next(i for i, row in enumerate(rows) if _of_kind(row, valued, "number", "time"))
    line = head[top][0]
    if words := _of_kind(rows[top], valued, "text"):
        if len(words) == len(_of_kind(rows[-1], valued, "time")) and kind(rows[-1][0]) == "time":
            return top, True  # "time", and then sensors that are known by number
        raise ValueError(
            f"{place} {line} mixes numbers with text such as {quoted(words[0])}, so it may be a "
            f"header or data; say which with --header {line} or --no-header"
        )
    return (body, True) if _is_numbered(rows[body:]) else (top, False)


def _is_numbered(rows: list[Row]) -> bool:
    """Whether the first row is 0, 1, 2, as pandas names columns, or a run of wavelengths."""
    top, *below = ([str(c) for c in row if kind(c) == "number"] for row in rows)
    if len(top) < 2 or not "".join(top).isdecimal() or any("".join(r).isdigit() for r in below):
        return False
    rising = all(a < b for a, b in pairwise(map(int, top)))
    return rising and len(below) > 0 and (int(top[-1]) == len(top) - 1 or len(top) >= 8)


def _refuse_groups(head: list[Record], top: int, place: str) -> None:
    """Refuse names that only the row above or below tells apart, as in "motor" over "temp"."""
    rows = [row for _, row in head] + [[]]  # so that there is an empty row beyond each end
    above, names, below = rows[top - 1], rows[top], rows[top + 1]
    pairs = set(zip(names[1:], below[1:], strict=False)) - {("", "")}
    apart = _is_units(below) and len(pairs) > len(set(names[1:]) - {""})
    if apart or (_repeats(names) and any(above[1:])):
        line = head[top][0]
    elif _repeats(below) and not _is_units(below) and not any(map(is_value, below)):
        line = head[top + 1][0]
    else:
        return
    raise ValueError(
        f"the header has two rows, and {place} {line} repeats names; give each column its own "
        f"name, or use --header {line} if the columns always come in this order"
    )


def _repeats(row: Row) -> bool:
    words = [key(cell) for cell in row if kind(cell) == "text"]
    return len(set(words)) < len(words)


def _aligned(names: list[str], rows: list[Row], separator: str, line: int) -> list[str]:
    """The names to use when the header is longer or shorter than most rows."""
    width, firsts = len(rows[0]), [str(row[0]) for row in rows]
    spare = [row[len(names) :] for row in rows]  # such as follows a separator that ends a line
    if (len(names) < width or separator != " ") and 2 * sum(map(is_blank, spare)) > len(rows):
        return names if any(names[width:]) else names[:width]
    # R's header has no name for the row names, which are a count or else distinct labels.
    # After a comma, the extra cell could be a number's decimals, so only 1, 2, 3 will do.
    count = firsts == [str(n + 1) for n in range(len(rows))]
    labels = separator != "," and all(kind(cell) == "text" or cell.isdecimal() for cell in firsts)
    if 1 < len(names) == width - 1 and (count or labels) and len(set(firsts)) == len(rows):
        return ["", *names]
    found = f"most rows, from line {line}, have {counted(width, 'cell')}, not {len(names)}"
    raise ValueError(f"{found} as the header has; check --separator and --header")


def _is_units(row: Row) -> bool:
    filled = [cell for c in row if (cell := str(c).strip()) not in ("", "-", "–")]
    units = sum(bool(UNIT_CELL.fullmatch(cell)) for cell in filled)
    return 2 * units >= len(filled) and not any(map(is_value, filled))


def _of_kind(row: Row, valued: tuple[int, ...], *kinds: str) -> Row:
    return [row[j] for j in valued if j < len(row) and kind(row[j]) in kinds]


def _keys(row: Row) -> str:
    return "\n".join(map(key, row)).rstrip()


def _cite(line: int, row: Row) -> str:
    return f"{line} ({quoted(' '.join(map(str, row)).strip(), 30)})"
