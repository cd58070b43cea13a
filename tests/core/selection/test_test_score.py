import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics as sk
from sklearn.linear_model import LinearRegression

from core import Table
from core.families import FAMILIES, FamilyModel
from core.families.linear import plain_model
from core.selection.test_score import score_test_rows
from core.tables.columns import Choice
from core.tables.splits import Split
from core.tables.task import make_task
from core.tables.test_rows import with_test_rows
from tests.tables import classes, linear


def score(own, test, classify=False):
    choice = Choice("y", ("a", "b"), classify)
    task = make_task(Table(own), choice, Split())
    both = with_test_rows(Table(own), Table(test), choice, task, from_file=True)
    return score_test_rows(both, plain_model(task))


def test_the_errors_are_scikit_learns():
    own, test = linear(), linear(50, 1)
    predicted = LinearRegression().fit(own[["a", "b"]], own["y"]).predict(test[["a", "b"]])
    found = score(own, test)
    assert found.errors["rmse"].value == pytest.approx(
        sk.root_mean_squared_error(test["y"], predicted)
    )
    assert found.errors["mae"].value == pytest.approx(sk.mean_absolute_error(test["y"], predicted))
    assert found.baseline_errors["mse"] == pytest.approx(
        np.mean((test["y"] - own["y"].mean()) ** 2)
    )


def test_the_error_rate_gets_the_exact_interval():
    rate = score(classes(), classes(20, 1), classify=True).errors["error_rate"]
    assert (rate.low, rate.high) == pytest.approx(
        binomtest(round(20 * rate.value), 20).proportion_ci()
    )


def test_the_interval_covers_the_error_on_endless_rows():
    own = linear()
    truth = score(own, linear(20_000, 999)).errors["rmse"].value
    intervals = [score(own, linear(25, seed)).errors["rmse"] for seed in range(1, 61)]
    assert np.mean([each.low <= truth <= each.high for each in intervals]) >= 0.92
    assert np.median([each.high / each.low for each in intervals]) < 2.2


def test_a_numbers_misses_are_never_taken_for_a_share_of_mistakes():
    own, test = (linear(rows).assign(y=lambda f: 1e-6 * (f["a"] > 0)) for rows in (200, 20))
    own = pd.concat([own, test])
    choice = Choice("y", ("a", "b"))
    task = make_task(Table(own), choice, Split())
    both = with_test_rows(Table(own), Table(test), choice, task, from_file=True)
    found = score_test_rows(both, FamilyModel(FAMILIES["neighbors"], 1)).errors["rmse"]
    assert found.value == 0
    assert found.high <= 1e-6
