"""A chart as the browser gets it.

plotly draws the axes and what stands still, once. To move one trace it would recompute them all,
so the traces that move are drawn over it by browser/moving.js.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats

from .. import escape
from .display import WHOLE_NAME, Display
from .edges import Window
from .off_chart import within
from .panels import Axis, Chart, Cursor, Frames, Trace, each_frame, frame_count

LAYOUT = {
    "font": {"color": "ink", "size": 12},
    "margin": {"l": 46, "r": 12, "t": 8, "b": 40},
    "paper_bgcolor": "rgba(0,0,0,0)",
    "plot_bgcolor": "rgba(0,0,0,0)",
    "barmode": "stack",
    "bargap": 0.08,
    "showlegend": False,  # the markup has its own, which wraps like text
}
DIGITS = 5  # of a tooltip, and finer than any screen
ENDLESS = (-1e300, 1e300)
LONGEST_TICK, LONGEST_TITLE = 24, 44


@dataclass(frozen=True)
class Figure:
    payload: dict[str, object]
    has_marks: bool  # for values beyond the axes


def figure(chart: Chart, display: Display) -> Figure:
    limits = np.array([_limits(chart.x), _limits(chart.y)])
    window = Window(limits[:, 0], limits[:, 1] - limits[:, 0])
    cursor = _cursor_traces(chart.cursor, limits[1]) if chart.cursor else []
    parts = [within(trace, window) for trace in [*chart.traces, *cursor]]
    marks = [marks for _, marks in parts if marks]
    traces = [inside for inside, _ in parts] + marks
    payload: dict[str, object] = {
        "traces": [_sent(trace, chart, window, display) for trace in traces],
        "moves": [frame_count(trace) > 0 for trace in traces],
        "layout": {"xaxis": _axis(chart.x, display), "yaxis": _axis(chart.y, display), **LAYOUT},
        "title": escape.plotly(display(chart.title)),
        "axes": [display(axis["title"]["text"], WHOLE_NAME) for axis in (chart.x, chart.y)],
    }
    return Figure(payload, bool(marks))


def _limits(axis: Axis) -> tuple[float, float]:
    start, end = axis.get("range", ENDLESS)
    return ENDLESS if start == end or axis.get("type") == "log" else (start, end)


def _cursor_traces(cursor: Cursor, heights: Floats) -> list[Trace]:
    x = np.asarray(cursor.x, float)[:, None]
    upright = {"mode": "lines", "line": {"color": "ink", "width": 1.5}}
    traces = [{"type": "scatter", "x": Frames(x.repeat(2, axis=1)), "y": heights, **upright}]
    for colour, y in cursor.dots:
        look = {"mode": "markers", "marker": {"color": colour, "size": 9}}
        traces.append({"type": "scatter", "x": Frames(x), "y": Frames(np.c_[y]), **look})
    return traces


def _sent(trace: Trace, chart: Chart, window: Window, display: Display) -> Trace:
    sent = {key: value for key, value in trace.items() if key != "meta"}
    has_tooltip = "name" in trace and trace.get("hoverinfo") != "skip"
    for key, length in zip("xy", np.abs(window.length), strict=True):
        sent[key] = _rounded(trace[key], length, is_read=has_tooltip)
    if "text" in trace:  # only what stands still passes through plotly
        sent["text"] = _texts(trace["text"], display, for_plotly=not frame_count(trace))
    if "name" in trace:
        sent["name"] = escape.plotly(display(trace["name"]))
    else:
        sent["showlegend"] = False
    if has_tooltip:
        sent["meta"] = _tip(trace, chart, display)
    return sent


def _tip(trace: Trace, chart: Chart, display: Display) -> dict[str, object]:
    """The whole name, and the values that differ from the places where they are drawn."""

    def readable(values: Sequence[Any]) -> object:
        if len(values) and isinstance(values[0], str):
            return [display(value, WHOLE_NAME) for value in values]
        return _rounded(values, np.inf, is_read=True)

    real: dict[str, object] = {}
    for key, axis in (("x", chart.x), ("y", chart.y)):
        if not axis.get("showticklabels", True):  # its places mean nothing
            real[key] = []
        elif "ticktext" in axis:
            real[key] = each_frame(trace[key], partial(_labels, axis))
    real |= trace.get("meta", {})
    tip = {key: each_frame(values, readable) for key, values in real.items()}
    return tip | {"name": display(trace["name"], WHOLE_NAME)}


def _labels(axis: Axis, places: Sequence[float]) -> Sequence[float | str]:
    """On an axis of labels, a place stands for its label."""
    names = dict(zip(axis["tickvals"], axis["ticktext"], strict=True))
    return [names[place] for place in places] if set(places) <= set(names) else places


def _texts(text: object, display: Display, *, for_plotly: bool) -> object:
    def shown(part: str | Sequence[str]) -> object:
        if not isinstance(part, str):
            return [shown(item) for item in part]
        return escape.plotly(display(part)) if for_plotly else display(part)

    return each_frame(text, shown)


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
        literal["ticktext"] = [
            escape.plotly(display(text, LONGEST_TICK)) for text in axis["ticktext"]
        ]
    return literal
