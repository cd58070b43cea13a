"""The verdict's headline and comparison, and the chosen model on other pages."""

import re

import numpy as np
import pytest

from core.diagnosis import Finding
from core.selection.verdict import decide
from core.wording import number
from tests.driving import App
from tests.tables import classes, linear, task_of
from ui.views.headline import headline
from ui.widgets import verdicts


def stepped():
    return linear(150, noise=0.5).assign(y=lambda f: f["y"] + 4 * np.sign(np.sin(3 * f["b"])))


def figures(pattern, text):
    return [float(figure.replace(",", "")) for figure in re.search(pattern, text).groups()]


def test_the_headline_gives_the_typical_miss_and_what_the_simple_model_costs():
    verdict = decide(task_of(stepped(), folds=3))
    said, scored = headline(verdict, "steps.csv"), verdict.chosen.scored
    assert said.startswith(f'Use "{verdict.chosen.model.label}" to predict "y" in "steps.csv"')
    mae = np.abs(scored.predicted - verdict.task.y[scored.rows]).mean()
    assert mae <= figures(r"off by ([\d.]+\d)", said)[0] <= 1.1 * mae
    assert f"RMSE {number(verdict.expected.value)}" in said
    simple = min((e for e in verdict.entries if "ridge" in e.key), key=lambda entry: entry.error)
    assert simple.model.label in said
    warning = Finding("leak", "warning", ("a",), "It leaks.", "Drop it.")
    assert simple.model.label in headline(verdict, "steps.csv", [warning])
    added = 100 * (simple.error / verdict.chosen.error - 1)
    assert figures(r"add ([\d.]+)%", said) == pytest.approx([added], abs=0.06)


def test_the_headline_counts_what_is_found_of_the_class_that_is_missed_most():
    frame = classes(150)
    frame.loc[frame["b"] > 0.9, "y"] = "third"
    verdict = decide(task_of(frame, classify=True, folds=3))
    scored, labels = verdict.chosen.scored, np.array(verdict.task.labels)
    actual, called = labels[verdict.task.y[scored.rows]], labels[scored.predicted.argmax(axis=0)]
    worst = min(labels, key=lambda label: np.mean(called[actual == label] == label))
    is_it, alarm = actual == worst, called == worst
    counts = figures(rf'(\d+) of (\d+) "{worst}", and (\d+) of its (\d+)', headline(verdict, "t"))
    assert counts == [sum(is_it & alarm), sum(is_it), sum(alarm & ~is_it), sum(alarm)]


def test_a_warning_comes_first_and_nothing_is_advised():
    app = App("data").upload(linear(60).assign(y=linear(60, seed=1)["y"])).go("verdict")
    assert "no better than the baseline" in app.text.split('"y"')[0]
    assert "Use " not in app.text


@pytest.mark.slow
def test_a_picked_row_is_the_model_of_other_pages_and_sliders_start_no_search(monkeypatch):
    searches = []
    monkeypatch.setattr(verdicts, "decide", lambda *a, **k: searches.append(1) or decide(*a, **k))
    app = App("data").upload(stepped()).go("verdict")
    assert "Yours" not in app.text
    app.go("ridge").set(alpha=1e9).go("verdict")
    assert app.row("Yours: Ridge")[1] == app.row("Baseline")[1]

    assert app.set(chosen_model="own_ridge").text.startswith('You chose "Ridge regression')
    chosen = app.go("cross_validation").set(model="verdict").row("Mean")
    assert chosen == app.set(model="ridge").row("Mean") != app.set(model="plain").row("Mean")
    assert len(searches) == 1


def test_a_link_that_names_the_verdicts_model_runs_the_search():
    linked = App("cross_validation", example="sine", model="verdict")
    plain = App("cross_validation", example="sine")
    assert not linked.errors
    assert linked.numbers("Mean")[0] < plain.numbers("Mean")[0] / 2


@pytest.mark.slow
def test_the_baseline_can_be_the_model_that_a_page_measures():
    app = App("data").upload(classes(60)).go("verdict").set(chosen_model="baseline")
    app.go("cross_validation").set(model="verdict")
    for name, _ in app.every_tab(["cross_validation", "confusion_matrix", "sources_of_error"]):
        assert app.views and not app.errors, name
