"""A chart as plotly gets it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats

from .. import escape
from .display import Display
from .edges import Window
from .off_chart import within
from .panels import Axis, Chart, Trace, each_frame
from .scenery import lightened
from .tooltips import DIGITS, tooltip

LAYOUT = {
    "font": {"color": "ink", "size": 12},
    "margin": {"l": 46, "r": 12, "t": 8, "b": 40},
    "paper_bgcolor": "rgba(0,0,0,0)",
    "plot_bgcolor": "rgba(0,0,0,0)",
    "barmode": "stack",
    "bargap": 0.08,
    "showlegend": False,  # the markup has its own, which wraps like text
    "hovermode": "closest",
    "hoverlabel": {"bgcolor": "paper", "bordercolor": "ink", "font": {"color": "ink"}},
    "dragmode": False,  # a finger on a chart scrolls the page
}
ENDLESS = (-1e300, 1e300)
LONGEST_TICK, LONGEST_TITLE = 24, 44


@dataclass(frozen=True)
class Figure:
    traces: list[Trace]
    layout: dict[str, object]
    has_marks: bool  # for values beyond the axes


def figure(chart: Chart, display: Display) -> Figure:
    limits = np.array([_limits(chart.x), _limits(chart.y)])
    window = Window(limits[:, 0], limits[:, 1] - limits[:, 0])
    parts = [within(trace, window) for trace in chart.traces]
    marks = [marks for _inside, marks in parts if marks]
    traces, shapes = lightened([inside for inside, _marks in parts] + marks, display)
    axes = {"xaxis": _axis(chart.x, display), "yaxis": _axis(chart.y, display)}
    sent = [_sent(trace, chart, window, display) for trace in traces]
    return Figure(sent, {**axes, "shapes": shapes, **LAYOUT}, bool(marks))


def _limits(axis: Axis) -> tuple[float, float]:
    start, end = axis.get("range", ENDLESS)
    return ENDLESS if start == end or axis.get("type") == "log" else (start, end)


def _sent(trace: Trace, chart: Chart, window: Window, display: Display) -> Trace:
    hover = tooltip(trace, chart, display)
    sent = {key: value for key, value in trace.items() if key != "meta"} | hover
    for key, length in zip("xy", np.abs(window.length), strict=True):
        sent[key] = _rounded(trace[key], length, is_read="hovertemplate" in hover)
    for key in ("name", "text"):
        if key in trace:
            sent[key] = each_frame(trace[key], lambda text: _literal(text, display))
    return sent


def _literal(text: str | Sequence[str], display: Display) -> object:
    if isinstance(text, str):
        return escape.plotly(display(text))
    return [_literal(item, display) for item in text]


def _rounded(values: object, length: float, *, is_read: bool) -> object:
    """Short in JSON, yet exact enough for an axis of this length and, if it is read, a tooltip."""

    def rounded(frame: ArrayLike) -> Floats:
        numbers = np.asarray(frame, float)
        is_exact = is_read or length >= ENDLESS[1]
        size = np.fmin(np.abs(numbers), length) if is_exact else length
        with np.errstate(divide="ignore", invalid="ignore"):
            scale = 10.0 ** np.clip(DIGITS - 1 - np.floor(np.log10(size)), 0, 300)
            short: Floats = np.round(numbers * scale) / scale
        return short

    return each_frame(values, rounded)


def _axis(axis: Axis, display: Display) -> Axis:
    title = escape.plotly(display(axis["title"]["text"], LONGEST_TITLE))
    literal = axis | {"title": axis["title"] | {"text": title}}
    if "ticktext" in axis:
        ticks = (display(text, LONGEST_TICK) for text in axis["ticktext"])
        literal["ticktext"] = [escape.plotly(text) for text in ticks]
    return literal
