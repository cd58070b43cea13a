"""A trace's real values, made into what can be drawn between the axes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints

from .edges import Points, Window
from .panels import Frames, Trace, at, frame_count

SMALLEST_MARK = 9


@dataclass(frozen=True)
class Within:
    inside: Trace
    marks: Trace | None = None  # for the rest, unless `inside` holds them
    is_marked: bool = False


def within(trace: Trace, window: Window) -> Within:
    if trace["type"] == "heatmap" or trace.get("mode") == "text":
        return Within(trace)
    count = frame_count(trace)
    frames = [at(trace, index) for index in range(count or 1)]
    points = [np.column_stack([frame["x"], frame["y"]]).astype(float) for frame in frames]
    if not window.is_outside(np.concatenate(points)).any():
        return Within(trace)
    if count and trace.get("mode") == "markers":  # another moving trace would slow the drag
        pinned = [_pinned(frame, own, window) for frame, own in zip(frames, points, strict=True)]
        return Within(_merged(trace, _gathered(pinned, moves=True)), is_marked=True)

    parts = [_split(frame, own, window) for frame, own in zip(frames, points, strict=True)]
    inside = trace | _gathered([part for part, _ in parts], moves=bool(count))
    marks = _gathered([part for _, part in parts], moves=bool(count))
    is_scenery = trace.get("fill") == "toself" or ("line" in trace and "name" not in trace)
    if is_scenery:
        return Within(inside)
    name = {"name": trace["name"]} if "name" in trace else {}
    return Within(inside, {"type": "scatter", "mode": "markers", **name, **marks}, is_marked=True)


def _pinned(frame: Trace, points: Floats, window: Window) -> Trace:
    """Dots, of which those beyond the axes wait at the edge as triangles."""
    is_outside, look = window.is_outside(points), frame["marker"]
    marker = {"symbol": look["symbol"], "size": look["size"]}
    if is_outside.any():
        marker["symbol"] = np.where(is_outside, window.arrows(points), look["symbol"])
        marker["size"] = np.maximum(look["size"], SMALLEST_MARK * is_outside)
    places = np.where(is_outside[:, None], window.pinned(points), points)
    real = _coordinates(points) | frame.get("meta", {})
    return _coordinates(places) | {"meta": real, "marker": marker}


def _merged(trace: Trace, changes: Trace) -> Trace:
    solid = {"opacity": 1}  # plotly fades dots that have sizes of their own
    return trace | changes | {"marker": trace["marker"] | changes["marker"] | solid}


def _split(frame: Trace, points: Floats, window: Window) -> tuple[Trace, Trace]:
    every = np.arange(len(points))
    outside = np.flatnonzero(window.is_outside(points))
    marked = Points(points[outside], outside)
    is_stepped = frame.get("line", {}).get("shape", "linear") != "linear"
    if frame["type"] == "bar" or "fill" in frame or is_stepped:
        drawn = Points(window.squeezed(points), every)
    elif "line" in frame:
        drawn, marked = window.cut(points)
        if not len(drawn.sources):  # it never comes into view
            middle = outside[len(outside) // 2 :][:1]
            marked = Points(points[middle], middle)
    else:
        drawn = Points(points.copy(), every)
        drawn.places[outside] = np.nan

    real = _coordinates(points) | frame.get("meta", {})
    inside = _coordinates(drawn.places)
    if "meta" in frame:
        inside["meta"] = _taken(real, drawn.sources, len(points))
    marks = _coordinates(window.pinned(marked.places))
    marks["meta"] = _taken(real, marked.sources, len(points))
    marks["marker"] = _look(frame, marked.sources) | {"symbol": window.arrows(marked.places)}
    return inside, marks


def _coordinates(points: Floats) -> Trace:
    return {"x": points[:, 0], "y": points[:, 1]}


def _taken(columns: Trace, sources: Ints, points: int) -> Trace:
    """From the columns that have a value for each point."""
    return {
        key: values[sources] if isinstance(values, np.ndarray) else [values[i] for i in sources]
        for key, values in columns.items()
        if len(values) == points
    }


def _look(frame: Trace, sources: Ints) -> Trace:
    look = frame.get("line") or frame["marker"]
    colour = look["color"]
    if not isinstance(colour, str):
        colour = [colour[i] for i in sources]
    size = max(np.max(look.get("size", 0), initial=0), SMALLEST_MARK)
    return {"color": colour, "size": float(size), "line": {"width": 0}}


def _gathered(parts: Sequence[Trace], *, moves: bool) -> Trace:
    """One trace from its frames."""
    if not moves:
        return parts[0]
    gathered: Trace = {}
    for key, first in parts[0].items():
        values = [part.get(key, []) for part in parts]
        gathered[key] = _gathered(values, moves=True) if isinstance(first, dict) else Frames(values)
    return gathered
