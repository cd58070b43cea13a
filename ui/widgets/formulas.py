"""Formulas with the current numbers put in."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import RegressionMetrics
from core.arrays import Floats
from core.scoring.metrics import Counts
from core.text import _
from core.wording import SUPERSCRIPTS, number, setting, share, typed

from ..state.language import translated
from . import messages

LEVEL = {raised: level for level, raised in SUPERSCRIPTS.items()}
TERMS_SHOWN = 5  # of a sum
RIDGE_STEP = r"""
    J &= \frac1m \lVert Xw - y \rVert^2 + \frac{\lambda}{m} \lVert w \rVert^2 \\
    \nabla J &= \frac2m X^\top (Xw - y) + \frac{2\lambda}{m} w \\
    w &:= w - \alpha \nabla J
        = w \left(1 - \frac{2\alpha\lambda}{m}\right) - \frac{2\alpha}{m} X^\top (Xw - y)"""
LOGISTIC_STEP = r"""
    J &= -\frac1m \sum \left[ y \log \sigma(Xw) + (1 - y) \log (1 - \sigma(Xw)) \right]
        + \frac{1}{2mC} \lVert w \rVert^2 \\
    \nabla J &= \frac1m X^\top (\sigma(Xw) - y) + \frac{1}{mC} w \\
    w &:= w - \alpha \nabla J
        = w \left(1 - \frac{\alpha}{mC}\right) - \frac{\alpha}{m} X^\top (\sigma(Xw) - y)"""


def expander(label: str = _("How this works")) -> DeltaGenerator:
    return st.expander(translated(label), icon=":material/function:")


def tex(text: str) -> str:
    """A word, or a number from `core.wording`, for a formula."""
    digits, _times, power = translated(text).replace("−", "-").partition(" × 10")
    if power:
        return rf"\text{{{digits}}} \times 10^{{{power.translate(LEVEL)}}}"
    return rf"\text{{{digits}}}"


def aligned(*lines: str) -> None:
    st.latex(r"\begin{aligned}" + r"\\[0.7em]".join(lines) + r"\end{aligned}")


def _amount(value: float) -> str:
    """With more digits than the tables give, for those who check by hand."""
    return tex(number(value, 6))


def _share(value: float | Floats) -> str:
    return tex(share(float(value), 4))


def _over(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def _is(name: str, *steps: str) -> str:
    return f"{tex(name)} &= {' = '.join(steps)}"


def regression(scores: RegressionMetrics, m: int) -> None:
    squares, sizes = _amount(scores.mse * m), _amount(scores.mae * m)
    unexplained = _over(r"\sum (y - \hat y)^2", r"\sum (y - \bar y)^2")
    messages.markdown(
        _(
            r"On the $m = {rows}$ rows scored, with $y$ the truth and $\hat y$ the prediction:",
            rows=m,
        )
    )
    aligned(
        _is(_("MSE"), r"\frac1m \sum (y - \hat y)^2", _over(squares, m), _amount(scores.mse)),
        _is(_("RMSE"), r"\sqrt{" + tex(_("MSE")) + "}", _amount(scores.rmse)),
        _is(_("MAE"), r"\frac1m \sum |y - \hat y|", _over(sizes, m), _amount(scores.mae)),
        f"R^2 &= 1 - {unexplained} = {_share(scores.r2)}",
    )
    messages.markdown(
        _(
            r"A **residual** is $y - \hat y$. RMSE and MAE are in the target's own units. $R^2$ "
            "is 1 for perfect predictions, 0 for the mean of these rows, and below 0 for worse."
        )
    )


def classification(counts: Counts, beta: float) -> None:
    tn, fp, fn, tp = counts.tn, counts.fp, counts.fn, counts.tp

    def rate(name: str, formula: str, hits: object, misses: object, value: Floats) -> str:
        return _is(name, formula, _over(hits, f"{hits} + {misses}"), _share(value))

    right = _over("TP + TN", tex(_("all rows"))), _over(f"{tp} + {tn}", counts.total)
    aligned(
        _is(_("accuracy"), *right, _share(counts.accuracy)),
        rate(_("precision"), _over("TP", "TP + FP"), tp, fp, counts.precision),
        rate(_("recall"), _over("TP", "TP + FN"), tp, fn, counts.recall),
        rate(_("specificity"), _over("TN", "TN + FP"), tn, fp, counts.specificity),
        *_f_score(counts, beta),
    )
    messages.markdown(
        _(
            "**Precision** is how often an alarm is right: watch it when false positives are "
            "costly. **Recall** is how many positives are found: watch it when false negatives are."
        )
    )


def _f_score(counts: Counts, beta: float) -> list[str]:
    score = _share(counts.f_beta(beta))
    if np.isinf(beta):
        recall = tex(_("recall"))
        return [rf"F_\infty &= {recall} = {score}"]
    top = r"(1 + \beta^2)\,TP"
    formula = _over(top, rf"{top} + \beta^2 FN + FP")
    hits = rf"{1 + beta**2:g} \cdot {counts.tp}"
    filled = _over(hits, rf"{hits} + {beta**2:g} \cdot {counts.fn} + {counts.fp}")
    return [rf"F_{{{beta:g}}} &= {formula}", f"&= {filled} = {score}"]


def cost(false_positive: float, false_negative: float) -> None:
    fp, fn = tex(typed(false_positive)), tex(typed(false_negative))
    aligned(_is(_("cost per row"), _over(rf"{fp} \cdot FP + {fn} \cdot FN", tex(_("rows")))))
    cheapest = tex(number(false_positive / (false_positive + false_negative), 3))
    messages.markdown(
        _(
            "If the probabilities were exactly right, the cheapest threshold would be {formula}. "
            "They seldom are, so it is measured instead, on training rows that each fit had not "
            "seen.",
            formula=f"${fp} / ({fp} + {fn}) = {cheapest}$",
        )
    )


def mean_of_folds(label: str, errors: Floats) -> None:
    terms = [_amount(error) for error in errors[:TERMS_SHOWN]]
    if len(errors) > TERMS_SHOWN:
        terms.append(r"\dots")
    messages.markdown(
        _(
            "The model is fitted once for each fold, without that fold's rows, and scored on them. "
            "Filling gaps and scaling are learnt afresh each time, so nothing leaks from the fold."
        )
    )
    aligned(_is(label, _over(" + ".join(terms), len(errors)), _amount(errors.mean())))
    messages.markdown(
        _(
            "The **spread** is the standard deviation between folds. It is not a confidence "
            "interval, because the fits share most of their training rows."
        )
    )


def bias_and_variance() -> None:
    names = [tex(name) for name in (_("bias"), _("variance"), _("noise"))]
    bias = rf"\underbrace{{(E\,\hat y - f)^2}}_{{{names[0]}^2}}"
    variance = rf"\underbrace{{E\,(\hat y - E\,\hat y)^2}}_{{{names[1]}}}"
    noise = rf"\underbrace{{\sigma^2}}_{{{names[2]}}}"
    st.latex(rf"E\,(y - \hat y)^2 = {bias} + {variance} + {noise}")
    messages.markdown(
        _(
            "$f$ is the truth, and $E$ the mean over all the samples that might have been drawn. "
            "Only generated data has a known $f$."
        )
    )


def descent(m: int, rate: float, penalty: float, *, classify: bool) -> None:
    messages.markdown(_("Write down the loss, take its slope, and step against it:"))
    aligned(LOGISTIC_STEP if classify else RIDGE_STEP)
    symbol = "C" if classify else r"\lambda"
    messages.markdown(
        _(
            "Here there are {rows} rows, the learning rate is {rate} and the penalty is {penalty}. "
            r"Each step first shrinks the weights a little, then moves them downhill. The "
            r"intercept is left out of $\lVert w \rVert$ and is not shrunk, which makes the answer "
            "scikit-learn's.",
            rows=f"$m = {m}$",
            rate=rf"$\alpha = {tex(setting(rate))}$",
            penalty=f"${symbol} = {tex(setting(penalty))}$",
        )
    )
