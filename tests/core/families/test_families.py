"""The contract that every family keeps."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import mean_absolute_percentage_error
from sklearn.model_selection import LeaveOneOut

from core import InputError, degree_sweep
from core.families import FAMILIES, FamilyModel, Terms
from core.scoring.losses import METRICS, Metric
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
