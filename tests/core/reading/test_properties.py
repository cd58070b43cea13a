"""A table reads back the same from any supported form, and no input crashes the reader."""

import csv
import datetime as dt
import io
import os

import openpyxl
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InputError
from core.reading import ENCODINGS, KINDS, SEPARATORS, kind_of, read_table
from core.text import Message

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("READING_EXAMPLES", "100")),
)

NAMES = ["age", "net income", "größe", "温度", "rate, %", "a;b", 'the "best"', "x|y"]
LABELS = ["red", "None", "dark blue", "Zoë", "a, b", "c;d", 'say "hi"', "two\nlines", "臺北"]
VALUES = [
    st.integers(-(10**9), 10**9),
    st.integers(-(10**8), 10**8).map(lambda cents: cents / 100),
    st.dates(dt.date(1950, 1, 1), dt.date(2100, 1, 1)),
    st.sampled_from(LABELS),
]


@st.composite
def tables(draw):
    """The first column and the first two rows have no gaps, so no row or column is empty."""
    height = draw(st.integers(1, 8))
    columns = {"n": draw(st.lists(VALUES[0], min_size=height + 2, max_size=height + 2))}
    for name in draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=4, unique=True)):
        values = draw(st.sampled_from(VALUES))
        rest = draw(st.lists(values | st.none(), min_size=height, max_size=height))
        columns[name] = [draw(values), draw(values), *rest]
    return columns


@st.composite
def forms(draw):
    choices = {
        "separator": [",", ";", "\t", "|", " "],
        "marks": [".", ",", ".,", ",.", ".'", ",\u00a0"],  # decimal, then thousands
        "currency": ["{}", "${}", "{} €"],
        "date": ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"],
        "gap": ["", "NA", "?", "#N/A"],
        "quoting": [csv.QUOTE_MINIMAL, csv.QUOTE_ALL],
        "newline": ["\n", "\r\n", "\r"],
        "title": ["", "Report\n\n", "# exported today\n"],
        "encoding": ["utf-8", "utf-8-sig", "utf-16"],
    }
    return {key: draw(st.sampled_from(values)) for key, values in choices.items()}


def spell(value, form):
    if value is None:
        return form["gap"] or "NA" * (form["separator"] == " ")
    if isinstance(value, float):
        marks = {ord("."): form["marks"][0], ord(","): form["marks"][1:]}
        return form["currency"].format(f"{value:,.2f}".translate(marks))
    return value.strftime(form["date"]) if isinstance(value, dt.date) else value


def lines(columns):
    return [list(columns), *zip(*columns.values(), strict=True)]


def assert_same(frame, columns):
    assert list(frame) == list(columns)
    for name, values in columns.items():
        expected = [pd.Timestamp(v) if isinstance(v, dt.date) else v for v in values]
        assert [None if pd.isna(value) else value for value in frame[name]] == expected


@seeded
@given(tables(), forms())
def test_text_reads_back_the_same(columns, form):
    sink = io.StringIO()
    csv.writer(
        sink, delimiter=form["separator"], quoting=form["quoting"], lineterminator="\n"
    ).writerows([spell(value, form) for value in line] for line in lines(columns))
    text = (form["title"] + sink.getvalue()).replace("\n", form["newline"])
    assert_same(read_table(text.encode(form["encoding"]), "table.csv").frame, columns)


@settings(seeded, max_examples=seeded.max_examples // 4)
@given(tables())
def test_a_workbook_reads_back_the_same(columns):
    book = openpyxl.Workbook()
    for line in lines(columns):
        book.active.append(line)
    book.save(sink := io.BytesIO())
    assert_same(read_table(sink.getvalue(), "table.xlsx").frame, columns)


PIECES = [*',,,;\t| \n\n\n\r""#$%()-.:/0019eé²٣\0\x1f', "NA", "2020", "1/2/2020", "Total", "inf"]
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "encoding": st.sampled_from(list(ENCODINGS)),
        "separator": st.sampled_from(list(SEPARATORS)),
        "decimal": st.sampled_from(".,"),
        "header_row": st.integers(-1, 4),
        "first_data_row": st.integers(-1, 6),
        "keep_totals": st.booleans(),
        "merge_spellings": st.booleans(),
        "languages": st.lists(st.sampled_from(["de", "zh-TW", "ko", "*"])),
        "not_missing": st.lists(st.sampled_from(PIECES), max_size=2),
        "day_first": st.booleans(),
        "missing": st.lists(st.sampled_from(PIECES), max_size=2),
        "types": st.fixed_dictionaries({"Column 1": st.sampled_from(KINDS)}),
    },
)


@settings(seeded, max_examples=seeded.max_examples * 4)
@given(
    st.binary() | st.lists(st.sampled_from(PIECES), min_size=8).map("".join).map(str.encode),
    st.just({}) | OPTIONS,
)
def test_any_bytes_give_a_sound_table_or_an_input_error(data, options):
    try:
        table = read_table(data, "table.csv", **options)
    except InputError as error:
        assert isinstance(error.message, Message)
        return
    assert all(isinstance(note, Message) for note in table.notes)
    frame = table.frame
    assert len(frame) == len(table.rows) > 0
    assert frame.index.equals(pd.RangeIndex(len(frame)))
    assert frame.columns.is_unique and all(frame.columns)
    assert set(table.format.doubts) <= set(table.notes)
    assert table.format.encoding in ENCODINGS
    for _, column in frame.items():
        assert str(column.dtype) in ("int64", "float64", "datetime64[us]", "category", "str")
        assert kind_of(column) != "number" or not column.abs().eq(float("inf")).any()
