"""The lesson pages' controls."""

import numpy as np
import pytest

from tests.driving import App
from tests.tables import classes


def test_moving_the_penalty_leaves_the_learning_rate_where_it_is():
    app = App("gradient_descent")
    rate = app.widget("rate").value
    assert app.set(descent_alpha=1e6).widget("rate").value == rate
    assert "diverges" in app.text


@pytest.mark.parametrize("task", ["number", "class"])
def test_the_chapters_alpha_names_the_learning_rate_and_no_other_slider(task):
    app = App("gradient_descent", task=task)
    assert [slider.key for slider in app.at.select_slider if "α" in slider.label] == ["rate"]
    assert "α is the learning rate" in app.messages


def test_a_diverging_path_is_drawn_only_where_the_weights_went():
    chart = App("gradient_descent", descent_alpha=0, rate=2).views[0]["charts"][-1]
    path = next(trace for trace in chart["traces"] if trace.get("name") == "Path")
    points = np.array([path[key]["frames"][6] for key in "xy"], float).T
    points = points[~np.isnan(points[:, 0])]
    # With one standardised feature and no penalty, every step is along one line.
    lengths = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    assert len(points) > 5
    assert lengths[1] < 1e-3 * lengths[0]


@pytest.mark.parametrize("task", ["number", "class"])
def test_each_fold_shows_the_error_that_the_list_of_all_folds_gives(task):
    app = App("cross_validation", task=task, folds=3)
    listed = app.text.split("Each fold: ")[1].split(", ")
    app.tab("Fold by fold")
    for fold, error in enumerate(listed, 1):
        assert f"Fold {fold} of 3" in app.set(fold=fold).text
        assert f"on them is {error}." in app.text


def test_bias_and_variance_can_be_asked_first():
    app = App("sources_of_error", tab="Bias and variance", answers="hidden", bias_degree=0)
    assert len(app.views[0]["charts"]) == 1
    assert "reaches" not in app.text
    assert "less bias" in app.click("Reveal").messages


@pytest.mark.slow
def test_a_class_label_of_100_kilobytes_reaches_no_view_whole():
    frame = classes().replace({"y": {"yes": "x" * 100_000}})
    app = App("cross_validation", task="class").upload(frame)
    for name, _app in app.every_tab(["cross_validation", "confusion_matrix", "logistic"]):
        assert app.views, name
        assert "x" * 200 not in str(app.views), name
