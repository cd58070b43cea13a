import numpy as np
import pytest

from core.tables.columns import describe_columns
from core.tables.targets import default_kind, default_target
from tests.tables import linear, table_of


def guess(frame):
    columns = describe_columns(table_of(frame).frame)
    kind = default_kind(columns)
    return default_target(columns, kind), kind


def table(*names, **more):
    """Numbers under these names, and then the other columns."""
    frame = linear()[[]].assign(**{name: linear(seed=i)["a"] for i, name in enumerate(names)})
    return frame.assign(**{name: np.resize(values, 200) for name, values in more.items()})


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        (table("target", "x", "z"), ("target", "number")),
        (table("a", "Target Value", "b"), ("Target Value", "number")),
        (table("y", "x1", "x2"), ("y", "number")),
        (table("x", "y", "z", "price"), ("price", "number")),
        (table("target audience", "sales"), ("sales", "number")),
        (table("a", label=[1, 2, 3], b=[0.5, 1.5, 4.0]), ("label", "class")),
        (table("x", "y", **{"class": [0, 1, 2, 3]}), ("class", "class")),
        (table(Survived=[0, 1], **{"class": [1, 2, 3]}, port=list("CQS")), ("Survived", "class")),
        (table("a", "price", extra=[f"note {i}" for i in range(41)]), ("price", "number")),
        (table("a", "price", Remarks=["ok", "late", "call back"]), ("price", "number")),
        (table("a", "price", refund=[1.5, 2.5, 3.5] + [np.nan] * 7), ("price", "number")),
        (table("a", "price", when=["2021Q1", "2021Q2", "2021Q3"]), ("price", "number")),
        (table("a", "b", kind=["cat", "dog"]), ("kind", "class")),
    ],
)
def test_the_guess_follows_names_and_passes_over_unlikely_columns(frame, expected):
    assert guess(frame) == expected
