"""Ridge regression's alpha, against error and weights."""

import streamlit as st

from core.wording import setting
from ui import formulas, router, sections

router.ensure()


def explain(alpha: float) -> None:
    st.markdown(
        "Ridge picks the weights $w$ that minimise the squared errors plus a price on their size:"
    )
    st.latex(
        rf"\sum (y - \hat y)^2 + \alpha \sum_{{j \ge 1}} w_j^2, \qquad \alpha = {formulas.tex(setting(alpha))}"
    )
    st.markdown("The intercept $w_0$ goes free, so a huge $\\alpha$ leaves the mean.")


sections.penalty_page("ridge", classify=False, explain=explain)
