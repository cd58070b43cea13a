import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError, read_table
from core.tables.columns import Choice
from core.tables.matching import match_table
from core.tables.repairs import MissingCode, Repairs, repaired
from core.tables.splits import Split
from core.tables.task import make_task
from core.tables.test_rows import set_aside, with_test_rows
from tests.tables import classes, linear, table_of


def homes(rows=60, seed=0):
    frame = linear(rows, seed).round(3).rename(columns={"a": "Floor area"})
    return frame.assign(town=np.resize(["Graz", "Linz", "Wels"], rows))[
        ["Floor area", "b", "town", "y"]
    ]


def joined(frame, other, classify=False):
    table, choice = table_of(frame), Choice("y", tuple(frame.columns.drop("y")), classify)
    task = make_task(table, choice, Split())
    return with_test_rows(table, table_of(other), choice, task, from_file=True)


@given(st.permutations(range(4)), st.sampled_from([str.upper, str.lower, str.title]))
def test_order_and_letter_case_change_nothing(order, spell):
    known, other = table_of(homes()).frame, homes(9, 1)
    written = other.assign(town=other["town"].map(spell)).iloc[:, order].rename(columns=spell)
    matched = match_table(known, table_of(written))
    assert matched.frame.to_dict("list") == other.to_dict("list")
    assert not any(column.notes() for column in matched.columns.values())


@pytest.mark.parametrize("stray", [[4], [0, 2, 4, 6, 8, 10]])
def test_each_row_is_marked_blank_unreadable_or_unseen(stray):
    other = homes(12, 1).astype(object)
    other.loc[stray, "Floor area"] = "ask agent"
    other.loc[1, "Floor area"] = other.loc[3, "town"] = None
    other.loc[[5, 7], "town"] = "Steyr"
    matched = match_table(table_of(homes()).frame, table_of(other))
    area, town = matched.columns["Floor area"], matched.columns["town"]
    assert np.flatnonzero(area.strange).tolist() == stray
    assert np.flatnonzero(area.blank).tolist() == [1]
    assert np.flatnonzero(town.strange).tolist() == [5, 7]
    assert np.flatnonzero(town.blank).tolist() == [3]
    assert (area.examples, town.examples) == (("ask agent",), ("Steyr",))
    assert matched.frame.loc[11, "Floor area"] == other.loc[11, "Floor area"]


def test_types_and_spellings_are_the_tables():
    known = read_table(b"zip,flag,size\n" + b"007,1,1.50\n120,0,XL\n" * 9, "a.csv").frame
    other = read_table(b"zip,flag,size\n120,TRUE,1.5\n7,FALSE,1.5\n", "b.csv")
    assert match_table(known, other).frame.to_dict("list") == {
        "zip": ["120", "007"],
        "flag": [1, 0],
        "size": ["1.50", "1.50"],
    }


def test_names_and_labels_that_differ_only_in_case_stay_apart():
    known = pd.DataFrame({"g": pd.Categorical(["AA", "Aa", "aa"]), "G": [1, 2, 3]})
    other = read_table(b"G,g\n5,aa\n6,AA\n7,Aa\n", "b.csv", merge_spellings=False)
    assert match_table(known, other).frame.to_dict("list") == {
        "g": ["aa", "AA", "Aa"],
        "G": [5, 6, 7],
    }


@pytest.mark.parametrize(
    ("other", "named"),
    [
        (homes(9).drop(columns="town"), ['"town"']),
        (homes(9).assign(town=["G", "L", "W"] * 3), ['"town"', '"G"']),
        (homes(9).assign(b=["low", "mid", "high"] * 3), ['"b"', '"low"']),
        (homes(9).assign(y=["low", "mid", "high"] * 3), ['"y"']),
    ],
)
def test_a_column_that_matches_in_no_row_stops_the_test(other, named):
    with pytest.raises(InputError) as refusal:
        joined(homes(), other)
    assert all(name in refusal.value.message for name in named)


@pytest.mark.parametrize(
    ("own", "other", "named"),
    [(["no", "yes"], [0, 1], '"0"'), ([1, 2], [0, 1], '"0"'), (["a", "b"], ["a", "c"], '"c"')],
)
def test_classes_that_do_not_match_are_refused_by_name(own, other, named):
    with pytest.raises(InputError, match=f'{named}.*"{own[0]}" and "{own[1]}"'):
        joined(linear(40).assign(y=own * 20), linear(8).assign(y=other * 4), classify=True)


def test_test_rows_do_not_change_the_positive_class():
    own = linear(40).assign(y=["left"] * 15 + ["stayed"] * 25)
    both = joined(own, linear(30, 1).assign(y="LEFT"), classify=True)
    assert both.task.labels == ("stayed", "left")
    assert both.task.y[both.fold[1]].all()


def test_rows_without_a_target_are_counted_and_left_out():
    other = homes(12, 1)
    other.loc[:4, "y"] = np.nan
    other.loc[[0, 9], "town"] = "Steyr"
    both = joined(homes(), other)
    assert both.task.y[both.fold[1]].tolist() == other["y"].dropna().tolist()
    assert [note.values["count"] for note in both.notes] == [5, 1]


def test_rows_of_the_table_itself_are_counted_but_never_refused():
    table = table_of(classes(60).assign(site=np.repeat(list("pqrst"), 12)))
    kept, test = set_aside(table, 0.2, Split("grouped", "site"))
    choice = Choice("y", ("a", "site"), classify=True)
    both = with_test_rows(kept, test, choice, make_task(kept, choice, Split()), from_file=False)
    assert [note.values["count"] for note in both.notes] == [12]


def test_repairs_touch_one_column_and_keep_the_first_of_each_copy():
    table = table_of(pd.DataFrame({"AGE": [99, 30, 30, 41], "score": [99, 1, 1, 2]}))
    mended = repaired(table, Repairs((MissingCode("age", 99),), ("AGE", "score")))
    assert mended.frame.fillna(-1).to_dict("list") == {"AGE": [-1, 30, 41], "score": [99, 1, 2]}
    assert mended.rows.tolist() == [2, 3, 5]
    assert table.frame["AGE"].tolist() == [99, 30, 30, 41]
