"""Verdict, Explain and Predict on one model and one threshold."""

import io
import re
import zipfile
from datetime import date

import numpy as np
import pandas as pd
import pytest

from tests.driving import App
from tests.tables import HOSTILE, churn, hostile, houses, linear

UPLOADER = "new_rows_upload_upload"
pytestmark = pytest.mark.slow


def uploaded(frame, page):
    return App("data", folds=3).upload(frame).go(page)


def thresholds(text):
    return set(re.findall(r"[Aa]t threshold (\d\.\d+)", text))


def drew(app):
    return app.views[0]["charts"] and not app.errors and not app.unreadable()


@pytest.mark.parametrize("example", ["nba", "penguins", "rare"])
@pytest.mark.parametrize("page", ["explain", "predict"])
def test_a_deep_link_opens_with_a_chart(page, example):
    assert drew(App(page, example=example))


@pytest.mark.parametrize("target", ["number", "two", "three"])
def test_every_model_of_the_verdict_is_explained_and_predicts(target):
    frame = hostile(target)
    if target == "number":
        frame[HOSTILE[-1]] = np.exp(frame[HOSTILE[-1]] / 2)
    app = uploaded(frame, "verdict")
    for place in range(len(app.widget("chosen_model").options)):
        app.go("verdict").widget("chosen_model").select_index(place)
        title = app.run().widget("chosen_model").options[place]
        assert drew(app.go("explain")), title
        assert ("Each weight adds" in app.text) == title.startswith(("Linear", "Lasso"))
        assert drew(app.go("predict")), title
    for column in app.go("explain").widget("explain_column").options:
        assert drew(app.set(explain_column=column)), column


def test_one_threshold_reaches_every_result(download, tmp_path):
    app = App("data", folds=3).upload(churn(800)).tab("Test rows").set(test_share=20).go("verdict")
    [best_f1] = thresholds(app.text)
    app.set(decide_by="costs", fn_cost=40).click("Reveal the test score")
    [threshold] = thresholds(app.text)
    assert float(threshold) < float(best_f1) < 0.5
    assert app.text.lower().count(f"at threshold {threshold}") == 3  # headline, gains and test

    report = download("Report").decode().partition("<script>")[0]
    assert thresholds(report) == {threshold}
    assert all(fact in report for fact in (date.today().isoformat(), "table.csv", "95% interval:"))
    zipfile.ZipFile(io.BytesIO(download("scikit-learn script and table"))).extractall(tmp_path)
    assert f"THRESHOLD = {float(threshold)} " in (tmp_path / "reproduce.py").read_text()
    known = pd.read_csv(io.BytesIO(download("Out-of-fold predictions")))
    assert known["customer"].tolist() == churn(800)["customer"][known["source row"] - 2].tolist()

    new = churn(200, seed=1).drop(columns="churn")
    app.go("predict").upload(new, "new.csv", key=UPLOADER)
    answers = pd.read_csv(io.BytesIO(download("Download the predictions")))
    pd.testing.assert_frame_equal(answers[new.columns], new)
    for rows in (known, answers):
        assert (rows["predicted"] == "yes").equals(rows["probability of yes"] >= float(threshold))
    assert f"for {(answers['predicted'] == 'yes').sum()} of the 200 new rows" in app.text


def test_the_report_puts_warnings_first_and_keeps_users_text_literal(download):
    frame = linear(120).rename(columns={"y": HOSTILE[1]})
    frame.insert(0, HOSTILE[4], frame[HOSTILE[1]] * 2)
    app = uploaded(frame, "verdict")
    report = download("Report").decode()
    assert report.index('class="warnings"') < report.index('class="headline"')
    assert "<img src=/markup.png>" not in report
    assert HOSTILE[4] not in report
    assert "`tick`" in app.go("predict").at.warning[0].value


def test_the_typical_row_can_be_edited_and_put_back():
    app = uploaded(houses(), "predict")

    def prediction():
        return float(re.search(r'"price" is ([\d,.]+\d)', app.text)[1].replace(",", ""))

    typical, area = prediction(), app.widget("field_area").value
    app.set(field_area=area + 10, field_district="south")
    assert prediction() - typical == pytest.approx(110, abs=10)
    assert "outside the training range" in app.set(field_area=900.0).messages
    assert "listed" in app.set(field_listed="soon").errors[0]
    app.click("Back to the typical row")
    assert (prediction(), app.widget("field_area").value) == (typical, area)


def test_the_new_rows_belong_to_their_table_and_outlive_a_bad_column():
    app = uploaded(houses(), "predict").upload(houses(50).drop(columns="area"), key=UPLOADER)
    assert '"area"' in app.errors[0]
    app.upload(houses(50, seed=1).drop(columns="price"), "unsold.csv", key=UPLOADER)
    assert app.remove(UPLOADER).upload(b"", "empty.csv", key=UPLOADER).errors
    assert "50 new rows" in app.text
    assert "50 new rows" in app.go("data").go("predict").text
    assert not app.errors
    assert "50 new rows" not in app.set(example="nba").text
    assert "50 new rows" in app.set(example="upload").text
    assert "50 new rows" not in app.click("Forget them").text


def test_six_rows_get_the_coverage_that_they_allow():
    app = uploaded(linear(6, noise=0.1), "predict")
    assert drew(app)
    assert "80% interval" in app.text
    assert drew(app.go("explain"))


def test_a_field_may_be_named_like_one_of_the_pages_own_controls():
    frame = pd.DataFrame(
        np.random.default_rng(0).normal(size=(40, 7)), columns=["columns", *"abcdef"]
    )
    assert drew(uploaded(frame.assign(y=3 * frame["columns"]), "predict"))
