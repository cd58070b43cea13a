from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.sparse import csr_matrix
from sklearn.datasets import load_breast_cancer, load_iris, make_moons
from sklearn.metrics import log_loss, mean_absolute_error, root_mean_squared_error, zero_one_loss
from sklearn.model_selection import KFold, LeaveOneOut, StratifiedKFold

from core import InputError, Sweep, degree_sweep, logistic_sweep, ridge_sweep
from core.tables.features import as_features
from tests.oracles import exact_errors, log_loss_of_scores, logistic, refit_errors, ridge
from tests.tables import DATA


def folds_of(y, k=3, splitter=KFold):
    return list(splitter(k, shuffle=True, random_state=0).split(y, y))


def both(sweep, position):
    return np.array([sweep.train[position], sweep.valid[position]])


def messy(rows=90, seed=0):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "a": rng.normal(50, 9, rows),
            "b": rng.lognormal(size=rows),
            "flag": rng.integers(2, size=rows),
            "kind": rng.choice(["x", "y", "z"], rows).astype(object),
        }
    )
    y = X["a"] / 9 + np.log(X["b"]) + (X["kind"] == "x") + rng.normal(size=rows)
    X.loc[::7, "a"], X.loc[::11, "kind"], X.loc[5, "kind"] = np.nan, np.nan, "once"
    return X, y


