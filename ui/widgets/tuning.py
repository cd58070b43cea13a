"""The degree, ridge and logistic pages: the same two tabs, with another model."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ..live.component import show
from ..state import study
from ..views import tuning
from . import controls, formulas, models


def page(name: str, explain: Callable[[Any], None]) -> None:
    """`explain` shows the model's formula, given the live slider's value."""
    now, penalised = study.current(classify=name == "logistic"), name != "polynomial_degree"

    def sweep() -> tuple[tuning.Tuning, Any]:
        """Draw the settings that need a new sweep. Return it, and the column left for a slider."""
        wide, *middle, narrow = st.columns([3, 2, 1] if penalised else [5, 1], gap="medium")
        with narrow:
            metric = models.metric(now.task)
        if not penalised:
            return now.get(tuning.degrees, models.plain_ceiling(now.task).degree, metric), wide
        with middle[0]:
            degree = models.penalised_degree(now.task)
        return now.get(tuning.penalties, degree, metric), wide

    def live() -> None:
        found, wide = sweep()
        with wide:
            slider = (models.penalty_slider if penalised else models.degree_slider)(now.task)
        show(found.view, slider)
        with formulas.expander():
            explain(slider.value)
            formulas.one_standard_error(found.sweep)

    def side_by_side() -> None:
        found, wide = sweep()
        wide.text(found.about_nine)
        show(found.nine, key="nine")

    controls.tabs(name, {"Live": live, "Side by side": side_by_side})
