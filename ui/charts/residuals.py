"""Predicted numbers against true ones."""

from typing import TypeAlias

import numpy as np

from core.arrays import Floats
from core.text import _, sentences

from ..live import Chart, Frames
from . import style
from .style import axis, dots, padded, typical

# For each series: its colour, its true values, and predictions of shape (frames, rows).
Sides: TypeAlias = dict[str, tuple[str, Floats, Floats]]

MARGIN = 0.1
BETTER_FRAMES = 0.3  # the share of the frames whose residuals the axis is sure to hold


def against_actual(target: str, sides: Sides, note: str) -> Chart:
    limits = _true_range(sides)
    traces = [style.guide("", limits, limits)]
    for name, (colour, y, predicted) in sides.items():
        traces.append(dots(name, y, Frames(predicted), style.tint(colour, 0.8)))
    note = sentences(_("Perfect predictions lie on the diagonal."), note)
    up = axis(_("predicted {target}", target=target), limits)
    return Chart(_("Predicted against actual"), traces, axis(target, limits), up, note)


def residual_charts(target: str, sides: Sides, note: str) -> list[Chart]:
    limits = _true_range(sides)
    traces = [style.guide("", limits, [0, 0])]
    for name, (colour, y, predicted) in sides.items():
        traces.append(dots(name, Frames(predicted), Frames(y - predicted), style.tint(colour, 0.8)))
    across = axis(_("predicted {target}", target=target), limits)
    up = axis(_("actual − predicted"), _residual_range(sides, limits[1] - limits[0]))
    hint = sentences(_("A curve or a funnel is something that the model misses."), note)
    residuals = Chart(_("Residuals against predicted"), traces, across, up, hint)
    return [against_actual(target, sides, note), residuals]


def _true_range(sides: Sides) -> tuple[float, float]:
    return typical(*(y for _colour, y, _predicted in sides.values()), by=MARGIN)


def _residual_range(sides: Sides, true_span: float) -> tuple[float, float]:
    """For the straight line, which the page opens on, and the better frames; never a wild fit."""
    residuals = np.hstack([y - predicted for _colour, y, predicted in sides.values()])
    largest = np.array([np.abs(typical(frame, by=0)).max() for frame in residuals])
    reach = max(largest[:2].min(), np.quantile(largest, BETTER_FRAMES))
    is_rounding = reach < 1e-9 * true_span
    return (-1.0, 1.0) if is_rounding else padded([-reach, reach], by=MARGIN)
