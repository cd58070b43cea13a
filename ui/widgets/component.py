"""Puts a view on the page."""

from functools import partial

import streamlit as st

from core.export import to_csv
from core.text import _

from .. import escape
from ..host import internals
from ..host.head_start import LOADER
from ..live import Chart, View
from ..live.assets import CSS, JS
from ..state import cache, language, session
from ..state.language import translated
from ..state.session import Scope
from ..state.setting import Position
from . import downloads

ROOT = '<div class="fw-view"></div>'
SCRIPT = LOADER + JS


def show(view: View, slider: Position[float] | None = None, *, key: str = "view") -> str | None:
    """Return the `pick` of a cell that was just clicked."""
    mount = st.components.v2.component(
        "foldwise_live", html=ROOT, css=CSS, js=SCRIPT, isolate_styles=False
    )
    index = slider.index if slider else 0
    data = {
        "view": view.json(language.tag()),
        "slider": slider and slider.key,
        "index": index,  # stands in if the slider cannot be found
        "plotly": internals.serve_plotly(),
    }
    with internals.widget_namespace(session.current().namespace(Scope.TABLE)):
        picked: str | None = mount(key=key, data=data, on_picked_change=lambda: None).picked
    if view.charts:
        _offer_the_data(view.charts, index, key)
    return picked


def _offer_the_data(charts: list[Chart], index: int, key: str) -> None:
    label, icon = translated(_("Chart data")), ":material/download:"
    with st.popover(label, icon=icon, type="tertiary", key=f"{key}_data"):
        for number, chart in enumerate(charts, 1):
            downloads.button(
                escape.markdown(translated(chart.title)),
                partial(_csv, chart, index, language.tag()),
                f"foldwise-chart-{number}.csv",
                cache.negligible(),
                key=f"{key}_csv_{number}",
                type="tertiary",
            )


def _csv(chart: Chart, index: int, language_tag: str) -> bytes:
    return to_csv(chart.table(index, language_tag))
