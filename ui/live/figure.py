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
from .overlay import cursor_traces, triangles, veil_trace
from .panels import Axis, Chart, Frames, Trace, at, each_frame, frame_count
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
    triangles: list[Frames]  # the marks of moving lines, which lie over the chart
    image_traces: list[Trace]  # all that lies over it, for a saved image


def figure(chart: Chart, display: Display) -> Figure:
    limits = np.array([_limits(chart.x), _limits(chart.y)])
    window = Window(limits[:, 0], limits[:, 1] - limits[:, 0])
    parts = [within(_settled(trace), window) for trace in chart.traces]
    marks = [part.marks for part in parts if part.marks]
    moving_marks = [each for each in marks if frame_count(each)]
    still_marks = [each for each in marks if not frame_count(each)]
    traces, shapes = lightened([part.inside for part in parts] + still_marks, display)
    axes = {"xaxis": _axis(chart.x, display), "yaxis": _axis(chart.y, display)}
    overlaid = moving_marks + _for_the_image(chart)
    return Figure(
        traces=[_sent(trace, chart, window, display) for trace in traces],
        layout={**axes, "shapes": shapes, **LAYOUT},
        has_marks=any(part.is_marked for part in parts),
        triangles=[styles for each in moving_marks for styles in triangles(each, window)],
        image_traces=[_sent(each, chart, window, display) for each in overlaid],
    )


def _for_the_image(chart: Chart) -> list[Trace]:
    traces = cursor_traces(chart.cursor, chart.y) if chart.cursor else []
    if chart.spotlight is not None:
        traces.append(veil_trace(chart.spotlight, chart.x, chart.y))
    return traces


def _settled(trace: Trace) -> Trace:
    """A trace of one frame stands still."""
    return at(trace, 0) if frame_count(trace) == 1 else trace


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
        # plotly would leave the last frame's drawing in place of one without points.
        numbers = np.asarray(frame if np.size(frame) else [np.nan], float)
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
