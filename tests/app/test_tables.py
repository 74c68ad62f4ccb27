import csv
import io
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocs.app import limits, read_table

ROWS = [[1450.5, -2.25], [1456.0, 3.5], [998.25, 0.125]]
PLAIN = "a,b\n1450.5,-2.25\n1456,3.5\n998.25,0.125\n"


@pytest.mark.parametrize(
    "source",
    [
        *(PLAIN.replace(",", separator) for separator in [",", ";", "\t", "|", " ", "   ", ", "]),
        *(PLAIN.replace("\n", end) for end in ["\r\n", "\r", ",\n", "\n\n", "\n,\n"]),
        *(PLAIN.encode(name) for name in ["utf-8-sig", "utf-16", "utf-32"]),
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
        "# " + PLAIN,  # NumPy
        "# " + PLAIN.replace(",", " "),
        "% " + PLAIN.replace("a,b", "a b"),
        "# a, b" + PLAIN[3:].replace(",", " "),
        "".join(f"Setting {n}: on\n" for n in range(9)) + PLAIN,
        PLAIN.replace("b\n", "b\nFloat64,Float64\n"),
        "mode|state,a,b\n" + "".join(f"auto|run,{a},{b}\n" for a, b in ROWS),
        "tag,a,b\n" + "".join(f"ns=2;s=Pump|A,{a},{b}\n" for a, b in ROWS),
        'a,b,c\n1450.5,-2.25,"seen\nvalves 1,2"\n1456,3.5,\n998.25,0.125,\n',
        "a,b\n1,1450.5,-2.25\n2,1456,3.5\n3,998.25,0.125\n",
        PLAIN.replace("b\n", "b,comment\n"),  # which no row fills
        '"a" "b"\n"1" 1450.5 -2.25\n"2" 1456 3.5\n"3" 998.25 0.125\n',  # R
        "a\tb\nAnn\t1450.5\t-2.25\nBo\t1456\t3.5\nCy\t998.25\t0.125\n",
        PLAIN.replace("3.5\n", "3.5\n\ufeffA, B\n"),  # two exports in one file
        *(pd.DataFrame(ROWS, columns=["a", "b"], dtype=dtype) for dtype in [float, "category"]),
        pd.DataFrame(ROWS, columns=["a", "b"])
        .map(Decimal)
        .astype(pd.ArrowDtype(pa.decimal128(9, 3))),
        pd.DataFrame([[b"\xff", *row] for row in ROWS], columns=["id", "a", "b"]),
    ],
    ids=lambda source: "",
)
def test_one_table_saved_many_ways(used, source):
    data = used(source)
    assert (data.features, data.normal.tolist(), data.left_out) == (("a", "b"), ROWS, {})


@given(
    st.lists(st.integers(-(10**10), 10**10), min_size=1, max_size=8),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.integers(0, 4),
)
def test_numbers_are_read_rightly_or_refused(used, integers, marks, places):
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
def test_a_doubtful_mark_needs_the_flag_or_another_column(used, mark, other):
    text = f"a;b\n1{mark}234;5\n2{mark}500;7\n"
    with pytest.raises(ValueError, match=rf"'1\{mark}234' on line 2.*--decimal"):
        used(text)
    assert used(text, decimal=mark).normal[:, 0].tolist() == [1.234, 2.5]
    assert used(text, decimal=other).normal[:, 0].tolist() == [1234, 2500]
    settled = used(text.replace(";7", f";7{other}5"))
    assert settled.normal[0, 0] == 1234 and "separates thousands" in settled.notes[0]


@pytest.mark.parametrize("late", ["2,5", "2,512"])
def test_a_late_change_of_notation_is_refused(used, late):
    with pytest.raises(ValueError, match=f"'{late}' on line 60002"):
        used("a;b\n" + "1.5;2\n" * 60_000 + f"{late};3\n")


def test_the_flag_reads_only_its_own_rows_of_a_mixed_column(used):
    data = used("a;b\n1.5;2\n2.5;1\n2,5;3\n2,512;3\n", decimal=".")
    assert data.normal.tolist() == [[1.5, 2], [2.5, 1]] and list(data.left_out) == [4, 5]


def test_every_unused_row_is_named_by_its_real_line(used):
    good = "x,1.5,2.5\n" * 8
    bad = "x,1\nx,1,2,3\nx,NA,2\nx,inf,2\nx,1_0,2\nx,1,1e999\nx,5 kg,2\nTotal,14.5,30.5\n"
    data = used('note,a,b\n"two\nlines",1.5,2.5\n\n' + good + bad)
    causes = ["2 cells", "4 cells", "missing", "infinite", "not a", "infinite", "unlike", "summary"]
    assert len(data.normal) == 9 and list(data.left_out) == list(range(13, 21))
    assert all(cause in why for cause, why in zip(causes, data.left_out.values(), strict=True))


def test_an_unlabelled_total_is_left_out(used):
    assert list(used("a,b\n" + "1.5,2\n2.5,3\n" * 3 + "12,15\n").left_out) == [8]


