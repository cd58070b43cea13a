"""Numbers, dates, labels and missing values."""

from math import nan

import numpy as np
import pandas as pd
import pytest

from core.reading import kind_of, read_table


def read(cells, separator=",", **options):
    """Read the cells as column x of a two-column file."""
    rows = [f'k{separator}"{cell}"' for cell in cells]
    return read_table("\n".join([f"key{separator}x", *rows]).encode(), "table.csv", **options)


def said(table):
    return " ".join(table.notes)


@pytest.mark.parametrize(
    ("cells", "values", "note"),
    [
        (["1,5", "-2,25", "3"], [1.5, -2.25, 3], "comma"),
        (["1,234.5", "12", "1,234,567"], [1234.5, 12, 1234567], "Thousands"),
        (["1.234,5", "12", "1.000"], [1234.5, 12, 1000], "Thousands"),
        (["1'234.5", "1’000"], [1234.5, 1000], "Thousands"),
        (["1 234,5", "2\u00a0000", "3\u202f000"], [1234.5, 2000, 3000], "Thousands"),
        (["12,34,567", "1,000.5"], [1234567, 1000.5], "Thousands"),
        (["$5", "-$1.50", "$-2", "7"], [5, -1.5, -2, 7], "($)"),
        (["5,50 €", "1.200,00 €"], [5.5, 1200], "(€)"),
        (["12,-", "15,50", "1.200,–", "3,50-"], [12, 15.5, 1200, -3.5], "comma"),
        (["12,- €", "-7,-- €"], [12, -7], "(€)"),
        (["CHF 12.–", "CHF 1'200.-"], [12, 1200], "(CHF)"),
        (["CHF 5", "CHF 7.5"], [5, 7.5], "(CHF)"),
        (["12%", "7.5 %", "-3%"], [12, 7.5, -3], "points"),
        (["12 kg", "7.5kg", ""], [12, 7.5, nan], "(kg)"),
        (["20°C", "-3.5°C"], [20, -3.5], "(°C)"),
        (["80 m2", "95 m2"], [80, 95], "(m2)"),
        (["$(5.00)", "($6.00)", " $ -  ", "$7"], [-5, -6, 0, 7], "Brackets"),
        (["(5)", "-", "7"], [-5, 0, 7], "Brackets"),
        (["5", "-", "7"], [5, nan, 7], '"-" is read as missing'),
        (["−5", "+3", "4-", "1E−2"], [-5, 3, -4, 0.01], ""),
        (["3504.", ".5", "1e300"], [3504, 0.5, 1e300], ""),
        (["1", "NA", "#DIV/0!", " ", "n/a", "2"], [1, nan, nan, nan, nan, 2], '"#DIV/0!"'),
        (["1", "None", "None", "None", "2"], [1, nan, nan, nan, 2], '"None"'),
        (["1", "inf", "-Infinity", "1e999"], [1, nan, nan, nan], "Infinite"),
        (["1.5", "2", "3", "broken"], [1.5, 2, 3, nan], '1 cell: "broken"'),
        (["１２．５", "３"], [12.5, 3], ""),
        ([".a", "1", ".b", ".c", "2"], [nan, 1, nan, nan, 2], '".a"'),
        ([":", "1.5", ": c", ": z", "2"], [nan, 1.5, nan, nan, 2], '": c"'),
        (["10.2021", "11.2022"], [10.2021, 11.2022], ""),
        (["01", "02", "12"], [1, 2, 12], ""),
    ],
)
def test_numbers(cells, values, note):
    table = read(cells)
    np.testing.assert_array_equal(table.frame["x"], values)
    assert note in said(table)
    assert table.format.doubts == ()


@pytest.mark.parametrize("mark", [" e", " bp", "*", " (p)", " [x]"])
def test_a_footnote_does_not_cost_a_number(mark):
    table = read([f"11.2{mark}", "8.4", f"7.7{mark}", ":"])
    np.testing.assert_array_equal(table.frame["x"], [11.2, 8.4, 7.7, nan])
    assert f"11.2{mark}" in table.format.doubts[0]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["11,371", "17,81", "14,397.73", "9,565.10"], [11371, nan, 14397.73, 9565.1]),
        (["11.371", "17.81", "14.397,73", "9.565,10"], [11371, nan, 14397.73, 9565.1]),
        (["1.5", "17,81", "3.25"], [1.5, 17.81, 3.25]),
    ],
)
def test_a_mark_has_one_meaning_in_a_column(cells, values):
    table = read(cells, ";")
    np.testing.assert_array_equal(table.frame["x"], values)
    assert cells[1] in table.format.doubts[0]


