"""The model sliders: their ranges, their defaults, and the models that they now describe."""

from typing import Any

import streamlit as st

from core.families import FAMILIES, Family, FamilyModel, Model, Terms, least_squares
from core.families.linear import plain_model
from core.families.solvers.basis import count_terms
from core.scoring.losses import METRICS, metric_names
from core.selection.budget import PAGE_SECONDS, Ceiling, top_degree
from core.tables.task import Task
from core.text import _

from ..host import memory
from ..state.setting import Position, Setting
from ..state.settings import models as settings
from ..state.study import Study
from . import controls, verdicts

DEGREE_HELP = least_squares.FAMILY.setting.help
OPENING_SECONDS = 0.6


def has_degree_slider(family: Family) -> bool:
    """Whether the degree is a second slider, beside the family's own."""
    return family.polynomial and not family.setting.is_degree


def ceiling(now: Study, family: Family, seconds: float = PAGE_SECONDS) -> Ceiling:
    task = now.task
    if family.setting.is_degree:  # all degrees are computed before the first chart
        seconds /= 4
    fits = 1 + (len(task) if task.split.leave_one_out else task.split.folds)
    wanted = Terms(10 if task.classify else 15, now.standardize)
    values = family.setting.grid
    return top_degree(
        task, family, wanted, memory.limits(), fits=fits, values=values, seconds=seconds
    )


def grid(now: Study, family: Family) -> tuple[float, ...]:
    if family.setting.is_degree:
        return tuple(range(ceiling(now, family).degree + 1))
    return tuple(settings.complexity(family).steps())


def slider(now: Study, family: Family, stored: Setting[float] | None = None) -> Position[Any]:
    """The family's live slider. `stored` keeps its value apart from that of the family's page."""
    setting = family.setting
    draw = controls.stepped if setting.scale == "log" else controls.slider
    stored = stored or settings.complexity(family)
    position = draw(setting.label, stored, grid(now, family), help=setting.help)
    if setting.is_degree:
        _explain(ceiling(now, family))
    return position


def degree_slider(now: Study, family: Family) -> None:
    degrees, start = _degrees(now, family)
    controls.slider("Degree", settings.degree(family), degrees, default=start, help=DEGREE_HELP)
    _explain(ceiling(now, family))


def terms(now: Study, family: Family) -> Terms:
    if not has_degree_slider(family):
        return Terms()
    return Terms(settings.degree(family).nearest(*_degrees(now, family)).value, now.standardize)


def _degrees(now: Study, family: Family) -> tuple[range, int]:
    """The second slider's values, and a start at which a penalty helps."""
    task, quick = now.task, ceiling(now, family, OPENING_SECONDS).degree
    # scikit-learn cannot fit high raw powers, so its users could not repeat such a start.
    degrees = range(1, min(quick, (6 if task.classify else 15) if now.standardize else 2) + 1)
    start = max((d for d in degrees if count_terms(task.features, d) <= len(task) / 2), default=1)
    return range(1, ceiling(now, family).degree + 1), start


def _explain(top: Ceiling) -> None:
    if top.reason:
        st.caption(f"The degree stops at {top.degree}. {top.reason}")


def metric(task: Task) -> str:
    names = {name: METRICS[name].label for name in metric_names(for_classes=task.classify)}
    help = (
        "Log loss punishes confident mistakes; error rate counts mistakes alone."
        if task.classify
        else "MSE averages the squared errors, RMSE is its root, and MAE averages their sizes."
    )
    stored = settings.CLASS_METRIC if task.classify else settings.METRIC
    return controls.select("Error", stored, names, help=help)


def tuned(now: Study, family: Family) -> FamilyModel:
    """What the sliders on the family's page now say."""
    value = settings.complexity(family).nearest(grid(now, family)).value
    return FamilyModel(family, value, terms(now, family))


def own_models(now: Study) -> dict[str, FamilyModel]:
    names = {
        "polynomial_degree": "Your degree slider",
        "ridge": "Your ridge sliders",
        "logistic": "Your logistic sliders",
    }
    return {
        title: tuned(now, FAMILIES[name])
        for name, title in names.items()
        if now.task.kind in FAMILIES[name].tasks
    }


def pick(now: Study) -> Model:
    """The model for a page that measures and does not tune."""
    plain = plain_model(now.task, standardize=now.standardize)
    models = {"Plain linear": plain, **own_models(now)}
    names = {name: f"{name}: {model.label}" for name, model in models.items()}
    names["verdict"] = _("The verdict's chosen model")
    help = "The model to measure: the plain linear one, one from a Tune page, or the verdict's."
    picked = controls.select("Model", settings.MODEL, names, help=help)
    if picked == "verdict":
        return verdicts.current(now, own_models(now).values()).chosen.model
    return models[picked]
