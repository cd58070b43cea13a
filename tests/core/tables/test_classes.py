import pandas as pd
import pytest

from core.tables.classes import read_classes
from core.tables.columns import Choice


@pytest.mark.parametrize(
    ("labels", "positive", "own_name", "names"),
    [
        ("abc", "a", "", ("b or c", "a")),
        ("abcdef", "a", "", ("not a", "a")),
        ("abcdef", "abcde", "", ("f", "not f")),
        ("abcdefg", "abcde", "", ("f or g", "neither f nor g")),
        ("abcdefgh", "abcd", "", ("other than a, b or 2 more", "a, b or 2 more")),
        ("abcd", "ab", "early", ("not early", "early")),
        ("abc", "ab", "early", ("c", "early")),
        ("abc", "ab", "c", ("not c", "c")),
    ],
)
def test_joined_classes_are_named_by_what_they_hold(labels, positive, own_name, names):
    choice = Choice("y", (), True, tuple(positive), positive_name=own_name)
    y, found = read_classes(pd.Series(list(labels)), choice)
    assert found == names
    assert y.tolist() == [label in positive for label in labels]
