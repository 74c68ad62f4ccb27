import datetime
import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocs.app import limits, read_table
from pocs.app.usable_data import gather

ROWS = [[1450.5, -2.25], [1456.0, 3.5], [998.25, 0.125]]
PLAIN = "a,b\n1450.5,-2.25\n1456,3.5\n998.25,0.125\n"


def used(source, label=None, normal=(), use=(), **options):
    source = source.encode() if isinstance(source, str) else source
    return gather(read_table(source, **options), label, normal, (), use)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "source",
    [
        *(PLAIN.replace(",", separator) for separator in [",", ";", "\t", "|", " ", "   ", ", "]),
        *(PLAIN.replace("\n", end) for end in ["\r\n", "\r", ",\n", "\n\n", "\n,\n"]),
        *(PLAIN.encode(name) for name in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
        "sep=;\n" + PLAIN.replace(",", ";").replace(".", ","),
        "Pump 3\nSerial,12345\n\n" + PLAIN,
        "Motor,\n" + PLAIN,
        PLAIN.replace("b\n", "b\nrpm,mm/s\n"),
        PLAIN.replace("b\n", "b\n[furlongs],[-]\n"),
        PLAIN.replace("b\n", "b\n-,-\n"),
        'a,b\n"1,450.5" ,(2.25)\n"1,456",3.5\n998.25,1.25e-1\n',
        "a;b\n1.450,5;2,25-\n1.456;+3,5\n998,25;0,125\n",
        "a;b\n1\u00a0450,5;−2,25\n1'456;３,５\n998,25;,125\n",
        "a,b\n$1450.5,-2.25 m3/h\n$1456,3.5 m3/h\n$998.25,0.125 m3/h\n",
        "| a | b |\n|---|---|\n| 1450.5 | -2.25 |\n| 1456 | 3.5 |\n| 998.25 | 0.125 |\n",
        workbook(Notes=[["Read me"]], Log=[["Title"], [], ["a", "b"], *ROWS]),
        pd.DataFrame(ROWS, columns=["a", "b"]),
    ],
    ids=lambda source: "",
)
def test_one_table_saved_many_ways(source):
    data = used(source)
    assert (data.features, data.normal.tolist(), data.left_out) == (("a", "b"), ROWS, {})


@given(
    st.lists(st.integers(-(10**10), 10**10), min_size=1, max_size=8),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.integers(0, 4),
)
def test_numbers_are_read_rightly_or_refused(integers, marks, places):
    texts = [f"{n / 10**places:,.{places}f}" for n in integers]
    cells = [text.translate(str.maketrans(",.", marks)) for text in texts]
    source = "name;x\n" + "".join(f"p;{cell}\n" for cell in cells)
    try:
        data = used(source, use=["x"])
    except ValueError as error:
        assert "--decimal" in str(error)
        data = used(source, use=["x"], decimal=marks[1])
    assert data.normal[:, 0].tolist() == [float(text.replace(",", "")) for text in texts]


@pytest.mark.parametrize(("mark", "other"), [".,", ",."])
def test_a_doubtful_mark_needs_the_flag_or_another_column(mark, other):
    text = f"a;b\n1{mark}234;5\n2{mark}500;7\n"
    with pytest.raises(ValueError, match=rf"'1\{mark}234' on line 2.*--decimal"):
        used(text)
    assert used(text, decimal=mark).normal[:, 0].tolist() == [1.234, 2.5]
    assert used(text, decimal=other).normal[:, 0].tolist() == [1234, 2500]
    settled = used(text.replace(";7", f";7{other}5"))
    assert settled.normal[0, 0] == 1234 and "separates thousands" in settled.notes[0]


@pytest.mark.parametrize("late", ["2,5", "2,512"])
def test_a_late_change_of_notation_is_refused(late):
    with pytest.raises(ValueError, match=f"'{late}' on line 60002"):
        used("a;b\n" + "1.5;2\n" * 60_000 + f"{late};3\n")


def test_the_flag_reads_only_its_own_rows_of_a_mixed_column():
    data = used("a;b\n1.5;2\n2.5;1\n2,5;3\n2,512;3\n", decimal=".")
    assert data.normal.tolist() == [[1.5, 2], [2.5, 1]] and list(data.left_out) == [4, 5]


def test_every_unused_row_is_named_by_its_real_line():
    good = "x,1.5,2.5\n" * 8
    bad = "x,1\nx,1,2,3\nx,NA,2\nx,inf,2\nx,1_0,2\nx,1,1e999\nx,5 kg,2\nTotal,9,9\n"
    data = used('note,a,b\n"two\nlines",1.5,2.5\n\n' + good + bad)
    causes = ["2 cells", "4 cells", "missing", "infinite", "not a", "infinite", "unlike", "summary"]
    assert len(data.normal) == 9 and list(data.left_out) == list(range(13, 21))
    assert all(cause in why for cause, why in zip(causes, data.left_out.values(), strict=True))


def test_an_unlabelled_total_is_left_out():
    assert list(used("a,b\n" + "1.5,2\n2.5,3\n" * 3 + "12,15\n").left_out) == [8]


