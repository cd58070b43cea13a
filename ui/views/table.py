"""The Data page's picture of a task, before any model."""

import numpy as np

from core.task import Task

from .. import escape
from ..charts import style
from ..charts.fit import Scene
from ..charts.style import TRAIN, VALID, axis
from ..live.view import Chart, View


def view(task: Task) -> View:
    train, valid = fold = task.holdout()
    features, scene = task.features, Scene.of(task, fold)
    names, charts = features.number_names + features.category_names, [_target(task, fold)]
    if len(features.numbers):
        up = (
            scene.axis(1)
            if task.classify and len(features.numbers) > 1
            else axis(task.target, showticklabels=not task.classify)
        )
        note = "Hollow points are validation rows." * task.classify
        if len(names) > 1 + task.classify:
            note += f" The first of {len(names)} features."
        charts.insert(
            0, Chart("The task", scene.points(), style.layout(scene.axis(0), up), note + scene.note)
        )
    source = " and ".join(names) if len(names) < 3 else f"{len(names)} features"
    return View(
        f"Predict {task.target} from {source}. {len(train):,} rows train the model, and {len(valid):,} validate it.",
        charts,
        "short",
    )


def _target(task: Task, fold: tuple[np.ndarray, np.ndarray]) -> Chart:
    if task.classify:
        x, across = (
            [escape.plotly(label, 20) for label in task.labels],
            axis(task.target, type="category"),
        )
        counts = [np.bincount(task.y[rows], minlength=len(task.labels)) for rows in fold]
    else:
        edges = np.linspace(*style.padded(task.y, by=0.001), 21)
        x, across = ((edges[1:] + edges[:-1]) / 2).tolist(), axis(task.target)
        counts = [np.histogram(task.y[rows], edges)[0] for rows in fold]
    bars = [
        {"type": "bar", "name": name, "x": x, "y": count, "marker": {"color": colour}}
        for name, colour, count in zip(
            ("Training", "Validation"), (TRAIN, VALID), counts, strict=True
        )
    ]
    return Chart(
        "The target",
        bars,
        style.layout(across, axis("rows")) | {"barmode": "stack", "bargap": 0.08},
    )
