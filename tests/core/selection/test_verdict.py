from functools import cache

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import KFold

from core import Sweep
from core.diagnosis import CHECKS, diagnose
from core.families import FAMILIES, FamilyModel, Terms
from core.selection.search import Search, searched_penalties
from core.selection.verdict import BASELINE, RECOMMENDED, decide
from tests.oracles import refit_errors, ridge
from tests.tables import DATA, classes, linear, skewed, table_of, task_of


def Model(degree, alpha):
    return FamilyModel(FAMILIES["ridge"], alpha, Terms(degree))


def test_the_lowest_degree_within_one_standard_error_keeps_its_best_penalty():
    errors = [[[9, 9], [8, 8]], [[5.5, 5.5], [5.9, 5.9]], [[7, 7], [4, 6]]]
    found = Search(
        FAMILIES["ridge"],
        True,
        tuple(Sweep(np.array([1, 10]), *np.array([e, e]), "mse", "higher") for e in errors),
    )
    assert (found.best, found.recommended) == (Model(3, 10), Model(2, 1))


def test_the_reported_score_is_nested():
    frame = linear(50).assign(y=lambda f: f["y"] + f["a"] ** 2)
    task, X, y = task_of(frame, folds=2), frame[["a", "b"]], frame["y"]
    verdict, (train, valid) = decide(task), task.folds()[0]
    inner = [(train[a], train[b]) for a, b in KFold(2, shuffle=True, random_state=42).split(train)]
    alphas = searched_penalties(task.take(train))
    errors = np.array(
        [[refit_errors(ridge(a), X, y, inner, degree=d)[1] for a in alphas] for d in (1, 2, 3)]
    )
    means = errors.mean(axis=2)
    limit = means.min() + errors[np.unravel_index(means.argmin(), means.shape)].std(ddof=1) / 2**0.5
    degree = 1 + int(np.argmax(means.min(axis=1) <= limit))
    alpha = alphas[means[degree - 1].argmin()]
    assert verdict.picks[0] == Model(degree, alpha)
    expected = refit_errors(ridge(alpha), X, y, [(train, valid)], degree=degree)[1]
    assert_allclose(verdict.errors(RECOMMENDED)[:1], expected)


def test_grouped_folds_are_grouped_inside_too():
    """Each group is one row, five times over: a shuffled search would memorise the groups."""
    rng = np.random.default_rng(0)
    once = pd.DataFrame(rng.normal(size=(30, 7))).add_prefix("x")
    frame = pd.concat([once] * 5).reset_index(names="g").rename(columns={"g": "group"})
    grouped, shuffled = (
        decide(task_of(frame, scheme=s, column="group")) for s in ("grouped", "shuffled")
    )
    assert {pick.terms.degree for pick in grouped.picks} == {1}
    assert min(pick.terms.degree for pick in shuffled.picks) > 1


def test_pure_noise_is_no_better_than_the_baseline_and_says_so():
    gains = []
    for seed in range(20):
        frame = pd.DataFrame(np.random.default_rng(seed).normal(size=(60, 4))).add_prefix("x")
        verdict = decide(task_of(frame))
        gains.append(verdict.errors(BASELINE).mean() - verdict.errors(RECOMMENDED).mean())
        assert "baseline" in [finding.code for finding in diagnose(verdict, frame)]
    assert np.mean(gains) <= 0


def test_a_quadratic_gets_degree_two():
    degrees = []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        x = rng.uniform(-2, 2, 120)
        frame = pd.DataFrame({"x": x, "y": 1 + x - x**2 + rng.normal(0, 0.6, 120)})
        degrees.append(decide(task_of(frame)).search.recommended.terms.degree)
    assert degrees.count(2) >= 18


def test_skipped_degrees_are_named():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 36))).add_prefix("x")
    assert decide(task_of(frame)).skipped == (
        "Degrees above 1 were skipped. Degree 2 would make 666 terms, too many.",
    )


def noise(rows, seed=5):
    return np.random.default_rng(seed).normal(size=rows)


def wide():
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 35))).add_prefix("x")
    return X.assign(y=X.sum(axis=1) + 2 * noise(60))


def outlier():
    frame = linear()
    frame.loc[0, "y"] = 60
    return frame


def dated(order):
    return linear().assign(day=pd.date_range("2020", periods=200)[order])[["day", "a", "b", "y"]]


FAULTY = {
    "plain": (skewed, {}),
    "baseline": (lambda: linear().assign(y=noise(200)), {}),
    "underfitting": (lambda: linear(500).assign(y=lambda f: np.sign(np.sin(4 * f["a"]))), {}),
    "overfitting": (wide, {}),
    "unstable": (outlier, {}),
    "edge": (lambda: linear().assign(y=lambda f: f["y"] + f["a"] ** 3), {}),
    "imbalance": (lambda: classes(share=0.1), {"classify": True}),
    "giveaway": (lambda: linear().assign(b=lambda f: 3 * f["y"] + noise(200) / 9), {}),
    "giveaway of a class": (lambda: classes().assign(b=lambda f: f["y"] + "!"), {"classify": True}),
    "giveaway in a small sorted table": (
        lambda: classes(120).sort_values("y").assign(b=np.arange(120) / 7),
        {"classify": True},
    ),
    "duplicates": (lambda: pd.concat([linear(), linear()[:30]]), {}),
    "time": (lambda: dated(np.arange(200)), {}),
    "time without a clock": (lambda: linear().assign(y=lambda f: f["y"] + noise(200).cumsum()), {}),
}
HEALTHY = {
    "linear": (linear, {}),
    "exact line": (lambda: linear(noise=0), {}),
    "classes": (classes, {"classify": True}),
    "NBA": (lambda: pd.read_csv(DATA / "nba.csv")[["minutes per game", "points per game"]], {}),
    "sorted by target": (lambda: linear().sort_values("y"), {}),
    "dates out of order": (lambda: dated(np.argsort(noise(200))), {}),
    "dates with forward folds": (
        lambda: dated(np.arange(200)),
        {"scheme": "forward", "column": "day"},
    ),
    "repeats by chance": (lambda: linear(400).round(), {}),
}


@cache
def codes(case):
    make, options = (FAULTY | HEALTHY)[case]
    return {f.code for f in diagnose(decide(task_of(make(), **options)), table_of(make()).frame)}


@pytest.mark.parametrize("case", FAULTY)
def test_each_check_fires(case):
    assert case.split()[0] in codes(case)


@pytest.mark.parametrize("case", HEALTHY)
def test_every_check_is_silent_on_healthy_data(case):
    assert codes(case) == set()


def test_the_features_are_not_blamed_when_another_model_beats_the_baseline():
    finding = diagnose(decide(task_of(skewed())), skewed())[0]
    assert finding.code == "baseline"
    assert 'not to blame: "Plain linear"' in finding.next_step


def test_every_check_has_a_case():
    assert len({case.split()[0] for case in FAULTY}) == len(CHECKS)
