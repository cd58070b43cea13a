import numpy as np
import pandas as pd
import pytest

from core.tables.columns import describe_columns, task_kind_of
from core.tables.positive_class import default_positive
from tests.tables import linear, table_of, task_of


@pytest.mark.parametrize(
    ("counts", "positive"),
    [
        ({"fraud": 10, "not fraud": 90}, "fraud"),
        ({"fraud": 50, "not fraud": 50}, "fraud"),
        ({"Left": 20, "Stayed": 80}, "Left"),
        ({"Left": 80, "Stayed": 20}, "Stayed"),
        ({"Ja": 80, "Nein": 20}, "Ja"),
        ({"No": 20, "Yes": 80}, "Yes"),
        ({"是": 80, "否": 20}, "是"),
        ({"0": 20, "1": 80}, "1"),
        ({"-1": 20, "1": 80}, "1"),
        ({"1": 80, "2": 20}, "2"),
        ({"F": 20, "M": 80}, "F"),
    ],
)
def test_the_positive_class_is_the_yes_or_else_the_rarer(counts, positive):
    frame = linear(100).assign(y=np.repeat(list(counts), list(counts.values())))
    task = task_of(frame, classify=True)
    assert (task.labels[1], task.y.sum()) == (positive, counts[positive])
    assert describe_columns(table_of(frame).frame)["y"].positive == positive


def test_of_several_classes_a_stray_one_is_passed_over():
    assert default_positive(["a", "b", "c", "typo"], [50, 20, 40, 1]) == "b"


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        (None, ["a", "b", "c"], "class"),
        (None, [True, False], "class"),
        (None, [1.0, 2.0], "class"),
        (None, [0, 1, 2], "class"),
        (None, [0] * 9 + [1] * 5 + [2, 2, 3], "number"),
        (None, [0.5, 1.5, 2.5], "number"),
        ("children", [0, 1, 2], "number"),
        ("quality", [3, 4, 5, 6], "number"),
        ("Class", [1, 2, 7], "class"),
        ("letter_label", range(26), "class"),
        ("class size", [20, 21, 22], "number"),
        ("label", np.linspace(0, 1, 9), "number"),
    ],
)
def test_a_column_alone_decides_between_number_and_class(name, values, kind):
    assert task_kind_of(pd.Series(list(values) * 20, name=name)) == kind
