"""An override puts a column right, or says that it cannot."""

import json
from math import nan

import numpy as np
import pandas as pd
import pytest

from core.reading import Format, as_kind, kind_of, read_table
from tests.core.reading.test_cells import read, said


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["01.2021", "11.2021", "3-2022"], ["2021-01", "2021-11", "2022-03"]),
        (["202101", "2021M11", "2022.03"], ["2021-01", "2021-11", "2022-03"]),
        (["1.1.21", "2.3.21", "13.2.24"], ["2021-01-01", "2021-03-02", "2024-02-13"]),
        (["Jan-24", "Feb 24", "MAR24", "2024-Apr"], ["2024-01", "2024-02", "2024-03", "2024-04"]),
        (["Mrz 21", "Mai 21", "3. Dez. 2021"], ["2021-03", "2021-05", "2021-12-03"]),
        (["juin 2021", "juil.-21", "4 août 2021"], ["2021-06", "2021-07", "2021-08-04"]),
        (["ene-21", "5 de abril de 2021"], ["2021-01", "2021-04-05"]),
        (["5 марта 2021", "май 2021"], ["2021-03-05", "2021-05"]),
        (["Jan 5, 21", "05JAN2021", "2021 Jan 5"], ["2021-01-05"] * 3),
        (["2021Q1", "2021-Q2", "Q3 2021", "4Q21"], ["2021-01", "2021-04", "2021-07", "2021-10"]),
        (["2021年第2季", "Q3/21"], ["2021-04", "2021-07"]),
        (["2021-W01", "2020W53"], ["2021-01-04", "2020-12-28"]),
        (["108/12/31", "99/10/05", "109.1.2"], ["2019-12-31", "2010-10-05", "2020-01-02"]),
        (["1081231", "991005", "0991005"], ["2019-12-31", "2010-10-05", "2010-10-05"]),
        (["民國108年12月31日", "109年2月"], ["2019-12-31", "2020-02"]),
        (["10812", "10901"], ["2019-12", "2020-01"]),
        (["108年第2季", "109Q1", "110年"], ["2019-04", "2020-01", "2021-01"]),
        (["108/12/31 08:30"], ["2019-12-31 08:30"]),
        (["2021. 3. 14.", "2021년 3월 15일"], ["2021-03-14", "2021-03-15"]),
        (["20210314150926", "202103141509"], ["2021-03-14 15:09:26", "2021-03-14 15:09"]),
        (["1615734566", "1615734566000"], ["2021-03-14 15:09:26"] * 2),
        (["14032021", "01122021"], ["2021-03-14", "2021-12-01"]),
        (["14-Mar-2021", "Sunday, March 14th, 2021", "2021-03-14T00:00Z"], ["2021-03-14"] * 3),
    ],
)
def test_a_column_set_to_date(cells, days):
    assert read(cells, types={"x": "date"}).frame["x"].tolist() == list(map(pd.Timestamp, days))


def test_months_are_named_in_the_users_language():
    table = read(["listopad 2021"], types={"x": "date"}, languages=["hr"])
    assert table.frame["x"][0].month == 10  # in Polish it is November


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1:30", "0:45", "-2:15"], [1.5, 0.75, -2.25]),
        (["1:30:00", "45:00", "26:00:36"], [1.5, 0.75, 26.01]),
        (["5.1 p", "6.2 e", "7.3 e"], [5.1, 6.2, 7.3]),
    ],
)
def test_a_column_set_to_number(cells, values):
    assert read(cells, types={"x": "number"}).frame["x"].tolist() == pytest.approx(values)


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (["red", "blue", "red"], {"types": {"x": "number"}}),
        (["red", "blue", "red"], {"types": {"x": "date"}}),
        ([1.5, 2.5, 7], {"types": {"x": "date"}}),
        (["red", "red", "red"], {"missing": "red"}),
        (["-200.0", "-200.0"], {"missing_in": {"x": [-200]}}),
        (["1.5", "2.25"], {"decimal": ",", "types": {"x": "number"}}),
    ],
)
def test_an_override_that_would_empty_a_column_says_so_instead(cells, options):
    table = read(cells, **options)
    assert (
        table.frame["x"].astype(str).tolist()
        == read(cells, decimal=options.get("decimal")).frame["x"].astype(str).tolist()
    )
    assert len(table.format.doubts) == 1 and '"x"' in table.format.doubts[0]


