"""Test rows: hidden, scored once, and doubted when they should be."""

import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.model_selection import train_test_split

from tests.driving import App, shown
from tests.oracles import pipeline, ridge
from tests.tables import classes, linear, skewed


def test_test_rows_are_hidden_until_revealed_and_looks_are_counted():
    frame = linear()
    app = App("data", tab="Test rows").upload(frame).set(test_share=20)
    assert "folds of 160 rows" in app.go("verdict").text
    assert "On the test rows" not in app.text
    train, test = train_test_split(frame, test_size=0.2, random_state=42)
    alpha = float(app.text.split("alpha ")[1].split('"')[0])
    model = pipeline(ridge(alpha), frame[["a", "b"]]).fit(train[["a", "b"]], train["y"])
    rmse = sk.root_mean_squared_error(test["y"], model.predict(test[["a", "b"]]))
    assert f"RMSE {rmse:#.4g} on the 40 test rows" in app.click("Reveal").text
    assert not app.at.warning
    assert "looked at 2 times" in app.set(number_features=["a"]).click("Reveal").messages


@pytest.mark.parametrize(("page", "link"), [("ridge", {}), ("start", {"degree": 4})])
def test_setting_rows_aside_late_is_pointed_out(page, link):
    app = App(page, **link).go("data").tab("Test rows").set(test_share=20)
    assert "after tuning began" in app.go("verdict").click("Reveal").messages


def test_the_test_rows_score_the_model_that_the_user_chose():
    app = with_test_file(skewed(), skewed()[:50] * 1.01).go("verdict")
    alpha = float(app.set(chosen_model="ridge_1").row("Linear")[0].split()[1])
    model = pipeline(ridge(alpha), skewed()[["a", "b"]]).fit(skewed()[["a", "b"]], skewed()["y"])
    test = skewed()[:50] * 1.01
    mse = sk.mean_squared_error(test["y"], model.predict(test[["a", "b"]]))
    assert app.click("Reveal").numbers("Ridge regression")[:1] == shown([mse])


def test_the_scheme_can_be_chosen_before_any_tuning():
    app = App().go("data").tab("Test rows").set(test_share=20, scheme="forward")
    assert "on the 54 test rows" in app.go("verdict").click("Reveal").text
    assert "after tuning began" not in app.messages


def with_test_file(table, test, **settings):
    app = App("data", tab="Test rows").upload(table).set(**settings)
    return app.upload(test, "later.csv", "test_upload_upload")


def test_a_second_file_replaces_the_share_and_belongs_to_its_table():
    app = with_test_file(linear(), linear(30, seed=1), test_share=30)
    assert "later.csv" not in app.set(example="cars").messages
    text = app.set(example="upload").go("verdict").click("Reveal").text
    assert "Fitted to all 200 other rows" in text
    assert "on the 30 test rows" in text
    assert not app.at.warning


def test_a_test_file_takes_its_order_of_dates_from_the_table():
    days = pd.date_range("2023-06-01", "2024-01-10")
    frame = pd.DataFrame({"day": days, "y": linear(len(days))["a"].abs().cumsum()})
    british = frame.assign(day=days.strftime("%d/%m/%Y"))
    iso, local = (
        with_test_file(table[:-10], table[-10:]).go("verdict").click("Reveal").text
        for table in (frame, british)
    )
    assert "on the 10 test rows" in iso
    assert local == iso


def test_a_test_file_that_repeats_the_table_is_pointed_out():
    app = with_test_file(linear(), linear(200)[:50]).go("verdict").click("Reveal")
    assert "50 test rows have an exact copy" in app.messages


def test_a_share_that_cannot_be_set_aside_can_be_taken_back():
    app = App("data", tab="Test rows").upload(linear(6)).set(test_share=20)
    assert "too few" in app.errors[0]
    assert not app.set(test_share=0).errors


def test_a_reveal_that_failed_is_no_look():
    app = with_test_file(classes(), classes(40, 1).replace({"yes": 1, "no": 0})).go("verdict")
    assert '"no" and "yes"' in app.click("Reveal").errors[0]
    assert "On the test rows" not in app.text
    app.go("data").tab("Test rows").upload(classes(40, 1), "later.csv", "test_upload_upload")
    assert "looked at" not in app.go("verdict").messages
    assert "on the 40 test rows" in app.click("Reveal").text
    assert not app.at.warning


def test_looks_stay_with_their_rows_and_are_mentioned_before_the_next():
    def give(test):
        app.go("data").tab("Test rows").upload(test, "later.csv", "test_upload_upload")
        return app.go("verdict")

    app = with_test_file(linear(), linear(30, 1)).go("verdict").click("Reveal")
    assert "looked at 1 time" in app.set(number_features=["a"]).messages
    assert "On the test rows" not in app.text
    assert "looked at" not in give(linear(30, 2)).click("Reveal").messages
    assert "looked at 1 time" in give(linear(30, 1)).messages


def test_the_cost_of_setting_rows_aside_is_told_before_it_is_paid():
    assert "may flatter" not in App("data", tab="Test rows").messages
    app = App("verdict")
    assert "may flatter" in app.messages
    assert "may flatter" in app.go("data").tab("Test rows").messages


def test_what_did_not_match_is_counted_beside_the_score():
    test = linear(40, 1).astype(object)
    test.loc[:2, "a"], test.loc[10:16, "y"] = "ask", None
    app = with_test_file(linear(), test.rename(columns=str.upper)).go("verdict").click("Reveal")
    assert "on the 33 test rows" in app.text
    assert "7 of the 40" in app.messages
    assert '"a", 3 rows cannot be read ("ask")' in app.messages


@pytest.mark.parametrize("is_removed_first", [False, True])  # as a browser does in replacing it
def test_a_test_file_that_cannot_be_read_leaves_the_good_one(is_removed_first):
    key, still_used = "test_upload_upload", "the 30 rows of later.csv"
    app = with_test_file(linear(), linear(30, 1))
    if is_removed_first:
        assert still_used not in app.remove(key).messages
    assert app.upload(b"", "empty.csv", key).errors
    assert still_used in app.messages
    assert not app.remove(key).errors
    assert still_used in app.messages
    assert "later.csv" not in app.click("Forget the test file").messages


def test_a_test_file_that_the_user_went_on_without_stays_gone():
    app = with_test_file(linear(), linear(30, 1)).remove("test_upload_upload").set(test_share=10)
    assert "later.csv" not in app.upload(b"", "empty.csv", "test_upload_upload").messages
