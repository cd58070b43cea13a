"""Errors and weights along a slider."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core import Sweep
from core.arrays import Floats
from core.scoring.losses import METRICS
from core.wording import SUPERSCRIPTS

from ..live import Chart, Cursor, Trace
from . import style
from .style import INK, TRAIN, VALID, axis, clipped, dots, line, padded

MAX_PATHS = 12
LOWEST: dict[str, Any] = {"symbol": "star", "size": 13}
ADVISED: dict[str, Any] = {"symbol": "circle-open", "size": 20}


@dataclass(frozen=True)
class Scale:
    """Where a setting's values stand along the x axis."""

    values: Any
    x: Floats
    axis: dict[str, Any]

    @classmethod
    def even(cls, title: str, values: Any, **more: Any) -> "Scale":
        x = np.asarray(values, dtype=float)
        return cls(x, x, axis(title, padded(x, by=0.04), **more))

    @classmethod
    def logarithmic(cls, title: str, values: Any, ticks: dict[Any, str]) -> "Scale":
        """0 stands a little to the left of the next value."""
        zero = values[values > 0].min() / 30
        x, places = (np.log10(np.maximum(v, zero)) for v in (values, list(ticks)))
        marks = {"tickvals": places, "ticktext": list(ticks.values()), "tickangle": 0}
        return cls(values, x, axis(title, padded(x, by=0.04), **marks))

    @classmethod
    def powers(cls, title: str, values: Floats) -> "Scale":
        low, high = np.log10(values[values > 0][[0, -1]]).round().astype(int).tolist()
        shown = [p for p in range(low, high + 1) if p % (3 if high - low > 9 else 2) == 0]
        ticks = {10.0**p: f"10{str(p).translate(SUPERSCRIPTS)}" if p else "1" for p in shown}
        return cls.logarithmic(title, values, ticks if values.all() else {0.0: "0", **ticks})


def error_limits(train: Floats, valid: Floats, baseline: float) -> tuple[float, float]:
    """Room for the differences that matter. Errors far above the best run off the top."""
    best = float(valid.min())
    top = min(max(valid.max(), train.max()), max(1.1 * baseline, 1.6 * best))
    if best > 1e-4 * baseline:
        top = min(top, 3 * best)
    low, high = padded([min(train.min(), best), top], by=0.08)
    return max(low, -0.02 * high), high


def curves_chart(
    title: str,
    scale: Scale,
    curves: dict[str, tuple[str, Floats]],
    measure: str,
    limits: tuple[float, float],
    note: str = "",
) -> Chart:
    """A curve for each name, colour and values, with the slider's cursor."""
    traces = []
    for name, (colour, values) in curves.items():
        exact = {"x": scale.values, "y": values}
        traces.append(line(name, scale.x, clipped(values, limits, beyond=3), colour, meta=exact))
    cursor = Cursor(scale.x, list(curves.values()))
    return Chart(title, traces, scale.axis, axis(measure, limits), note, cursor)


def error_chart(
    title: str, scale: Scale, errors: tuple[Floats, Floats], baseline: float, metric: str, note: str
) -> Chart:
    """From training and validation errors of shape (values, folds)."""
    train, valid = (side.mean(axis=1) for side in errors)
    low, high = limits = error_limits(train, valid, baseline)
    curves = {"Training": (TRAIN, train), "Validation": (VALID, valid)}
    chart = curves_chart(title, scale, curves, METRICS[metric].label, limits, note)
    if low <= baseline <= high:
        x, exact = scale.x[[0, -1]], {"x": scale.values[[0, -1]]}
        chart.traces.insert(0, style.guide("Baseline", x, [baseline] * 2, meta=exact))
    return chart


def sweep_chart(sweep: Sweep, scale: Scale, baseline: float, folds: str) -> Chart:
    errors, note = (sweep.train, sweep.valid), f"Mean of {folds}."
    chart = error_chart("Cross-validated error", scale, errors, baseline, sweep.metric, note)

    def mark(name: str, i: int, look: dict[str, Any]) -> Trace:
        error = sweep.valid[[i]].mean(axis=1)
        exact = {"x": scale.values[[i]], "y": error}
        return dots(name, scale.x[[i]], clipped(error, chart.y["range"]), INK, meta=exact, **look)

    marks = mark("Lowest", sweep.best, LOWEST), mark("Advised", sweep.simplest, ADVISED)
    chart.traces.extend(marks)
    return chart


def weight_chart(scale: Scale, weights: Floats, names: list[str], suit: Floats, note: str) -> Chart:
    """`weights` has the shape (values, terms). The axis suits those in `suit`, of as many terms."""
    near = np.abs(suit)
    largest = np.argsort(-np.nanmax(near, axis=0), kind="stable")[:MAX_PATHS]
    reach = float(np.nanmax(near)) or 1
    limits = padded(clipped(weights[:, largest], (-1.5 * reach, 1.5 * reach)), [0])
    traces = []
    for rank, term in enumerate(largest):
        path, exact = clipped(weights[:, term], limits, beyond=3), weights[:, term]
        more = {"showlegend": len(names) <= 4, "meta": {"x": scale.values, "y": exact}}
        traces.append(line(names[term], scale.x, path, style.series(rank), width=2, **more))
    note += f" The {MAX_PATHS} largest of {len(names):,} are drawn." * (len(names) > MAX_PATHS)
    note += " Point at a path for its name." * (len(names) > 4)
    return Chart("Weights", traces, scale.axis, axis("weight", limits), note, Cursor(scale.x))
