"""The Data page's picture of a task, before any model."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Fold
from core.text import _, ngettext, sentences
from core.wording import listing

from ..charts import style
from ..charts.scene import Scene
from ..charts.style import TRAIN, VALID, axis
from ..live import Chart, View

if TYPE_CHECKING:
    from core.tables.task import Task

MOST_NAMED = 2  # features
BANDS = 20


def view(task: Task, drawn: Task) -> View:
    """`drawn` is the task with only the numbers that get an axis."""
    fold = task.holdout()
    points = [_points(task, drawn, fold)] if len(task.features.numbers) else []
    return View(_sentence(task, fold), [*points, _target(task, fold)], "short")


def _sentence(task: Task, fold: Fold) -> str:
    names = task.features.names
    if len(names) <= MOST_NAMED:
        aim = _("Predict {target} from {features}.", target=task.target, features=listing(names))
    else:
        aim = _("Predict {target} from {count:,} features.", target=task.target, count=len(names))
    train, valid = fold
    split = ngettext(
        "{train:,} rows train the model, and {count:,} validates it.",
        "{train:,} rows train the model, and {count:,} validate it.",
        len(valid),
        train=len(train),
    )
    return sentences(aim, split)


def _points(task: Task, drawn: Task, fold: Fold) -> Chart:
    scene, axes = Scene.of(drawn, fold), len(drawn.features.numbers)
    up = scene.axis(1) if axes > 1 else axis(task.target, showticklabels=not task.classify)
    notes: list[str] = []
    if task.classify:
        notes.append(_("Hollow points are validation rows."))
    if (count := len(task.features.names)) > axes:
        notes.append(_("Drawn against the most telling of {count:,} features.", count=count))
    return Chart(_("The task"), scene.points(), scene.axis(0), up, sentences(*notes, scene.note))


def _target(task: Task, fold: Fold) -> Chart:
    x: tuple[str, ...] | np.ndarray
    note = ""
    if task.classify:
        x, across = task.labels, style.label_axis(task.target, task.labels)
        train, valid = (np.bincount(task.y[rows], minlength=len(x)) for rows in fold)
    else:
        edges = np.linspace(*style.typical(task.y, by=0.001), BANDS + 1)
        x, across = (edges[1:] + edges[:-1]) / 2, axis(task.target)
        train, valid = (np.histogram(task.y[rows], edges)[0] for rows in fold)
        if beyond := int(np.sum((task.y < edges[0]) | (task.y > edges[-1]))):
            note = ngettext(
                "{count:,} row lies far off the chart.",
                "{count:,} rows lie far off the chart.",
                beyond,
            )
    bars = [
        style.bars(_("Training"), x, train, TRAIN),
        style.bars(_("Validation"), x, valid, VALID),
    ]
    return Chart(_("The target"), bars, across, axis(_("rows")), note)
