"""Folds: how many, how they are dealt, and what each one scores."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ui import router
from core.experiments.folds import FoldScores, fit_shown_folds, score_folds
from core.families import Model
from core.scoring.losses import METRICS
from core.selection.budget import LEAVE_ONE_OUT_ROWS, PAGE_SECONDS, allows_leave_one_out, most_folds
from core.text import _
from ui.host import memory
from ui.state.language import translated
from ui.state.settings.lessons import FOLD
from ui.state.settings.splitting import FOLDS, LEAVE_ONE_OUT
from ui.state.study import Study
from ui.views import folds
from ui.widgets import choices, controls, formulas, measured, messages, models, splitting
from ui.widgets.component import show
from ui.widgets.controls import Tab

router.ensure()

WIDTHS = [2.4, 2, 1.4]
FEWEST_OFFERED = 5  # folds
UNNOTICED_SECONDS = 0.6


def laid_out() -> tuple[Study, Model, str, DeltaGenerator, DeltaGenerator]:
    """Draw the slow controls. Return what they say, and the places for a slider and a view."""
    slider_room, scheme_column, by_column = st.columns(WIDTHS, gap="medium")
    view_room = st.container()
    switch, model_column, metric_column = st.columns(WIDTHS, gap="medium")
    with scheme_column:
        splitting.scheme()
    with by_column:
        splitting.scheme_column()
    now = choices.pick_study()
    if now.rows.test and not now.rows.test_file:
        messages.note(_("A change to or from grouped or forward folds deals new test rows."))
    with switch:
        help = _(
            "One fold for each row: up to {rows:,} rows, without groups or time.",
            rows=LEAVE_ONE_OUT_ROWS,
        )
        is_refused = not allows_leave_one_out(now.task)
        controls.toggle(_("Leave one out"), LEAVE_ONE_OUT, help=help, disabled=is_refused)
    with metric_column:
        metric = models.metric(now.task)
    with model_column:
        model = models.pick(now)
    with view_room:
        return measured.affordable(now, model), model, metric, slider_room, view_room


def all_folds() -> None:
    now, model, metric, slider_room, view_room = laid_out()
    task, is_one_out = now.task, now.split.leave_one_out
    seconds = model.cost(task).seconds
    with slider_room:
        counts = offered_counts(now, seconds)
        help = _("How many parts the rows are cut into. Each part validates once.")
        slider = controls.slider(_("Folds"), FOLDS, counts, help=help, disabled=is_one_out)

    def scores(count: int) -> FoldScores:
        return now.resplit(folds=count).fit(score_folds, model)

    missing = [count for count in counts if not now.resplit(folds=count).has(score_folds, model)]
    with view_room:
        if is_one_out or seconds * sum(missing) > UNNOTICED_SECONDS:
            show(folds.all_folds(task, [scores(now.split.folds)], metric))
            if not is_one_out:
                prepare_the_slider(counts, scores)
        else:
            every = [scores(count) for count in counts]
            view = now.resplit(folds=0).keep(
                ("all folds", model, metric, counts[-1]),
                lambda: folds.all_folds(task, every, metric),
            )
            show(view, slider)
    if counts[-1] < FOLDS.steps()[-1]:
        messages.note(why_no_more(counts[-1], task.most_folds))
    with formulas.expander():
        formulas.mean_of_folds(METRICS[metric].label, scores(now.split.folds).errors[metric].folds)


def prepare_the_slider(counts: list[int], scores: Callable[[int], FoldScores]) -> None:
    """The chosen number of folds is on the screen meanwhile."""
    bar = st.progress(0.0)
    for count in counts:
        doing = _("Preparing the slider: {folds} folds", folds=count)
        bar.progress((count / counts[-1]) ** 2, translated(doing))
        scores(count)
    st.rerun()


def offered_counts(now: Study, seconds: float) -> list[int]:
    """Every count up to k takes about k² / 2 fits."""
    most, fewest = most_folds(now.task, memory.limits()), max(FEWEST_OFFERED, now.split.folds)
    counts = [int(count) for count in FOLDS.steps() if count <= most]
    return [k for k in counts if k <= fewest or seconds * k**2 / 2 <= 2 * PAGE_SECONDS]


def why_no_more(count: int, possible: int) -> str:
    if count == possible:
        return _("The folds stop at {folds}: the rows allow no more.", folds=count)
    return _("The folds stop at {folds}: more would be too much work.", folds=count)


def fold_by_fold() -> None:
    now, model, metric, slider_room, view_room = laid_out()
    with view_room:
        scores = now.fit(score_folds, model)
        view = now.keep(
            ("fold by fold", model, metric),
            lambda: folds.fold_by_fold(now.task, scores, fit_shown_folds(now.task, model), metric),
            now.fitting(model),
        )
    with slider_room:
        help = _("The fold whose rows are held out.")
        fold = controls.stepped(_("Fold"), FOLD, scores.layout.folds + 1, help=help)
    with view_room:
        show(view, fold, key="one_fold")
    with formulas.expander():
        formulas.mean_of_folds(METRICS[metric].label, scores.errors[metric].folds)


controls.tabs(
    Tab("All folds", _("All folds"), all_folds),
    Tab("Fold by fold", _("Fold by fold"), fold_by_fold),
)
