"""Formulas with the current numbers put in."""

from typing import Any

import numpy as np
import streamlit as st

from core import RegressionMetrics, Sweep
from core.arrays import Floats
from core.scoring.metrics import Counts
from core.selection.cross_validation import spread
from core.wording import SUPERSCRIPTS, number, share, typed

_LEVEL = {raised: level for level, raised in SUPERSCRIPTS.items()}


def expander(label: str = "How this works") -> Any:
    return st.expander(label, icon=":material/function:")


def tex(text: str) -> str:
    """A number from `core.wording`, for a formula."""
    digits, _, power = text.replace("−", "-").partition(" × 10")
    return rf"\text{{{digits}}}" + rf" \times 10^{{{power.translate(_LEVEL)}}}" * bool(power)


def _amount(value: float) -> str:
    """With more digits than the tables give, for those who check by hand."""
    return tex(number(value, 6))


def _share(value: float) -> str:
    return tex(share(value, 4))


def aligned(*lines: str) -> None:
    st.latex(r"\begin{aligned}" + r"\\[0.7em]".join(lines) + r"\end{aligned}")


def _over(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def _is(name: str, *steps: str) -> str:
    return rf"\text{{{name}}} &= {' = '.join(steps)}"


def regression(scores: RegressionMetrics, m: int, rows: str) -> None:
    mse, rmse, mae = map(_amount, (scores.mse, scores.rmse, scores.mae))
    squares, sizes = _amount(scores.mse * m), _amount(scores.mae * m)
    unexplained = _over(r"\sum (y - \hat y)^2", r"\sum (y - \bar y)^2")
    st.markdown(rf"On the $m = {m}$ {rows}, with $y$ the truth and $\hat y$ the prediction:")
    aligned(
        _is("MSE", r"\frac1m \sum (y - \hat y)^2", _over(squares, m), mse),
        _is("RMSE", r"\sqrt{\text{MSE}}", rmse),
        _is("MAE", r"\frac1m \sum |y - \hat y|", _over(sizes, m), mae),
        f"R^2 &= 1 - {unexplained} = {_share(scores.r2)}",
    )
    st.markdown(
        r"A **residual** is $y - \hat y$. RMSE and MAE are in the target's own units. "
        "$R^2$ is 1 for perfect predictions, 0 for the mean of these rows, and below 0 for worse."
    )


def classification(c: Counts, beta: float) -> None:
    def rate(name: str, hit: str, miss: str) -> str:
        hits, misses, value = getattr(c, hit.lower()), getattr(c, miss.lower()), getattr(c, name)
        filled = _over(hits, f"{hits} + {misses}")
        return _is(name, _over(hit, f"{hit} + {miss}"), filled, _share(value))

    right = _over("TP + TN", r"\text{all rows}"), _over(f"{c.tp} + {c.tn}", c.total)
    lines = [
        _is("accuracy", *right, _share(c.accuracy)),
        rate("precision", "TP", "FP"),
        rate("recall", "TP", "FN"),
        rate("specificity", "TN", "FP"),
    ]
    score = _share(c.f_beta(beta))
    if np.isinf(beta):
        lines += [rf"F_\infty &= \text{{recall}} = {score}"]
    else:
        top, filled = r"(1 + \beta^2)\,TP", rf"{1 + beta**2:g} \cdot {c.tp}"
        lines += [rf"F_{{{beta:g}}} &= " + _over(top, rf"{top} + \beta^2 FN + FP")]
        lines += ["&= " + _over(filled, rf"{filled} + {beta**2:g} \cdot {c.fn} + {c.fp}")]
        lines[-1] += f" = {score}"
    aligned(*lines)
    st.markdown(
        "**Precision** is how often an alarm is right: watch it when false positives are costly. "
        "**Recall** is how many positives are found: watch it when false negatives are."
    )


def cost(false_positive: float, false_negative: float) -> None:
    fp, fn = tex(typed(false_positive)), tex(typed(false_negative))
    aligned(_is("cost per row", _over(rf"{fp} \cdot FP + {fn} \cdot FN", r"\text{rows}")))
    st.markdown(
        "If the probabilities were exactly right, the cheapest threshold would be "
        f"${fp} / ({fp} + {fn}) = {false_positive / (false_positive + false_negative):.3f}$. "
        "They seldom are, so it is measured instead, on training rows that each fit had not seen."
    )


def one_standard_error(sweep: Sweep) -> None:
    errors = sweep.valid[sweep.best]
    lowest, deviation = _amount(errors.mean()), _amount(spread(errors))
    st.markdown(
        "The lowest validation error is partly luck, so every model within one standard error of "
        "it counts as a tie, and the simplest of them is advised."
    )
    formula = r"\text{lowest} + \frac{\text{spread}}{\sqrt{\text{folds}}}"
    filled = f"{lowest} + " + _over(deviation, rf"\sqrt{{{len(errors)}}}")
    aligned(_is("good enough", formula, filled, _amount(sweep.good_enough)))
    st.markdown(
        "A model **underfits** when it is too stiff to follow the pattern, and **overfits** when "
        "it follows the training rows' noise: training error falls while validation error rises."
    )


def mean_of_folds(label: str, errors: Floats) -> None:
    terms = [_amount(error) for error in errors[:5]] + [r"\dots"] * (len(errors) > 5)
    st.markdown(
        "The model is fitted once for each fold, without that fold's rows, and scored on them. "
        "Filling gaps and scaling are learnt afresh each time, so nothing leaks from the fold."
    )
    aligned(_is(label, _over(" + ".join(terms), len(errors)), _amount(errors.mean())))
    st.markdown(
        "The **spread** is the standard deviation between folds. It is not a confidence interval, "
        "because the fits share most of their training rows."
    )


def bias_and_variance() -> None:
    st.latex(r"""E\,(y - \hat y)^2 = \underbrace{(E\,\hat y - f)^2}_{\text{bias}^2}
        + \underbrace{E\,(\hat y - E\,\hat y)^2}_{\text{variance}}
        + \underbrace{\sigma^2}_{\text{noise}}""")
    st.markdown(
        "$f$ is the truth, and $E$ the mean over all the samples that might have been drawn. "
        "Only generated data has a known $f$."
    )
