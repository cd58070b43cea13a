"""What plotly's hover label says: a trace's whole name, and its real values."""

import math
import textwrap
from collections.abc import Iterable

import numpy as np

from core.wording import number, typed

from .. import escape
from .display import WHOLE_NAME, Display
from .panels import Chart, Frames, Trace, at, frame_count

LINE_LENGTH = 36  # characters; plotly does not wrap
DIGITS = 5


def tooltip(trace: Trace, chart: Chart, display: Display) -> Trace:
    """The trace's hover properties. A trace of several series names each point in `hovertext`."""
    is_named = "name" in trace or "hovertext" in trace
    if not is_named or trace.get("hoverinfo") == "skip":
        return {"hoverinfo": "skip"}
    name = whole(trace["name"], display) if "name" in trace else "%{hovertext}"
    real = [key for key in "xy" if key in trace.get("meta", {})]
    rows = [f"<b>{name}</b>"]
    for key, axis in (("x", chart.x), ("y", chart.y)):
        if key in real:
            value = f"%{{customdata[{real.index(key)}]}}"
        elif axis.get("showticklabels", True):
            value = f"%{{{key}}}"
        else:
            continue  # its places mean nothing
        title = whole(axis["title"]["text"], display)
        rows.append(f"{title}: {value}" if title else value)
    if "z" in trace:
        rows.append("%{z}")
    properties: Trace = {"hovertemplate": "<br>".join(rows) + "<extra></extra>"}
    if real:
        properties["customdata"] = _real_values(trace["meta"], real, chart, display)
    return properties


def whole(text: str, display: Display) -> str:
    return "<br>".join(map(escape.plotly, textwrap.wrap(display(text, WHOLE_NAME), LINE_LENGTH)))


def _real_values(meta: Trace, keys: list[str], chart: Chart, display: Display) -> object:
    is_date = {"x": chart.x.get("type") == "date", "y": chart.y.get("type") == "date"}

    def worded(key: str, values: Iterable[float | str]) -> list[str]:
        return [_worded(value, display, is_date=is_date[key]) for value in values]

    def points(index: int) -> list[tuple[str, ...]]:
        return list(zip(*(worded(key, at(meta[key], index)) for key in keys), strict=False))

    count = frame_count(meta)
    return Frames(map(points, range(count))) if count else points(0)


def _worded(value: float | str, display: Display, *, is_date: bool) -> str:
    if isinstance(value, str):
        return whole(value, display)
    if not math.isfinite(value):
        return display(number(value))
    if is_date:  # plotly's are milliseconds
        return str(np.datetime_as_string(np.datetime64(round(value / 1000), "s"), "auto"))
    if abs(value) >= 10**DIGITS:
        return number(value)
    return typed(float(f"{value:.{DIGITS}g}"))