SHAPES = {
    "years": lambda rng: rng.integers(1950, 2021, 70).astype(float),
    "timestamps": lambda rng: 1.7e9 + rng.uniform(0, 3e5, 70),
    "skewed": lambda rng: rng.lognormal(0, 1.5, 70),
    "tiny": lambda rng: rng.uniform(1e-30, 2e-30, 70),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_degrees_agree_with_exact_arithmetic(shape):
    rng = np.random.default_rng(1)
    x = SHAPES[shape](rng)
    y = np.sin((x - x.mean()) / x.std()) + rng.normal(0, 0.3, len(x))
    x_exact = x * 2.0**100 if shape == "tiny" else x
    folds = folds_of(y, 2)
    sweep = degree_sweep(x, y, [15, 0, 1, 9], cv=folds)
    for position, degree in enumerate(sweep.values):
        exact = [exact_errors(x_exact, y, degree, *fold) for fold in folds]
        assert_allclose(both(sweep, position).T, exact, rtol=1e-6)


def test_raw_ridge_agrees_with_exact_arithmetic_when_powers_span_many_magnitudes():
    nba = pd.read_csv(DATA / "nba.csv").dropna()[:80]
    x, y = nba["minutes per game"].to_numpy(), nba["points per game"].to_numpy()
    fold = folds_of(y)[0]
    sweep = ridge_sweep(x, y, [0, 1, 1e3, 1e9], cv=[fold], degree=9, standardize=False)
    for position, alpha in enumerate(sweep.values):
        assert_allclose(
            both(sweep, position).ravel(), exact_errors(x, y, 9, *fold, alpha), rtol=1e-6
        )


def test_auto_mpg_gives_the_published_leave_one_out_errors():
    cars = pd.read_csv(DATA / "cars.csv")
    sweep = degree_sweep(cars[["horsepower"]], cars["mpg"], range(1, 6), cv=LeaveOneOut())
    assert_allclose(sweep.valid.mean(1), [24.2315, 19.2482, 19.3350, 19.4244, 19.0332], atol=5e-5)


@pytest.mark.parametrize("columns", [1, 2])
def test_closed_form_leave_one_out_equals_refitting(columns):
    rng = np.random.default_rng(2)
    X, y = rng.lognormal(size=(50, columns)), rng.normal(size=50)
    degrees = range(12 // columns**2)
    closed = degree_sweep(X, y, degrees, cv=LeaveOneOut())
    refitted = degree_sweep(X, y, degrees, cv=list(LeaveOneOut().split(X)))
    assert_allclose([closed.train, closed.valid], [refitted.train, refitted.valid], rtol=1e-7)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("degree", [1, 2])
def test_ridge_agrees_with_scikit_learn_on_gaps_and_categories(degree, standardize):
    X, y = messy()
    folds, alphas = folds_of(y), [1e-3, 1, 1e4]
    sweep = ridge_sweep(X, y, alphas, cv=folds, degree=degree, standardize=standardize)
    for i, alpha in enumerate(alphas):
        expected = refit_errors(ridge(alpha), X, y, folds, degree=degree, standardize=standardize)
        assert_allclose(both(sweep, i), expected, rtol=1e-7)


def test_rare_categories_are_pooled_inside_each_fold():
    X, y = messy(900)
    X["kind"] = np.random.default_rng(0).geometric(0.025, 900).astype(str)
    folds = folds_of(y, 5)
    sweep = ridge_sweep(as_features(X, pool=True), y, [1], cv=folds)
    expected = refit_errors(ridge(1), X, y, folds, min_frequency=5, max_categories=50)
    assert_allclose(both(sweep, 0), expected, rtol=1e-8)


def wide():
    rng = np.random.default_rng(3)
    return rng.normal(size=(15, 6)), rng.normal(size=15)


def twins():
    X, y = messy(400)
    return X.assign(twin=X["b"] * 2, fixed=0.1, rare=np.arange(400) == 3).astype({"rare": int}), y


@pytest.mark.parametrize("table", [messy, wide, twins])
def test_rank_deficient_fits_take_the_minimum_norm(table):
    X, y = table()
    folds = folds_of(y)
    sweep = degree_sweep(X, y, [1, 2, 3], cv=folds)
    for i, degree in enumerate(sweep.values):
        expected = refit_errors(ridge(0), X, y, folds, degree=degree)
        assert_allclose(both(sweep, i), expected, rtol=1e-6, atol=1e-18)
    assert_allclose(
        both(ridge_sweep(X, y, [0, 1], cv=folds, degree=3), 0), both(sweep, 2), atol=1e-18
    )


@pytest.mark.parametrize("apart", [1, 1e-2, 1e-5, 0])
def test_ridge_on_a_wide_table_keeps_its_digits_when_rows_are_alike(apart):
    rng = np.random.default_rng(5)
    X, y = rng.normal(size=(30, 200)), rng.normal(size=30)
    X[15:] = X[:15] + apart * X[15:]
    folds, alphas = folds_of(y), [1e-4, 1, 1e4]
    sweep = ridge_sweep(X, y, alphas, cv=folds)
    for i, alpha in enumerate(alphas):
        assert_allclose(both(sweep, i), refit_errors(ridge(alpha), X, y, folds), rtol=1e-7)


@pytest.mark.parametrize("least_alpha", [1e-12, 1e-7, 1e-5, 1e-3])
@pytest.mark.parametrize("rows", [3, 4, 40])
def test_ridge_on_a_wide_table_of_like_columns_and_repeated_rows(rows, least_alpha):
    rng = np.random.default_rng(6)
    X, y = rng.normal(size=(rows, 1)) + rng.normal(size=(rows, 90)) / 3, rng.normal(size=rows)
    X[: rows // 4] = X[1 : rows // 4 + 1]
    train = np.arange(rows - 1)
    sweep = ridge_sweep(X, y, [least_alpha, 50], cv=[(train, [rows - 1])])
    Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
    U, s, Vt = np.linalg.svd(Z[train], full_matrices=False)
    s[s < 1e-9] = 0
    for alpha, error in zip(sweep.values, sweep.valid[:, 0], strict=True):
        slopes = (s / (s**2 + alpha) * (y[train] @ U)) @ Vt
        assert error == pytest.approx((y[train].mean() + Z[-1] @ slopes - y[-1]) ** 2, rel=1e-6)


def test_one_features_degree_is_capped_by_its_distinct_values():
    x, y = np.array([1, 2, 3, 1, 2, 3, 9.0]), np.array([1, 5, 2, 3, 7, 4, 0.0])
    sweep = degree_sweep(x, y, [2, 3, 8], cv=[(range(6), [6])])
    assert_allclose(sweep.valid.ravel(), np.polyval(np.polyfit(x[:6], y[:6], 2), 9) ** 2)


def separable():
    x = np.random.default_rng(4).normal(size=(60, 2))
    return x, np.where(x[:, 0] > x[:, 1], "up", "down")


CLASSES = {
    "separable": (separable, {}),
    "three": (partial(load_iris, return_X_y=True), {"degree": 2}),
    "thirty features": (partial(load_breast_cancer, return_X_y=True), {}),
    "moons": (partial(make_moons, 120, noise=0.3, random_state=0), {"degree": 6}),
    "raw": (
        partial(make_moons, 120, noise=0.3, random_state=0),
        {"degree": 3, "standardize": False},
    ),
    "messy": (lambda: (messy()[0], pd.qcut(messy()[1], 3, labels=False)), {}),
}


@pytest.mark.filterwarnings("ignore:.*[Ll]ine [Ss]earch", "ignore:.*[Rr]ounding errors")
@pytest.mark.parametrize("case", CLASSES)
def test_logistic_agrees_with_converged_scikit_learn(case):
    load, options = CLASSES[case]
    X, y = load()
    folds, Cs = folds_of(y, 3, StratifiedKFold), [1e4, 1e-4, 0.1, 10]
    sweep = logistic_sweep(X, y, Cs, cv=folds, **options)
    for i, C in enumerate(Cs):
        expected = refit_errors(
            logistic(C), X, y, folds, log_loss_of_scores, "decision_function", **options
        )
        assert_allclose(both(sweep, i), expected, rtol=1e-6)


@pytest.mark.filterwarnings("ignore:.*[Ll]ine [Ss]earch", "ignore:.*[Rr]ounding errors")
def test_a_raw_path_settles_where_a_class_is_separated():
    X, y = load_iris(return_X_y=True)
    folds, raw = folds_of(y, 5, StratifiedKFold), {"degree": 2, "standardize": False}
    sweep = logistic_sweep(X, y, np.logspace(-4, 4, 41), cv=folds, **raw)
    score = log_loss_of_scores, "decision_function"
    expected = refit_errors(logistic(1e4), X, y, folds, *score, **raw)
    assert_allclose(sweep.valid[-1].mean(), expected[1].mean(), rtol=1e-5)


DAYS = pd.Series(pd.date_range("2020-01-01", periods=40))
SAME_NUMBERS = {
    "date objects": DAYS.dt.date,
    "periods": DAYS.dt.to_period("D"),
    "arrow dates": DAYS.astype("date32[pyarrow]"),
    "arrow timestamps": DAYS.astype("timestamp[s][pyarrow]"),
    "sparse": csr_matrix(np.arange(40.0)[:, None]),
}


@pytest.mark.parametrize("kind", SAME_NUMBERS)
def test_any_type_of_date_or_matrix_counts_as_numbers(kind):
    y = np.arange(40) + np.random.default_rng(0).normal(size=40)
    found, plain = (ridge_sweep(X, y, [1], cv=folds_of(y)) for X in (SAME_NUMBERS[kind], range(40)))
    assert_allclose(found.valid, plain.valid)


def test_a_long_path_on_a_wide_table_is_converged_at_its_weak_end():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 150)) + rng.normal(size=(60, 1))
    y, Cs = X[:, 0] + rng.normal(size=60) > 0, np.logspace(-4, 4, 41)
    folds = folds_of(y, 3, StratifiedKFold)
    expected = refit_errors(logistic(1e4), X, y, folds, log_loss_of_scores, "decision_function")
    assert_allclose(logistic_sweep(X, y, Cs, cv=folds).valid[-1], expected[1], rtol=1e-6)


def test_other_metrics():
    X, y = messy()
    folds = folds_of(y)
    for name, score in [("mae", mean_absolute_error), ("rmse", root_mean_squared_error)]:
        sweep = ridge_sweep(X, y, [0, 2], cv=folds, metric=name)
        assert_allclose(both(sweep, 0), refit_errors(ridge(0), X, y, folds, score))
        assert_allclose(both(sweep, 1), refit_errors(ridge(2), X, y, folds, score))
    sweep = logistic_sweep(X, y > 6, [2], cv=folds, metric="error_rate")
    assert_allclose(both(sweep, 0), refit_errors(logistic(2), X, y > 6, folds, zero_one_loss))


def test_degree_zero_is_the_baseline():
    X, y = messy()
    cv = [(range(60), range(60, 90))]
    for sweep in degree_sweep(X, y, [0], cv=cv), ridge_sweep(X, y, [0, 5], cv=cv, degree=0):
        assert_allclose(sweep.valid, np.mean((y[60:] - y[:60].mean()) ** 2))
    classes = y > 6
    sweep = logistic_sweep(X, classes, [1], cv=cv, degree=0)
    assert_allclose(sweep.valid, log_loss(classes[60:], np.full(30, classes[:60].mean())))


@given(st.integers(0, 999), st.integers(3, 120), st.integers(1, 3), st.sampled_from([0, 1, 9]))
def test_training_error_never_rises_with_the_degree(seed, rows, columns, decimals):
    rng = np.random.default_rng(seed)
    X, y = rng.lognormal(size=(rows, columns)).round(decimals), rng.normal(size=rows)
    sweep = degree_sweep(X, y, range(16 // columns), cv=KFold(3))
    assert np.all(np.diff(sweep.train, axis=0) <= 0)
    assert np.isfinite(sweep.valid).all()


SWEEPS = {
    "degree": lambda X, y, **options: degree_sweep(X, y, range(4), **options),
    "ridge": lambda X, y, **options: ridge_sweep(X, y, [0, 1], degree=2, **options),
    "logistic": lambda X, y, **options: logistic_sweep(X, np.greater(y, 6), [1, 9], **options),
}


@pytest.mark.parametrize("name", SWEEPS)
@settings(max_examples=8)
@given(st.floats(-1e90, 1e90))
def test_a_validation_row_never_changes_its_folds_model(name, wild):
    X, y = messy()
    cv = [(range(60), range(60, 89)), (range(60), [89])]
    before = SWEEPS[name](X, y, cv=cv)
    X.loc[89], y[89] = [wild, wild, 1, "new"], wild
    after = SWEEPS[name](X, y, cv=cv)
    assert_allclose(after.train, before.train, rtol=1e-12)
    assert_allclose(after.valid[:, 0], before.valid[:, 0], rtol=1e-12)
    assert not np.isnan(after.valid).any()


X4, Y4 = [1.0, 2, 3, 4], [1.0, 9, 2, 8]


@pytest.mark.parametrize("name", SWEEPS)
@pytest.mark.parametrize(
    ("X", "options", "cause"),
    [
        ([1, 2, 3], {}, "lengths"),
        ([], {}, "empty"),
        ([1, 2, 3, np.inf], {}, "infinite"),
        ([1, 2, 3, 1e300], {}, "too large"),
        (np.ones((4, 2, 2)), {}, "table"),
        (X4, {"cv": KFold(9)}, "n_splits=9"),
        (X4, {"cv": 5}, "splitter"),
        (X4, {"cv": KFold}, "splitter"),
        (X4, {"cv": []}, "no folds"),
        (X4, {"cv": [([0, 1], [])]}, "one or more"),
        (X4, {"cv": [([0, 1], [4])]}, "outside"),
        (X4, {"metric": "auc"}, "metric must be one of"),
        (np.ones((4, 3000)), {}, "terms"),
    ],
)
def test_bad_input_names_its_cause(name, X, options, cause):
    with pytest.raises(InputError, match=cause):
        SWEEPS[name](X, Y4, **{"cv": KFold(2), **options})


@pytest.mark.parametrize(
    ("sweep", "y", "values", "cause"),
    [
        (degree_sweep, Y4, [1.5], "whole number"),
        (degree_sweep, [1, 2, None, 4], [1], "missing"),
        (degree_sweep, list("abcd"), [1], "numbers"),
        (ridge_sweep, Y4, [-1], "0 or more"),
        (logistic_sweep, [0, 1, 0, 1], [0], "above 0"),
        (logistic_sweep, list("aaaa"), [1], "only one class"),
        (logistic_sweep, list("aabb"), [1], "only one class"),
    ],
)
def test_bad_settings_name_their_cause(sweep, y, values, cause):
    with pytest.raises(InputError, match=cause):
        sweep(X4, y, values, cv=KFold(2))


def test_leave_one_out_on_a_large_table_is_refused():
    x = np.arange(100_000.0)
    with pytest.raises(InputError, match="fewer folds"):
        ridge_sweep(x, x, [1], cv=LeaveOneOut())


@pytest.mark.parametrize(("simpler", "expected"), [("lower", 1), ("higher", 3)])
def test_one_standard_error_rule(simpler, expected):
    valid = np.array([[9, 9], [5.9, 5.9], [4, 6], [5.5, 5.5], [6.1, 6.1]])
    sweep = Sweep(np.arange(5), valid, valid, "mse", simpler)
    assert (sweep.best, sweep.simplest) == (2, expected)
