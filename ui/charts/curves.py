"""Curves along a slider: errors, and weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints
from core.scoring.losses import METRICS
from core.text import _, sentences
from core.wording import SUPERSCRIPTS, setting

from ..live import Axis, Chart, Cursor, Trace
from . import style
from .style import TRAIN, VALID, axis, line, padded

Limits = tuple[float, float]
Curves = Mapping[str, tuple[str, Floats]]  # by name: a colour, and a value for each position

MAX_PATHS = 12
LEGEND_PATHS = 4
FEW_DECADES, MANY_DECADES = 4, 9
ZERO_GAP = 30  # on a logarithmic axis, 0 stands where a value this many times smaller would
LOWEST: Trace = {"symbol": "star", "size": 13}
ADVISED: Trace = {"symbol": "circle-open", "size": 20}


@dataclass(frozen=True)
class Scale:
    """Where a setting's values stand along the x axis."""

    values: Floats
    x: Floats
    axis: Axis

    @classmethod
    def even(cls, title: str, values: ArrayLike, **more: object) -> "Scale":
        x = np.asarray(values, dtype=float)
        return cls(x, x, axis(title, padded(x, by=0.04), **more))

    @classmethod
    def logarithmic(cls, title: str, values: ArrayLike, ticks: Mapping[Any, str]) -> "Scale":
        given = np.asarray(values, dtype=float)
        zero = given[given > 0].min() / ZERO_GAP
        x, places = (np.log10(np.maximum(each, zero)) for each in (given, list(ticks)))
        marks = {"tickvals": places, "ticktext": list(ticks.values()), "tickangle": 0}
        return cls(given, x, axis(title, padded(x, by=0.04), **marks))

    @classmethod
    def powers(cls, title: str, values: Floats) -> "Scale":
        """Logarithmic, with ticks that suit the range."""
        low, high = np.log10(values[values > 0][[0, -1]]).round().astype(int).tolist()
        if high - low < FEW_DECADES:
            rounds = [digit * 10.0**power for power in range(low, high + 1) for digit in (1, 3)]
            ticks = {value: setting(value) for value in rounds}
        else:
            step = 3 if high - low > MANY_DECADES else 2
            powers = [power for power in range(low, high + 1) if power % step == 0]
            ticks = {10.0**power: _ten_to(power) for power in powers}
        return cls.logarithmic(title, values, ticks if values.all() else {0.0: "0", **ticks})


def _ten_to(power: int) -> str:
    return f"10{str(power).translate(SUPERSCRIPTS)}" if power else "1"


def curve(name: str, scale: Scale, values: Floats, colour: str, **look: Any) -> Trace:
    return line(name, scale.x, values, colour, meta={"x": scale.values}, **look)


def level(name: str, scale: Scale, height: float, colour: str = style.BASELINE) -> Trace:
    """A dashed line across the chart, which has a tooltip all along."""
    heights = np.full(len(scale.x), height)
    return style.guide(name, scale.x, heights, colour, meta={"x": scale.values})


def error_limits(train: Floats, valid: Floats, baseline: float) -> Limits:
    """Room for the differences that matter. Errors far above the best run off the top."""
    best = float(valid.min())
    top = min(max(valid.max(), train.max()), max(1.1 * baseline, 1.6 * best))
    if best > 1e-4 * baseline:
        top = min(top, 3 * best)
    low, high = padded([min(train.min(), best), top], by=0.08)
    return max(low, -0.02 * high), high


def curves_chart(
    title: str, scale: Scale, curves: Curves, measure: str, limits: Limits, note: str = ""
) -> Chart:
    """A curve for each name, colour and values, with the slider's cursor."""
    traces = [curve(name, scale, values, colour) for name, (colour, values) in curves.items()]
    cursor = Cursor(scale.x, list(curves.values()))
    return Chart(title, traces, scale.axis, axis(measure, limits), note, cursor)


def error_chart(
    title: str, scale: Scale, errors: tuple[Floats, Floats], baseline: float, metric: str, note: str
) -> Chart:
    """From training and validation errors of shape (values, folds)."""
    train, valid = (side.mean(axis=1) for side in errors)
    limits = error_limits(train, valid, baseline)
    curves: Curves = {_("Training"): (TRAIN, train), _("Validation"): (VALID, valid)}
    chart = curves_chart(title, scale, curves, METRICS[metric].label, limits, note)
    if limits[0] <= baseline <= limits[1]:
        chart.traces.insert(0, level(_("Baseline"), scale, baseline))
    return chart


def weight_chart(
    scale: Scale,
    weights: Floats,
    names: Sequence[str],
    suit: Floats,
    note: str,
    ranking: Ints | None = None,
) -> Chart:
    """`weights` has the shape (values, terms). The axis suits those in `suit`, of as many terms.

    The first terms in `ranking` are drawn, or else the largest in `suit`.
    """
    sizes = np.nanmax(np.abs(suit), axis=0)
    drawn = (np.argsort(-sizes, kind="stable") if ranking is None else ranking)[:MAX_PATHS]
    reach = 1.5 * (float(sizes[drawn].max()) or 1)
    limits = padded(np.clip(weights[:, drawn], -reach, reach), [0])
    look = {"width": 2, "showlegend": len(names) <= LEGEND_PATHS}
    traces = [
        curve(names[term], scale, weights[:, term], style.series(rank), **look)
        for rank, term in enumerate(drawn)
    ]
    if len(names) > MAX_PATHS:
        cut = _("{drawn} of {terms:,} are drawn.", drawn=MAX_PATHS, terms=len(names))
        note = sentences(note, cut)
    if len(names) > LEGEND_PATHS:
        note = sentences(note, _("Point at a path for its name."))
    up = axis(_("weight"), limits)
    return Chart(_("Weights"), traces, scale.axis, up, note, Cursor(scale.x))
