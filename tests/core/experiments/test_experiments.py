import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import QuantileRegressor
from sklearn.model_selection import KFold, TimeSeriesSplit, cross_val_score, train_test_split

from core.experiments.bias_variance import bias_and_variance
from core.experiments.descent import descend, set_up
from core.experiments.drift import drifting_errors
from core.experiments.outlier import move_one_point
from core.experiments.resampling import learning_curve, luck_of_the_split
from core.families import FAMILIES, FamilyModel
from core.families.baseline import BASELINE
from core.families.linear import plain_model
from core.selection.sweeps import sweep
from tests.oracles import logistic, ridge
from tests.tables import classes, linear, task_of


@pytest.mark.parametrize(
    ("classify", "penalty"), [(False, 0), (False, 30), (True, 0.05), (True, 9)]
)
def test_gradient_descent_reaches_the_solvers_answer(classify, penalty):
    start = set_up(task_of(classes() if classify else linear(), classify=classify), penalty)
    weights, losses = descend(start.problem, start.problem.safe_rate() / 2, 600, seed=0)
    oracle = (logistic if classify else ridge)(penalty).fit(start.problem.X[:, 1:], start.problem.y)
    assert_allclose(weights[-1], start.exact, atol=1e-7)
    assert_allclose(weights[-1], np.r_[oracle.intercept_, oracle.coef_.ravel()], atol=1e-7)
    assert np.diff(losses).max() < 1e-12


@pytest.mark.parametrize(("factor", "diverges"), [(0.95, False), (1.05, True), (1e6, True)])
def test_ridge_diverges_just_past_the_safe_rate(factor, diverges):
    start = set_up(task_of(linear()), 5)
    weights, losses = descend(start.problem, factor * start.problem.safe_rate(), 200, seed=0)
    assert (losses[-1] > losses[0]) == diverges
    assert np.isfinite(weights).all()


@pytest.mark.parametrize(("rows", "noise"), [(20, 0.4), (100, 1.0)])
def test_bias_variance_and_noise_add_up_to_the_measured_error(rows, noise):
    found = bias_and_variance(rows, noise)
    error = found.measured.std(axis=0) / len(found.measured) ** 0.5
    total = found.bias2 + found.variance + found.noise
    assert np.all(np.abs(total - found.measured.mean(axis=0)) < 4 * error)
    assert found.bias2[0] > 50 * found.bias2[7]
    assert found.variance[0] == pytest.approx(noise**2 / rows, rel=0.25)


def test_one_far_point_pulls_least_squares_but_not_least_absolute_error():
    found = move_one_point(task_of(linear()))
    median = QuantileRegressor(alpha=0).fit(found.x[:, None], found.y[-1])
    assert_allclose(found.absolutes, [[median.intercept_, *median.coef_]] * 41, atol=1e-7)
    assert_allclose(found.squares[-1], np.polyfit(found.x, found.y[-1], 1)[::-1])
    step, rows = found.distances[1], len(found.x)
    assert_allclose(np.diff(found.mse, 2), 2 * step**2 / rows)
    assert_allclose(np.diff(found.mae[10:]), step / rows)


def test_each_seed_of_the_luck_experiment_is_scikit_learns():
    frame = linear(80)
    X, y, task = frame[["a", "b"]], frame["y"], task_of(frame)
    found = luck_of_the_split(task, plain_model(task))
    splits = (
        [train_test_split(range(80), test_size=0.33, random_state=7)],
        KFold(5, shuffle=True, random_state=7),
    )
    scores = [
        -cross_val_score(ridge(0), X, y, cv=cv, scoring="neg_mean_squared_error").mean()
        for cv in splits
    ]
    assert_allclose([found.single[7], found.folded[7]], scores)
    assert len(found.single) == 200
    assert found.single.std() > 3 * found.folded.std()


@pytest.mark.parametrize(("rows", "degree", "helps"), [(60, 4, True), (2_000, 1, False)])
def test_the_learning_curve_says_whether_more_rows_would_help(rows, degree, helps):
    task = task_of(linear(rows))
    curve = learning_curve(task, FamilyModel(FAMILIES["polynomial_degree"], degree))
    assert curve.more_rows_help == helps
    assert_allclose(
        curve.valid[-1], sweep(task, FAMILIES["polynomial_degree"], np.array([degree])).valid[0]
    )


def test_the_learning_curves_baseline_is_for_its_own_folds():
    frame = linear().assign(y=lambda f: f["y"] * np.linspace(9, 1, 200))
    curve, y = (
        learning_curve(
            task_of(frame, scheme="forward"), FamilyModel(FAMILIES["polynomial_degree"], 1)
        ),
        frame["y"],
    )
    later = list(TimeSeriesSplit(5).split(y))[-curve.valid.shape[1] :]
    errors = [np.mean((y[valid] - y[train].mean()) ** 2) for train, valid in later]
    assert curve.baseline == pytest.approx(np.mean(errors))


def test_shuffled_folds_flatter_only_when_the_data_drifts():
    found = drifting_errors()
    shuffled, forward, test = found.shuffled, found.forward, found.test
    assert_allclose([shuffled[0], forward[0], test[0]], 1, rtol=0.12)
    assert shuffled[-1] < 0.6 * test[-1]
    assert abs(forward[-1] - test[-1]) < abs(shuffled[-1] - test[-1]) / 2


def test_the_luck_of_the_split_keeps_a_rare_class_in_its_sample(monkeypatch):
    monkeypatch.setattr("core.experiments.resampling.SEEDS", 5)
    frame = classes(50_000).assign(y=np.where(np.arange(50_000) < 5, "yes", "no"))
    task = task_of(frame, classify=True)
    luck = luck_of_the_split(task, plain_model(task))
    assert luck.rows == 2_000
    assert np.all(luck.folded > 0)


def test_the_baseline_has_luck_in_its_split_too():
    luck = luck_of_the_split(task_of(linear(30)), BASELINE)
    assert luck.folded.mean() == pytest.approx(luck.baseline, rel=0.1)
    assert luck.single.std() > luck.folded.std()
