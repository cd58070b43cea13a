"""The degree of a polynomial, against training and validation error."""

import streamlit as st

from ui import formulas, models, router, sections, study
from ui.views import tuning

router.ensure()
now = study.current(classify=False)

wide, narrow = st.columns([5, 1], gap="medium")
with wide:
    degree, top = models.degree_slider(now.task)
with narrow:
    metric = models.metric(now.task)
found = now.get(tuning.degrees, top, metric)
sections.tuning_tabs("polynomial_degree", found, degree)

with sections.explanation():
    terms = ["w_0", "w_1 x", *(f"w_{{{d}}} x^{{{d}}}" for d in range(2, degree.value + 1))][
        : degree.value + 1
    ]
    st.latex(
        r"\hat y = " + " + ".join(terms if len(terms) < 6 else [*terms[:3], r"\dots", terms[-1]])
    )
    st.markdown(
        "With several features, their products are terms too. The weights $w$ minimise the training MSE."
    )
    formulas.one_standard_error(found.sweep)
