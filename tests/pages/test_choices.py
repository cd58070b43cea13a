"""The sidebar's target and classes."""

import json

import numpy as np
import pandas as pd
import pytest

from tests.driving import App
from tests.tables import DATA, linear


def test_the_target_is_called_a_guess_until_it_is_picked_or_kept():
    assert "guess" not in App("data").messages
    for settle in (lambda app: app.click("Keep this"), lambda app: app.set(number_target="a")):
        app = App("data").upload(linear())
        assert '"y" is a guess' in app.messages
        assert "guess" in app.widget("number_target").label
        assert "guess" not in settle(app).messages + app.widget("number_target").label


@pytest.mark.parametrize(
    ("example", "positive"), [("penguins", "Gentoo"), ("cars", "Japan"), ("cancer", "malignant")]
)
def test_the_examples_keep_their_positive_class(example, positive):
    app = App("gradient_descent", example=example, task="class")
    assert f'"{positive}" against' in app.messages or app.widget("positive").placeholder == positive


def test_long_labels_are_shortened_and_can_still_be_told_apart():
    labels = [f"{'x' * 20_000}{middle}{'x' * 20_000}" for middle in "abc"]
    app = App("data").upload(linear(30).assign(y=np.repeat(labels, [14, 10, 6])))
    options = app.widget("positive").options
    assert len(set(options)) == 3
    assert max(map(len, options)) < 80
    app.set(positive=[options[1]], valid_share=50).go("confusion_matrix")
    assert "of the 5 " in app.text


def test_joined_classes_can_be_named():
    app = App("confusion_matrix", example="penguins").set(positive=["Adelie", "Chinstrap"])
    assert '"Adelie or Chinstrap"' in app.text
    assert '"small"' in app.set(positive_name="small").text


def test_a_cut_starts_at_the_median_of_the_rows_as_they_now_are():
    link = {"example": "cars", "task": "class", "class_target": "mpg"}
    mpg = pd.read_csv(DATA / "cars.csv")["mpg"]
    codes = [{"column": "mpg", "value": value} for value in (13, 14, 15)]
    repaired = App("data", repairs=json.dumps({"missing_codes": codes}), **link)
    assert repaired.widget("cut").value == mpg[~mpg.isin([13, 14, 15])].median()
    assert App("data", **link).widget("cut").value == mpg.median()
