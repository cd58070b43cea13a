"""The browser loads plotly.js while a cold server imports its libraries, so this imports none."""

import json
from pathlib import Path

import streamlit as st

from . import internals

LOADER = Path(__file__).with_name("load_plotly.js").read_text("utf-8")


def load_plotly() -> None:
    script = f"{LOADER}loadPlotly({json.dumps(internals.serve_plotly())});"
    with st.container(key="head_start"):
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
