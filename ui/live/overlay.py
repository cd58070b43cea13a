"""What lies over a chart, as CSS for each frame. It moves without a redraw by plotly."""

import numpy as np

from core.arrays import Floats

from .edges import Window
from .legend import css_colour
from .panels import Axis, Cursor, Frames, Trace, at, frame_count

HIDDEN = "display:none"
VEIL = 0.7  # its opacity
TRIANGLES = {
    "triangle-up": "50% 0,100% 100%,0 100%",
    "triangle-down": "0 0,100% 0,50% 100%",
    "triangle-left": "0 50%,100% 0,100% 100%",
    "triangle-right": "0 0,100% 50%,0 100%",
}


def cursor_places(cursor: Cursor, axis: Axis) -> Frames:
    return Frames(f"left:{place:.2%}" for place in np.interp(cursor.x, axis["range"], [0, 1]))


def cursor_dots(cursor: Cursor, axis: Axis) -> list[Frames]:
    return [
        Frames(_dot(colour, height, axis) for height in heights) for colour, heights in cursor.dots
    ]


def cursor_traces(cursor: Cursor, axis: Axis) -> list[Trace]:
    """For a saved image, which plotly draws without what lies over the chart."""
    traces: list[Trace] = []
    if cursor.has_line:
        x, look = Frames([place, place] for place in cursor.x), {"color": "ink", "width": 1.5}
        traces.append({"mode": "lines", "x": x, "y": axis["range"], "line": look})
    for colour, heights in cursor.dots:
        x, y = Frames(np.c_[cursor.x]), Frames(np.c_[heights])
        traces.append({"mode": "markers", "x": x, "y": y, "marker": {"color": colour, "size": 9}})
    return traces


def veil(spotlight: Floats, axis: Axis) -> Frames:
    start, end = axis["range"]
    gaps = np.sort((spotlight - start) / (end - start))
    return Frames(f"opacity:{VEIL};--from:{low:.2%};--to:{high:.2%}" for low, high in gaps)


def veil_trace(spotlight: Floats, across: Axis, up: Axis) -> Trace:
    """For a saved image: one outline around all that is below the spotlight, and all above."""
    (left, right), (least, most) = across["range"], sorted(up["range"])
    x = [left, right, right, left, left, right, right, left]
    y = Frames([least, least, low, low, high, high, most, most] for low, high in spotlight)
    return {"mode": "none", "x": x, "y": y, "fill": "toself", "fillcolor": "paper", "opacity": VEIL}


def triangles(marks: Trace, window: Window) -> list[Frames]:
    """As many as the fullest frame has."""
    frames = [_triangles(at(marks, index), window) for index in range(frame_count(marks))]
    return [
        Frames(frame[number] if number < len(frame) else HIDDEN for frame in frames)
        for number in range(max(map(len, frames)))
    ]


def _triangles(marks: Trace, window: Window) -> list[str]:
    places, look = window.shares(np.column_stack([marks["x"], marks["y"]])), marks["marker"]
    return [
        f"color:{css_colour(look['color'])};left:{x:.2%};bottom:{y:.2%};{_shaped(symbol)}"
        for (x, y), symbol in zip(places, look["symbol"], strict=True)
    ]


def _dot(colour: str, height: float, axis: Axis) -> str:
    """Beyond the axis it waits at the edge, as a triangle."""
    low, high = axis["range"]
    if np.isnan(height):
        return HIDDEN
    place = np.interp(height, [low, high], [0, 1])
    style = f"color:{css_colour(colour)};bottom:{place:.2%}"
    if low <= height <= high:
        return style
    return f"{style};{_shaped('triangle-up' if height > high else 'triangle-down')}"


def _shaped(symbol: str) -> str:
    return f"border-radius:0;clip-path:polygon({TRIANGLES[symbol]})"
