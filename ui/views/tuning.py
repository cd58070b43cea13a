"""A family's page: one picture, whatever the family."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core import Sweep
from core.arrays import Floats, Ints
from core.families import Family, Terms
from core.families.path import Weights
from core.scoring.losses import METRICS
from core.selection import sweeps
from core.selection.cross_validation import spread
from core.selection.out_of_fold import baseline_error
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


def view(task: Task, family: Family, grid: tuple[float, ...], terms: Terms, metric: str) -> Tuning:
    name, values, fold = family.setting.label, np.array(grid, float), task.holdout()
    sweep = sweeps.sweep(task, family, values, terms, metric=metric)
    baseline = baseline_error(task, task.folds(), metric)
    path, scale = family.path(task.take(fold[0]), values, terms, None), _scale(family, values)
    charts = [
        fit_chart(task, fold, path.predict),
        sweep_chart(sweep, scale, baseline, phrases.folds(task)),
    ]
    if weights := path.named_weights(task.labels):
        charts.append(_weights(weights, scale, sweep, family, terms))
    if family.setting.is_degree or len(values) <= 9:
        nine = np.arange(len(values))[:9]
    elif not terms.standardize and set(CHAPTER_ALPHAS) <= set(grid):
        nine = np.searchsorted(values, CHAPTER_ALPHAS)
    else:
        nine = _useful(sweep)
    return Tuning(name, sweep, _view(name, sweep, baseline, task, charts), nine)


def _scale(family: Family, values: Floats) -> Scale:
    if family.setting.scale == "log":
        return Scale.powers(family.setting.label, values)
    return Scale.even(family.setting.label, values, dtick=1 + (len(values) > 11))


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


def _weights(weights: Weights, scale: Scale, sweep: Sweep, family: Family, terms: Terms) -> Chart:
    note = f"Of the {'standardised' if terms.standardize else 'raw'} terms, on the training rows."
    near_best = np.abs(np.arange(len(sweep.values)) - sweep.best) <= 8
    shown = near_best | (sweep.values == family.setting.start)
    return weight_chart(scale, weights.values, list(weights.names), weights.values[shown], note)


def _useful(sweep: Sweep) -> Ints:
    """Nine positions across the stretch where the error changes."""
    curves = np.log(np.maximum([sweep.train.mean(axis=1), sweep.valid.mean(axis=1)], 1e-300))
    change = np.minimum(np.abs(np.diff(curves)).max(axis=0), 0.05)
    moving = np.flatnonzero(change >= 0.05 * change.max())
    first = min(moving[0], len(sweep.values) - 9)
    positions: Ints = np.linspace(first, max(moving[-1] + 1, first + 8), 9).round().astype(np.intp)
    return positions
