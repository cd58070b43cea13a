import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.metrics import log_loss, root_mean_squared_error
from sklearn.model_selection import KFold, TimeSeriesSplit

from core import InputError, recommend
from tests.tables import classes, linear

QUICK = KFold(2, shuffle=True, random_state=0)


def with_clutter(frame):
    rows = np.arange(len(frame))
    clutter = {"id": rows, "note": [f"note {row}" for row in rows], "same": 1, "odd": rows % 2 > 0}
    return frame.assign(**clutter, kind=np.where(rows % 3, "p", "q")).set_index(rows[::-1])


def test_the_model_takes_a_frame_like_x_and_its_error_is_the_one_claimed():
    X, new = with_clutter(linear(300)), with_clutter(linear(3_000, seed=1))
    found = recommend(X.drop(columns="y"), X["y"])
    assert set(found.verdict.task.features.names) == {"a", "b", "odd", "kind"}
    model = pickle.loads(pickle.dumps(found.model))
    error = root_mean_squared_error(new["y"], model.predict(new[["kind", "odd", "b", "a"]]))
    assert found.error == pytest.approx(error, rel=0.1)
    assert found.baseline_error == pytest.approx(X["y"].std(), rel=0.02)
    assert_allclose(clone(model).fit(X, X["y"]).predict(X), model.predict(X))


@pytest.mark.parametrize("labels", [("no", "yes"), (False, True), (1, 2)])
def test_classes_keep_the_callers_labels(labels):
    frame = classes()
    X, y = frame[["a", "b"]], frame["y"].map(dict(zip(("no", "yes"), labels, strict=True)))
    found = recommend(X, y, cv=QUICK)
    assert tuple(found.model.classes_) == labels
    assert log_loss(y, found.model.predict_proba(X)) == pytest.approx(found.error, rel=0.15)


def test_arrays_and_lists_will_do():
    x = np.linspace(0, 1, 30)
    found = recommend(np.c_[x, x**2], list(2 * x), cv=QUICK)
    assert_allclose(found.model.predict([[0.5, 0.25]]), [1], atol=1e-3)


def test_columns_may_be_named_in_two_levels():
    frame = linear(60)
    X = frame[["a", "b"]].set_axis(pd.MultiIndex.from_product([["m"], ["a", "b"]]), axis=1)
    assert recommend(X, frame["y"], cv=QUICK).model.predict(X).shape == (60,)


def test_forward_folds_are_recognised():
    frame = linear(80)
    found = recommend(frame[["a", "b"]], frame["y"], cv=TimeSeriesSplit(2))
    assert found.verdict.task.scheme == "forward"
    assert len(found.verdict.chosen.scored.rows) == 52


def test_noise_has_no_signal():
    found = recommend(linear()[["a", "b"]], linear(seed=1)["y"], cv=QUICK)
    assert "no_signal" in [finding.code for finding in found.findings]


@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        (linear(20), range(19), {}, "lengths"),
        (linear(20), [None, *range(19)], {}, "missing"),
        (linear(20), [3] * 20, {"task": "number"}, "never changes"),
        (linear(20), range(20), {"task": "regression"}, "task must be"),
        (linear(20), range(20), {"cv": []}, "no folds"),
        (linear(20), range(20), {"cv": 5}, "splitter"),
        (linear(20)[["a", "a"]], range(20), {}, "same name"),
        (pd.DataFrame({"same": [1] * 20}), range(20), {}, "constants"),
        (linear(20).assign(tags=[["new"]] * 20), range(20), {}, "one value"),
        (linear(20), [0.5, 1.5] * 10, {}, "fractions"),
        (linear(4), range(4), {}, "at least"),
    ],
)
def test_a_fault_of_the_input_is_named(X, y, options, message):
    with pytest.raises(InputError, match=message):
        recommend(X, list(y), **options)
