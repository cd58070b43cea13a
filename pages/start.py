"""What Foldwise is, one chart to drag, and the two ways in."""

import streamlit as st

from ui import router, routes
from core.families import least_squares
from core.text import _
from ui.state.language import translated
from ui.state.settings.models import METRIC, complexity
from ui.widgets import ask_first, choices, messages, models, tuning

router.ensure()


def list_pages(route: routes.Route) -> None:
    with st.container(horizontal=True, gap="xxsmall"):
        for step, page in enumerate(route.pages, 1):
            label = translated(_("{step} · {page}", step=step, page=page.title))
            st.page_link(page.for_streamlit(), label=label, help=translated(page.purpose))


with messages.input_errors():
    dragged = complexity(least_squares.FAMILY).is_chosen()  # until then, this is no tuning
    now = choices.pick_study(classify=False, tuning=dragged)
    degree = models.slider(now, least_squares.FAMILY)
    found, about = tuning.swept(now, least_squares.FAMILY, METRIC.get())
    ask_first.switch()
    ask_first.show(found.brief_answer, found.brief_question, degree, about)

learning, judging = st.columns([2, 1])
with learning, st.container(border=True, height="stretch", gap="xsmall"):
    messages.heading(routes.learn().title)
    messages.markdown(_("Follow the chapter, and go on beyond it. Next leads from page to page."))
    list_pages(routes.learn())
with judging, st.container(border=True, height="stretch", gap="xsmall"):
    messages.heading(routes.judge().title)
    messages.markdown(_("Upload your table in the sidebar, check it, and get a model to use."))
    list_pages(routes.judge())

credit = _(
    "Every page works on an example or on your own table: pick one in the sidebar. "
    "Foldwise follows chapter 7 of Yao-Jen Kuo's *Machine Learning for Newbies*."
)
st.caption(translated(credit))
