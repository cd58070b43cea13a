"""Errors and weights along a slider."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core import Sweep
from core.arrays import Floats
from core.metrics import METRICS
from core.wording import SUPERSCRIPTS

from ..live.view import Chart
from . import style
from .style import BASELINE, INK, TRAIN, VALID, axis, clipped, dots, line, padded

MAX_PATHS = 12


@dataclass(frozen=True)
class Scale:
    """Where a setting's values stand along the x axis."""

    values: Floats
    x: Floats
    axis: dict[str, Any]

    @classmethod
    def even(cls, title: str, values: Any, **more: Any) -> "Scale":
        x = np.asarray(values, dtype=float)
        return cls(x, x, axis(title, padded(x, by=0.04), **more))

    @classmethod
    def powers(cls, title: str, values: Floats) -> "Scale":
        """Logarithmic, with 0 one step of the grid to the left."""
        logs = np.log10(values[values > 0])
        every = 3 if np.ptp(logs) > 9 else 2
        ticks = [p for p in range(round(logs[0]), round(logs[-1]) + 1) if p % every == 0]
        names = [f"10{str(p).translate(SUPERSCRIPTS)}" if p else "1" for p in ticks]
        if len(logs) < len(values):
            logs, ticks, names = np.r_[logs[0] - 1.5, logs], [logs[0] - 1.5, *ticks], ["0", *names]
        return cls(
            values,
            logs,
            axis(title, padded(logs, by=0.03), tickvals=ticks, ticktext=names, tickangle=0),
        )


def error_limits(train: Floats, valid: Floats, baseline: float) -> tuple[float, float]:
    """Room for the differences that matter. Errors far above the best run off the top."""
    best = float(valid.min())
    ceiling = max(1.1 * baseline, 1.6 * best)
    top = min(
        max(valid.max(), train.max()), ceiling, 3 * best if best > 1e-3 * baseline else np.inf
    )
    low, high = padded([min(train.min(), best), top], by=0.08)
    return max(low, -0.02 * high), high


def error_lines(
    scale: Scale, errors: dict[str, tuple[str, Floats]], limits: tuple[float, float]
) -> list[style.Trace]:
    """A curve for each series, with the slider's cursor. Wild values run off the top."""
    traces = [style.cursor(scale.x, limits)]
    for name, (colour, values) in errors.items():
        exact = {"x": scale.values, "y": values}
        traces.append(line(name, scale.x, clipped(values, limits, beyond=3), colour, meta=exact))
        traces.append(style.rider(scale.x, clipped(values, limits, beyond=-0.01), colour))
    return traces


def baseline_line(x: Any, baseline: float, limits: tuple[float, float]) -> list[style.Trace]:
    level = line(
        "Baseline", np.asarray(x)[[0, -1]], [baseline] * 2, BASELINE, width=1.5, dash="dash"
    )
    return [level] if limits[0] <= baseline <= limits[1] else []


def error_chart(sweep: Sweep, scale: Scale, baseline: float, folds: str) -> Chart:
    train, valid = sweep.train.mean(axis=1), sweep.valid.mean(axis=1)
    limits = error_limits(train, valid, baseline)
    marks = [
        dots(
            name,
            scale.x[[i]],
            clipped(valid[[i]], limits),
            INK,
            symbol=symbol,
            size=size,
            meta={"x": scale.values[[i]], "y": valid[[i]]},
        )
        for name, i, symbol, size in [
            ("Lowest", sweep.best, "star", 11),
            ("Advised", sweep.simplest, "circle-open", 18),
        ]
    ]
    curves = error_lines(scale, {"Training": (TRAIN, train), "Validation": (VALID, valid)}, limits)
    return Chart(
        "Cross-validated error",
        [*baseline_line(scale.x, baseline, limits), *curves, *marks],
        style.layout(scale.axis, axis(METRICS[sweep.metric].label, limits)),
        f"Mean of {folds}.",
    )


def weight_chart(scale: Scale, weights: Floats, names: list[str], around: int, note: str) -> Chart:
    """`weights` has the shape (values, terms). The axis suits those near the position `around`."""
    near = np.abs(weights[max(around - 8, 0) : around + 9])
    largest = np.argsort(-np.nanmax(near, axis=0), kind="stable")[:MAX_PATHS]
    reach = float(np.nanmax(near)) or 1
    limits = padded(clipped(weights[:, largest], (-1.5 * reach, 1.5 * reach)), [0])
    paths = [
        line(
            names[term],
            scale.x,
            clipped(weights[:, term], limits, beyond=3),
            style.series(rank),
            width=2,
            showlegend=len(names) <= 4,
            meta={"x": scale.values, "y": weights[:, term]},
        )
        for rank, term in enumerate(largest)
    ]
    if len(names) > MAX_PATHS:
        note += f" The {MAX_PATHS} largest of {len(names):,} are drawn."
    return Chart(
        "Weights",
        [style.cursor(scale.x, limits), *paths],
        style.layout(scale.axis, axis("weight", limits)),
        note + " Point at a path for its name." * (len(names) > 4),
    )
