"""No text in an exported table becomes a formula, and the guard can be taken off exactly."""

import csv
import io
import re

import pandas as pd
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.export.spreadsheet import GUARD, inert, to_csv

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
texts = st.text("=+-@＝,;\t\r\n'\" a1", max_size=8)


@seeded
@given(texts)
@example("low;=1+1;")
@example('=1+2";=1+2')
@example('a;"=1+1')
def test_no_cell_is_a_formula_whatever_the_separator(text):
    written = to_csv(pd.DataFrame({"n": [1], text: [text], "m": [2]})).decode("utf-8-sig")
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(written, newline=""), delimiter=separator):
            assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)


@seeded
@given(texts)
def test_the_guard_comes_off_exactly(text):
    assert re.sub(GUARD, r"\1", inert(text)) == text
    assert pd.Series([inert(text)], dtype="str").str.replace(GUARD, r"\1", regex=True)[0] == text


def test_harmless_text_is_left_alone():
    for text in ["a-b", "red, green; blue", "it's", "x@y.org", "two\r\nlines"]:
        assert inert(text) == text
