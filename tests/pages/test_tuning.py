"""The Tune pages, by the values that they display."""

import re

import pandas as pd
import pytest
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

from tests.driving import App, shown
from tests.oracles import logistic, page_folds, refit_errors, ridge
from tests.tables import DATA, classes, linear, skewed

NBA = pd.read_csv(DATA / "nba.csv")
MINUTES, POINTS = NBA[["minutes per game"]], NBA["points per game"]
PLAY, GUARD = NBA[["assists per game", "rebounds per game"]], NBA["position"] == "guard"


def validation_mse(model, X, y):
    return -cross_val_score(model, X, y, cv=page_folds(y), scoring="neg_mean_squared_error").mean()


def test_the_degree_page_advises_the_simple_model_not_the_lucky_one():
    app = App("polynomial_degree", degree=9)
    expected = refit_errors(ridge(0), MINUTES, POINTS, page_folds(POINTS), degree=9).mean(axis=1)
    assert app.numbers("Lowest error: degree = 9")[:2] == shown(expected)
    assert app.numbers("Advised: degree = 1")[1:2] == app.numbers("Plain linear")
    assert "overfits" in app.set(degree=13).text
    assert "underfits" in app.set(degree=0).text
    assert len(app.tab("Side by side").views[0]["charts"]) == 9


def test_ridge_and_logistic():
    expected = refit_errors(ridge(10), MINUTES, POINTS, page_folds(POINTS), degree=15)
    app = App("ridge", alpha=10)
    assert app.numbers("Slider: alpha = 10")[:2] == shown(expected.mean(axis=1))
    assert "holds for degree 15" in app.text
    cv = page_folds(GUARD, splitter=StratifiedKFold)
    expected = refit_errors(logistic(0.1), PLAY, GUARD, cv, log_loss, "predict_proba", degree=6)
    assert App("logistic", C=0.1).numbers("Slider: C = 0.1")[:2] == shown(expected.mean(axis=1))


def test_the_tree_and_the_neighbours():
    frame = linear()
    app = App("tree").upload(frame).set(depth=2)
    expected = validation_mse(DecisionTreeRegressor(max_depth=2), frame[["a", "b"]], frame["y"])
    assert app.numbers("Slider: depth = 2")[1:2] == shown([expected])

    frame = classes()
    app = App("neighbors").upload(frame).set(k=7, class_metric="error_rate")
    model, cv = make_pipeline(StandardScaler(), KNeighborsClassifier(7)), StratifiedKFold
    right = cross_val_score(
        model, frame[["a", "b"]], frame["y"], cv=page_folds(frame["y"], splitter=cv)
    )
    assert app.numbers("Slider: k = 7")[1:2] == shown([1 - right.mean()])


def test_lassos_slider_follows_the_targets_units():
    frame = linear()
    small, large = (App("lasso").upload(frame.assign(y=frame["y"] * unit)) for unit in (1, 1e6))
    assert large.widget("lasso_alpha").value == pytest.approx(
        1e6 * small.widget("lasso_alpha").value
    )
    assert large.row("Columns left") == small.row("Columns left")


def test_a_degree_that_no_penalty_tames_is_not_opened_on_and_gets_no_advice():
    app = App("ridge").upload(skewed())
    assert app.numbers("Advised")[1] <= 1.1 * app.numbers("Plain linear")[0]
    app.set(ridge_degree=15)
    assert "overfits" in app.text
    assert "Advised" not in app.text
    assert "plain linear model does better" in app.text


def test_a_stronger_penalty_than_the_advised_never_overfits():
    app = App("logistic", example="penguins", logistic_degree=1, class_metric="error_rate")
    assert "C = 1 the model underfits" in app.text
    assert "Use C = 10," in app.text


def test_raw_ridge_shows_the_chapters_nine_alphas():
    app = App("data").click("Use the chapter's").go("ridge").tab("Side by side")
    assert re.findall(r"alpha = (\S+) ·", app.text) == [
        f"{alpha:,}" for alpha in (0, 1, 10, 10**3, 10**5, 10**6, 10**7, 10**8, 10**9)
    ]


def test_the_slider_ends_early_and_says_why():
    app = App("polynomial_degree", example="diabetes", degree=12)
    assert (app.widget("degree").max, app.widget("degree").value) == (3, 3)
    assert "Degree 4 would make 1,001 terms" in app.messages


@pytest.mark.parametrize(
    ("name", "sliders"),
    [
        ("ridge", {"alpha": 10}),
        ("lasso", {"lasso_alpha": 0.1, "lasso_degree": 2}),
        pytest.param("neighbors", {"k": 9}, marks=pytest.mark.slow),
        ("tree", {"depth": 2}),
        pytest.param("boosting", {"rounds": 20}, marks=pytest.mark.slow),
    ],
)
def test_the_model_list_measures_what_the_page_shows(name, sliders):
    app = App(name).upload(linear()).set(**sliders)
    on_its_page = app.numbers("Slider")[1]
    assert app.go("cross_validation").set(model=name).numbers("Mean")[0] == on_its_page


@pytest.mark.slow
def test_folds_stand_in_for_a_slow_leave_one_out():
    app = App("boosting", leave_one_out=True)
    assert "10 folds stand in" in app.messages
    assert "10 shuffled folds" in app.text
