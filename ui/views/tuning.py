"""The degree, ridge and logistic pages: one picture, with three different sliders."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from sklearn.model_selection import LeaveOneOut

from core import Sweep, degree_sweep
from core.arrays import Ints
from core.families.solvers import Fit
from core.scoring.losses import METRICS
from core.selection.folds import spread
from core.selection.search import FIRST_PENALTY, slider_penalties
from core.selection.validation import baseline_error
from core.tables.task import Task
from core.wording import number, setting

from ..charts.fit import fit_chart
from ..charts.tuning import Scale, sweep_chart, weight_chart
from ..live import Chart, Frames, Grid, View, at, column
from . import phrases

CHAPTER_ALPHAS = [0, 1, 10, 1e3, 1e5, 1e6, 1e7, 1e8, 1e9]


@dataclass(frozen=True, eq=False)
class Tuning:
    name: str  # of the setting
    sweep: Sweep
    view: View
    side_by_side: Ints  # the positions that the grid shows

    @cached_property
    def brief(self) -> View:
        return View(self.view.sentence, self.view.charts)

    @cached_property
    def nine(self) -> View:
        picture, sweep = self.view.charts[0], self.sweep

        def small(i: int) -> Chart:
            score = f"{METRICS[sweep.metric].label} {number(sweep.valid[i].mean())}"
            title = f"{self.name} {setting(sweep.values[i])} · {score}"
            return replace(picture, title=title, traces=at(picture.traces, i), note="")

        return View("", [*map(small, self.side_by_side)], "nine")

    @property
    def about_nine(self) -> str:
        picture, label = self.view.charts[0], METRICS[self.sweep.metric].label
        values = f"{len(self.side_by_side)} values of {self.name}"
        return f"{values}, each with its cross-validated {label}. {picture.note}"


def degrees(task: Task, top: int, metric: str) -> Tuning:
    values, fold = np.arange(top + 1), task.holdout()
    cv = LeaveOneOut() if task.split.leave_one_out else task.folds()
    sweep = degree_sweep(task.features, task.y, values, cv=cv, metric=metric)
    baseline, scale = sweep.valid[0].mean(), Scale.even("degree", values, dtick=1 + (top > 10))
    charts = [
        fit_chart(task, fold, task.fit_degrees(fold[0], values).predict),
        sweep_chart(sweep, scale, baseline, phrases.folds(task)),
    ]
    return Tuning("degree", sweep, _view("degree", sweep, baseline, task, charts), values[:9])


def penalties(task: Task, degree: int, metric: str) -> Tuning:
    name, values = task.penalty_name, slider_penalties(task)
    folds, fold = task.folds(), task.holdout()
    sweep, baseline = task.sweep(degree, values, folds, metric), baseline_error(task, folds, metric)
    fit, scale = task.fit(fold[0], degree, values), Scale.powers(name, values)
    charts = [
        fit_chart(task, fold, fit.predict),
        sweep_chart(sweep, scale, baseline, phrases.folds(task)),
        _weights(task, fold[0], fit, scale, sweep),
    ]
    raw_ridge = not task.classify and not task.standardize
    nine = np.searchsorted(values, CHAPTER_ALPHAS) if raw_ridge else _useful(sweep)
    return Tuning(name, sweep, _view(name, sweep, baseline, task, charts), nine)


def _view(name: str, sweep: Sweep, baseline: float, task: Task, charts: list[Chart]) -> View:
    label, names = METRICS[sweep.metric].label, [f"{name} {setting(v)}" for v in sweep.values]
    scores = [sweep.train.mean(axis=1), sweep.valid.mean(axis=1), [*map(spread, sweep.valid)]]
    marked = {"Advised": sweep.simplest, "Lowest error": sweep.best}
    table = Grid(
        ["", f"Training {label}", f"Validation {label}", "Spread between folds"],
        [
            (column(names, "Slider: {}".format), [column(s, number) for s in scores]),
            *((f"{m}: {names[i]}", [number(s[i]) for s in scores]) for m, i in marked.items()),
            (phrases.baseline(task), ["", number(baseline), ""]),
        ],
    )
    advice = f"Use {names[sweep.simplest]}: " + (
        "it has the lowest error, and nothing simpler comes within one standard error."
        if sweep.simplest == sweep.best
        else f"it is the simplest within one standard error of the lowest, at {names[sweep.best]}."
    )
    if name != "degree" and sweep.good_enough >= 0.97 * baseline:
        advice = f"No {name} is clearly better than the baseline. Try another degree."
    sentences = [
        f"{n[0].upper() + n[1:]} {_judged(sweep, i)}: its validation {label} is {number(error)}, "
        f"{phrases.against(error, baseline)}. {advice}"
        for i, (n, error) in enumerate(zip(names, sweep.valid.mean(axis=1), strict=True))
    ]
    return View(Frames(sentences), [*charts, table])


def _judged(sweep: Sweep, i: int) -> str:
    """It underfits when most of its extra error shows on the training rows too."""
    if sweep.valid[i].mean() <= sweep.good_enough:
        return "is as good as any"
    train, valid = (side[i].mean() - side[sweep.best].mean() for side in (sweep.train, sweep.valid))
    return "underfits" if 2 * train > valid else "overfits"


def _weights(task: Task, train: Ints, fit: Fit, scale: Scale, sweep: Sweep) -> Chart:
    names = fit.basis.names(task.features.number_names)[1:]
    weights = fit.weights[..., 1 : 1 + len(names)].copy()
    if len(task.labels) == 2:
        weights = weights[:, 1] - weights[:, 0]
    elif task.classify:
        names = [f"{task.labels[k]}: {name}" for k in np.unique(task.y[train]) for name in names]
        weights = weights.reshape(len(weights), -1)
    weights[sweep.values == 0] = np.nan  # least squares has its own basis
    note = f"Of the {'standardised' if task.standardize else 'raw'} terms, on the training rows."
    shown = (np.abs(np.arange(len(weights)) - sweep.best) <= 8) | (sweep.values == FIRST_PENALTY)
    return weight_chart(scale, weights, names, weights[shown], note)


def _useful(sweep: Sweep) -> Ints:
    """Nine positions across the stretch where the error changes."""
    curves = np.log(np.maximum([sweep.train.mean(axis=1), sweep.valid.mean(axis=1)], 1e-300))
    change = np.minimum(np.abs(np.diff(curves)).max(axis=0), 0.05)
    moving = np.flatnonzero(change >= 0.05 * change.max())
    first = min(moving[0], len(sweep.values) - 9)
    positions: Ints = np.linspace(first, max(moving[-1] + 1, first + 8), 9).round().astype(np.intp)
    return positions
