"""The degree, ridge and logistic pages: one picture, with three different sliders."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core import Sweep, degree_sweep
from core.arrays import Floats
from core.metrics import METRICS
from core.search import ALPHAS, CS
from core.solvers import Fit
from core.sweeps import spread
from core.task import Task
from core.validation import baseline_predictor, out_of_fold
from core.wording import number, penalty_name, setting

from ..charts.fit import path_chart
from ..charts.tuning import Scale, error_chart, weight_chart
from ..live.view import Chart, Frames, Grid, View, at
from . import phrases

CHAPTER_ALPHAS = [0, 1, 10, 1e3, 1e5, 1e6, 1e7, 1e8, 1e9]


@dataclass(frozen=True)
class Tuning:
    sweep: Sweep
    view: View
    nine: View

    @cached_property
    def brief(self) -> View:
        return View(self.view.sentence, self.view.charts)


def degrees(task: Task, top: int, metric: str) -> Tuning:
    values, folds, fold = np.arange(top + 1), task.folds(), task.holdout()
    sweep = degree_sweep(task.features, task.y, values, cv=folds, metric=metric)
    baseline = float(sweep.valid[0].mean())
    scale = Scale.even("degree", values, dtick=1 + (top > 10))
    picture = path_chart(task, fold, task.fit_degrees(fold[0], values))
    view = _view(
        "degree",
        sweep,
        baseline,
        task,
        [picture, error_chart(sweep, scale, baseline, phrases.folds(task))],
    )
    return Tuning(sweep, view, _nine("degree", sweep, picture, values[:9]))


def penalties(task: Task, degree: int, metric: str) -> Tuning:
    name, values = penalty_name(classify=task.classify), CS if task.classify else ALPHAS
    folds, fold = task.folds(), task.holdout()
    sweep = task.sweep(degree, values, folds, metric)
    baseline = float(out_of_fold(task, folds, baseline_predictor(task)).errors(metric).mean())
    fit, scale = task.fit(fold[0], degree, values), Scale.powers(name, values)
    picture = path_chart(task, fold, fit)
    charts = [
        picture,
        error_chart(sweep, scale, baseline, phrases.folds(task)),
        _weights(task, fit, scale, sweep),
    ]
    raw_ridge = not task.classify and not task.standardize
    chosen = np.searchsorted(values, CHAPTER_ALPHAS) if raw_ridge else _useful(sweep)
    return Tuning(
        sweep, _view(name, sweep, baseline, task, charts), _nine(name, sweep, picture, chosen)
    )


def _view(name: str, sweep: Sweep, baseline: float, task: Task, charts: list[Chart]) -> View:
    label, train, valid = (
        METRICS[sweep.metric].label,
        sweep.train.mean(axis=1),
        sweep.valid.mean(axis=1),
    )
    names = [f"{name} {setting(value)}" for value in sweep.values]
    columns = [[number(v) for v in c] for c in (train, valid, map(spread, sweep.valid))]

    def row(title: str, i: int) -> list[str]:
        return [f"{title}: {names[i]}", *(column[i] for column in columns)]

    table = Grid(
        "",
        ["", f"Training {label}", f"Validation {label}", "Spread between folds"],
        [
            [Frames(f"Slider: {n}" for n in names), *map(Frames, columns)],
            row("Advised", sweep.simplest),
            row("Lowest error", sweep.best),
            [phrases.baseline(task), "", number(baseline), ""],
        ],
    )
    advice = f"Use {names[sweep.simplest]}: " + (
        "it has the lowest error, and nothing simpler comes within one standard error."
        if sweep.simplest == sweep.best
        else f"it is the simplest within one standard error of the lowest, at {names[sweep.best]}."
    )
    sentences = [
        f"{n[0].upper() + n[1:]} {_judged(sweep, i, baseline)}. {advice}"
        for i, n in enumerate(names)
    ]
    return View(Frames(sentences), [*charts, table])


def _judged(sweep: Sweep, i: int, baseline: float) -> str:
    error = sweep.valid[i].mean()
    score = f"its validation {METRICS[sweep.metric].label} is {number(error)}, {phrases.against(error, baseline)}"
    if error <= sweep.good_enough:
        return f"is as good as any: {score}"
    too_simple = sweep.simpler * (sweep.values[i] - sweep.values[sweep.best]) > 0
    return f"{'underfits' if too_simple else 'overfits'}: {score}"


def _weights(task: Task, fit: Fit, scale: Scale, sweep: Sweep) -> Chart:
    names = fit.basis.names(task.features.number_names)[1:]
    weights = fit.weights[..., 1 : 1 + len(names)].copy()
    if len(task.labels) == 2:
        weights = weights[:, 1] - weights[:, 0]
    elif task.classify:
        labels = np.array(task.labels)[np.unique(task.y[task.holdout()[0]])]
        names = [f"{label}: {name}" for label in labels for name in names]
        weights = weights.reshape(len(weights), -1)
    weights[sweep.values == 0] = np.nan  # least squares has its own basis
    note = f"Of the {'standardised' if task.standardize else 'raw'} terms, on the training rows."
    return weight_chart(scale, weights, names, sweep.best, note)


def _useful(sweep: Sweep) -> Floats:
    """Nine positions across the stretch where the error changes."""
    curves = np.log(np.maximum([sweep.train.mean(axis=1), sweep.valid.mean(axis=1)], 1e-300))
    change = np.minimum(np.abs(np.diff(curves)).max(axis=0), 0.05)
    moving = np.flatnonzero(change >= 0.05 * change.max())
    first = min(moving[0], len(sweep.values) - 9)
    positions: Floats = np.linspace(first, max(moving[-1] + 1, first + 8), 9).round().astype(int)
    return positions


def _nine(name: str, sweep: Sweep, picture: Chart, positions: Floats) -> View:
    label = METRICS[sweep.metric].label
    charts = [
        replace(
            picture,
            title=f"{name} {setting(sweep.values[i])} · {label} {number(sweep.valid[i].mean())}",
            traces=at(picture.traces, i),
            note="",
        )
        for i in positions
    ]
    return View(
        f"{picture.title} at {len(charts)} values, each with its cross-validated {label}. {picture.note}",
        charts,
        "nine",
    )
