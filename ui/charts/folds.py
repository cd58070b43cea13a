"""Folds as stripes across the rows, and each fold's error.

The axes hold still while the number of folds changes, so the folds stand at places from 0 to 1.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats, Ints
from core.text import _, sentences

from ..live import Axis, Chart, Cursor, Frames, Trace
from . import style
from .style import BASELINE, INK, TRAIN, VALID, axis, dots, line, padded

if TYPE_CHECKING:
    from core.experiments.folds import Errors, FoldScores, Layout
    from core.tables.task import Task

NUMBERED = 20  # folds, at most
STRIPE = 0.8  # of a fold's room
THINNEST = 0.008  # of the rows, so that a fold of one row shows
LEFT_MARGIN = 0.07


def one_stripe_chart(task: Task, scores: FoldScores) -> Chart:
    """One frame for each fold, which stands out from the rest."""
    edges = np.linspace(0, 1, len(scores.layout.folds) + 1)
    return replace(stripes_chart(task, [scores]), spotlight=np.c_[edges[:-1], edges[1:]])


def stripes_chart(task: Task, frames: Sequence[FoldScores]) -> Chart:
    """One frame for each number of folds."""
    stripes = _stripes([scores.layout for scores in frames])
    folds = [scores.layout.folds for scores in frames]
    x = Frames(np.full(len(shown), -LEFT_MARGIN / 2 * len(task)) for shown in folds)
    numbers = style.words(
        x, Frames(_places(len(shown)) for shown in folds), Frames(map(_numbers, folds))
    )
    note: str = _("Each stripe is one fit.")
    if frames[-1].count > len(folds[-1]):
        note = sentences(note, _("{shown} of the fits are shown.", shown=len(folds[-1])))
    across = axis(_row_order(task), (-LEFT_MARGIN * len(task), len(task)), showgrid=False)
    title = _("Which rows judge which fit")
    return Chart(title, [*stripes, numbers], across, _bare(_("fold"), (1, 0)), note)


def _numbers(folds: Ints) -> list[str]:
    return [str(fold + 1) if len(folds) <= NUMBERED else "" for fold in folds]


def _row_order(task: Task) -> str:
    if task.split.leave_one_out:
        return _("rows, in file order")
    match task.scheme:
        case "forward" if task.split.column:
            return _("rows, in order of {column}", column=task.split.column)
        case "forward" | "ordered":
            return _("rows, in file order")
        case "grouped":
            return _("rows, after shuffling whole groups")
        case _:
            return _("rows, after shuffling")


def _stripes(layouts: Sequence[Layout]) -> list[Trace]:
    training, validation = zip(*map(_runs, layouts), strict=True)
    return [
        _boxes(_("Training"), training, layouts, TRAIN),
        _boxes(_("Validation"), validation, layouts, VALID),
    ]


def _runs(layout: Layout) -> tuple[Ints, Ints]:
    """Runs of training rows and of validation rows, each as (stripe, start, stop)."""
    stripes = np.arange(len(layout.folds))
    first, last = layout.training.T
    start, stop = layout.validation.T
    around = np.vstack([np.c_[stripes, first, start], np.c_[stripes, stop, last]])
    return around[around[:, 1] < around[:, 2]], np.c_[stripes, start, stop]


def _boxes(name: str, frames: Sequence[Ints], layouts: Sequence[Layout], colour: str) -> Trace:
    outlines, end_rows, folds = [], [], []
    for runs, layout in zip(frames, layouts, strict=True):
        stripes, start, stop = runs.T
        middle = _places(len(layout.folds))[stripes]
        half = STRIPE / 2 / len(layout.folds)
        thinnest = THINNEST * layout.validation.max()
        left = np.minimum(start, stop - thinnest)
        outlines.append(style.boxes(left, stop, middle + half, middle - half))
        end_rows.append(np.c_[start + 1, stop].ravel())
        folds.append(np.repeat(layout.folds[stripes] + 1, 2))
    x, y = zip(*outlines, strict=True)
    real = {"x": Frames(end_rows), "y": Frames(folds)}
    return style.area(name, Frames(x), Frames(y), colour, meta=real)


def errors_chart(frames: Sequence[Errors], label: str) -> Chart:
    """One frame for each number of folds."""
    level = _level(_("Baseline"), [errors.baseline for errors in frames], BASELINE, "dash")
    note = _("More folds mean fewer rows in each, so single folds tend to scatter more.")
    return replace(_errors_chart(frames, label, level), note=note)


def one_error_chart(errors: Errors, shown: Ints, label: str) -> Chart:
    """One frame for each of the shown folds. Each fold is judged against a baseline of its own."""
    places, numbers = _places(len(errors.folds)), {"x": np.arange(len(errors.folds)) + 1}
    size = _dot_size(errors)
    baselines = dots(
        _("Baseline"), places, errors.baselines, BASELINE, size=size, symbol="diamond", meta=numbers
    )
    chart = _errors_chart([errors], label, baselines)
    return replace(chart, cursor=Cursor(places[shown]), note=_("The upright line marks this fold."))


def _errors_chart(frames: Sequence[Errors], label: str, baseline: Trace) -> Chart:
    x = Frames(_places(len(errors.folds)) for errors in frames)
    y = Frames(errors.folds for errors in frames)
    numbers = Frames(np.arange(len(errors.folds)) + 1 for errors in frames)
    traces = [
        dots(_("Each fold"), x, y, VALID, size=_dot_size(frames[0]), meta={"x": numbers}),
        _level(_("Mean"), [errors.mean for errors in frames], INK, "solid"),
    ]
    top = _top(frames)
    if max(errors.baseline for errors in frames) <= top:
        traces.insert(0, baseline)  # beneath the folds
    up = axis(label, padded([0, top]))
    return Chart(_("Each fold's validation error"), traces, _bare(_("fold"), (0, 1)), up)


def _top(frames: Sequence[Errors]) -> float:
    """A wild fold is left off the top. The baseline gets in when it is not far off."""
    every = np.concatenate([errors.folds for errors in frames])
    baseline = max(errors.baseline for errors in frames)
    usual = np.quantile(every[every > 0], 0.9) if every.any() else 0  # most folds may be faultless
    top = min(every.max(), 3 * max(usual, 1e-3 * baseline), 10 * baseline)
    top = min(top, style.typical(every, by=0)[1])
    return float(baseline if top < baseline < 1.5 * top else top)


def _dot_size(errors: Errors) -> float:
    return 10 if errors.folds.size <= NUMBERED else 5


def _level(name: str, heights: Sequence[float], colour: str, dash: str) -> Trace:
    y = Frames([height, height] for height in heights)
    return line(name, [0, 1], y, colour, width=1.5, dash=dash)


def _places(count: int) -> Floats:
    return (np.arange(count) + 0.5) / count


def _bare(title: str, limits: tuple[float, float]) -> Axis:
    return axis(title, limits, showticklabels=False, showgrid=False)
