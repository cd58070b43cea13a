import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.inspection import partial_dependence, permutation_importance
from sklearn.linear_model import LinearRegression, LogisticRegression

from core.explanation import unseen as unseen_module
from core.explanation.dependence import dependence
from core.explanation.failures import failures, worst_rows
from core.explanation.importance import importance
from core.explanation.unseen import unseen_folds
from core.explanation.weights import is_linear, own_weights
from core.families.baseline import BASELINE
from core.families.blend import Blend
from core.scoring.decision import DecisionRule
from core.tables.bands import bands
from core.tables.features import as_features
from tests.tables import churn, houses, linear, table_of, task_of
from tests.verdicts import model, verdict_of

RIDGE, LOGISTIC = model("ridge", 0.1), model("logistic", 1.0)


def studied(frame, chosen, **split):
    verdict = verdict_of(table_of(frame), chosen, folds=2, **split)
    return verdict, unseen_folds(verdict.task, chosen, verdict.folds)


def estimators(verdict):
    """For each fold: scikit-learn's own fit, and the unseen rows."""
    task = verdict.task
    X = task.features.frame()
    for train, valid in verdict.folds:
        fitted = verdict.chosen.model.estimator(task).fit(X.iloc[train], task.y[train])
        yield fitted, X.iloc[valid], task.y[valid]


def three_classes(rows=300):
    return houses(rows).assign(price=lambda f: pd.qcut(f["price"], 3, ["low", "mid", "high"]))


@pytest.mark.parametrize(
    ("frame", "chosen", "scoring"),
    [
        (houses(120), RIDGE, "neg_root_mean_squared_error"),
        (three_classes(120), LOGISTIC, "neg_log_loss"),
    ],
)
def test_importance_is_scikit_learns_on_each_folds_unseen_rows(frame, chosen, scoring):
    verdict, unseen = studied(frame, chosen)
    found = importance(unseen)
    fitted, X, y = next(estimators(verdict))
    oracle = permutation_importance(fitted, X, y, scoring=scoring, n_repeats=3, random_state=0)
    order = [list(X).index(column) for column in found.columns]
    assert_allclose(found.rises[:, :3], oracle.importances[order], atol=1e-5)
    assert found.columns[:2] == ("area", "district")
    assert "doors" not in found.clear[:3]


def test_a_column_that_is_only_memorised_has_no_importance():
    frame = linear(300).assign(b=np.random.default_rng(1).normal(size=300))
    found = importance(studied(frame, model("tree", 12))[1])
    assert found.columns[0] == "a"
    assert abs(found.mean[1]) < 0.15 * found.mean[0]


