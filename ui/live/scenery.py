"""Fewer traces beside one that moves.

To move one trace, plotly recomputes them all, at about a millisecond each. So plain lines that
stand still become shapes, and plain points that stand still become one trace.
"""

import numpy as np

from .display import Display
from .panels import Trace, frame_count
from .tooltips import whole

LOOKS = ("color", "size", "symbol")


def lightened(traces: list[Trace], display: Display) -> tuple[list[Trace], list[Trace]]:
    """The traces that remain, and the shapes."""
    moving = [trace for trace in traces if frame_count(trace)]
    if not moving:
        return traces, []
    kept, points, shapes = [], [], []
    for trace in traces:
        if _is_plain_line(trace):
            shapes.append(_shape(trace))
        elif _is_plain_points(trace):
            points.append(trace)
        elif not frame_count(trace):
            kept.append(trace)
    if points:
        kept.append(_joined(points, display))
    return kept + moving, shapes


def _is_plain(trace: Trace, mode: str) -> bool:
    return trace.get("mode") == mode and not trace.get("meta") and not frame_count(trace)


def _is_plain_line(trace: Trace) -> bool:
    return _is_plain(trace, "lines") and "fill" not in trace and trace["line"]["shape"] == "linear"


def _is_plain_points(trace: Trace) -> bool:
    if not _is_plain(trace, "markers") or "hoverinfo" in trace or "name" not in trace:
        return False
    return all(np.isscalar(trace["marker"][key]) for key in LOOKS)


def _shape(trace: Trace) -> Trace:
    points = np.column_stack([trace["x"], trace["y"]])
    is_drawn = np.isfinite(points).all(axis=1)
    pens = np.where(np.r_[False, is_drawn][:-1], "L", "M")[is_drawn]
    steps = zip(pens, points[is_drawn], strict=True)
    path = "".join(f"{pen}{x:.12g},{y:.12g}" for pen, (x, y) in steps)
    look = {key: trace["line"][key] for key in ("color", "width", "dash")}
    return {"type": "path", "path": path, "line": look, "layer": "between"}


def _joined(traces: list[Trace], display: Display) -> Trace:
    sizes = [len(trace["x"]) for trace in traces]

    def each(values: list[str | float]) -> object:
        return values[0] if len(set(values)) == 1 else np.repeat(values, sizes)

    look = {key: each([trace["marker"][key] for trace in traces]) for key in LOOKS}
    look["line"] = {"width": each([trace["marker"]["line"]["width"] for trace in traces])}
    x, y = (np.concatenate([trace[key] for trace in traces]) for key in "xy")
    names = np.repeat([whole(trace["name"], display) for trace in traces], sizes)
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "marker": look,
        "hovertext": names,
    }
