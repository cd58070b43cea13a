"""Each remedy's button makes its warning go away."""

import json

import numpy as np
import pandas as pd
import pytest

from tests.core.diagnosis.test_checks import FAULTY
from tests.driving import App
from tests.tables import DATA, linear

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("case", "button", "named"),
    [
        ("leak near copy", "Drop", '"shut"'),
        ("missing_code high", "Mark 9999", '"a"'),
        ("groups by identifier", "Group the folds", '"subject_id"'),
        ("time in quarters", "Run the folds forward", '"when"'),
        ("duplicates", "Leave the copies out", "exact copy"),
    ],
)
def test_a_warning_leads_until_its_remedy_is_applied(case, button, named):
    app = App("data").upload(FAULTY[case][0]).go("verdict")
    assert named in app.text.split(". ")[0]
    assert "Use " not in app.text
    apply(app, button)
    assert not [each for each in app.at.button if button in each.label]


def apply(app, label):
    next(button for button in app.at.button if label in button.label).click()
    return app.run()


def test_a_remedy_works_on_an_example():
    app = apply(App("verdict", example="cars"), "Run the folds forward")
    assert "forward-in-time folds" in app.text


def test_a_repair_on_an_example_travels_in_its_link():
    repairs = {"missing_codes": [{"column": "mpg", "value": 18}]}
    app = App("data", example="cars", repairs=json.dumps(repairs))
    rows = (pd.read_csv(DATA / "cars.csv")["mpg"] == 18).sum()
    assert f"{rows} of 392 rows" in app.messages
    assert f"{rows} of 392 rows" in App("data", **dict(app.go("data").at.query_params)).messages


def test_a_code_is_missing_in_the_test_file_too_until_that_is_undone():
    def coded(frame):
        return frame.assign(a=np.where(frame.index < 6, 9999, frame["a"]))

    app = App("data", tab="Test rows").upload(coded(linear()))
    app.upload(coded(linear(40, 1)), "later.csv", "test_upload_upload")
    assert '6 rows have no "a"' in apply(app.go("verdict"), "Mark").click("Reveal").messages
    assert "9999" in app.click("Undo").text
