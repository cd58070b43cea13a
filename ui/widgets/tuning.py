"""A family's page: the same two tabs, whatever the family."""

from collections.abc import Hashable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.families import Family
from core.selection.advice import Advice
from core.selection.tuning import tune
from core.text import _
from core.wording import number

from ..state import costs
from ..state.study import Study
from ..views.tuning import Pictures, pictures
from . import ask_first, choices, controls, formulas, messages, models
from .component import show
from .controls import Tab


def page(family: Family) -> None:
    classify = None if len(family.tasks) > 1 else family.tasks[0] == "class"
    chosen = choices.pick_study(classify=classify)
    now = models.with_page_folds(chosen, family)
    if now is not chosen:
        stand_in = _(
            "Leave-one-out is too much work for this model, so {folds} folds stand in.",
            folds=now.split.folds,
        )
        messages.note(stand_in)
    ask_first.switch()
    controls.tabs(
        Tab("Live", _("Live"), lambda: _live(now, family)),
        Tab("Side by side", _("Side by side"), lambda: _side_by_side(now, family)),
    )


def swept(now: Study, family: Family, metric: str) -> tuple[Pictures, Hashable]:
    """The pictures for the settings as they are, and what their answer depends on."""
    terms, table = models.terms(now, family), now.source.name
    reach, advice = models.allowed(now, family, terms), models.advice(now, family, terms, metric)
    found = now.keep(
        (pictures, family, reach, terms, metric, table),
        lambda: pictures(tune(reach.sampled(now.task), family, terms, advice), table),
        lambda: costs.sweeping(reach.sampled(now.task), family, reach.values, terms, fits=1),
    )
    return found, now.key(family, terms, metric)


def _live(now: Study, family: Family) -> None:
    metric, room = _slow_controls(now, family)
    with room:
        slider = models.slider(now, family)
    found, about = swept(now, family, metric)
    ask_first.show(found.answer, found.question, slider, about)
    with formulas.expander():
        if lesson := family.lesson:
            messages.markdown(lesson.idea)
            if lesson.formula:
                st.latex(lesson.formula(slider.value))
        _explain_the_rule()
        if not ask_first.awaits_guess(about):
            _work_it_out(models.advice(now, family, models.terms(now, family), metric))


def _side_by_side(now: Study, family: Family) -> None:
    metric, room = _slow_controls(now, family)
    if reason := models.allowed(now, family, models.terms(now, family)).reason:
        with room:
            messages.note(reason)
    found, about = swept(now, family, metric)
    show(found.unscored_grid if ask_first.awaits_guess(about) else found.grid, key="nine")


def _slow_controls(now: Study, family: Family) -> tuple[str, DeltaGenerator]:
    """Draw those that need a new sweep. Return the metric, and the room left for a live slider."""
    wide, *middle, narrow = st.columns([3, 2, 1] if family.has_degree else [5, 1], gap="medium")
    with narrow:
        metric = models.metric(now.task)
    if family.has_degree:
        with middle[0]:
            models.degree_slider(now, family)
    return metric, wide


def _explain_the_rule() -> None:
    messages.markdown(
        _(
            "A model **underfits** when it is too simple to follow the pattern, and **overfits** "
            "when it follows the training rows' noise: the training error falls while the "
            "validation error rises."
        )
    )
    messages.markdown(
        _(
            "The lowest validation error is partly luck. So every model within one **standard "
            "error** of it is **good enough**, and the simplest of them is advised. The standard "
            "error is the spread between the folds, over the root of their number."
        )
    )


def _work_it_out(advice: Advice) -> None:
    if advice.advised is None:
        return
    folds = advice.sweep.valid.shape[1]
    amounts = advice.lowest, advice.spread, advice.sweep.good_enough
    lowest, spread, total = (formulas.tex(number(amount, 6)) for amount in amounts)
    st.latex(rf"{lowest} + \frac{{{spread}}}{{\sqrt{{{folds}}}}} = {total}")
    if advice.is_narrowed:
        messages.note(
            _(
                "Here the folds disagree so much that this would pass a model near the baseline, "
                "or far worse than the plain linear one. So the line is drawn at {error}.",
                error=number(advice.good_enough),
            )
        )
