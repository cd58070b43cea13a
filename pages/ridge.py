"""Ridge regression's alpha, against error and weights."""

import streamlit as st

from core.wording import setting
from ui import router
from ui.widgets import formulas, tuning

router.ensure()


def explain(alpha: float) -> None:
    st.markdown("Ridge minimises the squared errors, plus a price on the size of the weights $w$:")
    loss = r"\sum (y - \hat y)^2 + \alpha \sum_{j \ge 1} w_j^2"
    st.latex(rf"{loss}, \qquad \alpha = {formulas.tex(setting(alpha))}")
    st.markdown(r"The intercept $w_0$ goes free, so a huge $\alpha$ leaves the mean.")


tuning.page("ridge", explain)
