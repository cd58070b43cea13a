"""Formulas with the current numbers put in."""

import numpy as np
import streamlit as st

from core import RegressionMetrics, Sweep
from core.arrays import Floats
from core.metrics import Counts
from core.sweeps import spread
from core.wording import SUPERSCRIPTS, number, share

_LEVEL = {raised: level for level, raised in SUPERSCRIPTS.items()}


def tex(text: str) -> str:
    """A number from `core.wording`, for a formula."""
    digits, _, power = text.replace("−", "-").partition(" × 10")
    return rf"\text{{{digits}}}" + rf" \times 10^{{{power.translate(_LEVEL)}}}" * bool(power)


def regression(scores: RegressionMetrics, rows: int) -> None:
    mse, rmse, mae = (tex(number(v)) for v in (scores.mse, scores.rmse, scores.mae))
    squares, sizes = (tex(number(v * rows)) for v in (scores.mse, scores.mae))
    st.markdown(
        f"On the $m = {rows}$ validation rows, with $y$ the truth and $\\hat y$ the prediction:"
    )
    st.latex(rf"""\begin{{aligned}}
        \text{{MSE}} &= \frac1m \sum (y - \hat y)^2 = \frac{{{squares}}}{{{rows}}} = {mse} \\
        \text{{RMSE}} &= \sqrt{{\text{{MSE}}}} = {rmse} \\
        \text{{MAE}} &= \frac1m \sum |y - \hat y| = \frac{{{sizes}}}{{{rows}}} = {mae} \\
        R^2 &= 1 - \frac{{\sum (y - \hat y)^2}}{{\sum (y - \bar y)^2}} = {tex(share(scores.r2))}
    \end{{aligned}}""")
    st.markdown(
        "A **residual** is $y - \\hat y$. RMSE and MAE are in the target's own units. "
        "$R^2$ is 1 for perfect predictions, 0 for the mean of these rows, and below 0 for worse."
    )


def classification(c: Counts, beta: float) -> None:
    def row(name: str, formula: str, top: str, bottom: str, value: float) -> str:
        return rf"\text{{{name}}} &= {formula} = \frac{{{top}}}{{{bottom}}} = {tex(share(value))}"

    rows = [
        row(
            "accuracy",
            r"\frac{TP + TN}{\text{all rows}}",
            f"{c.tp} + {c.tn}",
            f"{c.total}",
            c.accuracy,
        ),
        row("precision", r"\frac{TP}{TP + FP}", f"{c.tp}", f"{c.tp} + {c.fp}", c.precision),
        row("recall", r"\frac{TP}{TP + FN}", f"{c.tp}", f"{c.tp} + {c.fn}", c.recall),
        row("specificity", r"\frac{TN}{TN + FP}", f"{c.tn}", f"{c.tn} + {c.fp}", c.specificity),
    ]
    if np.isinf(beta):
        rows.append(rf"F_\infty &= \text{{recall}} = {tex(share(c.recall))}")
    else:
        top = rf"{1 + beta**2:g} \cdot {c.tp}"
        formula = r"\frac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + \beta^2 FN + FP}"
        rows.append(
            row(
                f"F{beta:g}",
                formula,
                top,
                rf"{top} + {beta**2:g} \cdot {c.fn} + {c.fp}",
                c.f_beta(beta),
            )
        )
    st.latex(r"\begin{aligned}" + r"\\[0.7em]".join(rows) + r"\end{aligned}")
    st.markdown(
        "**Precision** is how often an alarm is right: watch it when false positives are costly. "
        "**Recall** is how many positives are found: watch it when false negatives are."
    )


def one_standard_error(sweep: Sweep) -> None:
    errors = sweep.valid[sweep.best]
    lowest, deviation, limit = (
        tex(number(v)) for v in (errors.mean(), spread(errors), sweep.good_enough)
    )
    st.markdown(
        "The lowest validation error is partly luck, so every model within one standard error of "
        "it counts as a tie, and the simplest of them is advised. The line is drawn at"
    )
    st.latex(
        rf"\text{{lowest}} + \frac{{\text{{spread}}}}{{\sqrt{{\text{{folds}}}}}} = {lowest} + \frac{{{deviation}}}{{\sqrt{{{len(errors)}}}}} = {limit}"
    )
    st.markdown(
        "A model **underfits** when it is too stiff to follow the pattern, and **overfits** when it "
        "follows the training rows' noise: training error falls while validation error rises."
    )


def mean_of_folds(label: str, errors: Floats) -> None:
    terms = [tex(number(error)) for error in errors[:5]] + [r"\dots"] * (len(errors) > 5)
    st.markdown(
        "The model is fitted once for each fold, without that fold's rows, and scored on them. "
        "Filling gaps and scaling are learnt afresh each time, so nothing leaks from the fold."
    )
    st.latex(
        rf"\text{{{label}}} = \frac{{{' + '.join(terms)}}}{{{len(errors)}}} = {tex(number(errors.mean()))}"
    )
    st.markdown(
        "The **spread** is the standard deviation between folds. It is not a confidence interval, "
        "because the fits share most of their training rows."
    )
