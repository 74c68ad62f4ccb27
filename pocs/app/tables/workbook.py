"""Rows from a workbook. Each format has a library that tells how a number is shown."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Any
from zipfile import ZipFile

from pocs.app import limits
from pocs.app.tables.cells import Cell, Record, Row, is_number, key, kind
from pocs.app.wording import listed, quoted

Rows = Iterator[Row]
Sheet = tuple[str, bool, Callable[[], Rows]]  # its title, whether it is visible, and its rows


def open_sheet(content: bytes, wanted: str | None) -> tuple[Callable[..., Any], tuple[str, ...]]:
    """A way to read the named sheet, or the only one that holds a table, in blocks. And notes."""

    def blocks(first: int, size: int, width: int) -> Iterator[list[Record]]:
        records = islice(enumerate(rows(), start=1), first - 1, None)
        while block := _quietly(list, islice(records, size)):
            limits.check("rows", block[-1][0], limits.WORKBOOK_ROWS)
            yield [(line, _trimmed(row)) for line, row in block]

    limits.check("bytes for a workbook", len(content), limits.WORKBOOK_BYTES, "save it as CSV")
    sheets = _quietly(_sheets, content)
    title, _, rows = _quietly(_choose, sheets, wanted)
    note = f"Read the sheet {quoted(title)}. For another, use --sheet."
    return blocks, (note,) if wanted is None and len(sheets) > 1 else ()


def _quietly(work: Callable[..., Any], *arguments: Any) -> Any:
    """Call a library, which may warn of styles and the like, and raise anything at damage."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return work(*arguments)
    except Exception as error:
        if type(error) is ValueError:
            raise
        cause = f"it is not a readable workbook ({error}); it may be damaged, or need a password"
        raise ValueError(cause) from error


def _sheets(content: bytes) -> list[Sheet]:
    """Judge an archive by its declared sizes, for `zipfile` never unpacks past them."""
    if not content.startswith(b"PK"):
        return _xls(content)
    sizes = {part.filename: part.file_size for part in ZipFile(io.BytesIO(content)).infolist()}
    most = min(limits.WORKBOOK_BYTES, 10**7 + limits.WORKBOOK_RATIO * len(content))
    held = sum(size for name, size in sizes.items() if not name.startswith("xl/worksheets/"))
    if (total := sum(sizes.values())) > most or held > limits.WORKBOOK_PART_BYTES:
        raise ValueError(f"it unpacks to {total:,} bytes, which is over the limit; save it as CSV")
    if "content.xml" not in sizes and not any(name.startswith("xl/workbook") for name in sizes):
        raise ValueError("it is a zip archive of several files; unpack the one that you want")
    return _ods(content) if "content.xml" in sizes else _xlsx(content)


def _choose(sheets: list[Sheet], wanted: str | None) -> Sheet:
    if wanted is not None:
        found = [sheet for sheet in sheets if key(sheet[0]) == key(wanted)][:1]
    else:  # a cover sheet may hold a number or two
        tops = {sheet: islice(sheet[2](), 100) for sheet in sheets if sheet[1]}
        counts = {
            sheet: sum("number" in map(kind, row) for row in top) for sheet, top in tops.items()
        }
        found = [sheet for sheet in counts if counts[sheet] >= min(3, max(counts.values()))]
    if len(found) != 1:
        titles = listed(quoted(title) for title, _, _ in found or sheets)
        lack = "several sheets" if wanted is None else f"no sheet {quoted(wanted)}, only"
        raise ValueError(f"it has {lack}: {titles}; pick with --sheet")
    return found[0]


def _trimmed(row: Row) -> Row:
    return row[: max((j + 1 for j, cell in enumerate(row) if cell != ""), default=0)]


def _shown(value: Any, number_format: str) -> Cell:
    """What a cell shows, but to full precision, so that it agrees with the sheet's CSV."""
    if not is_number(value):
        return "" if value is None else str(value)
    if "%" in re.sub(r'"[^"]*"|\[[^]]*\]|[\\_*].', "", number_format):  # those are only decoration
        percent = f"{Decimal(str(value)).scaleb(2):f}"
        return re.sub(r"\.\d{3}$", r"\g<0>0", percent) + "%"  # 1.2340 cannot be a thousand
    if float(value).is_integer() and abs(value) < 2**53:
        padded = re.fullmatch("00+", number_format)
        return str(int(value)).zfill(len(number_format)) if padded else int(value)
    return value if isinstance(value, int) else float(value)


def _xlsx(content: bytes) -> list[Sheet]:
    import openpyxl

    def cells(title: str, results: bool) -> Iterator[Any]:
        sheet = books[results][title]
        sheet.reset_dimensions()  # some programs declare too few rows, and the rest would be lost
        return sheet.iter_rows()

    def rows(title: str) -> Rows:
        results = enumerate(cells(title, True))  # read only as far as a formula needs
        for i, row in enumerate(cells(title, False)):
            formulas = [j for j, cell in enumerate(row) if cell.data_type == "f"]
            row = next(twin for at, twin in results if at == i) if formulas else row
            for cell in (row[j] for j in formulas):
                if cell.value is None and cell.data_type == "n":
                    raise ValueError(
                        f"cell {cell.coordinate} holds a formula with no saved result; "
                        "open the workbook in a spreadsheet program, and save it again"
                    )
            yield [_shown(cell.value, cell.number_format) for cell in row]

    load = partial(openpyxl.load_workbook, read_only=True, keep_links=False)
    books = [load(io.BytesIO(content), data_only=results) for results in (False, True)]
    sheets = books[0].worksheets
    return [(s.title, s.sheet_state == "visible", partial(rows, s.title)) for s in sheets]


def _xls(content: bytes) -> list[Sheet]:
    import xlrd

    def shown(cell: Any) -> Cell:
        value = {
            xlrd.XL_CELL_DATE: lambda days: xlrd.xldate_as_datetime(days, book.datemode),
            xlrd.XL_CELL_BOOLEAN: bool,
            xlrd.XL_CELL_ERROR: xlrd.error_text_from_code.get,
        }.get(cell.ctype, lambda value: value)(cell.value)
        return _shown(value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str)

    def rows(sheet: Any) -> Rows:
        return ([shown(cell) for cell in row] for row in sheet.get_rows())

    book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
    return [(s.name, not s.visibility, partial(rows, s)) for s in book.sheets()]


def _ods(content: bytes) -> list[Sheet]:
    import odfdo

    def rows(table: Any) -> Rows:
        table.rstrip(aggressive=True)  # or a million empty rows may follow
        limits.check("cells", table.width * table.height, limits.FIT_CELLS, "save it as CSV")
        return ([shown(cell) for cell in row.traverse()] for row in table.traverse())

    def shown(cell: Any) -> Cell:
        if cell.type == "float" and re.fullmatch(
            r"0\d+|TRUE|FALSE", text := cell.inner_text.strip()
        ):
            return text
        return _shown(cell.get_value(), "%" if cell.type == "percentage" else "")

    book = odfdo.Document(io.BytesIO(content))
    return [(t.name, book.get_table_displayed(t.name), partial(rows, t)) for t in book.body.tables]
