"""The degree of a polynomial, against training and validation error."""

import streamlit as st

from ui import router
from ui.widgets import tuning

router.ensure()


def explain(degree: int) -> None:
    terms = ["w_0", "w_1 x", *(f"w_{{{d}}} x^{{{d}}}" for d in range(2, degree + 1))][: degree + 1]
    if degree > 4:
        terms[3:-1] = [r"\dots"]
    st.latex(r"\hat y = " + " + ".join(terms))
    st.markdown("The weights $w$ minimise the training MSE. Products of features are terms too.")


tuning.page("polynomial_degree", explain)
