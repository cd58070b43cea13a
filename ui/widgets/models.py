"""The model sliders: their ranges, their defaults, and the models that they now describe."""

import streamlit as st

from core.families.solvers.basis import count_terms
from core.scoring.losses import METRICS, metric_names
from core.selection.budget import PAGE_SECONDS, Ceiling, top_degree
from core.selection.search import FIRST_PENALTY, slider_penalties
from core.tables.task import Model, Task

from ..host import memory
from . import controls
from .controls import Position

DEGREE_HELP = "The highest power of the features: 0 is the mean, 1 a line, and more can bend."
PENALTY_HELP = {
    "alpha": "The penalty on large weights. 0 is plain least squares; more gives a smoother fit.",
    "C": "The inverse of the penalty on large weights. A small C gives a smoother boundary.",
}


def _ceiling(task: Task, values: int, seconds: float = PAGE_SECONDS) -> Ceiling:
    fits = 1 + (len(task) if task.split.leave_one_out else task.split.folds)
    wanted = 10 if task.classify else 15
    return top_degree(task, wanted, memory.limits(), fits=fits, values=values, seconds=seconds)


def plain_ceiling(task: Task) -> Ceiling:
    """These degrees are all computed before the first chart, so they get less time."""
    return _ceiling(task, 16, seconds=PAGE_SECONDS / 4)


def _explain(top: Ceiling) -> None:
    if top.reason:
        st.caption(f"The degree stops at {top.degree}: {top.reason}.")


def degree_slider(task: Task) -> Position[int]:
    """The slider of unpenalised degrees."""
    top = plain_ceiling(task)
    position = controls.slider("Degree", "degree", range(top.degree + 1), 1, help=DEGREE_HELP)
    _explain(top)
    return position


def _penalised(task: Task) -> tuple[str, Ceiling, int]:
    """The penalty page's degree: its key, its ceiling, and a start at which a penalty helps."""
    values = len(slider_penalties(task))
    quick = _ceiling(task, values, seconds=0.6).degree
    # scikit-learn cannot fit high raw powers, so its users could not repeat such a start.
    degrees = range(1, min(quick, (6 if task.classify else 15) if task.standardize else 2) + 1)
    start = max((d for d in degrees if count_terms(task.features, d) <= len(task) / 2), default=1)
    return "logistic_degree" if task.classify else "ridge_degree", _ceiling(task, values), start


def penalised_degree(task: Task) -> int:
    key, top, start = _penalised(task)
    position = controls.slider("Degree", key, range(1, top.degree + 1), start, help=DEGREE_HELP)
    _explain(top)
    return int(position.value)


def penalty_slider(task: Task, key: str = "") -> Position[float]:
    name, values = task.penalty_name, slider_penalties(task)
    return controls.stepped(name, key or name, values, FIRST_PENALTY, help=PENALTY_HELP[name])


def metric(task: Task) -> str:
    names = {name: METRICS[name].label for name in metric_names(for_classes=task.classify)}
    help = (
        "Log loss punishes confident mistakes; error rate counts mistakes alone."
        if task.classify
        else "MSE averages the squared errors, RMSE is its root, and MAE averages their sizes."
    )
    key = "class_metric" if task.classify else "metric"
    return controls.select("Error", key, names, task.loss, help=help)


def own_models(task: Task) -> dict[str, Model]:
    """What the sliders on the Tune pages now say."""
    key, top, start = _penalised(task)
    degree = controls.nearest(key, range(1, top.degree + 1), start).value
    penalty = controls.nearest(task.penalty_name, slider_penalties(task), FIRST_PENALTY).value
    tuned = Model(degree, penalty)
    if task.classify:
        return {"Your logistic sliders": tuned}
    plain = controls.nearest("degree", range(plain_ceiling(task).degree + 1), 1).value
    return {"Your degree slider": Model(plain, 0.0), "Your ridge sliders": tuned}


def pick(task: Task) -> Model:
    """The model for a page that measures and does not tune."""
    models = {"Plain linear": task.plain, **own_models(task)}
    names = {name: f"{name}: {task.describe(m)}" for name, m in models.items()}
    help = "The model to measure: the plain linear one, or the one you set on a Tune page."
    return models[controls.select("Model", "model", names, "Plain linear", help=help)]
