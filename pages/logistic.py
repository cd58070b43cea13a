"""Logistic regression's C, against error and weights."""

import streamlit as st

from core.wording import setting
from ui import formulas, router, sections

router.ensure()


def explain(C: float) -> None:
    st.markdown(
        "Logistic regression picks the weights $w$ that minimise the log loss plus a price on their size:"
    )
    st.latex(
        rf"-\sum \log p(\text{{true class}}) + \frac{{1}}{{2C}} \sum_{{j \ge 1}} w_j^2, \qquad C = {formulas.tex(setting(C))}"
    )
    st.markdown(
        "The intercept $w_0$ goes free, so a tiny $C$ leaves the classes' shares. In the book's terms, $C = 1 / (2\\lambda)$."
    )


sections.penalty_page("logistic", classify=True, explain=explain)
