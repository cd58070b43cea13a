"""Four experiments: luck, too few rows, bias and variance, and drift."""

import streamlit as st

from ui import router
from core.experiments.bias_variance import bias_and_variance
from core.experiments.drift import drifting_errors
from core.experiments.resampling import learning_curve, luck_cost, luck_of_the_split
from core.text import _
from ui.state import cache
from ui.state.settings import lessons
from ui.views import bias_variance, drift, resampling
from ui.widgets import ask_first, choices, controls, formulas, measured, messages, models
from ui.widgets.component import show
from ui.widgets.controls import Tab

router.ensure()

ROLES = (
    _("**Training rows** set the weights."),
    _("**Validation rows** choose between models. Each choice uses them up a little."),
    _("**Test rows** are scored once, at the end. They speak for a future that resembles them."),
)


def luck() -> None:
    now = choices.pick_study().resplit(seed=0)
    wide, narrow = st.columns([2, 1], gap="medium")
    with narrow:
        model = models.pick(now)
    found = now.get(luck_of_the_split, model, cost=lambda: luck_cost(now.task, model))
    with wide:
        help = _("Each seed shuffles the rows another way.")
        seed = controls.slider(_("Seed"), lessons.SPLIT_SEED, range(len(found.single)), help=help)
    show(now.keep(("luck", model), lambda: resampling.luck(now.task, found)), seed, key="luck")


def more_rows() -> None:
    now = choices.pick_study().resplit(leave_one_out=False)
    wide, narrow = st.columns([2, 1], gap="medium")
    with narrow:
        model = models.pick(now)
        now = measured.affordable(now, model)
    curve = now.fit(learning_curve, model)
    with wide:
        most = int(curve.sizes[-1])
        size = controls.stepped(
            _("Training rows"), lessons.TRAINING_ROWS, curve.sizes, default=most
        )
    view = now.keep(("learning", model), lambda: resampling.learning(now.task, curve))
    show(view, size, key="learning")


def parts_of_the_error() -> None:
    ask_first.switch()
    wide, middle, narrow = st.columns([2, 1.3, 1], gap="medium")
    with middle:
        rows = controls.stepped(_("Rows in each sample"), lessons.BIAS_ROWS).value
    with narrow:
        noise = controls.slider(_("Noise"), lessons.BIAS_NOISE).value
    found = cache.shared(bias_and_variance, rows, noise)
    with wide:
        help = models.DEGREE_HELP
        degree = controls.slider(_("Degree"), lessons.BIAS_DEGREE, found.degrees, help=help)
    answer = cache.shared(bias_variance.view, found, rows)
    question = cache.shared(bias_variance.question, found, rows)
    ask_first.show(answer, question, degree, about=(bias_and_variance, rows, noise))
    with formulas.expander():
        formulas.bias_and_variance()


def drifting() -> None:
    help = _("How fast the level wanders. At 0, rows are i.i.d.: independent, and alike in kind.")
    speed = controls.slider(_("Drift"), lessons.DRIFT, help=help)
    show(cache.shared(drift.view, cache.shared(drifting_errors)), speed, key="drifting")
    for column, role in zip(st.columns(len(ROLES)), ROLES, strict=True):
        with column:
            messages.markdown(role)


controls.tabs(
    Tab("The luck of the split", _("The luck of the split"), luck),
    Tab("More rows", _("More rows"), more_rows),
    Tab("Bias and variance", _("Bias and variance"), parts_of_the_error),
    Tab("Drift", _("Drift"), drifting),
)
