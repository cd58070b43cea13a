"""The contract that every family keeps."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import mean_absolute_percentage_error
from sklearn.model_selection import LeaveOneOut

from core import InputError, degree_sweep
from core.families import FAMILIES, FamilyModel, Terms
from core.families.path import Cut
from core.scoring.losses import METRICS, Metric
from core.selection.sweeps import sweep
from core.tables.features import as_features
from core.tables.given import given_task
from tests.oracles import refit_errors, ridge
from tests.tables import hostile, linear, table_of, task_of

TARGETS = {"number": ["number"], "class": ["two", "three"]}
CASES = [
    (name, target)
    for name, family in FAMILIES.items()
    for kind in family.tasks
    for target in TARGETS[kind]
]


SEEDS_BREAK_TIES = {"tree"}  # between splits that are equally good


def near_the_start(family, task):
    setting = family.setting.for_task(task)
    grid = setting.grid
    start = np.abs(grid - setting.start).argmin()
    return grid[np.unique(np.clip([start - 3, start, start + 2], 0, len(grid) - 1))]


@pytest.mark.parametrize(("name", "target"), CASES)
def test_the_path_predicts_what_the_estimator_does_on_raw_columns(name, target):
    family, terms = FAMILIES[name], Terms(degree=2)
    task = task_of(hostile(target), classify=target != "number")
    raw = table_of(hostile(target)).frame.iloc[:, ::-1]
    train, valid = task.holdout()
    training, values = task.take(train), near_the_start(family, task)
    unseen = task.features.take(valid)

    def answer(estimator):
        estimator.fit(raw.iloc[train], training.y)
        return (estimator.predict_proba if task.classify else estimator.predict)(raw.iloc[valid]).T

    together = family.path(training, values, terms, None).predict(unseen)
    for value, predicted in zip(values, together, strict=True):
        estimator = family.estimator(training, value, terms)
        expected = answer(estimator)
        alone = FamilyModel(family, value, terms).fit(training).predict(unseen)[0]
        assert_allclose(alone, expected, rtol=1e-6, atol=1e-7)
        if name not in SEEDS_BREAK_TIES:
            assert_allclose(predicted, expected, rtol=1e-6, atol=1e-7)
            continue
        unmatched = ~np.isclose(predicted, expected)
        for seed in range(100):
            if unmatched.any():
                estimator[-1].set_params(random_state=seed)
                unmatched &= ~np.isclose(predicted, answer(estimator))
        assert not unmatched.any()


@pytest.mark.parametrize(("name", "target"), CASES)
def test_a_training_loss_that_comes_free_is_that_of_the_predictions(name, target):
    family = FAMILIES[name]
    task = task_of(hostile(target), classify=target != "number")
    values = near_the_start(family, task)
    every = np.arange(len(task))
    found = sweep(task, family, values, folds=[(every, every)])
    assert_allclose(found.train, found.valid, rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize(("name", "target"), CASES)
def test_a_path_takes_columns_by_name_and_categories_by_label(name, target):
    family = FAMILIES[name]
    task = task_of(hostile(target), classify=target != "number")
    path = family.path(task, near_the_start(family, task), Terms(), None)
    frame = task.features.frame()
    kind = task.features.category_names[0]
    rows = np.flatnonzero(frame[kind].isin(["plain", "@home"]) | frame[kind].isna())
    second_table = as_features(frame.iloc[rows, ::-1])
    assert_allclose(path.predict(second_table), path.predict(task.features)[..., rows])


def test_a_second_table_may_have_fewer_labels_new_labels_and_new_gaps():
    X = pd.DataFrame({"kind": list("abc") * 3, "x": np.repeat([0.0, 1, 5], 3)})
    task = given_task(X, X["kind"].map({"a": 0, "b": 10, "c": 20}) + X["x"], "number")
    path = FamilyModel(FAMILIES["polynomial_degree"], 1).fit(task)
    second = pd.DataFrame({"x": [0, np.nan, 0], "kind": ["c", "b", "new"]})
    assert_allclose(path.predict(as_features(second)), [[20, 11, 10]])
    with pytest.raises(InputError, match='"kind"'):
        path.predict(as_features(second[["x"]]))


def test_a_new_metric_takes_no_shortcut_that_does_not_hold_for_it(monkeypatch):
    monkeypatch.setitem(METRICS, "mape", Metric("MAPE", False, lambda y, p: np.abs(p / y - 1)))
    X, y = linear(20)[["a"]], linear(20)["y"] + 20
    sweep = degree_sweep(X, y, [1], cv=LeaveOneOut(), metric="mape")
    expected = refit_errors(ridge(0), X, y, LeaveOneOut().split(X), mean_absolute_percentage_error)
    assert_allclose([sweep.train[0], sweep.valid[0]], expected)


@pytest.mark.parametrize("unit", [1e-9, 0.01, 1, 80_000])
def test_lassos_grid_runs_from_every_column_to_none_in_any_units(unit):
    frame = linear().assign(kind=list("ab") * 100)
    y = unit * (frame.pop("y") + (frame["kind"] == "a"))
    task, family = given_task(frame, y, "number"), FAMILIES["lasso"]
    setting = family.setting.for_task(task)
    weights = family.path(task, setting.grid, Terms(), None).named_weights(())
    left = [weights.columns_left(position) for position in range(len(setting.grid))]
    assert (left[0], left[-1]) == (["a", "b", "kind"], [])
    assert ["a"] in left
    assert setting.start in setting.grid


def test_the_first_splits_describe_the_training_rows():
    X = pd.DataFrame({"kind": list("ab") * 20, "day": pd.date_range("1970-01-01", periods=40)})
    y = np.where(X["kind"] == "a", 100, 5.0 * (X.index < 10))
    path = FamilyModel(FAMILIES["tree"], 5).fit(given_task(X, y, "number"))
    root = path.first_splits(2)
    assert (root.rows, root.prediction, root.question.column) == (40, y.mean(), "kind")
    a, b = (root.yes, root.no) if root.question.label == "a" else (root.no, root.yes)
    assert (a.rows, a.prediction, a.question) == (20, 100, None)
    assert b.question == Cut("day", 10, is_date=True)
    assert (b.yes.rows, b.yes.prediction, b.no.rows, b.no.prediction) == (5, 5, 15, 0)
    assert path.first_splits(0).question is None
