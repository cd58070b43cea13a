"""What runs around every page."""

from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from core.text import _

from . import navigation, routes
from .host import head_start, machine, session_cleanup
from .state import files, links, session, waiting
from .state.language import translated
from .widgets import binding, messages, page_language, sidebar

ICON = Path(__file__).with_name("icon.svg")
STYLE = Path(__file__).parent / "host" / "app.css"
PHONE_SCRIPT = STYLE.with_name("phone.js").read_text("utf-8")

_routed = ContextVar("routed", default=False)


def run() -> None:
    machine.prepare()
    session_cleanup.free_afterwards()
    with messages.failures(), waiting.page_run():
        try:
            _draw()
        except waiting.NoRoom:
            files.let_go()
            binding.forget_handlers()
            st.rerun()


def _draw() -> None:
    st.set_page_config(page_icon=ICON, layout="wide")
    st.logo(ICON)
    st.html(STYLE)
    link = links.arriving()
    links.follow_language(link)
    with st.container(key="script"):
        st.html(f"<script>{PHONE_SCRIPT}</script>", unsafe_allow_javascript=True)
        page_language.declare()
    links.restate()
    script = st.navigation(_menu(), position="top")
    page = navigation.pages()[script.url_path or navigation.START.name]
    _turn_to(page)
    links.follow(link)
    with st.sidebar:
        sidebar.draw()
    links.write()

    _draw_heading(page)
    sidebar.say_if_files_were_let_go()
    if sidebar.is_table_missing():
        sidebar.ask_for_the_table()
        return
    sidebar.note_to_the_class()
    token = _routed.set(True)
    try:
        with messages.input_errors():
            script.run()
    finally:
        _routed.reset(token)
    routes.draw_next(page)


def ensure() -> None:
    """Every page starts with this: on a cold server, a deep link runs the page without app.py."""
    if not _routed.get():
        head_start.load_plotly()  # as app.py does, so that the next run finds all in its place
        run()
        st.stop()


def _menu() -> dict[str, list[st.Page]]:
    return {
        translated(group.title): [page.for_streamlit() for page in group.pages]
        for group in navigation.groups()
    }


def _turn_to(page: navigation.Page) -> None:
    now = session.current()
    if now.page != page.name:
        now.page = page.name
        links.forget_outdated()
        files.release_removed()


def _draw_heading(page: navigation.Page) -> None:
    st.set_page_config(page_title=translated(_("{page} · Foldwise", page=page.title)))
    with st.container(horizontal=True, vertical_alignment="bottom", key="heading"):
        title = _("Foldwise") if page is navigation.START else page.title
        st.title(translated(title), anchor=False, width="content")
        messages.markdown(page.purpose)
