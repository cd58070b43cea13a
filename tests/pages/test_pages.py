"""Every page in process, from the entry point, by the values that it displays."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from sklearn import metrics as sk
from sklearn.model_selection import KFold, train_test_split

from tests.driving import PAGES, App, shown
from tests.oracles import logistic, pipeline, refit_errors, ridge
from tests.tables import DATA, classes, linear
from ui.state.examples import EXAMPLES

NBA = pd.read_csv(DATA / "nba.csv")
MINUTES, POINTS = NBA[["minutes per game"]], NBA["points per game"]
PLAY, GUARD = NBA[["assists per game", "rebounds per game"]], NBA["position"] == "guard"


def first_frame(node):
    if isinstance(node, dict):
        return (
            node["frames"][0]
            if "frames" in node
            else {k: "red" if k.endswith("color") else first_frame(v) for k, v in node.items()}
        )
    return [first_frame(item) for item in node] if isinstance(node, list) else node


def test_every_tab_shows_charts_that_plotly_accepts():
    without = {"data: Columns", "data: Reading", "data: Test rows", "confusion_matrix: Calculator"}
    for name, app in App().every_tab():
        charts = [chart for view in app.views for chart in view["charts"]]
        assert bool(charts) == (name not in without), name
        for chart in map(first_frame, charts):
            go.Figure(chart["traces"], chart["layout"])


@pytest.mark.parametrize("example", [key for key in EXAMPLES if key != "book"])
@pytest.mark.slow
def test_every_example_works_on_every_page(example):
    for name, app in App(example=example).every_tab():
        assert (app.errors, app.unreadable()) == ([], []), name


@pytest.mark.parametrize("features", [["a"], ["a", "b"]])
@pytest.mark.slow
def test_what_goes_to_the_browser_does_not_grow_with_the_rows(features):
    def sizes(rows):
        app = App("data").upload(linear(rows)[[*features, "y"]])
        pages = [page for page in PAGES if page not in ("verdict", "sources_of_error")]
        return np.array([len(str(app.views)) for _ in app.every_tab(pages)])

    assert np.all(sizes(20_000) <= 1.25 * sizes(2_000))


def test_regression_metrics():
    app = App("regression_metrics").set(degree=3, valid_share=25)
    train, valid = train_test_split(NBA.index, test_size=0.25, random_state=42)
    model = pipeline(ridge(0), MINUTES, 3).fit(MINUTES.loc[train], POINTS[train])
    scores = sk.mean_squared_error, sk.root_mean_squared_error, sk.mean_absolute_error, sk.r2_score
    for name, rows, predicted in [
        ("Training", train, model.predict(MINUTES.loc[train])),
        ("Validation", valid, model.predict(MINUTES.loc[valid])),
        ("Baseline", valid, np.full(len(valid), POINTS[train].mean())),
    ]:
        assert app.numbers(name) == shown(score(POINTS[rows], predicted) for score in scores)


def test_confusion_matrix_follows_the_threshold():
    app = App("confusion_matrix").set(threshold=0.3, beta=2.0)
    train, valid = train_test_split(NBA.index, test_size=0.33, random_state=42, stratify=GUARD)
    p = (
        pipeline(logistic(1), PLAY)
        .fit(PLAY.loc[train], GUARD[train])
        .predict_proba(PLAY.loc[valid])
    )
    y, said = GUARD[valid], p[:, 1] >= 0.3
    assert [app.numbers("Actual: center"), app.numbers("Actual: guard")] == sk.confusion_matrix(
        y, said
    ).tolist()
    assert app.numbers("Model") == shown(
        [
            sum(y != said),
            *(score(y, said) for score in (sk.accuracy_score, sk.precision_score, sk.recall_score)),
            sk.recall_score(~y, ~said),
            sk.fbeta_score(y, said, beta=2),
        ]
    )
    assert "Precision is undefined: nothing was predicted positive" in app.text


def test_the_cost_threshold_ignores_the_validation_rows():
    frame = classes(300)
    _, valid = train_test_split(frame.index, test_size=0.33, random_state=42, stratify=frame["y"])
    spoilt = frame.copy()
    spoilt.loc[valid, "a"] *= -1
    before, after = (
        App("confusion_matrix", tab="The cost of mistakes").upload(f) for f in (frame, spoilt)
    )
    assert before.text.split(". On")[0] == after.text.split(". On")[0]
    fp, fn, cost = after.numbers("Recommended")
    assert cost == pytest.approx((fp + 5 * fn) / 99, rel=5e-3)
    assert cost > before.numbers("Recommended")[2]


def test_the_trap_and_the_calculator_open_on_the_chapters_numbers():
    app = App("confusion_matrix", tab="The accuracy trap")
    assert app.row('Always "no"') == ["10", "0.999", "undefined", "0.000", "1.000", "0.000"]
    formulas = app.tab("Calculator").at.latex[0].value
    assert r"\frac{70}{70 + 16} = \text{0.8140}" in formulas
    assert r"\frac{70}{70 + 20} = \text{0.7778}" in formulas
    assert all(score in formulas for score in ("0.7831", "0.7955"))
    assert not app.set(count_TN=0, count_FP=0, count_FN=0, count_TP=0).unreadable()


def test_the_folds_chosen_are_the_folds_that_the_sweeps_use():
    app = App("cross_validation").set(folds=7, scheme="ordered")
    errors = refit_errors(ridge(0), MINUTES, POINTS, KFold(7).split(POINTS))[1]
    assert [app.numbers("Mean")[0], app.numbers("Spread")[0]] == shown(
        [errors.mean(), errors.std(ddof=1)]
    )
    assert app.go("polynomial_degree").numbers("Slider")[1:2] == shown([errors.mean()])
    assert "7 file-order folds" in app.go("ridge").text


@pytest.mark.parametrize("scheme", ["shuffled", "stratified", "ordered", "grouped", "forward"])
@pytest.mark.parametrize("task", ["number", "class"])
def test_every_scheme_works_for_both_tasks(scheme, task):
    app = App("cross_validation", task=task).set(scheme=scheme)
    # The table has no dates, so forward folds can only follow the file.
    names = {"ordered": "5 file-order folds", "forward": "file order taken as time"}
    name = names.get(scheme, f"5 {scheme} folds")
    assert name in app.text
    assert name in app.go("verdict").text


def test_leave_one_out_gives_the_published_error():
    app = App("cross_validation", example="cars").set(leave_one_out=True)
    assert app.row("Mean")[0] == "24.23"
    assert "pooled" in app.text
    assert app.go("polynomial_degree").set(degree=2).row("Slider")[1] == "19.25"


def test_the_residuals_that_the_page_opens_on_fit_their_chart():
    chart = App("regression_metrics", example="sine").views[0]["charts"][-1]
    residuals = chart["traces"][0]["y"]["frames"][1]
    assert np.abs(residuals).max() < 0.99 * chart["layout"]["yaxis"]["range"][1]


def test_descent_draws_every_weight():
    traces = App("gradient_descent", example="diabetes").views[0]["charts"][-1]["traces"]
    assert len({trace["name"] for trace in traces if "name" in trace}) == 10


def test_a_loss_that_settles_into_a_cycle_does_not_diverge():
    assert "bounces" in App("gradient_descent", task="class", rate=50).text


def test_a_diverging_rate_is_explained():
    app = App("gradient_descent", rate=2, step=100)
    assert "Rate 2 diverges" in app.text
    assert not app.unreadable()


@pytest.mark.parametrize("value", ["nan", "inf", "-1", "1e999", "x", "", "9" * 400])
def test_a_mangled_link_still_opens(value):
    keys = "degree", "alpha", "folds", "seed", "scheme", "valid_share", "fp_cost", "tab"
    for _, app in App(**dict.fromkeys(keys, value)).every_tab(["ridge", "confusion_matrix"]):
        assert app.views
        assert not app.errors


def test_settings_survive_page_switches_and_reach_the_url():
    app = App("ridge", example="cars").set(alpha=100.0, number_features=["weight (lb)"])
    app.go("logistic").go("data").go("ridge")
    assert (app.widget("alpha").value, app.widget("number_features").value) == (
        100,
        ["weight (lb)"],
    )
    assert app.at.query_params == {
        "example": "cars",
        "alpha": "100",
        "number_features": "weight (lb)",
    }


@pytest.mark.parametrize("example", ["penguins", "cars"])
def test_three_classes_work_with_the_chapters_raw_features(example):
    app = App("logistic", example=example, standardize=False, task="class", logistic_degree=10)
    assert "The degree stops at 5" in app.messages
    assert (app.errors, app.go("verdict").errors) == ([], [])
