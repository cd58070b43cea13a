"""A family's page: the same two tabs, whatever the family."""

from typing import Any

import streamlit as st

from core.families import Family
from core.text import _

from ..state.study import Study
from ..views import tuning
from . import choices, controls, formulas, models
from .component import show
from .controls import Tab


def swept(now: Study, family: Family, metric: str) -> tuning.Tuning:
    return now.get(tuning.view, family, models.grid(now, family), models.terms(now, family), metric)


def page(family: Family) -> None:
    classify = None if len(family.tasks) > 1 else family.tasks[0] == "class"
    now, has_degree = choices.pick_study(classify=classify), models.has_degree_slider(family)

    def sweep() -> tuple[tuning.Tuning, Any]:
        """Draw the settings that need a new sweep. Return it, and the column left for a slider."""
        wide, *middle, narrow = st.columns([3, 2, 1] if has_degree else [5, 1], gap="medium")
        with narrow:
            metric = models.metric(now.task)
        if has_degree:
            with middle[0]:
                models.degree_slider(now, family)
        return swept(now, family, metric), wide

    def live() -> None:
        found, wide = sweep()
        with wide:
            slider = models.slider(now, family)
        show(found.view, slider)
        with formulas.expander():
            if family.lesson:
                st.markdown(family.lesson.idea)
                if family.lesson.formula:
                    st.latex(family.lesson.formula(slider.value))
            formulas.one_standard_error(found.sweep)

    def side_by_side() -> None:
        found, wide = sweep()
        wide.text(found.about_nine)
        show(found.nine, key="nine")

    controls.tabs(
        Tab("Live", _("Live"), live), Tab("Side by side", _("Side by side"), side_by_side)
    )
