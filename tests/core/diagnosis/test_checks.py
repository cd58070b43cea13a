from functools import cache

import numpy as np
import pandas as pd
import pytest

from core.diagnosis import CHECKS, diagnose
from core.selection.verdict import decide
from tests.tables import DATA, classes, linear, table_of, task_of


def noise(rows, seed=5):
    return np.random.default_rng(seed).normal(size=rows)


def outlier():
    frame = linear()
    frame.loc[0, "y"] = 60
    return frame


def dated(order):
    return linear().assign(day=pd.date_range("2020", periods=200)[order])[["day", "a", "b", "y"]]


FAULTY = {
    "no_signal": (lambda: linear().assign(y=noise(200)), {}),
    "unstable": (outlier, {}),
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


def test_every_check_has_a_case():
    assert len({case.split()[0] for case in FAULTY}) == len(CHECKS)