def test_a_companion_file_never_gets_its_missing_codes_back():
    table = read(["-200", "-200"], missing="-200, -999", like=Format())
    assert table.frame["x"].isna().all() and not table.format.doubts


@pytest.mark.parametrize(
    "missing",
    ["-200, -999", "-200,-999", "-200; -999", ["-200, -999"], "-200,0, -999", "-200 -999"],
)
def test_a_list_of_missing_values(missing):
    table = read([-200, 2, -999, 0], missing=missing)
    np.testing.assert_array_equal(table.frame["x"], [nan, 2, nan, 0])
    assert not table.format.doubts


def test_a_marker_that_a_cell_holds_is_no_list():
    frame = read(["No", "No, never", "Yes"], missing="No, never").frame
    assert frame["x"].isna().tolist() == [False, True, False]


def test_a_marker_that_matches_nothing_is_a_doubt():
    (doubt,) = read([1, 2, -200], missing=[-200, -999]).format.doubts
    assert "-999" in doubt and "-200" not in doubt


@pytest.mark.parametrize("cells", [["2021-03-14", "9999-12-31"], ["00123", "99999"]])
def test_markers_reach_dates_and_codes(cells):
    assert read(cells, missing=cells[1]).frame["x"].isna().tolist() == [False, True]


def test_a_code_is_missing_in_one_column_alone():
    options = json.loads('{"missing_in": {"age": [999999.0], "gone": [1]}}')
    frame = read_table(b"age,pay\n999999,5\n30,999999\n", "table.csv", **options).frame
    np.testing.assert_array_equal(frame, [[nan, 5], [30, 999999]])


def test_text_that_became_missing_is_kept_by_row():
    unread = read(["1", " unknown", "NA", "", *"2345" * 5, "oops"]).unread
    assert {name: texts.to_dict() for name, texts in unread.items()} == {
        "x": {1: "unknown", 24: "oops"}
    }


def test_labels_can_be_read_again_like_their_file():
    labels = pd.Series(["02/01/2024", "soon", None], index=[5, 6, 7], dtype="category")
    dates = as_kind(labels, "date", Format(day_first=True))
    assert dates.dropna().to_dict() == {5: pd.Timestamp("2024-01-02")}
    for kind in ("number", "date"):
        nothing = as_kind(labels[1:], kind, Format())
        assert kind_of(nothing) == kind and nothing.isna().all()


def test_na_can_be_kept_as_a_label():
    cells = ["Gd", "NA", "Ex", "", "?"]
    assert read(cells).frame["x"].isna().sum() == 3
    kept = read(cells, not_missing=["NA"]).frame["x"]
    assert kept.dropna().tolist() == ["Gd", "NA", "Ex"]


def test_keeping_na_leaves_numbers_numbers():
    column = read([1, 2, "NA", "NA", 1, "NA"], not_missing="NA").frame["x"]
    assert kind_of(column) == "number" and column.isna().sum() == 3


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["AA"] * 40 + ["Aa"] * 9 + ["aa"], 3),
        (["AaBb", "AABB", "aabb", "unknown"] * 3, 4),
        (["mW", "MW", "kW"] * 5, 3),
        (["A", "a", "B", "b"] * 5, 4),
        (["M", "F"] * 20 + ["m"], 2),
        (["Male", "male", "Female", "FEMALE"] * 5, 2),
        (["Yes", "No", "no"] * 5, 2),
        (["ＡＡ", "AA", "aa"] * 5, 2),
    ],
)
def test_spellings_merge_only_when_they_look_like_slips(cells, labels):
    assert read(cells).frame["x"].nunique() == labels
    assert "differ only in case" in said(read(cells))
    assert read(cells, merge_spellings=False).frame["x"].tolist() == cells
    merged = read(cells, merge_spellings=True).frame["x"]
    assert merged.nunique() == merged.str.lower().nunique()
