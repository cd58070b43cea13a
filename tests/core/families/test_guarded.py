"""The guard, logged targets, date parts and blends."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core.families import FAMILIES, FamilyModel, Terms
from core.families.blend import Blend
from core.families.guarded import Guarded
from core.families.seasons import recurring_parts
from core.families.steps.date_parts import with_date_parts
from core.tables.features import as_features
from core.tables.given import given_task
from tests.tables import hostile, table_of, task_of

LINE = FamilyModel(FAMILIES["ridge"], 1e-6)
CUBIC = FamilyModel(FAMILIES["ridge"], 1e-6, Terms(3))
TREES = FamilyModel(FAMILIES["boosting"], 10)


def predict(model, X, y, rows):
    return model.fit(given_task(X, y, "number")).predict(as_features(rows))[0]


@pytest.mark.parametrize("model", [Guarded(LINE), Guarded(CUBIC), Guarded(CUBIC, logged=True)])
@given(far=st.floats(3, 1e90))
def test_a_far_out_row_neither_explodes_nor_goes_negative(model, far):
    x = np.linspace(0, 2, 30)
    low, high = predict(model, x, x**3, [-far, far])
    assert 0 <= low <= 16
    assert 0 <= high <= 16


def test_a_line_carries_on_for_the_width_of_the_range_and_may_be_negative_if_the_target_is():
    x = np.linspace(-1, 9, 30)
    assert_allclose(predict(Guarded(LINE), x, x, [-50, -8, 15, 50]), [-11, -8, 15, 19], rtol=1e-5)


def test_a_logged_target_follows_growth_and_may_hold_zeros():
    x = np.linspace(0, 5, 30)
    assert_allclose(predict(Guarded(LINE, logged=True), x, np.exp(x), [5.5]), np.exp(5.5), 1e-5)
    assert predict(Guarded(LINE, logged=True), x, np.floor(np.exp(x) / 9), [-9]) == [0]


def test_reins_hold_only_a_column_that_has_far_out_values():
    X = pd.DataFrame({"time": np.arange(100.0), "size": [*np.tile([1.0, 2, 3], 33), 90]})
    y = np.exp(X["time"] / 100 + X["size"].clip(upper=3) / 10)
    rows = pd.DataFrame({"time": [120.0, 0], "size": [1.0, 5_000]})
    predicted = predict(Guarded(LINE, logged=True, reined=True), X, y, rows)
    assert_allclose(predicted, np.exp([1.3, 0.3]), rtol=1e-5)


@pytest.mark.parametrize(
    ("step", "count", "parts"),
    [
        ("h", 100, ["hour"]),
        ("D", 100, ["day_of_week"]),
        ("D", 700, ["month", "day_of_week"]),
        ("W", 150, ["month"]),
        ("MS", 12, []),
        ("YS", 30, []),
    ],
)
def test_a_date_gives_the_parts_that_recur_in_it(step, count, parts):
    dates = pd.DataFrame({"when": pd.date_range("2001-01-01", periods=count, freq=step)})
    assert [part for *_, part in recurring_parts(as_features(dates))] == parts


def test_date_parts_are_the_same_from_a_date_and_from_its_count_of_days():
    dates = pd.DataFrame({"when": pd.to_datetime(["1969-07-20 20:00", None, "2024-02-29 07:00"])})
    parts = tuple((part, "when", part) for part in ("month", "day_of_week", "hour"))
    for frame in (dates, as_features(dates).frame()):
        found = with_date_parts(frame, parts).drop(columns="when")
        assert found.dropna().to_numpy().tolist() == [["07", "06", "20"], ["02", "03", "07"]]


@pytest.mark.parametrize("target", ["number", "three"])
def test_a_blend_of_guarded_models_predicts_what_its_estimator_does_on_raw_columns(target):
    frame = hostile(target)
    frame.iloc[1, 1] = 40
    if target == "number":
        frame["fold"] = np.exp(frame["fold"])
    task = task_of(frame, classify=target != "number")
    parts, logged = recurring_parts(task.features), not task.classify
    first = FamilyModel(FAMILIES["logistic"], 1) if task.classify else LINE
    members = Guarded(first, logged, parts, reined=logged), Guarded(TREES, logged, parts)
    blend, raw = Blend(members, (0.7, 0.3)), table_of(frame).frame.iloc[:, ::-1]
    train, valid = task.holdout()
    estimator = blend.estimator(task).fit(raw.iloc[train], task.y[train])
    expected = (estimator.predict_proba if task.classify else estimator.predict)(raw.iloc[valid])
    predicted = blend.fit(task.take(train)).predict(task.features.take(valid))[0]
    assert parts
    assert_allclose(predicted, expected.T, rtol=1e-6)