def test_numbers_are_correctly_rounded():
    rng = np.random.default_rng(0)
    values = (rng.normal(size=2_000) * 10.0 ** rng.integers(-300, 300, 2_000)).tolist()
    assert read(map(repr, values)).frame["x"].tolist() == values
    assert read(f"{value!r} kg" for value in values).frame["x"].tolist() == values


@pytest.mark.parametrize(("late", "value"), [("1,234.5", 1234.5), ("2,5", 2.5), ("<0.1", nan)])
def test_a_value_that_turns_odd_late_in_the_file(late, value):
    values = read([*range(20_000), late, *range(77)]).frame["x"]
    np.testing.assert_array_equal(values[19_999:20_002], [19_999, value, 0])


@pytest.mark.parametrize(
    "cells",
    [
        ["0", "1", "2"] * 10 + ["3+"],
        ["00123", "04567", "98101"],
        ["+886912345678", "0912345678", "+4366412345678"],
        ["9007199254740993", "9007199254740992", "12"],
        ["123456789012345678901", "123456789012345678902"],
        ["5 kg", "6 lb", "7 kg", "8 lb"],
        ["$5", "€6", "$7", "€8"],
        ["None", "Low", "High", "None"],
        ["TRUE", "FALSE", "TRUE"],
        ["EU", "NA", "AS", "SA", "NA"],
        ["NA", "EMEA", "APAC"],
        ["30 s", "2 d", "45 s", "3 d"],
        [".com", ".org", ".c"],
        ["+", "-", "-", "+"],
        ["--", "-", "+", "++"],
        ["10:30", "11:45"],
        ["1.2.3", "1.10.2"],
    ],
)
def test_labels_and_codes_stay_as_written(cells):
    assert read(cells).frame["x"].tolist() == cells


def test_labels_that_differ_in_case_or_padding_are_one():
    table = read(["yes", " Yes", "Yes ", "NO", "NA", "Yes"])
    assert table.frame["x"].cat.categories.tolist() == ["NO", "Yes"]
    assert table.frame["x"].cat.codes.tolist() == [1, 1, 1, 0, -1, 1]
    assert '"yes" is "Yes"' in said(table)


@pytest.mark.parametrize(
    ("separator", "cells", "default", "decimal", "chosen"),
    [
        (",", ["1,234", "5,678"], [1234, 5678], ",", [1.234, 5.678]),
        (";", ["1,234", "5,678"], [1.234, 5.678], ".", [1234, 5678]),
        (";", ["1.234", "56"], [1.234, 56], ",", [1234, 56]),
        (";", ["1.185", "990"], [1185, 990], ".", [1.185, 990]),
        (";", ["1,185", "990"], [1185, 990], ",", [1.185, 990]),
        (";", ["1.185", "-999"], [1.185, -999], ",", [1185, -999]),
        (";", ["1.125", "250"], [1.125, 250], ",", [1125, 250]),
        ("\t", ["1.185", "990"], [1.185, 990], ",", [1185, 990]),
        (";", ["1.185 €", "2.400 €"], [1185, 2400], ".", [1.185, 2.4]),
    ],
)
def test_decimals_or_thousands_is_the_users_choice(separator, cells, default, decimal, chosen):
    guess, choice = read(cells, separator), read(cells, separator, decimal=decimal)
    assert (guess.frame["x"].tolist(), choice.frame["x"].tolist()) == (default, chosen)
    assert "Decimals cannot be told from thousands" in guess.format.doubts[0]
    assert choice.format.doubts == ()


def test_other_columns_settle_a_doubt():
    text = b"a;b;from;to\n1.234;0,5;01/02/2020;25/02/2020\n5.678;1,5;03/04/2020;26/04/2020\n"
    table = read_table(text, "table.csv")
    assert table.frame["a"].tolist() == [1234, 5678]
    assert table.frame["from"].dt.month.tolist() == [2, 4]
    assert table.format.doubts == ()


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2021-03-14", "2021-03-14"),
        ("2021/3/14", "2021-03-14"),
        ("14.03.2021", "2021-03-14"),
        ("3/14/21", "2021-03-14"),
        ("14-Mar-21", "2021-03-14"),
        ("Sunday, March 14th, 2021", "2021-03-14"),
        ("2021年3月14日", "2021-03-14"),
        ("2021-03", "2021-03-01"),
        ("Mar 2021", "2021-03-01"),
        ("2021-03-14T15:09:26.5", "2021-03-14 15:09:26.5"),
        ("3/14/2021 3:09 PM", "2021-03-14 15:09"),
        ("14/03/2021 12:09 am", "2021-03-14 00:09"),
        ("2021-03-14T15:09:00Z", "2021-03-14 15:09"),
        ("2021-03-14 15:09:00-03:30", "2021-03-14 18:39"),
    ],
)
def test_dates_alone_and_mixed_with_another_form(cell, moment):
    for cells in ([cell, cell], [cell, "1999-12-31", ""]):
        table = read(cells)
        assert table.frame["x"][0] == pd.Timestamp(moment)
        assert table.format.doubts == ()


