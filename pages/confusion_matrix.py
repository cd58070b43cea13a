"""A classifier's mistakes, the accuracy trap, a calculator, and the cost of mistakes."""

import streamlit as st

from core.metrics import Counts
from ui import cache, controls, formulas, models, router, sections, study
from ui.live.component import show
from ui.views import classes, mistakes

router.ensure()
CHAPTER_COUNTS = {"TN": 60, "FP": 16, "FN": 20, "TP": 70}


def matrix() -> None:
    now = study.current(classify=True)
    wide, model_column, beta_column, switch = sections.matrix_columns()
    with model_column:
        model = models.pick(now.task)
    with beta_column:
        beta = sections.beta()
    with switch:
        shares = sections.shares()
    with wide:
        if len(now.task.labels) == 2:
            threshold = sections.threshold()
        else:
            threshold = None
            st.caption(
                "Each row gets its likeliest class. For a threshold, pick a positive class in the sidebar."
            )
    scored, positions = now.get(mistakes.validated, model)
    view = now.keep((model, beta, shares), lambda: classes.view(scored, beta, shares))
    sections.mistakes(view, scored, threshold, beta, now.rows.table, positions)


def trap() -> None:
    help = "How common the positive class is."
    prevalence = controls.stepped(
        "Positive rows", "prevalence", mistakes.PREVALENCES, 0.001, show=mistakes.one_in, help=help
    )
    show(cache.shared(mistakes.accuracy_trap), prevalence, key="trap")


def calculator() -> None:
    *cells, last = st.columns(5)
    counts = []
    for column, (name, start) in zip(cells, CHAPTER_COUNTS.items(), strict=True):
        with column:
            counts.append(controls.number(name, f"count_{name}", start, 0, 10**12))
    with last:
        beta = sections.beta()
    left, right = st.columns(2, gap="medium")
    with left:
        show(mistakes.calculator(Counts(*counts)), key="calculator")
    with right:
        formulas.classification(Counts(*counts), beta)


def costs() -> None:
    now = study.current(classify=True, two_classes=True)
    wide, fp_column, fn_column, model_column = st.columns([2.5, 1.4, 1.4, 2.2], gap="medium")
    with wide:
        threshold = sections.threshold()
    with fp_column:
        fp = controls.number(
            "A false positive costs", "fp_cost", 1.0, 0.001, 1e12, step=1.0, format="%g"
        )
    with fn_column:
        fn = controls.number(
            "A false negative costs", "fn_cost", 5.0, 0.001, 1e12, step=1.0, format="%g"
        )
    with model_column:
        model = models.pick(now.task)
    counts = now.get(mistakes.threshold_counts, model)
    show(
        now.keep((model, fp, fn, "costs"), lambda: mistakes.costs(counts, now.task.labels, fp, fn)),
        threshold,
        key="costs",
    )
    with sections.explanation():
        st.latex(
            rf"\text{{cost per row}} = \frac{{{fp:.10g} \cdot FP + {fn:.10g} \cdot FN}}{{\text{{rows}}}}"
        )
        st.markdown(
            f"If the probabilities were exactly right, the cheapest threshold would be "
            f"${fp:.10g} / ({fp:.10g} + {fn:.10g}) = {fp / (fp + fn):.3f}$. They seldom are, so it is measured "
            "instead, on predictions for training rows that each fit had not seen."
        )


controls.tabs(
    "confusion_matrix",
    {
        "Matrix": matrix,
        "The accuracy trap": trap,
        "Calculator": calculator,
        "The cost of mistakes": costs,
    },
)
