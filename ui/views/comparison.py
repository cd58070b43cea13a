"""Models' scores with their intervals, and the difference between two of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import astuple
from typing import TYPE_CHECKING

import numpy as np

from core.text import _, sentences
from core.wording import listing, number, quoted, share

from ..charts import style
from ..charts.style import INK, VALID, axis
from ..charts.thresholds import threshold_text
from ..live import Chart, Grid, View
from .imported_predictions import measured_on

if TYPE_CHECKING:
    from core.scoring.comparison import Comparison, Measure
    from core.scoring.imported_predictions import Predictions
    from core.scoring.intervals import Interval


def _shown(value: float, measure: Measure) -> str:
    return number(value) if measure.is_error else share(value)


def model_name(model: str) -> str:
    return model or _("Baseline")


def view(found: Predictions, result: Comparison, thresholds: Mapping[str, float]) -> View:
    measure = result.measure.label
    scores = result.scores[result.measure]
    names = tuple(map(model_name, scores))
    each = _ranges(_("Each model, with its 95% interval"), measure, names, scores.values())
    gap = _ranges(_("First minus second"), measure, ("",), [result.difference], around=0)
    gap.traces.insert(0, style.guide(_("No difference"), [0, 0], [-0.4, 0.4], INK))
    table = _table(result, _note(found, thresholds))
    return View(_sentence(result), [each, gap, table], "short")


def _sentence(result: Comparison) -> str:
    measure, gap = result.measure.label, result.difference
    if np.isnan(gap.value):
        return _(
            "{measure} is undefined for one of the two. Pick another measure.", measure=measure
        )
    if result.in_doubt:
        outcome = _("No winner is named while the reading of the columns is in doubt.")
    elif result.winner is None:
        outcome = _("{measure} cannot tell the two apart on these rows.", measure=measure)
    else:
        winner = quoted(model_name(result.winner))
        outcome = _(
            "{measure} decides: {winner} is clearly better.", measure=measure, winner=winner
        )
    size = _(
        "{first} minus {second} is {value}, with a 95% interval from {low} to {high}.",
        first=quoted(model_name(result.first)),
        second=quoted(model_name(result.second)),
        value=_shown(gap.value, result.measure),
        low=_shown(gap.low, result.measure),
        high=_shown(gap.high, result.measure),
    )
    return sentences(outcome, size, _mcnemar(result.p_value))


def _mcnemar(p_value: float | None) -> str:
    if p_value is None:
        return ""
    if p_value < 0.001:
        return _("McNemar's test gives a p-value under 0.001.")
    return _("McNemar's test gives a p-value of {p}.", p=share(p_value))


def _ranges(
    title: str,
    measure: str,
    names: tuple[str, ...],
    intervals: Iterable[Interval],
    around: float = np.nan,
) -> Chart:
    """A dot on a line for each interval. The axis holds `around` too."""
    value, low, high = np.array([astuple(interval) for interval in intervals]).T
    traces = [
        style.spans(_("95% interval"), low, high, VALID, width=4),
        style.dots(_("On these rows"), value, np.arange(len(value)), INK, size=10),
    ]
    down = style.downward_axis(names, margin=0.5)
    return Chart(title, traces, axis(measure, style.padded(low, high, [around])), down)


def _table(result: Comparison, note: str) -> Grid:
    def cell(interval: Interval | None, measure: Measure) -> str:
        if interval is None:
            return _("no scores")
        if np.isnan(interval.value):
            return _("undefined")
        value, low, high = (_shown(end, measure) for end in astuple(interval))
        return _("{value} ({low} to {high})", value=value, low=low, high=high)

    models = list(result.scores[result.measure])
    rows = []
    for measure, own in result.scores.items():
        intervals = [*map(own.get, models), result.differences.get(measure)]
        rows.append((measure.label, [cell(interval, measure) for interval in intervals]))
    head = ["", *map(model_name, models), _("First minus second")]
    return Grid(head, rows, note, _("Scores with 95% intervals"))


def _note(found: Predictions, thresholds: Mapping[str, float]) -> str:
    if not found.labels:
        return sentences(measured_on(found), _("The baseline always guesses the mean."))
    baseline = _("The baseline always answers the commonest class.")
    if len(found.labels) > 2:
        averages = _("Precision, recall and F1 are macro averages.")
        return sentences(measured_on(found), baseline, averages)
    at = list(dict.fromkeys(map(threshold_text, thresholds.values())))
    cut = (
        _("Scores are cut at {thresholds}, as under Metrics.", thresholds=listing(at)) if at else ""
    )
    return sentences(
        measured_on(found),
        baseline,
        _("For the class {label}.", label=quoted(found.labels[1])),
        cut,
        _("Precision is undefined where nothing was predicted positive."),
    )
