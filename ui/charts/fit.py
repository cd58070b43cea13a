"""A picture of fitted models: a curve or regions where the features allow, else a substitute."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from contourpy import FillType, contour_generator

from core.arrays import Floats, Ints
from core.features import Features
from core.solvers import Fit
from core.sweeps import Fold
from core.task import Task

from ..live.view import Chart, Frames
from . import style
from .style import INK, TRAIN, VALID, Trace, area, axis, clipped, dots, line, padded

DAY = 86_400_000  # plotly's dates are milliseconds


@dataclass(frozen=True)
class Scene:
    """A split of a task, and the rows of it that get drawn."""

    task: Task
    train: Ints
    valid: Ints
    total: int

    @classmethod
    def of(cls, task: Task, fold: Fold, most: int = style.MAX_POINTS) -> "Scene":
        total = len(fold[0]) + len(fold[1])
        train, valid = (
            rows[style.sample(len(rows), -(-most * len(rows) // total))] for rows in fold
        )
        return cls(task, train, valid, total)

    @property
    def shape(self) -> int:
        """How many axes the features need; 0 when they cannot be drawn."""
        features = self.task.features
        drawable = not len(features.codes) and len(features.numbers) <= 1 + self.task.classify
        return len(features.numbers) * drawable

    @property
    def note(self) -> str:
        return style.sample_note(len(self.train) + len(self.valid), self.total)

    def limits(self, column: int) -> tuple[float, float]:
        return padded(self.task.features.numbers[column, np.r_[self.train, self.valid]], by=0.03)

    def axis(self, column: int) -> dict[str, Any]:
        name, limits = (
            self.task.features.number_names[column],
            self.shown(column, self.limits(column)),
        )
        return axis(name, limits, type="date" if name in self.task.features.dates else "linear")

    def shown(self, column: int, values: Any) -> Floats:
        features = self.task.features
        return np.asarray(values) * (DAY if features.number_names[column] in features.dates else 1)

    def x(self, column: int, rows: Ints) -> Floats:
        return self.shown(column, self.task.features.numbers[column, rows])

    def points(self) -> list[Trace]:
        """Against the first feature or, for classes, in the plane of the first two."""
        task, sides = self.task, {"Training": self.train, "Validation": self.valid}
        if not task.classify:
            return [
                dots(name, self.x(0, rows), task.y[rows], style.tint(colour, 0.8))
                for (name, rows), colour in zip(sides.items(), (TRAIN, VALID), strict=True)
            ]
        traces = []
        for k, label in enumerate(task.labels):
            for side, rows in sides.items():
                own, training = rows[task.y[rows] == k], side == "Training"
                height = (
                    self.x(1, own)
                    if len(task.features.numbers) > 1
                    else np.full(len(own), k / (len(task.labels) - 1))
                )
                symbol = style.SYMBOLS[k % len(style.SYMBOLS)] + "-open" * (not training)
                name = label if training else f"{label} (validation)"
                listed = training and len(task.labels) <= 8
                traces.append(
                    dots(
                        name,
                        self.x(0, own),
                        height,
                        style.series(k),
                        symbol=symbol,
                        showlegend=listed,
                    )
                )
        return traces


Predict = Callable[[Features], Floats]  # of shape (frames, rows) or (frames, classes, rows)


def fit_chart(scene: Scene, predict: Predict, *, residuals: bool = False) -> Chart:
    if not scene.task.classify:
        return _curve(scene, predict, residuals) if scene.shape else _against_actual(scene, predict)
    return (_confidence, _probabilities, _regions)[scene.shape](scene, predict)


def path_chart(task: Task, fold: Fold, fit: Fit, *, residuals: bool = False) -> Chart:
    """One frame for each model of a path."""
    scene = Scene.of(task, fold)
    if not scene.shape:
        scene = Scene.of(task, fold, 15_000 if task.classify else 450)
    return fit_chart(scene, fit.predict, residuals=residuals)


def _along(scene: Scene, predict: Predict, points: int = 200) -> tuple[Floats, Floats]:
    x = np.linspace(*scene.limits(0), points)
    return scene.shown(0, x), predict(scene.task.features.at(x[None]))


def _curve(scene: Scene, predict: Predict, residuals: bool) -> Chart:
    task, (x, fitted) = scene.task, _along(scene, predict)
    limits = padded(task.y[scene.train], task.y[scene.valid], by=0.12)
    traces = [
        *scene.points(),
        line("Fit", x, Frames(clipped(fitted, limits, beyond=2)), INK, meta={"y": Frames(fitted)}),
    ]
    note = "Fitted to the training rows."
    if residuals:
        at, predicted = scene.x(0, scene.valid), predict(task.features.take(scene.valid))
        ends = style.segments(task.y[scene.valid], clipped(predicted, limits, beyond=1))
        traces.insert(
            0, line("", style.segments(at, at), Frames(ends), style.tint(VALID, 0.5), width=1)
        )
        note += " Upright lines are validation residuals."
    return Chart(
        "The fit", traces, style.layout(scene.axis(0), axis(task.target, limits)), note + scene.note
    )


def _against_actual(scene: Scene, predict: Predict) -> Chart:
    task = scene.task
    sides = {"Validation": (VALID, task.y[scene.valid], predict(task.features.take(scene.valid)))}
    chart = against_actual(task.target, sides, style.sample_note(len(scene.valid), scene.total))
    return Chart(
        chart.title, chart.traces, chart.layout, f"No curve can show these features. {chart.note}"
    )


def against_actual(target: str, sides: dict[str, tuple[str, Floats, Floats]], note: str) -> Chart:
    """`sides` gives each series' colour, true values, and predictions of shape (frames, rows)."""
    limits = padded(*(y for _, y, _ in sides.values()), by=0.1)
    traces = [line("", limits, limits, style.BASELINE, width=1.5, dash="dash")] + [
        dots(
            name,
            y,
            Frames(clipped(predicted, limits)),
            style.tint(colour, 0.8),
            meta={"y": Frames(predicted)},
        )
        for name, (colour, y, predicted) in sides.items()
    ]
    return Chart(
        "Predicted against actual",
        traces,
        style.layout(axis(target, limits), axis(f"predicted {target}", limits)),
        f"Perfect predictions lie on the diagonal; wild ones stop at the edge.{note}",
    )


