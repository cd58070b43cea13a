"""The luck of a choice, standard errors, and the weights of a blend."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from core.families.baseline import BASELINE
from core.selection.blending import mix
from core.selection.out_of_fold import out_of_fold
from core.selection.resamples import Resamples
from tests.tables import classes, linear, task_of

ROWS = np.arange(200)
RANDOM = np.random.default_rng


def test_the_standard_error_of_independent_rows_is_the_textbook_one():
    losses = RANDOM(0).exponential(size=200)
    found = Resamples(task_of(linear()), ROWS).standard_error(losses)
    assert found == pytest.approx(stats.sem(losses))


@pytest.mark.parametrize("scheme", ["grouped", "forward", "ordered"])
def test_groups_and_blocks_of_time_count_once_however_many_rows_they_have(scheme):
    frame = linear().assign(a=ROWS // 10)
    resamples = Resamples(task_of(frame, scheme=scheme, column="a"), ROWS)
    of_units = RANDOM(0).exponential(size=20)
    assert resamples.standard_error(np.repeat(of_units, 10)) == pytest.approx(stats.sem(of_units))
    assert np.ptp(resamples.counts(0).reshape(20, 10), axis=1).max() == 0


def test_adding_the_luck_gives_the_true_loss_of_the_best_of_many_equal_models():
    resamples, own, corrected = Resamples(task_of(linear()), ROWS), [], []
    for seed in range(30):
        losses = RANDOM(seed).exponential(size=(50, 200))
        best = losses.mean(axis=1).argmin()
        own.append(losses[best].mean())
        corrected.append(own[-1] + resamples.luck(losses, best))
    assert np.mean(own) < 0.87
    assert np.mean(corrected) == pytest.approx(1, abs=0.02)


def test_a_clear_winner_had_no_luck():
    losses = RANDOM(0).exponential(size=(3, 200)) + np.array([[1], [0], [1]])
    assert Resamples(task_of(linear()), ROWS).luck(losses, 1) == 0


def test_the_interval_covers_the_true_loss():
    resamples = Resamples(task_of(linear()), ROWS)
    samples = RANDOM(0).normal(size=(400, 200)) ** 2
    covered = [abs(np.log(losses.mean())) <= np.log(resamples.margin(losses)) for losses in samples]
    assert 0.92 <= np.mean(covered) <= 0.98


def test_a_blend_weighs_independent_errors_by_their_precision_and_drops_a_useless_model():
    task = task_of(linear(2_000))
    blank = out_of_fold(task, BASELINE.fit, task.folds())
    errors = RANDOM(1).normal(size=(3, 2_000)) * np.array([[1], [3**0.5], [30]])
    models = [replace(blank, predicted=task.y[blank.rows] + error) for error in errors]
    found = mix(models, Resamples(task, blank.rows))
    assert_allclose(found.weights, [0.75, 0.25, 0], atol=0.05)
    assert found.weights.sum() == pytest.approx(1)


def test_a_blend_of_probabilities_is_judged_by_the_true_class():
    task = task_of(classes(), classify=True)
    blank = out_of_fold(task, BASELINE.fit, task.folds())
    right = np.where(np.arange(2)[:, None] == task.y[blank.rows], 0.9, 0.1)
    models = [replace(blank, predicted=predicted) for predicted in (1 - right, right)]
    assert mix(models, Resamples(task, blank.rows)).weights.tolist() == [0, 1]