@pytest.mark.parametrize(
    ("text", "columns", "first"),
    [
        ("1.5,2.5\n3.5,1.5\n", ("column 1", "column 2"), [1.5, 2.5]),
        ("1,5;2,5\n3,5;1,5\n", ("column 1", "column 2"), [1.5, 2.5]),
        ("0,1\n1.5,2.5\n3.5,1.5\n", ("0", "1"), [1.5, 2.5]),
        ("x,X,\n1.5,2.5,4\n3.5,1.5,9\n", ("x", "X (2)", "column 3"), [1.5, 2.5, 4]),
        ("heat\n60,5\n61,25\n", ("heat",), [60.5]),
        ("Log\na,b\n" + "60,5\n61,25\n" * 5, ("a", "b"), [60, 5]),
    ],
)
def test_headers(text, columns, first):
    data = used(text)
    assert (data.features, data.normal[0].tolist()) == (columns, first)


def test_a_doubtful_header_needs_the_flag():
    text = "oops,2.5,3.5\n1.5,2.5,3.5\n3.5,1.5,2.5\n"
    with pytest.raises(ValueError, match="--header 1 or --no-header"):
        used(text)
    assert used(text, header=1).features == ("oops", "2.5", "3.5")
    assert list(used(text, header=False).left_out) == [1]


@pytest.mark.parametrize(("name", "encoding"), [("°C", "cp1252"), ("температура воды", "cp1251")])
def test_old_encodings(name, encoding):
    source = PLAIN.replace("a", name).encode(encoding)
    assert used(source, encoding=encoding).features[0] == name
    assert used(source).normal.tolist() == ROWS and "--encoding" in used(source).notes[0]


def test_ids_and_times_are_not_features_unless_forced():
    rng = np.random.default_rng(0)
    rising, shuffled = np.cumsum(rng.integers(0, 99, 30)), rng.permutation(30)
    frame = pd.DataFrame(
        {
            "n": range(30),
            "machineID": shuffled,
            "code": [f"{n:04}" for n in shuffled],
            "when": 1.77e12 + rising,
            "date": 20260101 + shuffled,
            "time (s)": rising / 7,
            "response time": rng.random(30),
            "refractive index": rng.random(30),
            "count": shuffled,
        }
    )
    text = frame.to_csv(index=False)
    assert used(text).features == ("response time", "refractive index", "count")
    assert len(used(text).unused) == 6 and used(text, use=["Code"]).features[0] == "code"


def test_labels_in_any_case():
    data = used("x,state\n1.5,OK\n2.5, ok\n9.5,Worn\n3.5,\n", "State", ["Ok"])
    assert (data.normal.tolist(), data.outliers.tolist()) == ([[1.5], [2.5]], [[9.5]])
    assert list(data.left_out) == [5]
    assert len(used("x,y\n1.5,0.0\n2.5,0\n9.5,1\n", "y", ["0"]).normal) == 2


def test_workbook_sheets_dates_and_formats():
    day = datetime.datetime(2026, 3, 2)
    source = workbook(May=[["a", "b"], *ROWS], June=[["at", "x"], *[[day, 1.234]] * 3])
    with pytest.raises(ValueError, match=r"'May', 'June'.*--sheet"):
        used(source)
    data = used(source, sheet="june")
    assert data.normal.tolist() == [[1.234]] * 3 and "dates" in data.unused["at"]


def test_a_workbook_is_read_as_it_is_shown():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Log=[["damp", "code"], *[[0.1234, 7]] * 3])))
    for damp, code in book.active.iter_rows(min_row=2):
        damp.number_format, code.number_format = "0%", "000"
    book.save(file := io.BytesIO())
    data = used(file.getvalue())
    assert (data.normal[0].tolist(), data.units) == ([12.34], ("%",))
    assert "'007'" in data.unused["code"]


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (bytes(range(256)) * 9, "binary"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), r"old \.xls"),
        (gzip.compress(PLAIN.encode()), "compressed"),
        (PLAIN + '"1,2\n3,4\n', "line 5 has an unmatched quotation mark"),
        ("a,b\n1,2,3\n4,5,6\n", "3 cells, not 2"),
        ("a,b\nx,y\nz,w\n", "no column of measurements"),
        ("1," * 6000, "too many columns"),
        ("a,b\n" + "1,2\n" * 2_000_001, "too many lines"),
        (workbook(Log=[["a", "b"], *ROWS, [1, "=A2*2"]]), "B5 holds a formula"),
        (workbook(Log=ROWS)[:900], "not a readable"),
        (archive({"a.csv": PLAIN}), "not an .xlsx"),
        (archive({"xl/workbook.xml": "", "xl/worksheets/a.xml": bytes(2 * 10**7)}), "unpacks to"),
    ],
    ids=lambda value: "",
)
def test_refusals_name_their_cause(source, cause):
    with pytest.raises(ValueError, match=cause):
        used(source)


def test_a_file_over_the_size_limit_is_not_opened(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    (tmp_path / "big.csv").write_text(PLAIN)
    with pytest.raises(ValueError, match="too many bytes"):
        read_table(tmp_path / "big.csv")
