"""Uploads, awkward ones included, through the pages."""

import numpy as np
import pandas as pd
import pytest

from tests.driving import App
from tests.tables import classes, hostile, linear


def test_a_new_file_gets_no_stale_choices_and_a_bad_one_loses_nothing():
    app = App("ridge").upload(linear()).set(number_target="a", alpha=100.0)
    before = app.text
    assert app.upload(b"", "empty.csv").errors
    assert (app.text, app.widget("number_target").value) == (before, "a")
    app.upload(linear().assign(z=np.arange(200.0) ** 0.5))
    assert [app.widget(key).value for key in ("number_target", "number_features", "alpha")] == [
        "z",
        ["a", "b", "y"],
        1,
    ]


def test_reading_overrides_take_effect():
    frame = linear().assign(b=[-200, 3, 4, 5] * 50)
    app = App("data", tab="Reading").upload(frame).set(read_missing="-200")
    app.set(read_column="b", read_type="category")
    columns = app.tab("Columns").at.dataframe[0].value.set_index("Column")
    assert columns.loc["b", ["Type", "Missing"]].tolist() == ["category", 50]


def test_a_file_can_be_read_as_one_column_and_detected_again():
    app = App("data", tab="Reading").upload(linear()).set(read_separator="")
    assert len(app.tab("Columns").at.dataframe[0].value) == 1
    assert (
        len(app.tab("Reading").click("Detect everything").tab("Columns").at.dataframe[0].value) == 3
    )


def test_a_legacy_encoding_is_named_beside_the_upload_and_can_be_changed():
    data = linear().rename(columns={"a": "Température (°C)"}).to_csv(index=False).encode("cp1252")
    app = App().upload(data)
    assert "encoding" in " ".join(message.value for message in app.at.sidebar.info).lower()
    assert "Température (°C)" in app.set(sidebar_encoding="cp1252").messages
    assert "Température (°C)" not in app.set(sidebar_encoding="utf-8").messages


RNG = np.random.default_rng(0)
AWKWARD = {
    "two rows": linear(2),
    "six rows": linear(6),
    "one column": linear()[["y"]],
    "only text": pd.DataFrame({"name": [f"person {i}" for i in range(30)]}),
    "only categories": pd.DataFrame({"a": list("xyz") * 10, "y": list("pq") * 15}),
    "one class": linear(40).assign(y="same"),
    "a class of one": classes(40).assign(y=["odd"] + ["usual"] * 39),
    "constant target": linear(40).assign(y=2.5),
    "more features than rows": pd.DataFrame(RNG.normal(size=(12, 30))).add_prefix("x"),
    "infinities": linear(40).assign(a=[np.inf, -np.inf, 1.5, 2.5, 4] * 8),
    "huge": linear(40) * 1e300,
    "nearly huge": linear(40) * 1e99,
    "one wild value": linear(40)[["a", "y"]].assign(a=lambda f: f["a"].mask(f.index == 3, 1e40)),
    "exact line": pd.DataFrame({"x": range(30), "y": range(5, 65, 2)}),
    "mostly gaps": linear(60).mask(RNG.uniform(size=(60, 3)) < 0.6),
    "hostile names": hostile("three"),
}


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("task", ["number", "class"])
@pytest.mark.slow
def test_an_awkward_table_gives_a_result_or_a_message(case, task):
    both = ["data", "cross_validation", "sources_of_error", "gradient_descent", "verdict"]
    app = App("data").upload(AWKWARD[case]).set(task=task)
    for name, _ in app.every_tab(*[both] * (task == "class")):
        assert app.views or app.errors or app.at.info or name.startswith("data:"), name
        assert not app.unreadable(), name


def test_folds_are_not_grouped_by_the_target_unless_asked_and_then_the_page_warns():
    frame = linear(240).assign(y=lambda f: pd.qcut(f["y"], 6, list("uvwxyz")))
    frame.insert(0, "subject", np.arange(240) // 20)
    app = App("cross_validation").upload(frame).set(scheme="grouped")
    assert (app.widget("grouped_by").value, len(app.at.warning)) == ("subject", 0)
    assert "never trained on" in app.set(grouped_by="y").messages


def test_a_feature_survives_a_turn_as_the_target():
    app = App("ridge").upload(linear()).set(number_features=["a", "b"], number_target="a")
    app.set(number_features=["b", "y"], number_target="y")
    assert set(app.widget("number_features").value) == {"a", "b"}
