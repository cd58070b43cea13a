"""Puts a view on the page."""

from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from core.export import to_csv

from .. import escape
from ..widgets.controls import Position
from .panels import Chart
from .view import View

JS, CSS = (Path(__file__).with_name(f"live.{end}").read_text("utf-8") for end in ("js", "css"))
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def show(view: View, slider: Position[Any] | None = None, *, key: str = "view") -> str | None:
    """Return the `pick` of a cell that was just clicked."""
    # Declaring a folder as a component makes Streamlit serve it: no CDN, and no copy of plotly.js.
    folder = declare_component("plotly", path=PLOTLY.parent)
    mount = st.components.v2.component(
        "foldwise_live", html='<div class="fw-view"></div>', css=CSS, js=JS, isolate_styles=False
    )
    index = slider.index if slider else 0
    data = {
        "view": view.json,
        "slider": slider and slider.key,
        "index": index,  # stands in if the slider cannot be found
        "plotly": f"component/{folder.name}/{PLOTLY.name}",
    }
    picked: str | None = mount(key=key, data=data, on_picked_change=lambda: None).picked
    if view.charts:
        icon = ":material/download:"
        with st.popover("Chart data", icon=icon, type="tertiary", key=f"{key}_data"):
            for number, chart in enumerate(view.charts, 1):
                st.download_button(
                    escape.markdown(chart.title),
                    partial(_csv, chart, index),
                    f"foldwise-chart-{number}.csv",
                    "text/csv",
                    key=f"{key}_csv_{number}",
                    on_click="ignore",
                    type="tertiary",
                )
    return picked


def _csv(chart: Chart, index: int) -> bytes:
    return to_csv(chart.table(index))
