"""The solvers' quick ways, on inputs that are large enough to take them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from sklearn.datasets import make_classification
from sklearn.neighbors import KNeighborsRegressor

from core import logistic_sweep, neighbors_sweep
from core.families import FAMILIES, FamilyModel
from core.families.solvers.nearest import FullSearch, TreeSearch, suits_a_tree
from core.tables.given import given_task
from tests.core.selection.test_sweeps import both, folds_of
from tests.oracles import log_loss_of_scores, logistic, refit_errors


@pytest.mark.parametrize("search", [FullSearch, TreeSearch])
@pytest.mark.parametrize("decimals", [0, 9])
@pytest.mark.parametrize(("rows", "k"), [(1, 1), (30, 30), (1_001, 1), (1_001, 17), (4_096, 60)])
def test_a_search_finds_k_distinct_nearest_rows_in_order(search, decimals, rows, k):
    points = np.random.default_rng(0).normal(size=(rows + 100, 3)).round(decimals)
    training, asked = points[:rows], points[-150:]
    nearest = search(training, k)(asked)
    distances = cdist(asked, training)
    assert_allclose(np.take_along_axis(distances, nearest, 1), np.sort(distances)[:, :k])
    assert all(len(set(row)) == k for row in nearest)


def test_neighbors_agree_with_scikit_learn_on_a_long_narrow_table():
    rng = np.random.default_rng(0)
    X, y, folds = rng.normal(size=(9_100, 2)), rng.normal(size=9_100), [(range(9_000), [9_001])]
    assert suits_a_tree(9_000, 2)
    expected = refit_errors(KNeighborsRegressor(4), X, y, folds)
    assert_allclose(both(neighbors_sweep(X, y, [9, 4], cv=folds), 1), expected)


@pytest.mark.parametrize("name", ["neighbors", "tree"])
def test_a_single_model_breaks_ties_as_its_estimator_does(name):
    rng = np.random.default_rng(0)
    task = given_task(rng.integers(4, size=(200, 3)), rng.normal(size=200), "number")
    training, model = task.take(np.arange(60)), FamilyModel(FAMILIES[name], 5)
    estimator = model.estimator(training).fit(training.features.frame(), training.y)
    expected = estimator.predict(task.features.frame())
    assert_allclose(model.fit(training).predict(task.features)[0], expected)


@pytest.mark.filterwarnings("ignore:.*[Ll]ine [Ss]earch", "ignore:.*[Rr]ounding errors")
@pytest.mark.parametrize("copies", [0, 3])
def test_a_walk_with_many_weights_converges_even_where_columns_are_copies(copies):
    X, y = make_classification(
        600, 12, n_informative=8, n_repeated=copies, n_redundant=0, n_classes=6, random_state=0
    )
    folds, Cs = folds_of(y)[:2], np.logspace(-4, 4, 41)
    sweep = logistic_sweep(X, y, np.r_[Cs, 1], cv=folds)
    for i in 3, 12, 20, 27, 40, 41:
        model = logistic(sweep.values[i])
        expected = refit_errors(model, X, y, folds, log_loss_of_scores, "decision_function")
        assert_allclose(both(sweep, i), expected, rtol=1e-6)
