"""Every sentence of the Tune pages, at every position of its slider, against the numbers."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

from core.families import FAMILIES
from tests.driving import UNREADABLE
from tests.tables import DATA, classes, linear, skewed, task_of
from tests.tuned import names, page_for, panel

NUMBER = r"(\d[\d,]*(?:\.\d+)?(?: × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?)"
LEVEL = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", ",")


def wild(column):
    frame = linear(120)[["a", "y"]]
    frame.loc[7, column] = 1e5
    return frame


def penguins():
    return pd.read_csv(DATA / "penguins.csv")[["bill length (mm)", "bill depth (mm)", "species"]]


NUMBERS = {
    "line": lambda: linear(120),
    "noise": lambda: linear(120).assign(y=linear(120, seed=5)["y"]),
    "skewed": skewed,
    "wild feature": lambda: wild("a"),
    "wild target": lambda: wild("y"),
    "exact": lambda: linear(60, noise=0),
    "tiny": lambda: linear(8),
}
CLASSES = {
    "penguins": penguins,
    "rare": lambda: classes(150, share=0.03),
    "noise": lambda: linear(120).assign(y=["yes", "no"] * 60),
    "class of one row": lambda: classes(60).assign(y=[*classes(59)["y"], "odd"]),
}


def cases():
    for name, family in FAMILIES.items():
        slow = [pytest.mark.slow] if family.setting.stops_early else []
        for kind in family.tasks if family.lesson else ():
            tables = CLASSES if kind == "class" else NUMBERS
            metrics = ("log_loss", "error_rate") if kind == "class" else ("mse", "mae")
            for table, make in tables.items():
                for metric in metrics:
                    id = f"{name}-{table}-{metric}"
                    yield pytest.param(name, make, kind, metric, id=id, marks=slow)


def numbers_in(text):
    found = re.findall(NUMBER, text)
    return [float(number.replace(" × 10", "e").translate(LEVEL)) for number in found]


def baseline_of(task, metric):
    errors = []
    for train, valid in task.folds():
        y = task.y[valid]
        if task.classify:
            shares = np.bincount(task.y[train], minlength=len(task.labels)) / len(train)
            loss = log_loss(y, np.tile(shares, (len(y), 1)), labels=range(len(shares)))
            errors.append(loss if metric == "log_loss" else np.mean(y != shares.argmax()))
        else:
            misses = np.abs(y - task.y[train].mean())
            errors.append(np.mean(misses**2 if metric == "mse" else misses))
    return np.mean(errors)


@pytest.mark.parametrize(("name", "make", "kind", "metric"), list(cases()))
def test_every_claim_holds(name, make, kind, metric):
    task = task_of(make(), classify=kind == "class")
    advice, page = page_for(task, name, degree=3, metric=metric)
    sweep, baseline = advice.sweep, baseline_of(task, metric)
    train, valid = sweep.train.mean(axis=1), sweep.valid.mean(axis=1)
    margin = sweep.valid[sweep.best].std(ddof=1) / 5**0.5 + 1e-9 * baseline
    complexity = sweep.values * (1 if sweep.simpler == "lower" else -1)
    unit = 0.5 if metric == "mse" else 1
    sentences = page.answer.sentence.values
    good = [here for here, text in enumerate(sentences) if "model is good enough" in text]
    advised = min(good, key=complexity.__getitem__, default=None)

    for here, (text, reply) in enumerate(zip(sentences, page.question.replies, strict=True)):
        value, error, its_baseline, *recommended = numbers_in(text)
        assert not UNREADABLE.search(text + reply)
        assert value == numbers_in(reply)[0] == pytest.approx(sweep.values[here])
        expected = [valid[here] ** unit, baseline**unit]
        assert [error, its_baseline] == pytest.approx(expected, rel=6e-3)
        assert recommended == pytest.approx([] if advised is None else [sweep.values[advised]])
        if here in good:
            assert valid[here] <= min(valid.min() + margin, 0.995 * baseline)
        elif good:
            assert valid[here] > valid[good].max()
        if "underfits" in text:
            assert complexity[here] < complexity[advised]
            assert train[here] >= train[advised]
        if "overfits" in text:
            reference = sweep.best if advised is None else advised
            assert complexity[here] > complexity[reference]
            assert train[here] <= train[reference]
            assert valid[here] > valid[reference]
        if "plain linear" in text:
            assert advice.plain < valid.min()
        elif good:
            assert valid[advised] <= 1.2 * advice.plain + 1e-9 * baseline
        if good:
            assert ("exactly" in reply) == (here == advised)
            for word in ("underfits", "overfits"):
                assert (word in reply) == (word in text)

    marks = names(panel(page.answer, "Cross-validated error"))
    rows = [name for name, cells in page.answer.panels[-1].rows[1:]]
    titles = [chart.title for chart in page.grid.charts]
    for shown in (marks, rows, titles):
        assert sum(text.startswith("Advised") for text in shown) == bool(good)
    assert ("Good enough" in marks) == bool(good)
    if valid.min() < 0.5 * baseline and len(task) > 50:
        assert good
    if "slider's end" in page.answer.panels[-1].note:
        assert valid.argmin() == len(valid) - 1
    assert page.answer.json()
