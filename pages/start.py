"""What Foldwise is, one chart to drag, and the way to the other pages."""

import streamlit as st

from core.families import least_squares
from core.text import _
from ui import navigation, router
from ui.state.language import translated
from ui.state.settings.models import complexity
from ui.widgets import choices, messages, models, tuning
from ui.widgets.component import show

router.ensure()

with messages.input_errors():
    dragged = complexity(least_squares.FAMILY).is_chosen()  # until then, this is no tuning
    now = choices.pick_study(classify=False, tuning=dragged)
    degree = models.slider(now, least_squares.FAMILY)
    show(tuning.swept(now, least_squares.FAMILY, "mse").brief, degree)

groups = [group for group in navigation.groups() if group.title]
for column, group in zip(st.columns(len(groups)), groups, strict=True):
    with column, st.container(gap=None):
        st.markdown(f"**{translated(group.title)}**")
        for page in group.pages:
            st.page_link(page.for_streamlit(), help=translated(page.purpose))

about = _(
    "Every page works on an example or on your own table: pick one in the sidebar. "
    "Foldwise follows chapter 7 of Yao-Jen Kuo's *Machine Learning for Newbies*."
)
st.caption(translated(about))
