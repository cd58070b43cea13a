"""Predicted numbers against true ones."""

from typing import TypeAlias

import numpy as np

from core.arrays import Floats

from ..live import Chart, Frames
from . import style
from .style import axis, clipped, dots, padded

# For each series: its colour, its true values, and predictions of shape (frames, rows).
Sides: TypeAlias = dict[str, tuple[str, Floats, Floats]]


def against_actual(target: str, sides: Sides, note: str) -> Chart:
    limits = padded(*(y for _, y, _ in sides.values()), by=0.1)
    traces = [style.guide("", limits, limits)]
    for name, (colour, y, predicted) in sides.items():
        up, exact = Frames(clipped(predicted, limits)), {"y": Frames(predicted)}
        traces.append(dots(name, y, up, style.tint(colour, 0.8), meta=exact))
    note = f"Perfect predictions lie on the diagonal; wild ones stop at the edge.{note}"
    axes = axis(target, limits), axis(f"predicted {target}", limits)
    return Chart("Predicted against actual", traces, *axes, note)


def residual_charts(target: str, sides: Sides, note: str) -> list[Chart]:
    across = padded(*(y for _, y, _ in sides.values()), by=0.1)
    # Sized for the line, which the page opens on, and the better frames; never for a wild fit.
    worst = np.max([np.abs(y - p).max(axis=1) for _, y, p in sides.values()], axis=0)
    reach = max(worst[:2].min(), np.quantile(worst, 0.3))
    up = padded([-reach, reach], by=0.1) if reach > 1e-9 * (across[1] - across[0]) else (-1.0, 1.0)
    traces = [style.guide("", across, [0, 0])]
    for name, (colour, y, p) in sides.items():
        held = Frames(clipped(p, across)), Frames(clipped(y - p, up))
        exact = {"x": Frames(p), "y": Frames(y - p)}
        traces.append(dots(name, *held, style.tint(colour, 0.8), meta=exact))
    axes = axis(f"predicted {target}", across), axis("actual − predicted", up)
    hint = f"A curve or a funnel is something that the model misses.{note}"
    residuals = Chart("Residuals against predicted", traces, *axes, hint)
    return [against_actual(target, sides, note), residuals]