def _probabilities(scene: Scene, predict: Predict) -> Chart:
    labels, (x, p) = scene.task.labels, _along(scene, predict, 120)
    curves = [
        line(f"P({labels[k]})", x, Frames(p[:, k]), style.series(k), showlegend=False)
        for k in range(len(labels))[len(labels) == 2 :]
    ]
    title = f"probability of {labels[1]}" if len(labels) == 2 else "probability"
    return Chart(
        "The fit",
        [*scene.points(), *curves],
        style.layout(scene.axis(0), axis(title, (-0.05, 1.05))),
        f"Fitted to the training rows; hollow points are validation rows.{scene.note}",
    )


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
        regions.append(
            area(f"predicted {label}", xs, ys, style.tint(style.series(k), 0.2), showlegend=False)
        )
    return Chart(
        "Decision regions",
        [*regions, *scene.points()],
        style.layout(scene.axis(0), scene.axis(1)),
        f"Fitted to the training rows; hollow points are validation rows.{scene.note}",
    )


def _outline(x: Floats, y: Floats, lead: Floats) -> Floats:
    """The edge of where `lead` is positive, as one closed path. Holes wind the other way."""
    contours = contour_generator(x, y, lead, fill_type=FillType.ChunkCombinedOffset)
    (points,), (offsets,) = contours.filled(0, np.inf)[:2]
    if points is None or offsets is None:
        return np.empty((0, 2))
    # Going back to the start after each ring draws nothing, and keeps the rings in one fill.
    return np.insert(points, offsets[1:].astype(int), points[0], axis=0)


def _confidence(scene: Scene, predict: Predict) -> Chart:
    task, rows = scene.task, scene.valid
    p, y, bins = predict(task.features.take(rows)), task.y[rows], 20
    if len(task.labels) == 2:
        title, groups = (
            f"predicted probability of {task.labels[1]}",
            {f"actually {label}": p[:, 1, y == k] for k, label in enumerate(task.labels)},
        )
    else:
        title, groups = (
            "predicted probability of the true class",
            {"Validation": p[:, y, np.arange(len(y))]},
        )
    edges, traces = np.linspace(0, 1, bins + 1), []
    for k, (name, values) in enumerate(groups.items()):
        shares = np.array([np.histogram(v, bins, (0, 1))[0] for v in values]) / max(
            values.shape[1], 1
        )
        colour = style.series(k) if len(groups) > 1 else VALID
        steps = Frames(np.column_stack([shares, shares[:, -1]]))
        traces.append(
            line(
                name,
                edges,
                steps,
                colour,
                shape="hv",
                fill="tozeroy",
                fillcolor=style.tint(colour, 0.25),
            )
        )
    return Chart(
        "How sure the model is",
        traces,
        style.layout(axis(title, (0, 1)), axis("share of rows", (0, 1.02), tickformat=".0%")),
        f"No regions can show these features. Validation rows.{style.sample_note(len(rows), scene.total)}",
    )
