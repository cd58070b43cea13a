"""What Foldwise is, one chart to drag, and the way to the other pages."""

import streamlit as st

from core.families import least_squares
from ui import router
from ui.live.component import show
from ui.state import settings, study
from ui.widgets import messages, models, tuning

router.ensure()

with messages.input_errors():
    dragged = settings.get("degree", None) is not None  # until then, this is no tuning
    now = study.current(classify=False, tuning=dragged)
    degree = models.slider(now, least_squares.FAMILY)
    show(tuning.swept(now, least_squares.FAMILY, "mse").brief, degree)

for column, (group, pages) in zip(st.columns(4), list(router.PAGES.items())[1:], strict=True):
    with column, st.container(gap=None):
        st.markdown(f"**{group}**")
        for name, (title, icon, purpose) in pages.items():
            st.page_link(f"pages/{name}.py", label=title, icon=f":material/{icon}:", help=purpose)

st.caption(
    "Every page works on an example or on your own table: pick one in the sidebar. "
    "Foldwise follows chapter 7 of Yao-Jen Kuo's *Machine Learning for Newbies*."
)
