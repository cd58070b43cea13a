"""The lasso, neighbours, tree and boosting sweeps, against scikit-learn refitted at each value."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes, load_wine
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import Lasso
from sklearn.metrics import log_loss, zero_one_loss
from sklearn.model_selection import KFold, LeaveOneOut, validation_curve
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core import InputError, boosting_sweep, degree_sweep, lasso_sweep, neighbors_sweep, tree_sweep
from core.families import FAMILIES, Terms
from core.tables.given import given_task
from tests.core.selection.test_sweeps import both, folds_of, messy, twins, wide
from tests.oracles import refit_errors

SWEEPS = [lasso_sweep, neighbors_sweep, tree_sweep, boosting_sweep]
COUNTING = SWEEPS[1:]
diabetes = partial(load_diabetes, return_X_y=True)


def lasso(alpha):
    return Lasso(alpha, tol=1e-13, max_iter=1_000_000)


def curve(model, X, y, name, values, folds, scoring):
    found = validation_curve(
        model, X, y, param_name=name, param_range=values, cv=folds, scoring=scoring
    )
    return -np.array(found)


@pytest.mark.parametrize(("table", "degree"), [(diabetes, 1), (diabetes, 2), (wide, 2)])
def test_lasso_agrees_with_converged_scikit_learn(table, degree):
    X, y = table()
    folds, alphas = folds_of(y), y.std() * np.array([0.1, 2, 0.003, 0.1, 0.02])
    sweep = lasso_sweep(X, y, alphas, cv=folds, degree=degree)
    for i, alpha in enumerate(alphas):
        expected = refit_errors(lasso(alpha), X, y, folds, degree=degree)
        assert_allclose(both(sweep, i), expected, rtol=1e-6)


@pytest.mark.parametrize("table", [messy, twins])
def test_lasso_takes_gaps_categories_and_copied_columns(table):
    X, y = table()
    X["kind"] = X["kind"].replace("once", "x")  # an unseen label's prediction is not unique
    folds, alphas = folds_of(y), [0.3, 0.02, 1e-4]
    sweep = lasso_sweep(X, y, alphas, cv=folds, degree=2)
    for i, alpha in enumerate(alphas):
        expected = refit_errors(lasso(alpha), X, y, folds, degree=2)
        assert_allclose(both(sweep, i), expected, rtol=1e-6)


def test_lasso_without_a_penalty_is_least_squares():
    X, y = messy()
    plain = degree_sweep(X, y, [2], cv=folds_of(y))
    for alphas in [0], [0, 0.1]:
        assert_allclose(
            both(lasso_sweep(X, y, alphas, cv=folds_of(y), degree=2), 0), both(plain, 0)
        )


@settings(max_examples=150)
@given(st.integers(0, 9999), st.integers(3, 40), st.integers(1, 30), st.sampled_from([2, 3, 999]))
def test_lasso_weights_are_optimal_on_tied_and_wide_tables(seed, rows, columns, levels):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(levels, size=(rows, columns)), rng.integers(levels, size=rows)
    alphas = levels * np.logspace(-6, 0, 13)
    path = FAMILIES["lasso"].path(given_task(X, y, "number"), alphas, Terms(), None)
    Z = StandardScaler().fit_transform(X)
    for alpha, weights in zip(alphas, path.named_weights(()).values, strict=True):
        pull = Z.T @ (y - y.mean() - Z @ weights) / rows / alpha
        used = np.abs(weights) > 1e-12 * levels
        assert np.abs(pull).max() <= 1 + 1e-6
        assert_allclose(pull[used], np.sign(weights[used]), atol=1e-6)


@pytest.mark.parametrize("columns", [1, 3, 12])
def test_neighbors_agree_with_scikit_learn(columns):
    rng = np.random.default_rng(columns)
    X = rng.lognormal(size=(150, columns)) * rng.uniform(1, 99, columns)
    y = np.log(X[:, 0]) + rng.normal(size=150)
    classes, folds, ks = pd.qcut(y, 3, labels=False), folds_of(y), [7, 1, 100, 2, 7]
    numbers, shares = neighbors_sweep(X, y, ks, cv=folds), neighbors_sweep(X, classes, ks, cv=folds)
    votes = neighbors_sweep(X, classes, ks, cv=folds, metric="error_rate")
    for i, k in enumerate(ks):
        assert_allclose(both(numbers, i), refit_errors(KNeighborsRegressor(k), X, y, folds))
        refit = partial(refit_errors, KNeighborsClassifier(k), X, classes, folds)
        assert_allclose(both(shares, i), refit(log_loss, "predict_proba"), atol=1e-12)
        assert_allclose(both(votes, i), refit(zero_one_loss))


def test_neighbors_take_gaps_categories_and_leave_one_out():
    X, y = messy(40)
    sweep = neighbors_sweep(X, y, [3, 39], cv=LeaveOneOut())
    expected = refit_errors(KNeighborsRegressor(3), X, y, LeaveOneOut().split(X))
    assert_allclose(both(sweep, 0), expected)


def test_trees_agree_with_scikit_learn_where_no_two_splits_tie():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3_000, 4))
    y = X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=3_000)
    classes, folds, depths = pd.qcut(y, 3, labels=False), folds_of(y), [3, 1, 2, 12]
    for target, model, scoring in [
        (y, DecisionTreeRegressor(random_state=0), "neg_mean_squared_error"),
        (classes, DecisionTreeClassifier(random_state=0), "neg_log_loss"),
    ]:
        sweep = tree_sweep(X, target, depths, cv=folds)
        expected = curve(model, X, target, "max_depth", depths, folds, scoring)
        assert_allclose([sweep.train, sweep.valid], expected, atol=1e-12)


def test_a_tree_on_one_feature_agrees_at_every_depth():
    X, y = diabetes()
    folds, depths = folds_of(y), [*range(1, 15), 99]
    sweep = tree_sweep(X[:, [2]], y, depths, cv=folds)
    scoring = "neg_mean_squared_error"
    expected = curve(DecisionTreeRegressor(), X[:, [2]], y, "max_depth", depths, folds, scoring)
    assert_allclose([sweep.train, sweep.valid], expected)


@pytest.mark.parametrize(
    ("table", "kind", "scoring"),
    [
        (diabetes, HistGradientBoostingRegressor, "neg_mean_squared_error"),
        (partial(load_wine, return_X_y=True), HistGradientBoostingClassifier, "neg_log_loss"),
    ],
)
def test_boosting_agrees_with_scikit_learn(table, kind, scoring):
    X, y = table()
    folds, rounds = folds_of(y), [12, 1, 5]
    model = FAMILIES["boosting"].estimator(given_task(X, y, None), 1, Terms())[-1]
    assert isinstance(model, kind)
    sweep = boosting_sweep(X, y, rounds, cv=folds)
    expected = curve(model, X, y, "max_iter", rounds, folds, scoring)
    assert_allclose([sweep.train, sweep.valid], expected)


@pytest.mark.parametrize("sweep", COUNTING)
def test_y_decides_the_task_unless_it_is_given(sweep):
    run = partial(sweep, np.arange(30), cv=KFold(2, shuffle=True, random_state=0))
    assert run(np.arange(30) % 2, [1]).metric == "log_loss"
    assert run(list("abc") * 10, [1]).metric == "log_loss"
    assert run(np.arange(30) / 2, [1]).metric == "mse"
    assert run(np.arange(30) % 2, [1], task="number").metric == "mse"
    assert run(np.arange(30) // 2, range(1, 3), task="class").values.dtype.kind == "i"


@pytest.mark.parametrize("sweep", COUNTING)
def test_a_class_that_training_lacks_has_probability_zero(sweep):
    found = sweep(np.arange(12), list("aaaaabbbbbcc"), [1], cv=[(range(10), [10, 11])])
    assert_allclose(found.valid, -np.log(np.finfo(float).eps))


@pytest.mark.parametrize("sweep", SWEEPS)
@pytest.mark.parametrize("wild", [-1e90, 1e20])
def test_a_validation_row_never_changes_its_folds_model(sweep, wild):
    X, y = messy()
    cv = [(range(60), range(60, 89)), (range(60), [89])]
    before = sweep(X, y, [1, 4], cv=cv)
    X.loc[89] = [wild, wild, 1, "new"]
    after = sweep(X, y, [1, 4], cv=cv)
    assert_allclose(after.train, before.train, rtol=1e-12)
    assert_allclose(after.valid[:, 0], before.valid[:, 0], rtol=1e-12)
    assert not np.isnan(after.valid).any()


@pytest.mark.parametrize("sweep", SWEEPS)
@pytest.mark.parametrize("X", [[5.0] * 6, [np.nan] * 6, ["a"] * 6])
def test_features_that_say_nothing_give_the_baseline(sweep, X):
    found = sweep(X, [1.5, 2.5, 3.5, 4.5, 0, 9], [4], cv=[(range(4), [4, 5])])
    assert_allclose([found.train.item(), found.valid.item()], [1.25, 22.5])


@pytest.mark.parametrize("sweep", SWEEPS)
def test_two_columns_of_one_name_both_count(sweep):
    X, y = diabetes()
    twice = pd.DataFrame(X[:, :3], columns=["a", "a", "b"])
    named, plain = (sweep(table, y, [3], cv=KFold(2)) for table in (twice, X[:, :3]))
    assert_allclose(named.valid, plain.valid)


@pytest.mark.parametrize("sweep", SWEEPS)
def test_an_identifier_that_would_fill_the_memory_is_refused(sweep):
    rows = np.arange(24_000)
    with pytest.raises(InputError, match="too much work"):
        sweep(rows.astype(str), rows, [1], cv=[(rows[1:], [0])])


GOOD = {"X": [1.0, 2, 3, 4], "y": [1.5, 9, 2, 8], "values": [1], "cv": KFold(2)}


def call(sweep, **changes):
    arguments = GOOD | changes
    return sweep(arguments.pop("X"), arguments.pop("y"), arguments.pop("values"), **arguments)


@pytest.mark.parametrize("sweep", SWEEPS)
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"X": [1, 2, 3]}, "lengths"),
        ({"X": [1, 2, 3, np.inf]}, "infinite"),
        ({"y": [1.5, 2, None, 4]}, "missing"),
        ({"y": [1.5, 2, np.inf, 4]}, "infinite"),
        ({"values": []}, "empty"),
        ({"values": [-1]}, "not -1"),
        ({"values": ["deep"]}, "numbers"),
        ({"cv": 5}, "splitter"),
        ({"cv": []}, "no folds"),
        ({"metric": "log_loss"}, "metric must be one of"),
    ],
)
def test_bad_input_names_its_cause(sweep, changes, cause):
    with pytest.raises(InputError, match=cause):
        call(sweep, **changes)


@pytest.mark.parametrize("sweep", COUNTING)
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"values": [0]}, "whole numbers"),
        ({"values": [1.5]}, "whole numbers"),
        ({"values": [1e30]}, "whole numbers"),
        ({"task": "regression"}, "task must be"),
        ({"y": list("abab"), "task": "number"}, "numbers"),
        ({"y": list("aaaa")}, "only one class"),
    ],
)
def test_bad_counts_and_tasks_name_their_cause(sweep, changes, cause):
    with pytest.raises(InputError, match=cause):
        call(sweep, **changes)


def test_what_a_family_cannot_do_is_refused():
    for cv in KFold(2), LeaveOneOut():
        with pytest.raises(InputError, match="need 4 training rows"):
            call(neighbors_sweep, values=[4], cv=cv)
    x, y = np.random.default_rng(0).uniform(size=(2, 200))
    with pytest.raises(InputError, match="Raise alpha"):
        lasso_sweep(x, y, [1e-13], cv=KFold(2), degree=30)
    with pytest.raises(InputError, match="other units"):
        call(tree_sweep, X=[1, 2, 3, 1e60])
    with pytest.raises(InputError, match="too much work"):
        call(boosting_sweep, values=[1_000_000], cv=KFold(4))
