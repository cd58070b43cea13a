"""Each live sentence of the lessons, at every position of its slider, against other arithmetic."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.polynomial import Polynomial
from sklearn import metrics as sk
from sklearn.dummy import DummyClassifier, DummyRegressor

from core.experiments import descent as descents
from core.experiments.bias_variance import bias_and_variance
from core.experiments.degrees import score_each_degree
from core.experiments.drift import drifting_errors
from core.experiments.folds import fit_shown_folds, score_folds
from core.experiments.outlier import move_one_point
from core.experiments.resampling import learning_curve, luck_of_the_split
from core.families.linear import plain_model
from tests.driving import UNREADABLE
from tests.tables import classes, linear, task_of
from ui.views import bias_variance, descent, drift, folds, outlier, regression, resampling


def one_wild_row():
    frame = linear(60)
    frame.loc[3, ["a", "y"]] = 4e3, -9e5
    return frame


TABLES = {
    "plain": lambda: linear(60),
    "wild": one_wild_row,
    "noise": lambda: linear(60).assign(y=linear(60, seed=5)["a"]),
    "tiny units": lambda: linear(60).assign(y=lambda frame: frame["y"] * 1e-4),
    "classes": lambda: classes(80),
    "rare class": lambda: classes(80, share=0.08),
}
NUMBER_TABLES = [name for name in TABLES if "class" not in name]
FIGURE = re.compile(r"(−?\d[\d,]*(?:\.\d+)?)(?: × 10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?(?![\d%])")
LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def task_named(name, **split):
    return task_of(TABLES[name](), classify="class" in name, **split)


def figures(sentence):
    """Its numbers, but for percentages."""
    assert not UNREADABLE.search(sentence)
    return [
        float(f"{digits.replace(',', '').replace('−', '-')}e{power.translate(LOWERED) or 0}")
        for digits, power in FIGURE.findall(sentence)
    ]


def about(*values, rel=6e-4):
    return pytest.approx(list(values), rel=rel)


def check_against_baseline(sentence, error, baseline):
    change = error / baseline - 1
    if "far worse" in sentence:
        assert change > 1
    elif "no better" in sentence:
        assert change > -0.01
    elif "over 99% below" in sentence:
        assert change < -0.99
    else:
        size, side = re.search(r"(\d+)% (above|below)", sentence).groups()
        assert int(size) * (1 if side == "above" else -1) == pytest.approx(100 * change, abs=0.51)


def refit_errors(task, fold):
    """The plain model's loss and the baseline's, by scikit-learn."""
    X, (train, valid) = task.features.frame(), fold
    dummy = DummyClassifier() if task.classify else DummyRegressor()
    errors = []
    for model in (plain_model(task).estimator(task), dummy):
        model.fit(X.iloc[train], task.y[train])
        if task.classify:
            probabilities = model.predict_proba(X.iloc[valid])
            errors.append(sk.log_loss(task.y[valid], probabilities, labels=[0, 1]))
        else:
            errors.append(sk.mean_squared_error(task.y[valid], model.predict(X.iloc[valid])))
    return errors


@pytest.mark.parametrize("name", NUMBER_TABLES)
def test_regression_metrics(name):
    task = task_of(TABLES[name]()[["a", "y"]])
    (train, valid), x, y = task.holdout(), task.features.numbers[0], task.y
    view = regression.metrics(task, score_each_degree(task, 3))
    for degree, sentence in enumerate(view.sentence.values):
        misses = y[valid] - Polynomial.fit(x[train], y[train], degree)(x[valid])
        assert figures(sentence) == about(degree, np.abs(misses).mean(), np.mean(misses**2))
        baseline = np.mean((y[valid] - y[train].mean()) ** 2)
        check_against_baseline(sentence, np.mean(misses**2), baseline)
    if name == "wild":
        assert all(np.ptp(chart.x["range"]) < 100 for chart in view.charts)


@pytest.mark.parametrize("name", NUMBER_TABLES)
def test_mse_against_mae(name):
    task = task_named(name)
    found = move_one_point(task)
    assert np.abs(found.y[0]).max() < 100
    first = Polynomial.fit(found.x, found.y[0], 1).convert()
    before = found.y[0] - first(found.x)
    for y, sentence in zip(found.y, outlier.view(task, found).sentence.values, strict=True):
        after = y - first(found.x)
        assert figures(sentence) == about(
            np.sum(y - found.y[0]),
            np.sum(after**2) / np.sum(before**2),
            np.abs(after).sum() / np.abs(before).sum(),
            first.coef[1],
            np.polyfit(found.x, y, 1)[0],
            *found.absolutes[[0, 0], 1],
            rel=6e-3,
        )


@pytest.mark.parametrize("name", TABLES)
def test_all_folds(name):
    task, counts = task_named(name), (2, 3, 6)
    frames = [score_folds(task.resplit(folds=count), plain_model(task)) for count in counts]
    said = folds.all_folds(task, frames, task.loss).sentence.values
    for count, sentence in zip(counts, said, strict=True):
        errors, baselines = np.transpose([refit_errors(task, f) for f in task.k_folds(count)])
        expected = count, len(task), errors.mean(), errors.min(), errors.max()
        assert figures(sentence) == about(*expected, rel=2e-3)
        check_against_baseline(sentence, errors.mean(), baselines.mean())


@pytest.mark.parametrize(
    ("name", "split"),
    [
        *((name, {}) for name in TABLES),
        ("plain", {"scheme": "forward"}),
        ("plain", {"leave_one_out": True}),
    ],
)
def test_fold_by_fold(name, split):
    task = task_named(name, **split)
    model, every = plain_model(task), task.folds()
    view = folds.fold_by_fold(
        task, score_folds(task, model), fit_shown_folds(task, model), task.loss
    )
    errors, baselines = np.transpose([refit_errors(task, fold) for fold in every])
    assert len(view.sentence.values) == min(len(every), 30)
    for frame, sentence in enumerate(view.sentence.values):
        i = int(figures(sentence)[0]) - 1
        train, valid = every[i]
        expected = len(every), len(valid), len(train), errors[i], errors.mean()
        assert figures(sentence)[1:] == about(*expected, rel=2e-3)
        check_against_baseline(sentence, errors[i], baselines[i])
        drawn = view.charts[0].table(frame)
        held_out = drawn[drawn["series"].str.contains("alidation")].iloc[:, 1]
        actual = task.features.numbers[0] if task.classify else task.y
        assert sorted(held_out) == sorted(actual[valid])
    assert view.json()


def test_each_fold_is_drawn_beside_the_baseline_that_its_sentence_speaks_of():
    task = task_named("noise", scheme="forward")
    model = plain_model(task)
    view = folds.fold_by_fold(task, score_folds(task, model), fit_shown_folds(task, model), "mse")
    drawn = view.charts[2].table(0).groupby("series")["MSE"].agg(list)
    errors, baselines = np.transpose([refit_errors(task, fold) for fold in task.folds()])
    assert drawn["Each fold"] == pytest.approx(errors)
    assert drawn["Baseline"] == pytest.approx(baselines)


def test_a_few_wrong_rows_among_faultless_folds_stay_on_the_chart():
    x = np.linspace(-1, 1, 100)
    is_high = (x > 0) != np.isin(np.arange(100), [10, 30, 80])
    frame = pd.DataFrame({"x": x, "y": np.where(is_high, "high", "low")})
    task = task_of(frame, classify=True).resplit(leave_one_out=True)
    chart = folds.all_folds(task, [score_folds(task, plain_model(task))], "error_rate").charts[1]
    assert 1 < chart.y["range"][1] < 1.1


def stripes(task):
    """For each fold and role, the first and last row of each run."""
    view = folds.all_folds(task, [score_folds(task, plain_model(task))], "mse")
    table = view.charts[0].table(0)
    return table.groupby(["fold", "series"])[table.columns[1]].agg(list).unstack(), table.columns[1]


def test_shuffled_folds_are_drawn_as_one_block_each():
    runs, _order = stripes(task_of(linear(100)))
    assert runs["Validation"].tolist() == [[1, 20], [21, 40], [41, 60], [61, 80], [81, 100]]
    assert runs["Training"][2] == [1, 20, 41, 100]


def test_forward_folds_are_drawn_in_time_order_though_the_file_has_the_newest_first():
    frame = linear(60)
    frame.insert(0, "day", pd.date_range("2024-01-01", periods=60)[::-1])
    runs, order = stripes(task_of(frame, scheme="forward", column="day"))
    assert runs["Training"].tolist() == [[1, stop] for stop in range(10, 60, 10)]
    assert runs["Validation"].tolist() == [[stop + 1, stop + 10] for stop in range(10, 60, 10)]
    assert "day" in order


@pytest.mark.parametrize("name", ["wild", "rare class"])
@pytest.mark.slow
def test_the_luck_of_the_split(name):
    task = task_named(name)
    found = luck_of_the_split(task, plain_model(task))
    assert figures(resampling.luck(task, found).sentence) == about(
        found.single.min(), found.single.max(), 5, found.folded.min(), found.folded.max()
    )
    luckiest = task.resplit(seed=int(found.single.argmin()))
    assert [found.single.min()] == about(refit_errors(task, luckiest.holdout())[0], rel=2e-3)


@pytest.mark.parametrize("name", TABLES)
def test_more_rows(name):
    task = task_named(name)
    curve = learning_curve(task, plain_model(task))
    train, valid = curve.train.mean(axis=1), curve.valid.mean(axis=1)
    baseline = np.mean([refit_errors(task, fold)[1] for fold in task.folds()])
    half = np.abs(curve.sizes - curve.sizes[-1] / 2).argmin()
    for i, sentence in enumerate(resampling.learning(task, curve).sentence.values):
        assert figures(sentence) == about(curve.sizes[i], train[i], valid[i], curve.sizes[-1])
        check_against_baseline(sentence, valid[i], baseline)
        if "help little" in sentence:
            assert valid[-1] < 1.2 * train[-1]
        else:
            assert valid[-1] < valid[half] or valid[-1] > 1.15 * train[-1]


@pytest.mark.parametrize(("rows", "noise"), [(15, 0.1), (20, 0.4), (20, 1.0), (200, 1.0)])
def test_bias_and_variance(rows, noise):
    found = bias_and_variance(rows, noise)
    total = np.mean((found.fits - found.truth) ** 2, axis=(0, 2)) + noise**2
    bias = np.mean((found.fits.mean(axis=0) - found.truth) ** 2, axis=1)
    variance, best = total - bias - noise**2, total.argmin()
    for degree, sentence in enumerate(bias_variance.view(found, rows).sentence.values):
        parts = degree, total[degree], bias[degree], variance[degree], noise**2
        assert figures(sentence)[:5] == pytest.approx(parts, abs=6e-5, rel=1e-3)
        if "No degree" in sentence:
            assert degree == best
            continue
        assert figures(sentence)[5:] == about(best, total[best], rel=6e-3)
        gain = total[degree] - total[best]
        if "only a little" in sentence:
            assert gain < 0.06 * total[best]
        else:
            part = bias if "less bias" in sentence else variance
            assert part[degree] - part[best] >= gain / 2


def test_drift():
    found = drifting_errors()
    for i, sentence in enumerate(drift.view(found).sentence.values):
        shuffled, forward, test = found.shuffled[i], found.forward[i], found.test[i]
        assert figures(sentence) == about(i / 50, shuffled, forward, test, rel=6e-3)
        if "flatters" in sentence:
            assert shuffled < min(0.9 * test, forward)
        else:
            assert [shuffled, forward] == about(test, test, rel=0.15)


def check_descent(task, penalty, rate, standardize=True):
    run = descents.run(task, penalty, rate, standardize)
    problem, losses = run.setup.problem, run.losses
    said = descent.view(task, run).sentence.values
    for step, sentence in enumerate(said):
        if "off the scale" in sentence:
            assert not problem.loss(run.weights[step]) < 1e9 * losses[0]
        else:
            assert figures(sentence)[:3] == about(step, problem.loss(run.weights[step]), run.lowest)
    outlook, way = said[0].split(". ", 1)[1], losses[0] - run.lowest
    assert all(sentence.endswith(outlook) for sentence in said)
    assert losses.min() >= run.lowest * (1 - 1e-9)

    moves = np.diff(run.weights[-21:], axis=0)
    turns_back = (np.sum(moves[1:] * moves[:-1], axis=1) < 0).any()
    if "arrives" in outlook:
        assert np.all(losses[int(figures(outlook)[1]) :] - run.lowest <= 1.001e-3 * way)
    elif "diverges" in outlook:
        assert rate > problem.safe_rate()
        assert np.isinf(losses[-1]) or losses[-1] > losses[-10]
    elif "overshoots" in outlook:
        assert turns_back
        assert "zigzags" not in outlook or losses[-1] < losses[-20]
    else:
        assert not turns_back
        assert losses[-1] < losses[-2]
        assert ("barely" in outlook) == (losses[0] - losses[-1] <= 0.05 * way)
    if "ends lower" in outlook:
        assert (
            descents.run(task, penalty, figures(outlook)[-1], standardize).losses[-1] < losses[-1]
        )
    if "are safe" in outlook:
        steady = descents.descend(problem, 0.999 * figures(outlook)[-1], 30, seed=1)[1]
        assert np.diff(steady).max() <= 1e-9 * steady[0]
    return run.outlook


@pytest.mark.parametrize("name", TABLES)
def test_gradient_descent_at_every_kind_of_rate(name):
    task = task_named(name)
    outlooks = {check_descent(task, 1, rate) for rate in (1e-8, 0.002, 0.2, 1, 10, 50)}
    assert {"crawls", "descends"} < outlooks


@pytest.mark.slow
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("name", TABLES)
def test_gradient_descent_at_every_rate(name, standardize):
    task = task_named(name)
    for penalty in (1e-3, 1e3):
        for rate in descents.RATES[::2]:
            check_descent(task, penalty, rate, standardize)


def test_at_the_very_limit_the_weights_bounce_and_a_lower_rate_is_advised():
    task = task_of(linear()[["a", "y"]])
    assert check_descent(task, 0, 1) == "bounces"
    assert descents.run(task, 0, 1).better_rate < 1


def test_chart_data_holds_dates():
    frame = linear(60).assign(a=pd.date_range("2022-01-01", periods=60))[["a", "y"]]
    task = task_of(frame)
    fit = regression.metrics(task, score_each_degree(task, 1))
    for view in fit, outlier.view(task, move_one_point(task)):
        table = view.charts[0].table(1)
        dates = table["a"][table["series"].isin(["Training", "Rows"])]
        assert len(dates) > 20
        assert set(dates) <= set(frame["a"])
