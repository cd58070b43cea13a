"""The Data page's picture of a task, before any model."""

from typing import Any

import numpy as np

from core.arrays import Fold
from core.tables.relevance import most_telling
from core.tables.task import Task

from ..charts import style
from ..charts.scene import Scene
from ..charts.style import TRAIN, VALID, axis
from ..live import Chart, View


def view(task: Task) -> View:
    train, valid = fold = task.holdout()
    names = task.features.names
    source = " and ".join(names) if len(names) < 3 else f"{len(names)} features"
    sentence = (
        f"Predict {task.target} from {source}. {len(train):,} rows train the model, and "
        f"{len(valid):,} validate it."
    )
    points = [_points(task, fold)] if len(task.features.numbers) else []
    return View(sentence, [*points, _target(task, fold)], "short")


def _points(task: Task, fold: Fold) -> Chart:
    scene, count = Scene.of(most_telling(task, 1 + task.classify), fold), len(task.features.names)
    plane = len(scene.task.features.numbers) > 1
    up = scene.axis(1) if plane else axis(task.target, showticklabels=not task.classify)
    note = "Hollow points are validation rows." * task.classify
    note += f" Drawn against the most telling of {count} features." * (count > 1 + plane)
    return Chart("The task", scene.points(), scene.axis(0), up, note + scene.note)


def _target(task: Task, fold: Fold) -> Chart:
    x: Any
    if task.classify:
        x, across = task.labels, style.label_axis(task.target, task.labels)
        train, valid = (np.bincount(task.y[rows], minlength=len(x)) for rows in fold)
    else:
        edges = np.linspace(*style.padded(task.y, by=0.001), 21)
        x, across = (edges[1:] + edges[:-1]) / 2, axis(task.target)
        train, valid = (np.histogram(task.y[rows], edges)[0] for rows in fold)
    bars = [style.bars("Training", x, train, TRAIN), style.bars("Validation", x, valid, VALID)]
    return Chart("The target", bars, across, axis("rows"))
