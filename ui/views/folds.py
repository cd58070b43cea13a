"""The cross-validation page."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Floats, Fold, Ints
from core.families import Model
from core.families.baseline import Baseline
from core.scoring.losses import METRICS, metric_names
from core.selection.cross_validation import spread
from core.selection.out_of_fold import out_of_fold
from core.tables.task import Task
from core.wording import number, share

from ..charts import style
from ..charts.style import BASELINE, INK, TRAIN, VALID, axis, clipped, dots, line, padded
from ..live import Chart, Frames, Grid, Text, Trace, View, column
from . import phrases

DRAWN_ROWS, DRAWN_FOLDS, NUMBERED = 150, 30, 20
BARE: dict[str, Any] = {"showticklabels": False, "showgrid": False}


@dataclass(frozen=True)
class Scores:
    """One number of folds, reduced to what is drawn."""

    name: str
    errors: dict[str, Floats]  # by metric: each fold's
    baselines: dict[str, float]
    r2: tuple[float, bool] | None
    roles: pd.DataFrame  # a row for each fold, a column for each row: 1 trains and 2 validates


def scores(task: Task, model: Model) -> Scores:
    folds, names = task.folds(), metric_names(for_classes=task.classify)
    scored = out_of_fold(task, model.fit, folds)
    baseline = out_of_fold(task, Baseline().fit, folds)
    return Scores(
        phrases.folds(task),
        {name: scored.errors(name) for name in names},
        {name: baseline.errors(name).mean() for name in names},
        None if task.classify else scored.r2(),
        _roles(len(task), folds),
    )


def _roles(rows: int, folds: list[Fold]) -> pd.DataFrame:
    drawn = np.linspace(0, rows - 1, min(rows, DRAWN_ROWS)).round().astype(int)
    chosen = np.arange(len(folds))
    if len(folds) > DRAWN_FOLDS:  # leave-one-out: some of those whose row is drawn
        chosen = drawn[:: -(-len(drawn) // DRAWN_FOLDS)]
    roles = np.zeros((len(chosen), rows), np.int8)
    for role, (train, valid) in zip(roles, (folds[i] for i in chosen), strict=True):
        role[train], role[valid] = 1, 2
    return pd.DataFrame(roles[:, drawn], chosen + 1, drawn + 1)


def _stripes(member: pd.DataFrame) -> tuple[Floats, Floats]:
    """A box for each run of neighbouring rows, at its fold's height from 0 to 1."""
    edges = np.diff(member.to_numpy(int), prepend=0, append=0)
    (fold, starts), (_, stops) = np.nonzero(edges > 0), np.nonzero(edges < 0)
    width, height = member.columns[-1] / member.shape[1], 1 / len(member)
    return style.boxes(starts * width, stops * width, (fold + 0.9) * height, (fold + 0.1) * height)


def _members(member: pd.DataFrame) -> tuple[Ints, Ints]:
    fold, row = np.nonzero(member.to_numpy())
    return member.columns.to_numpy()[row], member.index.to_numpy()[fold]


def view(task: Task, frames: list[Scores], metric: str) -> View:
    label = METRICS[metric].label
    errors, baselines = [f.errors[metric] for f in frames], [f.baselines[metric] for f in frames]
    sentences = [
        f"Over {f.name}, the validation {label} averages {number(e.mean())}, "
        f"{phrases.against(e.mean(), b)}. "
        f"The folds run from {number(e.min())} to {number(e.max())}."
        for f, e, b in zip(frames, errors, baselines, strict=True)
    ]
    each: Text = Frames(f"Each fold: {', '.join(map(number, e))}" for e in errors)
    if task.split.leave_one_out:
        each = "With one row in each fold, the mean RMSE equals the MAE." * (not task.classify)
    picture = _picture(len(task), frames, [len(e) for e in errors])
    panels = picture, _errors(errors, baselines, label), _table(task, frames, each)
    return View(Frames(sentences), panels, "short")


