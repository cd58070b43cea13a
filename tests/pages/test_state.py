"""Whose choices a widget or a link reaches."""

from dataclasses import replace

import pandas as pd
import pytest

from core.families import FAMILIES, ridge
from tests.driving import App
from tests.tables import classes, linear


def link_of(app):
    return dict(app.at.query_params)


@pytest.mark.parametrize("change", ["upload", "example"])
def test_a_late_event_from_another_table_changes_nothing(change):
    app = App("regression_metrics")
    app.widget("valid_share").set_value(50)
    app.widget("number_features").set_value([])
    late = app.at._tree.get_widget_states()
    app.widget("valid_share").set_value(33)
    app.widget("number_features").set_value(["minutes per game"])
    before = (app.upload(linear()) if change == "upload" else app.set(example="cars")).text

    now = app.at._tree.get_widget_states()
    now.widgets.extend(w for w in late.widgets if w.id.endswith(("valid_share", "features")))
    app.at._run(now)
    assert (app.widget("valid_share").value, app.text) == (33, before)
    assert app.set(example="nba").widget("valid_share").value == 33


def test_a_file_is_known_by_its_content():
    app = App("regression_metrics").upload(linear(), "one.csv").set(degree=4)
    assert app.upload(linear(seed=1), "one.csv").widget("degree").value == 1
    assert app.upload(linear(), "two.csv").widget("degree").value == 4


def test_a_file_that_was_removed_on_purpose_does_not_come_back():
    app = App("regression_metrics", example="cars").upload(linear()).remove().set(degree=2)
    before = app.text
    assert app.upload(b"", "empty.csv").errors
    assert (app.text, app.widget("example").value) == (before, "cars")


def test_a_bad_file_does_not_take_the_place_of_the_example_in_use():
    app = App("regression_metrics").upload(linear()).set(example="cars")
    assert app.remove().upload(b"", "empty.csv").widget("example").value == "cars"
    assert app.set(example="upload").widget("number_target").value == "y"


def test_overrides_for_a_bad_file_do_not_reach_the_good_one():
    app = App("data", tab="Reading").upload(linear()).upload(b"\n\n", "bad.csv")
    app.set(read_header_row=3)
    assert app.go("regression_metrics").widget("number_target").value == "y"


@pytest.mark.parametrize(
    ("page", "choices"),
    [
        (
            "regression_metrics",
            {"number_target": "weight (lb)", "number_features": ["mpg", "origin"]},
        ),
        ("confusion_matrix", {"positive": ["Japan", "Europe"], "threshold": 0.35, "beta": 2.0}),
        ("confusion_matrix", {"class_target": "mpg", "cut": 21.123456789012}),
        ("cross_validation", {"scheme": "grouped", "grouped_by": "cylinders", "folds": 3}),
    ],
)
def test_a_link_on_an_example_gives_the_same_page(page, choices):
    app = App(page, example="cars")
    before = app.text
    assert App(page, **link_of(app.set(**choices))).text == app.text != before


def test_a_link_can_say_that_nothing_is_picked():
    app = App("confusion_matrix").set(positive=[])
    assert App("confusion_matrix", **link_of(app)).widget("positive").value == []


def test_a_link_on_an_upload_holds_no_name_and_waits_for_that_file():
    frame = classes().add_prefix("secret_").replace({"yes": "secret_yes"})
    app = App("confusion_matrix").upload(frame, "secret.csv")
    app.set(class_features=["secret_a"], positive=["secret_yes"], threshold=0.2)
    assert "secret" not in str(link_of(app))

    elsewhere = App("confusion_matrix", **link_of(app))
    assert (elsewhere.views, len(elsewhere.at.info)) == ([], 1)
    assert elsewhere.upload(classes()).widget("threshold").value == 0.5
    assert elsewhere.upload(frame).widget("threshold").value == 0.2


def test_a_link_cannot_set_what_links_do_not_carry():
    app = App("data", tab="Test rows", test_file="x.csv", read_header_row=3, other=1)
    assert link_of(app) == {"example": "nba", "tab": "Test rows"}
    assert not app.at.warning


def test_the_launch_file_does_not_stand_in_for_another(monkeypatch, tmp_path):
    link = link_of(App("regression_metrics").upload(linear(seed=1)))
    linear().to_csv(tmp_path / "launch.csv", index=False)
    monkeypatch.setenv("FOLDWISE_FILE", str(tmp_path / "launch.csv"))
    launched = App("regression_metrics").set(degree=3)
    assert App("regression_metrics", **link_of(launched)).text == launched.text
    assert App("regression_metrics", **link).views == []


def test_classes_follow_a_corrected_encoding():
    frame = linear(90).assign(city=pd.Series(["Łódź", "Gdańsk", "Poznań"] * 30))
    app = App("data", tab="Reading").upload(frame.to_csv(index=False).encode("cp1250"))
    app.set(read_encoding="cp1252").go("confusion_matrix").set(positive=["Gdañsk"])
    app.go("data").set(read_encoding="cp1250")
    assert app.go("confusion_matrix").widget("positive").value == ["Gdańsk"]


def test_a_new_family_gets_its_page_and_its_link_key(monkeypatch):
    toy = replace(ridge.FAMILY, name="toy", setting=replace(ridge.FAMILY.setting, key="toy_size"))
    monkeypatch.setitem(FAMILIES, "toy", toy)
    app = App("toy", toy_size=10, toy_degree=2)
    assert (app.widget("toy_size").value, app.widget("toy_degree").value) == (10, 2)
    assert app.text == App("ridge", alpha=10, ridge_degree=2).text
    assert link_of(app.set(toy_size=100.0))["toy_size"] == "100"


def test_moving_a_slider_does_not_repeat_the_verdicts_search(monkeypatch):
    path_lengths, fit = [], ridge.fit_ridge

    def counted(features, y, alphas, **options):
        path_lengths.append(len(alphas))
        return fit(features, y, alphas, **options)

    monkeypatch.setattr(ridge, "fit_ridge", counted)
    app = App("data").upload(linear(60)).go("verdict")
    assert max(path_lengths) > 1
    app.go("ridge").set(alpha=100.0)
    path_lengths.clear()
    assert app.go("verdict").views
    assert set(path_lengths) <= {1}
