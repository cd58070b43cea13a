"""The judging of a sweep, on made-up errors and on tables."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Sweep
from core.families import FAMILIES, Terms
from core.selection.advice import Advice, advise
from core.selection.opening import opening_degree
from core.selection.tuning import Tuning, needs_stand_in
from tests.tables import linear, skewed, task_of
from tests.tuned import advice_for

WOBBLE = np.array([-2, -1, 0, 1, 2]) / 0.5**0.5  # with a standard error of 1


def made_up(train, valid, *, margin=0.1, baseline=10.0, plain=10.0, simpler="lower"):
    errors = [np.add.outer(means, margin * WOBBLE) for means in (train, valid)]
    found = Sweep(np.arange(len(valid), dtype=float), *errors, "mse", simpler)
    return Advice(found, baseline + margin * WOBBLE, plain)


def standings(advice):
    return [advice.standing(position) for position in range(len(advice.valid))]


def test_a_u_shaped_curve_from_either_end():
    train, valid = [9, 4, 3, 2.5, 2, 1], [9.5, 5, 4.05, 4, 4.5, 30]
    expected = ["underfits", "underfits", "good", "good", "overfits", "overfits"]
    advice = made_up(train, valid)
    assert (advice.advised, advice.best, standings(advice)) == (2, 3, expected)
    assert advice.good_enough == pytest.approx(4.1)
    mirrored = made_up(train[::-1], valid[::-1], simpler="higher")
    assert (mirrored.advised, standings(mirrored)) == (3, expected[::-1])


def test_a_bump_before_the_best_and_a_wild_simple_model_get_neither_name():
    advice = made_up([6, 5, 4, 3, 2], [900, 4.05, 6, 4, 7])
    assert standings(advice) == ["worse", "good", "worse", "good", "overfits"]


def test_a_useless_model_overfits_only_if_it_gains_on_the_training_rows():
    advice = made_up([10, 9.9, 6], [10, 50, 50])
    assert (advice.advised, standings(advice)) == (None, ["no_gain", "no_gain", "overfits"])


def test_wide_folds_do_not_let_in_the_baselines_level():
    advice = made_up([10, 8, 7], [9.99, 8.4, 8], margin=2.5)
    assert (advice.sweep.simplest, advice.advised, advice.is_narrowed) == (0, 1, True)


def test_wide_folds_do_not_let_in_a_model_far_worse_than_the_plain_one():
    advice = made_up([3, 2.2, 2], [3, 2.3, 2], margin=1.2, plain=2)
    assert (advice.sweep.simplest, advice.advised) == (0, 1)


def test_one_huge_fold_does_not_hide_a_large_gain():
    baseline = np.array([1e4, 10, 12, 9, 11])
    errors = 0.06 * baseline[None]
    assert Advice(Sweep(np.ones(1), errors, errors, "mse"), baseline, 1e9).advised == 0


@given(st.integers(0, 10**6), st.sampled_from(["lower", "higher"]), st.integers(10, 40))
def test_any_errors_are_judged_on_the_right_side(seed, simpler, count):
    rng = np.random.default_rng(seed)
    train, valid = rng.lognormal(size=(2, count, 1)) * rng.lognormal(0, 0.3, (2, count, 5))
    found = Sweep(np.arange(count, dtype=float), train, valid, "mse", simpler)
    advice = Advice(found, rng.lognormal(-0.5, 0.5) * np.ones(5), rng.lognormal(-1))
    complexity = np.arange(count) * (1 if simpler == "lower" else -1)
    for position, standing in enumerate(standings(advice)):
        if standing == "good":
            assert advice.valid[position] < advice.baseline
            assert complexity[position] >= complexity[advice.advised]
        if standing == "underfits":
            assert complexity[position] < complexity[advice.advised]
        if standing == "overfits":
            assert complexity[position] > complexity[advice.pick]
    shown = Tuning(None, FAMILIES["tree"], None, advice, None, None).telling_positions(9)
    assert len(set(shown)) == 9
    assert advice.pick in shown


@pytest.mark.parametrize("name", ["polynomial_degree", "ridge", "lasso", "tree", "neighbors"])
def test_noise_is_seldom_advised_and_a_signal_always(name):
    def is_advised(frame):
        return advice_for(task_of(frame[["a", "y"]]), name).advised is not None

    noise = [linear(100, seed).assign(y=linear(100, seed + 50)["y"]) for seed in range(20)]
    assert sum(map(is_advised, noise)) <= 2
    assert all(is_advised(linear(100, seed, noise=0.3)) for seed in range(3))


def test_the_opening_degree_falls_only_where_no_penalty_tames_it():
    def opening(frame, wanted):
        task = task_of(frame)
        degree = opening_degree(wanted, lambda degree: advice_for(task, "ridge", degree))
        advice = advice_for(task, "ridge", degree)
        assert advice.valid[advice.advised] <= 1.2 * advice.plain
        return degree

    x = np.linspace(-3, 3, 200)
    assert opening(pd.DataFrame({"x": x, "y": np.sin(x) + linear()["a"] / 5}), 15) == 15
    assert opening(skewed(), 15) < 15


def test_folds_stand_in_for_leave_one_out_only_where_it_is_slow():
    task = task_of(linear(500), leave_one_out=True)
    assert needs_stand_in(task, FAMILIES["boosting"])
    assert not needs_stand_in(task, FAMILIES["polynomial_degree"])
    assert not needs_stand_in(task, FAMILIES["tree"])


@pytest.mark.parametrize("name", ["ridge", "tree"])
def test_advice_by_rmse_needs_no_sweep_of_its_own(name):
    task, family = task_of(linear(80)), FAMILIES[name]
    by_mse, expected = (advise(task, family, [1, 2, 8], Terms(), by) for by in ("mse", "rmse"))
    found = by_mse.by("rmse")
    assert found.sweep.metric == "rmse"
    for part in ("train", "valid", "baseline", "plain", "good_enough", "advised"):
        assert getattr(found, part) == pytest.approx(getattr(expected, part))
