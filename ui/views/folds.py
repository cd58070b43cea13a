"""The cross-validation page."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.metrics import METRICS, metric_names
from core.sweeps import Fold, spread
from core.task import Model, Task
from core.validation import baseline_predictor, model_predictor, out_of_fold
from core.wording import number, share

from ..charts import style
from ..charts.style import BASELINE, INK, TRAIN, VALID, axis, clipped, dots, line
from ..live.view import Chart, Frames, Grid, View
from . import phrases

DRAWN_ROWS = 150


@dataclass(frozen=True)
class Scores:
    """One number of folds, reduced to what is drawn."""

    name: str
    errors: dict[str, Floats]  # by metric: each fold's
    baselines: dict[str, Floats]
    r2: tuple[float, bool] | None
    sides: tuple[tuple[Floats, Floats], ...]  # training, validation: a broken line's x and y


def scores(task: Task, model: Model) -> Scores:
    folds, names = task.folds(), metric_names(for_classes=task.classify)
    scored, baseline = (
        out_of_fold(task, folds, p)
        for p in (model_predictor(task, model), baseline_predictor(task))
    )
    return Scores(
        phrases.folds(task),
        {name: scored.errors(name) for name in names},
        {name: baseline.errors(name) for name in names},
        None if task.classify else scored.r2(),
        _stripes(len(task), folds),
    )


def _stripes(rows: int, folds: list[Fold]) -> tuple[tuple[Floats, Floats], ...]:
    """Runs of neighbouring rows with one role, as level strokes: one height for each fold."""
    drawn = np.linspace(0, rows - 1, min(rows, DRAWN_ROWS)).round().astype(int)
    chosen = range(len(folds)) if len(folds) <= 20 else drawn[:: -(-len(drawn) // 30)]
    sides = []
    for side in (0, 1):
        member = np.zeros((len(chosen), rows), bool)
        for row, fold in zip(member, chosen, strict=True):
            row[folds[fold][side]] = True
        edges = np.diff(member[:, drawn].astype(int), prepend=0, append=0)
        (fold_of, starts), (_, stops) = np.nonzero(edges > 0), np.nonzero(edges < 0)
        height = (fold_of + 0.5) / len(chosen)
        sides.append(
            (style.segments(starts, stops) * rows / len(drawn), style.segments(height, height))
        )
    return tuple(sides)


def view(task: Task, frames: list[Scores], metric: str) -> View:
    label = METRICS[metric].label
    errors, baselines = (
        [f.errors[metric] for f in frames],
        [f.baselines[metric].mean() for f in frames],
    )
    sentences = [
        f"Over {f.name}, the validation {label} averages {number(e.mean())}, {phrases.against(e.mean(), b)}. "
        f"The folds run from {number(e.min())} to {number(e.max())}."
        for f, e, b in zip(frames, errors, baselines, strict=True)
    ]
    names = list(frames[0].errors)
    rows = [
        [title, *(Frames(number(show(getattr(f, source)[name])) for f in frames) for name in names)]
        for title, source, show in [
            ("Mean of the folds", "errors", np.mean),
            ("Spread (standard deviation)", "errors", spread),
            (phrases.baseline(task), "baselines", np.mean),
        ]
    ]
    head: list[str | Frames] = ["On the validation rows", *(METRICS[name].label for name in names)]
    if r2 := [f.r2 for f in frames if f.r2]:
        head.append(Frames("R² (pooled: small folds)" if pooled else "R²" for _, pooled in r2))
        for row, cell in zip(rows, (Frames(share(value) for value, _ in r2), "", ""), strict=True):
            row.append(cell)
    each = Frames("Each fold: " + ", ".join(map(number, e)) if len(e) <= 20 else "" for e in errors)
    panels = [
        _picture(len(task), frames),
        _errors(errors, baselines, label),
        Grid("", head, rows, each),
    ]
    return View(Frames(sentences), panels, "short")


def _numbered(counts: list[int]) -> tuple[Frames, Frames]:
    """Where each fold stands from 0 to 1, and its number. The axis cannot move, so these do."""
    return (
        Frames((np.arange(k) + 0.5) / k for k in counts),
        Frames([str(i + 1) if k <= 20 else "" for i in range(k)] for k in counts),
    )


def _picture(rows: int, frames: list[Scores]) -> Chart:
    counts = [len(next(iter(f.errors.values()))) for f in frames]
    width = Frames(150 / min(k, 30) for k in counts)
    stripes = [
        line(
            name,
            Frames(f.sides[side][0] for f in frames),
            Frames(f.sides[side][1] for f in frames),
            colour,
            width=width,
            hoverinfo="skip",
        )
        for side, (name, colour) in enumerate([("Training", TRAIN), ("Validation", VALID)])
    ]
    heights, numbers = _numbered(counts)
    labels = dots(
        "",
        Frames(np.full(k, -0.035 * rows) for k in counts),
        heights,
        INK,
        mode="text",
        text=numbers,
        textfont={"size": 10},
    )
    note = (
        f"Each stripe is one fit.{style.sample_note(DRAWN_ROWS, rows)}"
        + " Only some folds are." * (max(counts) > 30)
    )
    return Chart(
        "Which rows judge which fit",
        [*stripes, labels],
        style.layout(
            axis("rows, in file order", (-0.07 * rows, rows), showgrid=False),
            axis("fold", (1, 0), showticklabels=False, showgrid=False),
        ),
        note,
    )


def _errors(errors: list[Floats], baselines: list[float], label: str) -> Chart:
    every = np.concatenate(errors)
    top = min(
        every.max(), 3 * max(np.quantile(every, 0.9), 1e-3 * max(baselines)), 10 * max(baselines)
    )
    top = max(top, max(baselines)) if max(baselines) < 1.5 * top else top
    limits = (-0.1 * top, 1.08 * top) if top else (-0.1, 1.0)
    x, numbers = _numbered([len(e) for e in errors])

    def level(name: str, values: list[float], colour: str, dash: str) -> style.Trace:
        return line(
            name,
            [0, 1],
            Frames(clipped([v, v], limits, beyond=1) for v in values),
            colour,
            width=1.5,
            dash=dash,
        )

    exact = {"x": Frames(np.arange(len(e)) + 1 for e in errors), "y": Frames(errors)}
    traces = [
        dots(
            "Each fold",
            x,
            Frames(clipped(e, limits) for e in errors),
            VALID,
            size=10 if len(errors[0]) <= 20 else 5,
            meta=exact,
            hoverinfo="y",
        ),
        level("Mean", [e.mean() for e in errors], INK, "solid"),
        dots(
            "",
            x,
            Frames(np.full(len(e), limits[0] / 2) for e in errors),
            INK,
            mode="text",
            text=numbers,
            textfont={"size": 10},
        ),
    ]
    if max(baselines) <= top:
        traces.append(level("Baseline", baselines, BASELINE, "dash"))
    return Chart(
        "Each fold's validation error",
        traces,
        style.layout(
            axis("fold", (0, 1), showticklabels=False, showgrid=False), axis(label, limits)
        ),
        "More folds mean fewer rows in each, so single folds scatter more."
        + " Wild ones stop at the top." * bool(every.max() > limits[1]),
    )
