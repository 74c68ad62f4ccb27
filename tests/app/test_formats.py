"""Workbooks, Parquet and compression. LibreOffice saved the three workbooks in `data/`."""

import bz2
import datetime
import gzip
import io
import lzma
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest

from pocs.app import limits, read_table, score_table
from pocs.app.tables import table

ROWS = [[1450.5, -2.25], [1456.0, 3.5], [998.25, 0.125]]


def workbook(number_format="General", **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
            sheet.cell(sheet.max_row, 2).number_format = number_format
    book.save(file)
    return file.getvalue()


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        bz2.compress,
        lzma.compress,
        lambda data: pa.compress(data, "zstd", asbytes=True),
        lambda data: archive({"logs/": "", "logs/a.csv": data, "__MACOSX/._a.csv": "x"}),
    ],
    ids=["gzip", "bzip2", "xz", "zstd", "zip"],
)
def test_compression_changes_nothing(fitted, readings, pack):
    data = readings.to_csv(index=False, sep=";", decimal=",").encode("cp1252")
    pd.testing.assert_frame_equal(score_table(fitted, pack(data)), score_table(fitted, data))


def test_parquet_with_its_index(fitted, readings, used, monkeypatch):
    monkeypatch.setattr(table, "CHUNK_ROWS", (50, 50))
    data = readings.set_index("time").to_parquet()
    scores, expected = score_table(fitted, data), score_table(fitted, readings)
    assert list(scores["time"]) == list(readings["time"])
    assert list(scores["score"]) == list(expected["score"])
    assert list(scores["source_line"]) == list(range(1, 121))
    assert used(data).normal.tolist() == fitted.training.normal.tolist()


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_each_kind_of_workbook_is_read_as_it_is_shown(used, suffix):
    """It has a cover, a hidden sheet, a title, percentages, a formula, and a last row of zeros."""
    path = Path(__file__).parent / "data" / f"dryer.{suffix}"
    data = used(path)
    assert (data.features, data.units) == (("damp", "load", "twice", "leak"), ("%", "", "", ""))
    expected = [[45, 12.5, 25, 3], [12.34, 7.25, 14.5, 1], [50, 9, 18, 0], [7, 0, 0, 0]]
    assert data.normal.tolist() == expected
    times = next(read_table(path).chunks()).cells["time"]
    assert times.to_dict() == {row: f"2026-03-02 0{row + 2}:00:00" for row in range(4, 8)}


@pytest.mark.parametrize(
    ("number_format", "value"),
    [("0%", 45), ("0.0%;[Red]-0.0%", 45), *((f, 0.45) for f in ["0.0_%", '0.0"%"', r"0.0\%"])],
)
def test_only_a_true_percent_sign_multiplies(used, number_format, value):
    source = workbook(number_format, Log=[["a", "b"], *[[1.5, 0.45]] * 3])
    assert used(source).normal[0].tolist() == [1.5, value]


def test_a_code_keeps_its_leading_zeros(used):
    assert "'007'" in used(workbook("000", Log=[["a", "code"], *[[1.5, 7]] * 3])).unused["code"]


def test_one_of_several_sheets_must_be_named(used):
    day = datetime.datetime(2026, 3, 2)
    source = workbook(May=[["a", "b"], *ROWS], June=[["at", "x"], *[[day, 1.234]] * 3])
    with pytest.raises(ValueError, match=r"'May', 'June'.*--sheet"):
        used(source)
    data = used(source, sheet="june")
    assert data.normal.tolist() == [[1.234]] * 3 and "dates" in data.unused["at"]


@pytest.mark.filterwarnings("error")
def test_the_library_does_not_warn_of_what_it_cannot_draw(used):
    with zipfile.ZipFile(io.BytesIO(workbook(Log=[["a", "b"], *ROWS]))) as zipped:
        parts = {name: zipped.read(name) for name in zipped.namelist()}
    sparklines = b'<extLst><ext uri="{05C60535-1F16-4fd2-B633-F4F36F0B64E0}"/></extLst></worksheet>'
    sheet = "xl/worksheets/sheet1.xml"
    source = archive(parts | {sheet: parts[sheet].replace(b"</worksheet>", sparklines)})
    with pytest.warns(UserWarning, match="Sparkline"):
        openpyxl.load_workbook(io.BytesIO(source))
    assert used(source).normal.tolist() == ROWS


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (workbook(Log=[["a", "b"], *ROWS, [1, "=A2*2"]]), "B5 holds a formula"),
        (workbook(Log=ROWS)[:900], "not a readable workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "password"),
        (archive({"a.csv": "1,2", "b.csv": "3,4"}), "several files"),
        (archive({"xl/workbook.xml": "", "xl/worksheets/a.xml": bytes(2 * 10**7)}), "unpacks to"),
        (gzip.compress(b"a,b\n" + b"1.5,2\n" * 999)[:-9], "ended before"),
        (pd.DataFrame({"a": []}).to_parquet(), "empty"),
    ],
    ids=lambda value: "",
)
def test_refusals_name_their_cause(used, source, cause):
    with pytest.raises(ValueError, match=cause):
        used(source)


def test_the_size_limit_holds_for_what_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(ValueError, match="too many bytes"):
        read_table(gzip.compress(b"1.5,2\n" * 999))
