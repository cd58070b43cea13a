"""A sweep's errors, with the marks that the advice rests on."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.scoring.losses import METRICS
from core.text import _, sentences

from ..live import Chart, Cursor, Trace
from . import style
from .curves import ADVISED, LOWEST, Curves, Limits, Scale, curve, curves_chart, error_limits, level
from .style import INK, TEST, TRAIN, VALID, axis, dots, padded

if TYPE_CHECKING:
    from core.families import Hyperparameter
    from core.selection.advice import Advice

EVERY_TICK = 11  # the most values of a linear scale that each get a tick
FOLDS_DRAWN = 10


def scale_of(setting: Hyperparameter, advice: Advice) -> Scale:
    values = advice.sweep.values
    if setting.scale == "log":
        return Scale.powers(setting.label, values)
    if len(values) <= EVERY_TICK:
        return Scale.even(setting.label, values, tickvals=values)
    return Scale.even(setting.label, values)


def sweep_chart(advice: Advice, scale: Scale) -> Chart:
    limits = _limits(advice)
    curves: Curves = {_("Training"): (TRAIN, advice.train), _("Validation"): (VALID, advice.valid)}
    note: str = _("The band is one standard error: how much the curve could move by luck.")
    if advice.advised is not None:
        note = sentences(note, _("Any value under the green line is good enough."))
    label = METRICS[advice.sweep.metric].label
    chart = curves_chart(_("Cross-validated error"), scale, curves, label, limits, note)
    chart.traces.insert(0, _band(advice, scale, top=limits[1]))
    if limits[0] <= advice.baseline <= limits[1]:
        chart.traces.append(level(_("Baseline"), scale, advice.baseline))
    if advice.advised is not None:
        chart.traces.append(level(_("Good enough"), scale, advice.good_enough, TEST))
        chart.traces.append(_mark(_("Lowest"), advice, scale, advice.best, LOWEST))
        chart.traces.append(_mark(_("Advised"), advice, scale, advice.advised, ADVISED))
    return chart


def training_chart(advice: Advice, scale: Scale) -> Chart:
    """Neither the curves nor the axis tell anything of the validation error."""
    curves: Curves = {_("Training"): (TRAIN, advice.train)}
    limits, label = padded([0], advice.train), METRICS[advice.sweep.metric].label
    note = _("The validation error is hidden until you reveal it.")
    return curves_chart(_("Training error"), scale, curves, label, limits, note)


def stopping_chart(advice: Advice, scale: Scale) -> Chart:
    """Each fold's validation error above its own lowest, where early stopping would end it."""
    errors = advice.sweep.valid[:, :FOLDS_DRAWN].T
    excess, stops = errors - errors.min(axis=1, keepdims=True), errors.argmin(axis=1)
    margin = advice.standard_errors[advice.best]
    limits = padded([0, max(np.median(excess[:, -1]), 2 * margin)])
    traces = []
    for fold, values in enumerate(excess, 1):
        name, colour = _("Fold {number}", number=fold), style.tint(VALID, 0.6)
        traces.append(curve(name, scale, values, colour, width=1.5, showlegend=False))
    bottom, exact = np.zeros(len(stops)), {"x": scale.values[stops]}
    traces.append(dots(_("A fold's lowest"), scale.x[stops], bottom, INK, meta=exact, **LOWEST))
    if advice.advised is not None:
        ends = [advice.advised] * 2
        exact = {"x": scale.values[ends]}
        traces.append(style.guide(_("Stop here"), scale.x[ends], limits, TEST, meta=exact))
    note: str = _("One line for each fold, with a star where going on stops helping.")
    if advice.advised is not None:
        note = sentences(note, _("The advice stops as soon as their mean is good enough."))
    folds = advice.sweep.valid.shape[1]
    if folds > FOLDS_DRAWN:
        cut = _("The first {drawn} of {folds:,} folds are drawn.", drawn=FOLDS_DRAWN, folds=folds)
        note = sentences(note, cut)
    label = _("{metric} above the fold's lowest", metric=METRICS[advice.sweep.metric].label)
    return Chart(_("Where to stop"), traces, scale.axis, axis(label, limits), note, Cursor(scale.x))


def _limits(advice: Advice) -> Limits:
    """With room for the band at the lowest error, and so for the good-enough line."""
    low, high = error_limits(advice.train, advice.valid, advice.baseline)
    margin = advice.standard_errors[advice.best]
    band_low, band_high = padded([advice.lowest - margin, advice.lowest + margin], by=0.1)
    high = max(high, band_high)
    return max(min(low, band_low), -0.02 * high), high


def _band(advice: Advice, scale: Scale, top: float) -> Trace:
    """It closes where the curve is off the chart, or one wild fold would shade the whole height."""
    margins = np.where(advice.valid <= top, advice.standard_errors, 0)
    upper, lower = advice.valid + margins, advice.valid - margins
    x, y = np.r_[scale.x, scale.x[::-1]], np.r_[upper, lower[::-1]]
    return style.area("", x, y, style.tint(VALID, 0.18))


def _mark(name: str, advice: Advice, scale: Scale, position: int, look: Trace) -> Trace:
    exact = {"x": scale.values[[position]]}
    return dots(name, scale.x[[position]], advice.valid[[position]], INK, meta=exact, **look)