def test_correlated_columns_are_paired_whatever_their_type():
    frame = houses()
    frame.insert(1, "rooms", frame["area"] // 30)
    frame.insert(1, "tram", np.where(frame["district"] == "south", "none", "near"))
    pairs = importance(studied(frame, model("ridge", 10))[1]).correlated
    assert set(map(frozenset, pairs)) == {
        frozenset({"area", "rooms"}),
        frozenset({"district", "tram"}),
    }


def test_a_long_table_is_sampled_and_a_slow_model_gets_fewer_folds(monkeypatch):
    monkeypatch.setattr(unseen_module, "MOST_ROWS", 150)
    monkeypatch.setattr(unseen_module, "FITTING_SECONDS", 0)
    verdict, unseen = studied(houses(), RIDGE)
    assert (unseen.rows, unseen.every_row, len(unseen.folds)) == (150, 400, 1)
    assert set(unseen.folds[0].rows.positions) < set(verdict.folds[-1][1])


@pytest.mark.parametrize(
    ("frame", "chosen", "column"),
    [
        (houses(100), Blend((RIDGE, model("boosting", 5)), (0.5, 0.5)), "doors"),
        (houses(100), model("ridge", 1, 2, logged=True), "district"),
        (churn(200), LOGISTIC, "contract"),
        (three_classes(100), LOGISTIC, "doors"),
    ],
)
def test_dependence_is_scikit_learns(frame, chosen, column):
    verdict, unseen = studied(frame, chosen)
    found = dependence(unseen, column)
    values = {column: list(found.labels or found.grid)}
    options = {"custom_values": values, "method": "brute"}
    curves = [
        partial_dependence(fitted, X, [column], **options)["average"]
        for fitted, X, _ in estimators(verdict)
    ]
    oracle = np.mean(curves, axis=0)
    assert_allclose(found.average[-len(oracle) :], oracle, rtol=1e-5, atol=1e-7)


def test_the_data_beneath_a_curve_are_plain_means():
    frame = houses()
    found = dependence(studied(frame, RIDGE)[1], "district")
    labels = [found.labels[int(place)] for place in found.observed_at]
    assert_allclose(found.observed[0], frame.groupby("district")["price"].mean()[labels])


def design(frame):
    days = (pd.to_datetime(frame["listed"], dayfirst=True) - pd.Timestamp("2023-01-01")).dt.days
    flags = {name: frame["district"] == name for name in ("south", "east")}
    return pd.DataFrame({"area": frame["area"], "listed": days, "doors": frame["doors"], **flags})


def weights_of(frame, chosen):
    task = verdict_of(table_of(frame), chosen, folds=2).task
    return own_weights(task, chosen.fit(task))


@pytest.mark.parametrize(
    "chosen", [model("ridge", 0), model("polynomial_degree", 1), model("ridge", 1e-9, logged=True)]
)
def test_weights_are_in_the_columns_own_units(chosen):
    frame = houses()
    X, y = design(frame), np.log(frame["price"]) if chosen.logged else frame["price"]
    found = weights_of(frame, chosen)
    oracle = dict(zip(X, LinearRegression().fit(X, y).coef_, strict=True))
    assert {w.label or w.column: w.value for w in found.weights} == pytest.approx(oracle, rel=1e-5)
    assert {w.instead_of for w in found.weights if w.label} == {"north"}
    assert (found.weights[0].column, found.scale) == ("area", "log" if chosen.logged else "target")


def test_a_classifiers_weights_are_log_odds_of_the_positive_class():
    frame = churn()
    found = weights_of(frame, model("logistic", 1e8))
    [flag] = [weight for weight in found.weights if weight.label]
    X = frame[["tenure", "fee"]].assign(contract=frame["contract"] == flag.label)
    oracle = LogisticRegression(C=1e8, solver="newton-cg", tol=1e-10).fit(X, frame["churn"])
    expected = dict(zip(X, oracle.coef_[0], strict=True))
    assert {w.column: w.value for w in found.weights} == pytest.approx(expected, rel=1e-4)
    assert (flag.outcome, found.against) == ("yes", "no")


def test_only_a_straight_formula_is_linear():
    curved = [model("ridge", 1, 2), model("polynomial_degree", 2), model("tree", 1), BASELINE]
    assert not any(map(is_linear, [*curved, Blend((RIDGE, RIDGE), (0.5, 0.5))]))
    assert all(map(is_linear, [RIDGE, LOGISTIC, model("lasso", 0.1)]))


def test_the_noisy_district_is_found_and_a_harmless_column_is_not():
    frame = houses()
    verdict = verdict_of(table_of(frame), RIDGE)
    scored = verdict.chosen.scored
    misses = pd.Series(np.abs(scored.actual - scored.predicted), scored.rows)
    found = failures(verdict, "district")
    assert found.bands[found.worst] == "east"
    assert_allclose(found.errors, misses.groupby(frame["district"]).mean()[list(found.bands)])
    assert failures(verdict, "doors").worst is None
    assert scored.rows[worst_rows(verdict)].tolist() == misses.nlargest(10).index.tolist()


def test_wrong_decisions_follow_the_threshold():
    frame = churn()
    verdict = verdict_of(table_of(frame), LOGISTIC).deciding(DecisionRule("hand", threshold=0))
    assert failures(verdict, "fee").overall == pytest.approx(np.mean(frame["churn"] == "no"))


@pytest.mark.parametrize(
    "values",
    [
        [*range(100), np.nan],
        [0] * 95 + list(range(20)),
        [np.nan] * 3,
        [f"shop {row % 30}" for row in range(90)],
        ["a", None, "a"],
    ],
)
def test_bands_hold_every_row_and_none_is_empty(values):
    found = bands(as_features(pd.DataFrame({"x": values})), "x")
    assert found.rows.sum() == len(values)
    assert len(found.rows) == len(set(found.names)) <= 11
    assert found.rows.min() > 0


def test_memory_does_not_grow_with_the_square_of_the_columns():
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(500, 300))).add_prefix("x")
    task = task_of(X.assign(y=5 * X["x7"] + X["x8"]))
    unseen = unseen_folds(task, RIDGE, task.folds()[:1])
    tracemalloc.start()
    found = importance(unseen)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.columns[:2] == ("x7", "x8")
    assert peak < 60e6  # all the shuffled copies together take 144 MB or more