@pytest.mark.parametrize(
    ("text", "columns", "first"),
    [
        ("1.5,2.5\n3.5,1.5\n", ("column 1", "column 2"), [1.5, 2.5]),
        ("1,5;2,5\n3,5;1,5\n", ("column 1", "column 2"), [1.5, 2.5]),
        ("0,1\n1.5,2.5\n3.5,1.5\n", ("0", "1"), [1.5, 2.5]),
        ("x,X,\n1.5,2.5,4\n3.5,1.5,9\n", ("x", "X (2)", "column 3"), [1.5, 2.5, 4]),
        ("time,101,102\n06:00,1.5,2.5\n06:10,3.5,1.5\n", ("101", "102"), [1.5, 2.5]),
        ("heat\n60,5\n61,25\n", ("heat",), [60.5]),
        ("Log\na,b\n" + "60,5\n61,25\n" * 5, ("a", "b"), [60, 5]),
    ],
)
def test_headers(used, text, columns, first):
    data = used(text)
    assert (data.features, data.normal[0].tolist()) == (columns, first)


def test_a_doubtful_header_needs_the_flag(used):
    text = "oops,2.5,3.5\n1.5,2.5,3.5\n3.5,1.5,2.5\n"
    with pytest.raises(ValueError, match="--header 1 or --no-header"):
        used(text)
    assert used(text, header=1).features == ("oops", "2.5", "3.5")
    assert list(used(text, header=False).left_out) == [1]


@pytest.mark.parametrize(("name", "encoding"), [("°C", "cp1252"), ("температура воды", "cp1251")])
def test_old_encodings(used, name, encoding):
    source = PLAIN.replace("a", name).encode(encoding)
    assert used(source, encoding=encoding).features[0] == name
    assert used(source).normal.tolist() == ROWS and "--encoding" in used(source).notes[0]


@pytest.mark.parametrize("ending", ["", "café\n"])
def test_ascii_and_utf8_need_no_note(ending):
    table = read_table(("a,b\n" + "1.5,x\n" * 10**6 + f"2.5,{ending}").encode())
    *_, last = table.chunks()
    assert table.notes == () and last.cells.iloc[-1, 1] == ending.strip()


def test_ids_and_times_are_not_features_unless_forced(used):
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


def test_labels_in_any_case(used):
    data = used("x,state\n1.5,OK\n2.5, ok\n9.5,Worn\n3.5,\n", "State", ["Ok"])
    assert (data.normal.tolist(), data.outliers.tolist()) == ([[1.5], [2.5]], [[9.5]])
    assert list(data.left_out) == [5]
    assert len(used("x,y\n1.5,0.0\n2.5,0\n9.5,1\n", "y", ["0"]).normal) == 2


def test_a_name_alone_drops_nothing(used):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"supplier": ["Acme", "Total", "Mean & Co"] * 10})
    for name in "inlet NO", "rain to date", "key", "index":
        frame[name] = rng.integers(20, 35, 30)
    data = used(frame.to_csv(index=False))
    assert data.features == tuple(frame.columns[1:]) and len(data.normal) == 30
    assert "20 rows with a name such as 'Total': line 3, 4, 6" in data.notes[0]


def test_totals_that_add_up_are_left_out(used):
    days = "Mon,1.5,2\nTue,2.5,3\nWed,2,4\n"
    data = used(f"day,a,b\n{days}Subtotal,6,9\n{days}Subtotal,6,9\nGrand total,12,18\n")
    assert list(data.left_out) == [5, 9, 10]


def test_a_summary_in_place_of_a_time_is_left_out(used):
    data = used("time,a\n" + "06:00,1.5\n06:10,2.5\n" * 3 + "Average,2\n")
    assert data.left_out == {8: "it is a summary ('Average')"}


@pytest.mark.parametrize("line", ["Exported by,admin", "(3 rows affected)", "\0" * 512])
def test_a_footer_is_no_second_header(used, line):
    data = used(PLAIN + line)
    assert (data.normal.tolist(), list(data.left_out)) == (ROWS, [5])


@pytest.mark.parametrize("line", ["# pump off,then on", "Bad,Bad"])
def test_nor_is_a_remark_among_the_rows(used, line):
    data = used(PLAIN.replace("3.5\n", f"3.5\n{line}\n"))
    assert (data.normal.tolist(), list(data.left_out)) == (ROWS, [4])


@pytest.mark.parametrize("save", [pd.DataFrame.to_csv, pd.DataFrame.to_parquet])
def test_a_shuffled_index_is_no_feature(used, readings, save):
    assert used(save(readings.sample(60, random_state=0))).features == tuple(readings.columns[1:])


def test_a_gas_whose_readings_all_differ(used):
    frame = pd.DataFrame({"inlet NO": np.random.default_rng(0).choice(5000, 30, replace=False)})
    assert used(frame.assign(**{"Cust No": frame["inlet NO"]})).features == ("inlet NO",)


def test_thousands_among_whole_numbers(used):
    data = used('a,b\n"1,450",7\n998,9\n"12,003",8\n')
    assert data.normal[:, 0].tolist() == [1450, 998, 12003] and "thousands" in data.notes[0]


