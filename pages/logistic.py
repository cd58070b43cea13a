"""Logistic regression's C, against error and weights."""

import streamlit as st

from core.wording import setting
from ui import router
from ui.widgets import formulas, tuning

router.ensure()


def explain(C: float) -> None:
    st.markdown("The fit minimises the log loss, plus a price on the size of the weights $w$:")
    loss = r"-\sum \log p(\text{true class}) + \frac{1}{2C} \sum_{j \ge 1} w_j^2"
    st.latex(rf"{loss}, \qquad C = {formulas.tex(setting(C))}")
    st.markdown(
        "The intercept $w_0$ goes free, so a tiny $C$ leaves the classes' shares. "
        r"In the book's terms, $C = 1 / (2\lambda)$."
    )


tuning.page("logistic", explain)
