"""A classifier's mistakes, the accuracy trap, a calculator, and the cost of mistakes."""

import streamlit as st

from core.scoring.metrics import Counts
from core.text import _
from ui import router
from ui.state import cache
from ui.state.setting import Setting
from ui.state.settings.scoring import COUNTS, FN_COST, FP_COST, PREVALENCE
from ui.views import mistakes
from ui.widgets import choices, controls, formulas, matrix, models
from ui.widgets.component import show
from ui.widgets.controls import Tab

router.ensure()
CELLS = {
    "TN": "True negatives",
    "FP": "False positives",
    "FN": "False negatives",
    "TP": "True positives",
}


def fitted() -> None:
    now = choices.pick_study(classify=True)
    matrix.explore(
        now.rows.table,
        lambda: models.pick(now),
        lambda model: now.get(mistakes.validated, model),
        now.keep,
    )


def trap() -> None:
    shares = mistakes.PREVALENCES
    prevalence = controls.stepped("Positive rows", PREVALENCE, shares, show=mistakes.one_in)
    show(cache.shared(mistakes.accuracy_trap), prevalence, key="trap")


def calculator() -> None:
    *cells, last = st.columns(5)
    counts = []
    for column, (name, label) in zip(cells, CELLS.items(), strict=True):
        with column:
            counts.append(controls.number(label, COUNTS[name]))
    with last:
        beta = matrix.beta()
    left, right = st.columns(2, gap="medium")
    with left:
        show(mistakes.calculator(Counts(*counts)), key="calculator")
    with right:
        formulas.classification(Counts(*counts), beta)


def cost_of(mistake: str, setting: Setting[float]) -> float:
    label = f"A false {mistake} costs"
    return controls.number(label, setting, step=1.0, format="%g")


def costs() -> None:
    now = choices.pick_study(classify=True, two_classes=True)
    wide, fp_column, fn_column, model_column = st.columns([2.5, 1.4, 1.4, 2.2], gap="medium")
    with wide:
        threshold = matrix.threshold()
    with fp_column:
        fp = cost_of("positive", FP_COST)
    with fn_column:
        fn = cost_of("negative", FN_COST)
    with model_column:
        model = models.pick(now)
    counts, labels = now.get(mistakes.threshold_counts, model), now.task.labels
    view = now.keep(("costs", model, fp, fn), lambda: mistakes.costs(counts, labels, fp, fn))
    show(view, threshold, key="costs")
    with formulas.expander():
        formulas.cost(fp, fn)


controls.tabs(
    Tab("Matrix", _("Matrix"), fitted),
    Tab("The accuracy trap", _("The accuracy trap"), trap),
    Tab("Calculator", _("Calculator"), calculator),
    Tab("The cost of mistakes", _("The cost of mistakes"), costs),
)
