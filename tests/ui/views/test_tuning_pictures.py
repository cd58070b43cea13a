"""What the Tune pages draw."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

from core.families import FAMILIES, Terms
from core.selection.tuning import tune
from tests.tables import DATA, classes, linear, task_of
from tests.tuned import names, page_for, panel, trace
from ui.charts.fit import fit_chart
from ui.charts.scene import Scene
from ui.live import Frames, at
from ui.views.tuning import pictures


def houses(rows=600):
    """Area sets the price, but a few rare streets have far larger weights."""
    rng = np.random.default_rng(0)
    street = np.where(np.arange(rows) < 240, np.arange(rows) % 20, 20)
    area, premium = rng.normal(size=rows), np.r_[np.linspace(3, 4, 20) * np.resize([1, -1], 20), 0]
    price = area + premium[street] + rng.normal(0, 0.3, rows)
    return pd.DataFrame({"street": [f"road {n}" for n in street], "area": area, "price": price})


def test_the_band_and_the_line_are_one_standard_error():
    advice, page = page_for(task_of(linear()), "ridge")
    chart, errors = panel(page.answer, "Cross-validated error"), advice.sweep.valid
    mean, margin = errors.mean(axis=1), errors.std(axis=1, ddof=1) / 5**0.5
    band = next(trace for trace in chart.traces if trace.get("fill"))
    upper, lower = np.split(band["y"], 2)
    seen = mean <= chart.y["range"][1]
    assert upper[seen] == pytest.approx((mean + margin)[seen])
    assert lower[::-1][seen] == pytest.approx((mean - margin)[seen])
    assert lower[::-1][~seen].min() > chart.y["range"][1]
    line = trace(chart, "Good enough")["y"][0]
    assert line == pytest.approx(mean.min() + margin[mean.argmin()])
    assert chart.y["range"][0] < mean.min() < line < chart.y["range"][1]
    table = chart.table(0).set_index("series")
    assert table.loc["Advised", "alpha"] == advice.sweep.values[mean <= line].max()


def test_the_weights_that_matter_are_drawn_and_so_is_the_largest():
    task = task_of(houses())
    advice, page = page_for(task, "ridge")
    chart, training = panel(page.answer, "Weights"), task.take(task.holdout()[0])
    assert names(chart)[0] == "area"
    model = FAMILIES["ridge"].estimator(task, advice.sweep.values[advice.advised], Terms())
    largest = np.abs(model.fit(training.features.frame(), training.y)[-1].coef_).max()
    drawn = np.array([trace["y"][advice.advised] for trace in chart.traces])
    assert np.abs(drawn).max() == pytest.approx(largest)
    assert chart.y["range"][0] < drawn.min() < drawn.max() < chart.y["range"][1]


def test_the_weights_that_the_page_opens_on_fit_their_chart():
    task = task_of(classes().assign(y=["yes", "no"] * 100), classify=True)
    advice, page = page_for(task, "logistic", degree=6)
    chart, start = panel(page.answer, "Weights"), advice.sweep.values.tolist().index(1)
    low, high = chart.y["range"]
    assert all(low < path["y"][start] < high for path in chart.traces)


def test_lasso_names_the_columns_that_scikit_learn_keeps():
    frame = linear().assign(idle=linear(seed=3)["a"])[["idle", "b", "a", "y"]]
    task = task_of(frame)
    advice, page = page_for(task, "lasso")
    (_title, [left]), (_title, [dropped]) = page.answer.panels[-2].rows
    training = frame.iloc[task.holdout()[0]]
    X = StandardScaler().fit_transform(training.iloc[:, :-1])
    for here, alpha in enumerate(advice.sweep.values):
        kept = set(frame.columns[:-1][Lasso(alpha, tol=1e-10).fit(X, training["y"]).coef_ != 0])
        assert set(left.values[here].split(", ")) - {"none"} == kept
        assert set(dropped.values[here].split(", ")) - {"none"} == {"idle", "a", "b"} - kept
    assert {"a, b, idle", "a, b", "a", "none"} <= set(left.values)
    assert len(page_for(task, "ridge")[1].answer.panels) == len(page.answer.panels) - 1


def test_a_trees_rules_pick_out_the_rows_and_the_means_that_they_claim():
    frame = linear().round(2)
    task = task_of(frame)
    rows = panel(page_for(task, "tree")[1].answer, "The first splits").rows
    training = frame.iloc[task.holdout()[0]]
    groups, leaves = {}, []
    for name, cells in rows[1:]:
        rule, (count, mean) = at(name, 1), at(list(cells), 1)
        is_nested = rule.startswith("↳")
        column, *words, value = rule.removeprefix("If ").removeprefix("↳ and ").split()
        within = groups[False] if is_nested else training
        is_above = within[column] > float(value.replace("−", "-"))
        groups[is_nested] = group = within[is_above == ("above" in words)]
        assert int(count) == len(group)
        assert float(mean.replace("−", "-")) == pytest.approx(group["y"].mean(), rel=1e-3)
        assert (at(name, 0) == "") == is_nested
        if is_nested:
            leaves.append(len(group))
    tree = DecisionTreeRegressor(max_depth=2).fit(training[["a", "b"]], training["y"]).tree_
    assert leaves == tree.n_node_samples[tree.children_left < 0].tolist()


def test_rules_name_labels_and_dates():
    days = pd.date_range("2024-01-01", periods=90)
    colour = np.resize(["red", "blue", "green"], 90)
    y = np.where(days > "2024-02-14", "late", np.where(colour == "red", "red one", "other"))
    task = task_of(pd.DataFrame({"day": days, "colour": colour, "y": y}), classify=True)
    rows = panel(page_for(task, "tree")[1].answer, "The first splits").rows
    said = {at(name, 5): at(list(cells), 5)[1] for name, cells in rows}
    assert said["↳ and colour is red"] == "red one (100.0%)"
    assert [said[rule] for rule in said if "after 2024-02-1" in rule] == ["late (100.0%)"]


def test_each_fold_has_its_own_stop():
    advice, page = page_for(task_of(linear(120)), "boosting")
    table = panel(page.answer, "Where to stop").table(0).set_index("series")["rounds"]
    rounds = advice.sweep.values
    assert table["A fold's lowest"].tolist() == rounds[advice.sweep.valid.argmin(axis=0)].tolist()
    assert set(table["Stop here"]) == {rounds[advice.advised]}


@pytest.mark.parametrize("column", ["a", "y"])
def test_one_wild_row_does_not_flatten_the_fit(column):
    frame = linear()[["a", "y"]]
    usual = np.ptp(frame[column])
    frame.loc[7, column] = 1e6
    chart = page_for(task_of(frame), "tree")[1].answer.charts[0]
    assert np.ptp((chart.x if column == "a" else chart.y)["range"]) < 1.5 * usual
    assert chart.table(0)[column].max() == 1e6


@pytest.mark.parametrize("column", ["a", "y"])
def test_a_wild_row_is_pointed_out(column):
    frame = linear()
    assert "wild row" not in page_for(task_of(frame), "ridge")[1].answer.panels[-1].note
    frame.loc[7, column] = 1e6
    answer = page_for(task_of(frame[["a", "y"]]), "polynomial_degree")[1].answer
    assert "wild row" in answer.panels[-1].note


def test_a_rare_class_is_not_lost_in_the_sample():
    task = task_of(classes(20_000, share=0.004), classify=True)
    scene = Scene.of(task, task.holdout())
    assert 45 <= task.y[scene.drawn].sum() <= 50
    assert set(scene.valid) <= set(task.holdout()[1])
    assert f"{len(scene.drawn)} of 20,000" in scene.note
    assert "Rare" in scene.note
    even = task_of(classes(20_000), classify=True)
    assert "Rare" not in Scene.of(even, even.holdout()).note


def test_the_degree_grid_shows_a_wild_fit_and_marks_the_advised_one():
    frame = pd.read_csv(DATA / "nba.csv")[["minutes per game", "points per game"]]
    charts = page_for(task_of(frame), "polynomial_degree")[1].grid.charts
    marked = [chart.title for chart in charts if chart.x.get("showline")]
    assert [title.split()[:4] for title in marked] == [["Advised:", "degree", "=", "1"]]
    low, high = charts[-1].y["range"]
    wildest = trace(charts[-1], "Fit")["y"]
    assert wildest.min() < low or wildest.max() > high


def test_a_question_is_the_same_whatever_the_validation_errors():
    task = task_of(linear()[["a", "y"]])
    advice, page = page_for(task, "tree")
    spoilt = replace(advice, sweep=replace(advice.sweep, valid=3 * advice.sweep.valid[::-1]))
    other = pictures(tune(task, FAMILIES["tree"], Terms(), spoilt), "table.csv")
    assert other.answer.json() != page.answer.json()
    assert other.question.view.json() == page.question.view.json()
    assert other.unscored_grid.json() == page.unscored_grid.json()


def test_regions_cover_the_plane_once():
    task = task_of(classes(), classify=True)
    path = FAMILIES["tree"].path(task, np.array([1.0, 4, 20]), Terms(), None)
    chart = fit_chart(task, task.holdout(), path.predict)
    for frame in range(3):
        area = 0
        for region in at(chart.traces[:2], frame):
            x, y = region["x"], region["y"]
            area += (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
        assert area == pytest.approx(np.ptp(chart.x["range"]) * np.ptp(chart.y["range"]))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["neighbors", "tree", "boosting"])
def test_frames_stay_light_on_many_noisy_rows(name):
    page = page_for(task_of(classes(20_000), classify=True), name)[1]
    moving = [
        trace["x"] for trace in page.answer.charts[0].traces if isinstance(trace["x"], Frames)
    ]
    assert np.sum([[len(frame) for frame in x.values] for x in moving], axis=0).max() <= 1_500
    assert len(page.answer.json()) < 900_000