def test_dotted_months_are_not_decimals():
    assert read(["09.2021", "10.2021", ""]).frame["x"].dt.month.tolist()[:2] == [9, 10]


def test_day_or_month_is_the_users_choice():
    cells = ["01/02/2024", "03/04/2024"]
    guess, choice = read(cells), read(cells, day_first=True)
    assert guess.frame["x"].dt.month.tolist() == [1, 3]
    assert "Day and month cannot be told apart" in guess.format.doubts[0]
    assert (choice.frame["x"].dt.month.tolist(), choice.format.doubts) == ([2, 4], ())
    assert "Some dates have" in read([*cells, "13/01/2024", "01/14/2024"]).format.doubts[0]


@pytest.mark.parametrize(
    ("years", "doubtful"),
    [
        ([1999, 2000, 2024], False),
        ([*range(1928, 2005, 3)], True),
        ([1970, 1972, 2023, 2025], False),
        ([2035, 2036, 2053], True),
        ([2024, 2039, 2054], True),
    ],
)
def test_two_digit_years_get_their_century(years, doubtful):
    table = read(f"20/01/{year % 100:02}" for year in years)
    assert table.frame["x"].dt.year.tolist() == years
    assert ("century" in "".join(table.format.doubts)) == doubtful


def test_a_companion_file_settles_only_what_a_file_leaves_open():
    dates, numbers = read(["25/01/2024"]).format, read(["1.234,5"], ";").format
    assert read(["02/01/2024"], like=dates).frame["x"][0] == pd.Timestamp("2024-01-02")
    assert read(["01/25/2024"], like=dates).frame["x"][0] == pd.Timestamp("2024-01-25")
    assert read(["1.234"], ";", like=numbers).frame["x"][0] == 1234
    assert read(["1.25"], ";", like=numbers).frame["x"][0] == 1.25


def test_an_impossible_date_is_missing_and_named():
    table = read(["2021-02-26", "2021-02-27", "2021-02-28", "2021-02-30"])
    assert table.frame["x"].isna().tolist() == [False, False, False, True]
    assert '"2021-02-30"' in said(table)


def test_extra_missing_markers():
    table = read(["-200", "-200,0", "-200.0", "2,5", "x"], ";", missing=["-200", "x"])
    np.testing.assert_array_equal(table.frame["x"], [nan, nan, nan, 2.5, nan])


@pytest.mark.parametrize("missing", ["-200", -200, [-200], {-200.0}])
def test_one_missing_marker_in_any_form(missing):
    np.testing.assert_array_equal(read([-200, 2, 0], missing=missing).frame["x"], [nan, 2, 0])


@pytest.mark.parametrize(
    ("cells", "kind", "values"),
    [
        (["2", "1", "2"], "category", ["2", "1", "2"]),
        (["a", "a", "A"], "text", ["a", "a", "A"]),
        (["007", "010"], "number", [7, 10]),
        (["1", "2", "3+", "3+"], "number", [1, 2, nan, nan]),
        (["20240131", "2023"], "date", [pd.Timestamp("2024-01-31"), pd.Timestamp("2023")]),
        (["45322", "45322.75"], "date", [pd.Timestamp(2024, 1, 31, hour) for hour in (0, 18)]),
    ],
)
def test_a_chosen_type(cells, kind, values):
    column = read(cells, types={"x": kind}).frame["x"]
    assert kind_of(column) == kind
    np.testing.assert_equal(column.tolist(), values)


def test_notes_stay_few_on_a_wide_table():
    rows = [[f"c{i}" for i in range(300)], ["$1"] * 300, ["?"] * 300, ["$2"] * 300]
    table = read_table("\n".join(map(",".join, rows)).encode(), "table.csv")
    assert table.frame.shape == (3, 300)
    assert len(table.notes) == 2
    assert all("295 more" in note for note in table.notes)


def test_repeated_cells_count_once_for_each_row():
    table = read(["$1"] * 40 + ["oops"] * 3 + ["inf"] * 2)
    np.testing.assert_array_equal(table.frame["x"], [1] * 40 + [nan] * 5)
    assert '3 cells: "oops"' in said(table) and "(2 cells)" in said(table)
    assert kind_of(read([*"1234"] + ["oops"] * 40).frame["x"]) == "category"