def test_groups_above_the_names(used):
    rows = "60.5,1.5,41.5,2.5\n61.5,1.25,40.5,2.25\n" * 2
    assert used(f"motor,,pump,\nheat,tilt,flow,lift\n{rows}").features[2] == "flow"
    repeated = f"motor,,pump,\nheat,tilt,heat,lift\n{rows}"
    with pytest.raises(ValueError, match=r"two rows.*--header 2"):
        used(repeated)
    assert used(repeated, header=2).features[2] == "heat (2)"


@pytest.mark.parametrize("centres", [[1500, 60, 4], [60, 60, 60]], ids=["apart", "alike"])
def test_a_row_for_each_tag_and_time_must_be_pivoted(used, readings, centres):
    values = np.random.default_rng(0).normal(centres, size=(120, 3))
    wide = pd.DataFrame(values, readings["time"], ["P1", "P2", "P3"])
    long = wide.melt(var_name="tag", ignore_index=False).to_csv()
    with pytest.raises(ValueError, match="for each 'tag': 'P1', 'P2', 'P3'; pivot"):
        used(long)
    assert len(used(long, ignore=["tag"]).normal) == 360


def test_so_must_one_whose_tags_are_numbers(used, readings):
    long = readings.set_axis(["time", 101, 102, 103], axis=1).melt("time", var_name="channel")
    with pytest.raises(ValueError, match="for each 'channel': '101', '102', '103'; pivot"):
        used(long.assign(quality=np.arange(360) % 7).to_csv(index=False))


def test_one_sensor_beside_a_category_is_not_taken_for_many(used, readings):
    frame = readings[["time", "speed"]].assign(shift=["day", "night"] * 60)
    frame["speed"] += [500, 0] * 60
    assert used(frame.to_csv(index=False)).features == ("speed",)


@given(
    st.lists(st.text(alphabet='ab ,;"\n=é', max_size=6), min_size=1, max_size=8),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_text_comes_back_as_the_csv_module_wrote_it(texts, separator, quoting):
    rows = [[f"{i}.5", f"x{text}x"] for i, text in enumerate(texts)]
    csv.writer(file := io.StringIO(), delimiter=separator, quoting=quoting).writerows(rows)
    table = read_table(file.getvalue().encode(), separator=separator, header=False)
    (chunk,) = table.chunks()
    starts = np.cumsum([1, *(1 + text.count("\n") for text in texts)])
    assert (chunk.cells.to_numpy().tolist(), chunk.lines) == (rows, starts[:-1].tolist())


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (bytes(range(256)) * 9, "binary"),
        (PLAIN.encode("utf-16-le"), "if it is text, give its --encoding"),
        ("0 1:0.5 2:7\n0 1:0.25 3:1\n", "libsvm"),
        ("# made by svm-scale\n+1 qid:3 1:0.5\n-1 qid:3 2:1e-3\n", "libsvm"),
        (PLAIN + "b,a\n3.5,1456\n", "line 5 looks like a different header"),
        (PLAIN + "c,d\n3.5,1456\n", "line 5 looks like a different header"),
        ("\ufeff0\n1  1:0.5 2:7\n", "libsvm"),
        (PLAIN.strip() + "time,b,a\nx,3.5,1456\n", "line 4 looks like a different header"),
        (PLAIN + PLAIN.replace(",", ";") + "1.5;2\n" * 9, "line 2 seems to be data.* line 5"),
        (",7,,8\nt,a,b,a\n" + "x,1.5,2.5,3.5\n" * 4, "two rows"),
        ("t,a,a\n,A,B\n" + "x,1.5,2.5\n" * 4, "two rows"),
        ("t,volts,,amps,\n,A,B,A,B\n" + "x,1.5,2.5,3.5,4.5\n" * 4, "two rows"),
        ("t,n\nx,950\ny,1.5k\n", "'950' on line 2 has no unit but '1.5k'"),
        ("load,unit\n976.5,W\n1.05,kW\n", "'unit' holds 'W', 'kW'"),
        ("load\n976 W\n1.05 kW\n980 W\n", "'976 W' on line 2 is in 'W' but .* 'kW'"),
        (PLAIN * 100 + "1," + "2" * 10**6 + "\n", "too many characters in a line"),
        (PLAIN + "1,2\n" * 300 + "1," + "2" * 200_000 + "\n", "line 305 .* enormous cell"),
        (PLAIN + '"1,2\n3,4\n', "line 5 has an unmatched quotation mark"),
        ("a,b\n1,2,3\n4,5,6\n", "3 cells, not 2"),
        ("a,b\nx,y\nz,w\n", "no column of measurements"),
        ("1," * 6000, "too many columns"),
        ("a,b\n" + "1,2\n" * 2_000_001, "too many lines"),
    ],
    ids=lambda value: "",
)
def test_refusals_name_their_cause(used, source, cause):
    with pytest.raises(ValueError, match=cause):
        used(source)


def test_a_file_over_the_size_limit_is_not_opened(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    (tmp_path / "big.csv").write_text(PLAIN)
    with pytest.raises(ValueError, match="too many bytes"):
        read_table(tmp_path / "big.csv")
