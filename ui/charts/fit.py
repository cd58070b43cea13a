"""A picture of fitted models: a curve or regions where the features allow, else a substitute."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from contourpy import FillType, contour_generator

from core.arrays import Floats, Fold, sample
from core.tables.features import Features
from core.tables.task import Task

from ..live import Chart, Frames
from . import style
from .residuals import against_actual
from .scene import Scene
from .style import INK, VALID, axis, clipped, line, padded

Predict = Callable[[Features], Floats]  # of shape (frames, rows) or (frames, classes, rows)
HOLLOW = "Fitted to the training rows; hollow points are validation rows."


def fit_chart(task: Task, fold: Fold, predict: Predict, *, residuals: bool = False) -> Chart:
    """One frame for each model of a path."""
    scene = Scene.of(task, fold)
    if scene.shape and task.classify:
        return (_probabilities if scene.shape == 1 else _regions)(scene, predict)
    if scene.shape:
        return _curve(scene, predict, residuals)
    return (_confidence if task.classify else _diagonal)(task, fold, predict)


def _along(scene: Scene, predict: Predict, points: int = 200) -> tuple[Floats, Floats]:
    x = np.linspace(*scene.limits(0), points)
    return scene.shown(0, x), predict(scene.task.features.at(x[None]))


def _curve(scene: Scene, predict: Predict, residuals: bool) -> Chart:
    task, (x, fitted) = scene.task, _along(scene, predict)
    limits = padded(task.y[scene.train], task.y[scene.valid], by=0.12)
    fit = line("Fit", x, Frames(clipped(fitted, limits, beyond=2)), INK, meta={"y": Frames(fitted)})
    traces, note = [*scene.points(), fit], "Fitted to the training rows."
    if residuals:
        at, predicted = scene.x(0, scene.valid), predict(task.features.take(scene.valid))
        half, ends = np.ptp(x) / 600, clipped(predicted, limits, beyond=1)
        xs, ys = style.boxes(at - half, at + half, task.y[scene.valid], ends)
        traces.insert(0, style.area("", xs, Frames(ys), style.tint(VALID, 0.5)))
        note += " Upright lines are validation residuals."
    return Chart("The fit", traces, scene.axis(0), axis(task.target, limits), note + scene.note)


def _diagonal(task: Task, fold: Fold, predict: Predict) -> Chart:
    rows = fold[1][sample(len(fold[1]), style.MAX_MOVING)]
    sides = {"Validation": (VALID, task.y[rows], predict(task.features.take(rows)))}
    chart = against_actual(task.target, sides, style.sample_note(len(rows), len(fold[1])))
    return replace(chart, note=f"No curve can show these features. Validation rows. {chart.note}")


def _probabilities(scene: Scene, predict: Predict) -> Chart:
    labels, (x, p) = scene.task.labels, _along(scene, predict, 120)
    curves = [
        line(f"P({labels[k]})", x, Frames(p[:, k]), style.series(k), showlegend=False)
        for k in range(len(labels))[len(labels) == 2 :]
    ]
    up = axis(f"probability of {labels[1]}" if len(labels) == 2 else "probability", (-0.05, 1.05))
    return Chart("The fit", [*scene.points(), *curves], scene.axis(0), up, HOLLOW + scene.note)


def _regions(scene: Scene, predict: Predict) -> Chart:
    task, side = scene.task, 70 if len(scene.task.labels) < 8 else 40
    x, y = (np.linspace(*scene.limits(column), side) for column in (0, 1))
    p = predict(task.features.at(np.reshape(np.meshgrid(x, y), (2, -1))))
    scores = np.log(np.maximum(p, 1e-300)).reshape(*p.shape[:2], side, side)
    regions = []
    for k, label in enumerate(task.labels):
        lead = scores[:, k] - np.delete(scores, k, axis=1).max(axis=1)
        outlines = [_outline(scene.shown(0, x), scene.shown(1, y), frame) for frame in lead]
        xs, ys = (Frames(outline[:, column] for outline in outlines) for column in (0, 1))
        colour = style.tint(style.series(k), 0.2)
        regions.append(style.area(f"predicted {label}", xs, ys, colour, showlegend=False))
    axes = scene.axis(0), scene.axis(1)
    return Chart("Decision regions", [*regions, *scene.points()], *axes, HOLLOW + scene.note)


def _outline(x: Floats, y: Floats, lead: Floats) -> Floats:
    """The edge of where `lead` is positive, as one closed path. Holes wind the other way."""
    contours = contour_generator(x, y, lead, fill_type=FillType.ChunkCombinedOffset)
    (points,), (offsets,) = contours.filled(0, np.inf)[:2]
    if points is None or offsets is None:
        return np.empty((0, 2))
    # Going back to the start after each ring draws nothing, and keeps the rings in one fill.
    return np.insert(points, offsets[1:].astype(int), points[0], axis=0)


def _confidence(task: Task, fold: Fold, predict: Predict) -> Chart:
    rows, labels, bins = fold[1][sample(len(fold[1]), 5_000)], task.labels, 20
    p, y = predict(task.features.take(rows)), task.y[rows]
    if len(labels) == 2:
        of, groups = labels[1], {f"actually {labels[k]}": p[:, 1, y == k] for k in (0, 1)}
    else:
        of, groups = "the true class", {"Validation": p[:, y, np.arange(len(y))]}
    edges, traces = np.linspace(0, 1, bins + 1), []
    for k, (name, values) in enumerate(groups.items()):
        counts = np.array([np.histogram(frame, bins, (0, 1))[0] for frame in values])
        steps = Frames(np.column_stack([counts, counts[:, -1]]) / max(values.shape[1], 1))
        colour = style.series(k) if len(groups) > 1 else VALID
        fill = {"fill": "tozeroy", "fillcolor": style.tint(colour, 0.25)}
        traces.append(line(name, edges, steps, colour, shape="hv", **fill))
    across = axis(f"predicted probability of {of}", (0, 1))
    tallest = np.max([trace["y"].values for trace in traces], axis=(0, 2))  # in each frame
    up = axis("share of rows", (0, 1.1 * np.quantile(tallest, 0.7)), tickformat=".0%")
    note = "No regions can show these features. Validation rows."
    note += style.sample_note(len(rows), len(fold[1]))
    return Chart("How sure the model is", traces, across, up, note)
