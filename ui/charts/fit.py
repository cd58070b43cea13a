"""A picture of fitted models: a curve or regions where the features allow, else a substitute."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from contourpy import FillType, contour_generator

from core.arrays import Floats, Fold, sample
from core.text import _, sentences

from ..live import Chart, Frames, Trace
from . import style
from .residuals import Sides, against_actual
from .scene import Scene
from .style import INK, VALID, axis, line

if TYPE_CHECKING:
    from core.tables.features import Features
    from core.tables.task import Task

    Predict = Callable[[Features], Floats]  # of shape (frames, rows) or (frames, classes, rows)

CURVE_POINTS = 200
PROBABILITY_POINTS = 120
MESH_SIDES = (70, 48, 32)  # the finest is used whose outlines are light enough to move
OUTLINE_POINTS = 1_500  # in one frame
MANY_CLASSES = 8
RESIDUAL_WIDTH = 1 / 300  # of the axis
HISTOGRAM_ROWS, HISTOGRAM_BINS = 5_000, 20
HOLLOW = _("Fitted to the training rows; hollow points are validation rows.")


def fit_chart(task: Task, fold: Fold, predict: Predict, *, residuals: bool = False) -> Chart:
    """One frame for each model of a path."""
    scene = Scene.of(task, fold)
    if not scene.shape:
        return _confidence(task, fold, predict) if task.classify else _diagonal(task, fold, predict)
    if not task.classify:
        return _curve(scene, predict, residuals)
    return _probabilities(scene, predict) if scene.shape == 1 else _regions(scene, predict)


def _along(scene: Scene, predict: Predict, points: int) -> tuple[Floats, Floats]:
    x = np.linspace(*scene.limits(0), points)
    return scene.shown(0, x), predict(scene.task.features.at(x[None]))


def _curve(scene: Scene, predict: Predict, residuals: bool) -> Chart:
    x, fitted = _along(scene, predict, CURVE_POINTS)
    traces = [*scene.points(), line(_("Fit"), x, Frames(fitted), INK)]
    notes = [_("Fitted to the training rows.")]
    if residuals:
        traces.insert(0, _residuals(scene, predict))
        notes.append(_("Upright lines are validation residuals."))
    up = axis(scene.task.target, style.typical(scene.task.y[scene.drawn], by=0.12))
    return Chart(_("The fit"), traces, scene.axis(0), up, sentences(*notes, scene.note))


def _residuals(scene: Scene, predict: Predict) -> Trace:
    half_width = RESIDUAL_WIDTH / 2 * np.ptp(scene.shown(0, scene.limits(0)))
    x, actual = scene.x(0, scene.valid), scene.task.y[scene.valid]
    predicted = predict(scene.task.features.take(scene.valid))
    xs, ys = style.boxes(x - half_width, x + half_width, actual, predicted)
    return style.area("", xs, Frames(ys), style.tint(VALID, 0.5))


def _diagonal(task: Task, fold: Fold, predict: Predict) -> Chart:
    rows = fold[1][sample(len(fold[1]), style.MAX_MOVING)]
    sides: Sides = {_("Validation"): (VALID, task.y[rows], predict(task.features.take(rows)))}
    chart = against_actual(task.target, sides, style.sample_note(len(rows), len(fold[1])))
    why = _("No curve can show these features, so these are validation rows.")
    return replace(chart, note=sentences(why, chart.note))


def _probabilities(scene: Scene, predict: Predict) -> Chart:
    labels = scene.task.labels
    x, probabilities = _along(scene, predict, PROBABILITY_POINTS)
    if len(labels) == 2:
        with_curve, title = [1], _("probability of {label}", label=labels[1])
    else:
        with_curve, title = list(range(len(labels))), _("probability")
    traces = scene.points()
    for k in with_curve:
        name = _("probability of {label}", label=labels[k])
        traces.append(line(name, x, Frames(probabilities[:, k]), style.series(k), showlegend=False))
    up = axis(title, (-0.05, 1.05))
    return Chart(_("The fit"), traces, scene.axis(0), up, sentences(HOLLOW, scene.note))


def _regions(scene: Scene, predict: Predict) -> Chart:
    labels = scene.task.labels
    for side in MESH_SIDES if len(labels) < MANY_CLASSES else MESH_SIDES[1:]:
        by_class = _outlines(scene, predict, side)
        lengths = np.array([[len(outline) for outline in frames] for frames in by_class])
        if lengths.sum(axis=0).max() <= OUTLINE_POINTS:
            break
    regions = []
    for k, frames in enumerate(by_class):
        xs, ys = (Frames(outline[:, column] for outline in frames) for column in (0, 1))
        name, colour = _("predicted {label}", label=labels[k]), style.tint(style.series(k), 0.2)
        regions.append(style.area(name, xs, ys, colour, showlegend=False))
    traces, note = [*regions, *scene.points()], sentences(HOLLOW, scene.note)
    return Chart(_("Decision regions"), traces, scene.axis(0), scene.axis(1), note)


def _outlines(scene: Scene, predict: Predict, side: int) -> list[list[Floats]]:
    """For each class and frame, the edge of where that class is the likeliest."""
    x, y = (np.linspace(*scene.limits(column), side) for column in (0, 1))
    probabilities = predict(scene.task.features.at(np.reshape(np.meshgrid(x, y), (2, -1))))
    frames, classes = probabilities.shape[:2]
    # An exact 0, as from a tree, would pull the neighbouring regions' edges apart.
    least = probabilities.max(axis=1, keepdims=True) / 10
    probabilities = np.where(probabilities == 0, least, probabilities)
    # Logarithms make a linear model's edge exact. A tie goes to the first class, as in predicting.
    scores = np.log(probabilities) - 1e-9 * np.arange(classes)[:, None]
    scores = scores.reshape(frames, classes, side, side)
    across, up = scene.shown(0, x), scene.shown(1, y)
    outlines = []
    for k in range(classes):
        leads = scores[:, k] - np.delete(scores, k, axis=1).max(axis=1)
        outlines.append([_outline(across, up, lead) for lead in leads])
    return outlines


def _outline(x: Floats, y: Floats, lead: Floats) -> Floats:
    """The edge of where `lead` is positive, as one closed path. Holes wind the other way."""
    contours = contour_generator(x, y, lead, fill_type=FillType.ChunkCombinedOffset)
    (points,), (offsets,) = contours.filled(0, np.inf)[:2]
    if points is None or offsets is None:
        return np.empty((0, 2))
    # Going back to the start after each ring draws nothing, and keeps the rings in one fill.
    return _corners(np.insert(points, offsets[1:].astype(int), points[0], axis=0))


def _corners(points: Floats) -> Floats:
    """Without the points in the middle of a level or upright run."""
    points = points[np.r_[True, np.diff(points, axis=0).any(axis=1)]]
    in_line = (points[:-2] == points[1:-1]) & (points[1:-1] == points[2:])
    return points[np.r_[True, ~in_line.any(axis=1), True]]


def _confidence(task: Task, fold: Fold, predict: Predict) -> Chart:
    rows, labels = fold[1][sample(len(fold[1]), HISTOGRAM_ROWS)], task.labels
    probabilities, y = predict(task.features.take(rows)), task.y[rows]
    if len(labels) == 2:
        title = _("predicted probability of {label}", label=labels[1])
        traces = [
            _histogram(_("actually {label}", label=label), probabilities[:, 1, y == k], colour)
            for k, (label, colour) in enumerate(zip(labels, style.SERIES, strict=False))
        ]
    else:
        title = _("predicted probability of the true class")
        traces = [_histogram(_("Validation"), probabilities[:, y, np.arange(len(y))], VALID)]
    tallest = np.max([trace["y"].values for trace in traces])
    up = axis(_("share of rows"), (0, 1.05 * tallest), tickformat=".0%")
    why = _("No regions can show these features, so these are validation rows.")
    note = sentences(why, style.sample_note(len(rows), len(fold[1])))
    return Chart(_("How sure the model is"), traces, axis(title, (0, 1)), up, note)


def _histogram(name: str, probabilities: Floats, colour: str) -> Trace:
    """Of probabilities with the shape (frames, rows)."""
    bins = np.linspace(0, 1, HISTOGRAM_BINS + 1)
    counts = np.array([np.histogram(frame, bins)[0] for frame in np.clip(probabilities, 0, 1)])
    steps = Frames(np.column_stack([counts, counts[:, -1]]) / max(probabilities.shape[1], 1))
    fill = style.tint(colour, 0.25)
    return line(name, bins, steps, colour, shape="hv", fill="tozeroy", fillcolor=fill)