def _table(task: Task, frames: list[Scores], note: Text) -> Grid:
    names = list(frames[0].errors)
    head: list[Text] = ["On the validation rows", *(METRICS[name].label for name in names)]
    means = [column([f.errors[name].mean() for f in frames], number) for name in names]
    spreads = [column([spread(f.errors[name]) for f in frames], number) for name in names]
    baselines = [column([f.baselines[name] for f in frames], number) for name in names]
    if r2 := [f.r2 for f in frames if f.r2]:
        head.append(Frames("R² (pooled: small folds)" if pooled else "R²" for _, pooled in r2))
        means.append(column([value for value, _ in r2], share))
        spreads, baselines = [*spreads, ""], [*baselines, ""]
    rows = {"Mean of the folds": means, "Spread": spreads, phrases.baseline(task): baselines}
    return Grid(head, list(rows.items()), note)


def _places(counts: list[int]) -> Frames:
    """Where each fold stands, from 0 to 1. The axis cannot move, so the folds do."""
    return Frames((np.arange(k) + 0.5) / k for k in counts)


def _picture(rows: int, frames: list[Scores], counts: list[int]) -> Chart:
    def stripes(name: str, role: int, colour: str) -> Trace:
        # Validation is painted over training, which can then be a few long boxes.
        x, y = zip(*(_stripes(f.roles >= role) for f in frames), strict=True)
        rows, folds = zip(*(_members(f.roles == role) for f in frames), strict=True)
        exact = {"x": Frames(rows), "y": Frames(folds)}
        return style.area(name, Frames(x), Frames(y), colour, meta=exact)

    margin = Frames(np.full(k, -0.035 * rows) for k in counts)
    numbers = Frames([str(i + 1) * (k <= NUMBERED) for i in range(k)] for k in counts)
    traces = [stripes("Training", 1, TRAIN), stripes("Validation", 2, VALID)]
    traces.append(style.words(margin, _places(counts), numbers))
    note = f"Each stripe is one fit.{style.sample_note(DRAWN_ROWS, rows)}"
    note += " Only some of the fits are shown." * (max(counts) > DRAWN_FOLDS)
    across = axis("rows, in file order", (-0.07 * rows, rows), showgrid=False)
    return Chart("Which rows judge which fit", traces, across, axis("fold", (1, 0), **BARE), note)


def _errors(errors: list[Floats], baselines: list[float], label: str) -> Chart:
    every, chance = np.concatenate(errors), max(baselines)
    top = min(every.max(), 3 * max(np.quantile(every, 0.9), 1e-3 * chance), 10 * chance)
    top = chance if top < chance < 1.5 * top else top
    limits, x = padded([0, top]), _places([len(e) for e in errors])

    def level(name: str, values: list[float], colour: str, dash: str) -> Trace:
        heights = Frames(clipped([value, value], limits, beyond=1) for value in values)
        exact = {"x": [np.nan], "y": Frames([value] for value in values)}
        return line(name, [0, 1], heights, colour, width=1.5, dash=dash, meta=exact)

    exact = {"x": Frames(np.arange(len(e)) + 1 for e in errors), "y": Frames(errors)}
    held, size = Frames(clipped(e, limits) for e in errors), 10 if len(errors[0]) <= NUMBERED else 5
    traces = [
        dots("Each fold", x, held, VALID, size=size, meta=exact, hoverinfo="y"),
        level("Mean", [e.mean() for e in errors], INK, "solid"),
        *[level("Baseline", baselines, BASELINE, "dash")] * bool(chance <= top),
    ]
    note = "More folds mean fewer rows in each, so single folds scatter more."
    note += " Wild ones stop at the top." * bool(every.max() > limits[1])
    axes = axis("folds, first to last", (0, 1), **BARE), axis(label, limits)
    return Chart("Each fold's validation error", traces, *axes, note)
