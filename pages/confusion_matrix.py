"""A classifier's mistakes, the accuracy trap, a calculator, and the cost of mistakes."""

import streamlit as st

from core.scoring.metrics import Counts
from ui import router
from ui.live.component import show
from ui.state import cache, study
from ui.views import mistakes
from ui.widgets import controls, formulas, matrix, models

router.ensure()
CHAPTER_COUNTS = {
    "TN": ("True negatives", 60),
    "FP": ("False positives", 16),
    "FN": ("False negatives", 20),
    "TP": ("True positives", 70),
}


def fitted() -> None:
    now = study.current(classify=True)
    matrix.explore(
        now.rows.table,
        lambda: models.pick(now),
        lambda model: now.get(mistakes.validated, model),
        now.keep,
    )


def trap() -> None:
    shares = mistakes.PREVALENCES
    prevalence = controls.stepped("Positive rows", "prevalence", shares, 0.001, mistakes.one_in)
    show(cache.shared(mistakes.accuracy_trap), prevalence, key="trap")


def calculator() -> None:
    *cells, last = st.columns(5)
    counts = []
    for column, (name, (label, start)) in zip(cells, CHAPTER_COUNTS.items(), strict=True):
        with column:
            counts.append(controls.number(label, f"count_{name}", start, 0, 10**12))
    with last:
        beta = matrix.beta()
    left, right = st.columns(2, gap="medium")
    with left:
        show(mistakes.calculator(Counts(*counts)), key="calculator")
    with right:
        formulas.classification(Counts(*counts), beta)


def cost_of(mistake: str, key: str, default: float) -> float:
    label = f"A false {mistake} costs"
    return float(controls.number(label, key, default, 0.001, 1e12, step=1.0, format="%g"))


def costs() -> None:
    now = study.current(classify=True, two_classes=True)
    wide, fp_column, fn_column, model_column = st.columns([2.5, 1.4, 1.4, 2.2], gap="medium")
    with wide:
        threshold = matrix.threshold()
    with fp_column:
        fp = cost_of("positive", "fp_cost", 1.0)
    with fn_column:
        fn = cost_of("negative", "fn_cost", 5.0)
    with model_column:
        model = models.pick(now)
    counts, labels = now.get(mistakes.threshold_counts, model), now.task.labels
    view = now.keep(("costs", model, fp, fn), lambda: mistakes.costs(counts, labels, fp, fn))
    show(view, threshold, key="costs")
    with formulas.expander():
        formulas.cost(fp, fn)


controls.tabs(
    "confusion_matrix",
    {
        "Matrix": fitted,
        "The accuracy trap": trap,
        "Calculator": calculator,
        "The cost of mistakes": costs,
    },
)
