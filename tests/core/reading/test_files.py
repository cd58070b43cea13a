"""Workbooks, other formats and the limits."""

import datetime as dt
import io
import zipfile
from unittest.mock import Mock

import openpyxl
import pandas as pd
import pytest
import xlwt
from pyarrow import csv

from core import InputError
from core.limits import Limits
from core.reading import read_table

ROWS = [["x", "y"], [1, 2.5], [3, 4.5], [5, 6.5]]


def workbook(**sheets):
    """Each sheet is a list of rows, or a dict from address to value."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        for entry in content:
            if isinstance(content, dict):
                sheet[entry] = content[entry]
            else:
                sheet.append(entry)
    book.save(sink := io.BytesIO())
    return sink.getvalue()


def archive(name):
    with zipfile.ZipFile(sink := io.BytesIO(), "w") as file:
        file.writestr(name, "x,y\n1,2\n")
    return sink.getvalue()


def test_a_sheet_has_the_layout_and_cells_of_any_file():
    rows = [
        [],
        [None, "Report"],
        [None, "day", "ok", "rate", "price", "code"],
        [None, dt.date(2024, 2, 1), True, 1.234, "$5", "007"],
        [None, dt.datetime(2024, 2, 3, 8, 30), False, "#DIV/0!", "$6", "010"],
        [None, "Total", None, 1.234],
    ]
    table = read_table(workbook(data=rows), "book.xlsx")
    assert table.frame.fillna({"rate": -1}).to_dict("list") == {
        "day": [pd.Timestamp("2024-02-01"), pd.Timestamp("2024-02-03 08:30")],
        "ok": ["TRUE", "FALSE"],
        "rate": [1.234, -1],
        "price": [5, 6],
        "code": ["007", "010"],
    }
    assert (table.rows.tolist(), table.format.header_row, table.format.doubts) == ([4, 5], 3, ())


def test_the_decimal_mark_does_not_change_number_cells():
    data = workbook(data=[["x", "y"], [1.234, "1,234"], [5.678, "5,678"]])
    frame = read_table(data, "book.xlsx", decimal=",").frame
    assert frame["x"].tolist() == frame["y"].tolist() == [1.234, 5.678]


def test_numbers_stored_as_text_settle_the_decimal_mark():
    rows = [["price", "sold", "rate"], ["3.846,82", "10.350", 1.234], ["7,5", "26.841", 5.678]]
    table = read_table(workbook(data=rows), "book.xlsx")
    assert table.frame.to_numpy().tolist() == [[3846.82, 10350, 1.234], [7.5, 26841, 5.678]]
    assert (table.format.decimal, table.format.doubts) == (",", ())


@pytest.mark.parametrize("corner", [{}, {"startrow": 2, "startcol": 3}])
def test_a_cell_merged_down_a_column_fills_its_rows(corner):
    frame = pd.DataFrame({"land": [*"aaabcc"], "shop": [*"uvwxyz"], "sales": [5, 6, None, 8, 9, 3]})
    frame.set_index(["land", "shop"]).to_excel(sink := io.BytesIO(), **corner)
    found = read_table(sink.getvalue(), "book.xlsx").frame
    assert found["land"].tolist() == frame["land"].tolist()
    pd.testing.assert_series_equal(found["sales"], frame["sales"])


def test_the_choice_of_sheet():
    data = workbook(blank=[], cover=[["Read me"], ["first"]], one=ROWS, two=[["z"], [9]])
    table = read_table(data, "book.xlsx")
    assert (table.format.sheet, table.format.sheets) == ("one", ("blank", "cover", "one", "two"))
    assert '"one" was read' in table.format.doubts[0]
    assert read_table(data, "book.xlsx", sheet="two").frame["z"].tolist() == [9]
    for sheet, message in [("blank", "no rows"), ("three", 'no sheet "three"')]:
        with pytest.raises(InputError, match=message):
            read_table(data, "book.xlsx", sheet=sheet)


def test_the_content_decides_the_format_and_not_the_name():
    assert read_table(workbook(data=ROWS), "book.csv").frame.shape == (3, 2)
    assert read_table(b"x\ty\n1\t2\n", "export.xls").frame.shape == (1, 2)


OTHERS = {
    "not a workbook": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100),
    "PDF": b"%PDF-1.7\n1 0 obj\n",
    "zip archive": archive("table.csv"),
    "JSON": b'[\n {"x": 1, "y": 2}\n]',
    "web page": b"<!DOCTYPE html>\n<p>1,2</p>",
    "binary": bytes(range(256)),
    "damaged": workbook(data=ROWS)[:-200],
}


@pytest.mark.parametrize("message", OTHERS)
def test_other_formats_are_named(message):
    with pytest.raises(InputError, match=message):
        read_table(OTHERS[message], "table.csv")


@pytest.mark.parametrize(
    "data", [b"x,y\n1,2.5\n3,4.5\n5,6.5\n", workbook(data=ROWS)], ids=["csv", "xlsx"]
)
@pytest.mark.parametrize(("limit", "size"), [("rows", 3), ("columns", 2), ("cells", 6)])
def test_a_table_at_a_limit_is_read_and_one_past_it_refused(data, limit, size):
    assert read_table(data, "table", limits=Limits(**{limit: size})).frame.shape == (3, 2)
    with pytest.raises(InputError, match=f"{size} {limit}, and the limit is {size - 1}"):
        read_table(data, "table", limits=Limits(**{limit: size - 1}))


@pytest.mark.parametrize(("limit", "message"), [("file", "The file is"), ("unpacked", "Unpacked")])
def test_limits_on_bytes(limit, message):
    with pytest.raises(InputError, match=message):
        read_table(workbook(data=ROWS), "book.xlsx", limits=Limits(**{f"{limit}_bytes": 1_000}))


def test_one_very_wide_row_counts_towards_the_limits():
    with pytest.raises(InputError, match="5,001 columns"):
        read_table(b"x,y\n" + b"1,2\n" * 500 + b"," * 5_000, "table.csv")


def test_a_far_cell_is_refused_and_spares_the_other_sheets():
    data = workbook(sparse={"A1": "x", "A2": 1, "ALL1000000": 2}, good=ROWS)
    with pytest.raises(InputError, match="stray cells"):
        read_table(data, "book.xlsx", sheet="sparse")
    assert read_table(data, "book.xlsx", sheet="good").frame.shape == (3, 2)
    assert read_table(data, "book.xlsx").format.sheet == "good"


@pytest.mark.parametrize(
    ("address", "count"),
    [("BZZ2", "2,054 columns"), ("B10000", "9,999 rows"), ("B910", "909 rows")],
)
def test_a_far_cell_is_found_among_the_others(address, count):
    source = zipfile.ZipFile(io.BytesIO(workbook(data=ROWS * 225)))
    with zipfile.ZipFile(sink := io.BytesIO(), "w") as moved:
        for part in source.namelist():
            xml = source.read(part).replace(b'r="B2"', f'r="{address}"'.encode())
            # Calamine fails on this ending, so only a check made before loading names the limit.
            moved.writestr(part, xml.replace(b"</sheetData>", b"</broken"))
    with pytest.raises(InputError, match=count):
        read_table(sink.getvalue(), "book.xlsx", limits=Limits(rows=900))


def xls(**sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                shown = "yyyy-mm-dd" if isinstance(value, dt.date) else "General"
                sheet.write(i, j, value, xlwt.easyxf(num_format_str=shown))
    book.save(sink := io.BytesIO())
    return sink.getvalue()


def ods(repeat=1, **sheets):
    """The last row of each sheet is there `repeat` times. Empty cells pad it, as in LibreOffice."""

    def cell(value):
        if isinstance(value, str):
            held = f'office:value-type="string"><text:p>{value}</text:p>'
        elif isinstance(value, dt.date):
            held = f'office:value-type="date" office:date-value="{value}">'
        else:
            held = f'office:value-type="float" office:value="{value}">'
        return f"<table:table-cell {held}</table:table-cell>"

    def row(values, times=1):
        cells = "".join(map(cell, values))
        cells += '<table:table-cell table:number-columns-repeated="16000"/>'
        return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'

    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, rows[:-1]))}'
        f"{row(rows[-1], repeat)}{row([], 1_000_000)}</table:table>"
        for name, rows in sheets.items()
    )
    with zipfile.ZipFile(sink := io.BytesIO(), "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")
    return sink.getvalue()


@pytest.mark.parametrize("write", [workbook, xls, ods])
def test_every_workbook_format_reads_alike(write):
    rows = [["größe", "day", "x"], ["a", dt.date(2024, 2, 1), 1.5], ["b", dt.date(2024, 2, 3), 2]]
    data = write(first=rows, second=ROWS)
    table = read_table(data, "book")
    assert table.frame.to_dict("list") == {
        "größe": ["a", "b"],
        "day": [pd.Timestamp("2024-02-01"), pd.Timestamp("2024-02-03")],
        "x": [1.5, 2],
    }
    assert table.format.sheets == ("first", "second")
    assert read_table(data, "book", sheet="second").frame["y"].tolist() == [2.5, 4.5, 6.5]
    with pytest.raises(InputError, match="limit is 2"):
        read_table(data, "book", sheet="second", limits=Limits(rows=2))
    with pytest.raises(InputError, match="damaged"):
        read_table(data[:700], "book")


def test_repeated_rows_of_an_ods_file_count_before_it_is_loaded():
    assert len(read_table(ods(repeat=5, data=ROWS), "book.ods").frame) == 7
    with pytest.raises(InputError, match="4,000,000,002 rows"):
        read_table(ods(repeat=4_000_000_000, data=ROWS), "book.ods")


def test_the_sheets_of_an_xls_file_count_together_before_it_is_loaded(monkeypatch):
    book = xlwt.Workbook()
    for name in "abcd":
        sheet = book.add_sheet(name)
        for row, column in [(0, 0), (65_535, 254), (65_535, 255)]:
            sheet.write(row, column, 1)
    book.save(sink := io.BytesIO())
    monkeypatch.setattr("core.reading.workbook.CalamineWorkbook", None)
    with pytest.raises(InputError, match="cells, and the limit"):
        read_table(sink.getvalue(), "book.xls")


def test_a_date_far_out_of_range_is_an_input_error():
    book = openpyxl.Workbook()
    for row in [*ROWS, [7, -1e30]]:
        book.active.append(row)
    book.active["B5"].number_format = "yyyy-mm-dd"
    book.save(sink := io.BytesIO())
    with pytest.raises(InputError, match="out of range"):
        read_table(sink.getvalue(), "book.xlsx")


def test_durations_set_to_number_are_hours():
    hours = [1.5, 26, 0.25, 100.75]
    rows = [["n", "took"], *([i, dt.timedelta(hours=h)] for i, h in enumerate(hours))]
    table = read_table(workbook(data=rows), "book.xlsx", types={"took": "number"})
    assert table.frame["took"].tolist() == hours
    assert "hours" in table.notes[0]


def test_rows_of_every_width_are_parsed_in_a_few_passes(monkeypatch):
    parse = Mock(wraps=csv.read_csv)
    monkeypatch.setattr(csv, "read_csv", parse)
    with pytest.raises(InputError, match="has 2 cells"):
        read_table(b"\n".join(b",".join([b"1"] * n) for n in range(1, 301)), "table.csv")
    assert 0 < parse.call_count <= 3
