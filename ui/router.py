"""Navigation, and what runs around every page."""

from contextvars import ContextVar
from functools import cache
from pathlib import Path

import streamlit as st
from threadpoolctl import threadpool_limits

from .state import settings
from .widgets import messages, sidebar

HERE = Path(__file__).parent
PAGES = {
    "": {
        "start": (
            "Start",
            "home",
            "How good is a model, and how complex should it be? Drag to see.",
        ),
        "data": ("Data", "table", "Check what was read, and set how the rows are split."),
    },
    "Measure": {
        "regression_metrics": ("Regression metrics", "straighten", "How far off are predictions?"),
        "confusion_matrix": ("Confusion matrix", "grid_view", "Which mistakes does a model make?"),
        "predictions": ("Your predictions", "upload_file", "How good is a model built elsewhere?"),
    },
    "Validate": {
        "cross_validation": ("Cross-validation", "view_week", "Every row takes a turn as judge."),
        "sources_of_error": ("Sources of error", "scatter_plot", "Why does a score move?"),
    },
    "Tune": {
        "polynomial_degree": ("Polynomial degree", "show_chart", "How much should the fit bend?"),
        "ridge": ("Ridge", "compress", "Tame a flexible model with a penalty on large weights."),
        "logistic": ("Logistic regression", "category", "How tightly should a boundary fit?"),
        "gradient_descent": ("Gradient descent", "steps", "Watch the weights find the fit."),
    },
    "Decide": {"verdict": ("Verdict", "gavel", "Which model should you use, and how good is it?")},
}

_routed = ContextVar("routed", default=False)


def run() -> None:
    _once()
    st.set_page_config(page_icon=HERE / "icon.svg", layout="wide")
    st.logo(HERE / "icon.svg")
    st.html(HERE / "app.css")
    pages = {
        group: [
            st.Page(
                f"pages/{name}.py", title=title, icon=f":material/{icon}:", default=name == "start"
            )
            for name, (title, icon, _) in members.items()
        ]
        for group, members in PAGES.items()
    }
    page = st.navigation(pages, position="top")
    name = page.url_path or "start"
    settings.read_url(name)
    with st.sidebar:
        sidebar.draw()
    settings.write_url(name)

    title, _, purpose = next(members[name] for members in PAGES.values() if name in members)
    st.set_page_config(page_title=f"{title} · Foldwise")
    with st.container(horizontal=True, vertical_alignment="bottom", key="heading"):
        st.title("Foldwise" if name == "start" else title, anchor=False, width="content")
        st.markdown(purpose)
    token = _routed.set(True)
    try:
        with messages.input_errors():
            page.run()
    finally:
        _routed.reset(token)


def ensure() -> None:
    """Every page starts with this: on a cold server, a deep link runs the page without app.py."""
    if not _routed.get():
        run()
        st.stop()


@cache
def _once() -> None:
    threadpool_limits(1, "blas")  # users share the cores; threads within one fit would fight
