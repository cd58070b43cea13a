import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from core import InputError
from core.families import FAMILIES, Cost, FamilyModel, Terms
from core.limits import Limits
from core.selection.budget import PAGE_SECONDS, allowance, model_allowance
from core.selection.refusals import check_task
from core.selection.sweeps import sweep
from core.tables.given import given_task

PAGES = [family for family in FAMILIES.values() if family.lesson]
FITS = 6


def task_with(rows, columns=20, kind="number"):
    X = np.random.default_rng(0).normal(size=(rows, columns))
    return given_task(X, X[:, 0] if kind == "number" else X[:, 0] > 0, kind)


def costing(seconds, size=lambda task, values: 0):
    """A family with depths 1 to 20 that starts at 3."""

    def cost(task, values, terms):
        return Cost(seconds(task, values), size(task, values))

    return replace(FAMILIES["tree"], cost=cost)


@pytest.mark.parametrize("family", PAGES, ids=lambda family: family.name)
def test_a_small_table_gets_the_whole_grid_and_a_large_one_keeps_to_the_budget(family):
    small = task_with(400, 1, family.tasks[0])
    whole = allowance(small, family, Terms(), Limits())
    assert (whole.values, whole.reason) == (tuple(family.setting.for_task(small).grid), "")
    assert whole.sampled(small) is small

    large = task_with(100_000, 20, family.tasks[0])
    found = allowance(large, family, Terms(), Limits())
    cost = family.cost(found.sampled(large), np.array(found.values), Terms())
    assert FITS * cost.seconds <= PAGE_SECONDS
    assert found.start in found.values
    is_cut = found.rows < len(large) or len(found.values) < len(whole.values)
    assert bool(found.reason) == is_cut


@pytest.mark.parametrize("family", PAGES, ids=lambda family: family.name)
def test_the_estimate_of_memory_is_within_a_factor_of_two(family):
    task = task_with(6_000, 10, family.tasks[-1])
    values = family.setting.for_task(task).grid[: 3 if family.setting.is_degree else 8]
    folds = task.folds()[:2]
    tracemalloc.start()
    sweep(task, family, values, folds=folds)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 0.5 < family.cost(task, values, Terms()).bytes / peak < 2


def test_the_dear_end_goes_first_and_every_fold_counts():
    family, task = costing(lambda task, values: values.max() / 7.6), task_with(10_000)
    found = allowance(task, family, Terms(), Limits())
    assert (found.values[0], found.values[-1], found.rows) == (1, 15, 10_000)
    assert "15" in found.reason
    assert allowance(task.resplit(folds=6), family, Terms(), Limits()).values[-1] == 13


def test_memory_cuts_a_grid_too():
    family = costing(lambda task, values: 0, lambda task, values: 24_000 * values.max())
    assert allowance(task_with(50), family, Terms(), Limits(cells=14_000)).values[-1] == 14


def test_rows_are_sampled_where_cutting_cannot_help_and_a_rare_class_stays():
    family = costing(lambda task, values: len(task) / 3_000)
    task = given_task(np.arange(200_000), np.arange(200_000) % 25_000 == 0, "class")
    found = allowance(task, family, Terms(), Limits())
    sample = found.sampled(task)
    assert (len(found.values), len(sample)) == (20, 5_000)
    assert "5,000" in found.reason
    assert "200,000" in found.reason
    assert np.all(np.diff(sample.positions) > 0)
    assert sample.y.sum() >= task.split.folds
    assert model_allowance(task, FamilyModel(family, 3), Limits()).rows == 5_000


def test_what_no_cut_can_save_is_refused():
    family, task = costing(lambda task, values: 3), task_with(3_000)
    with pytest.raises(InputError, match="fewer folds"):
        allowance(task, family, Terms(), Limits())
    with pytest.raises(InputError, match="fewer folds"):
        model_allowance(task, FamilyModel(family, 3), Limits())


def test_a_task_whose_factorisation_would_fill_a_small_host_is_refused_there():
    X = np.random.default_rng(0).normal(size=(1_850, 2_000))
    small_host = Limits(cells=4_250_000)
    with pytest.raises(InputError, match="fewer features"):
        check_task(given_task(X, X[:, 0], "number"), small_host)
    check_task(given_task(X[:, :1_000], X[:, 0], "number"), small_host)
