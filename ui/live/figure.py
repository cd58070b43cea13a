"""A chart as plotly gets it.

To move one trace, plotly recomputes them all, at about a millisecond each. So beside a moving
trace, lines that stand still become shapes, and points that stand still become one trace.
"""

from typing import Any

import numpy as np

from .. import escape
from .display import Display
from .panels import Chart, Frames, Trace

LAYOUT = {
    "font": {"color": "ink", "size": 12},
    "margin": {"l": 46, "r": 12, "t": 8, "b": 40},
    "paper_bgcolor": "rgba(0,0,0,0)",
    "plot_bgcolor": "rgba(0,0,0,0)",
    "barmode": "stack",
    "bargap": 0.08,
    "showlegend": False,  # the markup has its own, which wraps like text
    "hovermode": "closest",
    "dragmode": False,  # a finger on a chart scrolls the page
}


def figure(chart: Chart, display: Display) -> dict[str, Any]:
    traces = [_literal(trace, display) for trace in chart.traces]
    layout = {"xaxis": _axis(chart.x, display), "yaxis": _axis(chart.y, display), **LAYOUT}
    if moving := [trace for trace in traces if _moves(trace)]:
        still = [trace for trace in traces if not _moves(trace)]
        layout["shapes"] = [_shape(trace) for trace in still if trace["mode"] == "lines"]
        points = [trace for trace in still if trace["mode"] == "markers"]
        traces = [_joined(points), *moving] if points else moving
    return {"traces": traces, "layout": layout}


def _literal(trace: Trace, display: Display) -> Trace:
    drawn = {key: value for key, value in trace.items() if key != "meta"}
    return drawn | {"name": escape.plotly(display(trace["name"]))} if "name" in trace else drawn


def _axis(axis: dict[str, Any], display: Display) -> dict[str, Any]:
    literal = axis | {
        "title": axis["title"] | {"text": escape.plotly(display(axis["title"]["text"]))}
    }
    if "ticktext" in axis:
        literal["ticktext"] = [escape.plotly(display(text), 24) for text in axis["ticktext"]]
    return literal


def _moves(trace: Trace) -> bool:
    return isinstance(trace["x"], Frames) or isinstance(trace["y"], Frames)


def _shape(trace: Trace) -> dict[str, Any]:
    points = np.column_stack([trace["x"], trace["y"]])
    drawn = np.isfinite(points).all(axis=1)
    pen = np.where(np.r_[False, drawn[:-1]], "L", "M")[drawn]
    path = "".join(f"{p}{x:.12g},{y:.12g}" for p, (x, y) in zip(pen, points[drawn], strict=True))
    look = {key: trace["line"][key] for key in ("color", "width", "dash")}
    return {"type": "path", "path": path, "line": look, "layer": "between"}


def _joined(traces: list[Trace]) -> Trace:
    sizes = [len(trace["x"]) for trace in traces]

    def each(values: list[Any]) -> Any:
        return values[0] if len(set(values)) == 1 else np.repeat(values, sizes)

    look = {key: each([t["marker"][key] for t in traces]) for key in ("color", "size", "symbol")}
    look["line"] = {"width": each([t["marker"]["line"]["width"] for t in traces])}
    x, y = (np.concatenate([trace[key] for trace in traces]) for key in "xy")
    hover = {"text": each([t.get("name", "") for t in traces]), "hoverinfo": "x+y+text"}
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "marker": look, **hover}
