"""Which columns matter, how a prediction moves with one, and where it goes wrong."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats, sample
from core.text import _, ngettext, sentences
from core.wording import quoted

from ..live import Axis, Chart, Trace
from . import style
from .style import BASELINE, DAY, INK, TRAIN, VALID, axis, dots, label_axis

if TYPE_CHECKING:
    from core.explanation.dependence import Dependence
    from core.explanation.failures import Failures
    from core.explanation.importance import Importance
    from core.tables.task import Task

ROOM_FOR_SIZES = 0.15  # beyond the longest bar
FEWEST_BARS = 4  # that a chart has room for, so that a lone bar does not fill it
MOST_CLASSES = 6  # that get a curve


def importance_chart(found: Importance, note: str) -> Chart:
    names = found.leading
    mean, spread = found.mean[: len(names)], found.spread[: len(names)]
    traces = [
        _level_bars(_("Mean rise"), mean, VALID),
        style.spans(_("Spread"), mean - spread, mean + spread, INK, width=1.5),
    ]
    title = _("rise in {metric} when the column is shuffled", metric=found.metric.label)
    return Chart(_("Which columns matter"), traces, axis(title), _down(names), note)


def dependence_chart(found: Dependence, task: Task) -> Chart:
    unit = DAY if found.is_date else 1
    outputs = drawn_outputs(task)
    traces: list[Trace] = []
    notes: list[str] = [_("The mean prediction, were every row to have that value.")]
    drawn = sample(len(task), style.MAX_POINTS)
    drawn = drawn[~np.isnan(found.values[drawn])]
    if not task.classify:
        x = found.values[drawn] * unit
        look: Trace = {"hoverinfo": "skip"} if found.labels else {}
        if found.labels:
            x = x + np.random.default_rng(0).uniform(-0.25, 0.25, len(x))
        traces.append(
            dots(_("Each row"), x, task.y[drawn], style.tint(TRAIN, 0.35), size=4, **look)
        )
        notes.append(style.sample_note(len(drawn), len(task)))
    is_alone = len(outputs) == 1
    for place, output in enumerate(outputs):
        colour = VALID if is_alone else style.series(place)
        name = _("Model") if is_alone else task.labels[output]
        at, seen = found.observed_at * unit, found.observed[output]
        observed = _("In the data") if is_alone else _("{label} in the data", label=name)
        look_of_data: Trace = {"size": 8, "symbol": "diamond", "showlegend": is_alone}
        traces.append(dots(observed, at, seen, INK if is_alone else colour, **look_of_data))
        traces.append(_curve(name, found.grid * unit, found.average[output], colour, found))
    notes.append(_("Diamonds are plain averages of the data, in which other columns vary too."))
    if found.left_out:
        notes.append(
            ngettext(
                "{count:,} rarer label is left out.",
                "{count:,} rarer labels are left out.",
                found.left_out,
            )
        )
    if len(task.labels) > MOST_CLASSES:
        notes.append(_("The {count} commonest classes are drawn.", count=len(outputs)))
    title = _("How the prediction moves with {column}", column=quoted(found.column))
    return Chart(title, traces, _across(found, unit), _up(found, task), sentences(*notes))


def drawn_outputs(task: Task) -> list[int]:
    """The number, the positive class, or the commonest classes."""
    if len(task.labels) > 2:
        return sorted(np.argsort(-np.bincount(task.y), kind="stable")[:MOST_CLASSES].tolist())
    return [1] if task.classify else [0]


def failure_chart(found: Failures, task: Task) -> Chart:
    sizes = [ngettext("{count:,} row", "{count:,} rows", rows) for rows in found.rows]
    longest = found.errors.max() or 1
    sizes_at = np.full(len(sizes), longest * (1 + ROOM_FOR_SIZES / 2))
    down = _down(found.bands)
    traces = [
        _level_bars(_("These rows"), found.errors, VALID),
        style.words(sizes_at, np.arange(len(sizes)), sizes),
        style.guide(_("All rows"), [found.overall] * 2, down["range"], BASELINE, hoverinfo="skip"),
    ]
    limits = 0, longest * (1 + ROOM_FOR_SIZES)
    across = axis(_("mean miss in {target}", target=task.target), limits)
    if task.classify:
        across = axis(_("share of wrong decisions"), limits, tickformat="~%")
    title = _("The error by {column}", column=quoted(found.column))
    note = _(
        "On {count:,} rows, each predicted by a fit that had not seen it.", count=found.rows.sum()
    )
    return Chart(title, traces, across, down, note)


def _level_bars(name: str, lengths: Floats, colour: str) -> Trace:
    look = {"type": "bar", "orientation": "h", "marker": {"color": colour}}
    return {"name": name, "x": lengths, "y": np.arange(len(lengths)), **look}


def _down(names: tuple[str, ...]) -> Axis:
    margin = 0.6 + max(FEWEST_BARS - len(names), 0) / 2
    return style.downward_axis(names, margin) | {"ticklabelstandoff": 4}


def _curve(name: str, x: Floats, y: Floats, colour: str, found: Dependence) -> Trace:
    """Nothing lies between two labels, so no line joins them."""
    if found.labels or len(x) == 1:
        return dots(name, x, y, colour, size=11)
    return style.line(name, x, y, colour, width=3)


def _across(found: Dependence, unit: int) -> Axis:
    if found.labels:
        return label_axis(found.column, found.labels) | {"range": [-0.6, len(found.labels) - 0.4]}
    limits = style.typical(found.values * unit)
    return axis(found.column, limits, type="date" if found.is_date else "linear")


def _up(found: Dependence, task: Task) -> Axis:
    if not task.classify:
        return axis(task.target, style.padded(style.typical(task.y, by=0), found.average))
    outputs = drawn_outputs(task)
    limits = style.padded([0], found.average[outputs], found.observed[outputs])
    title = _("probability")
    if len(outputs) == 1:
        title = _("probability of {label}", label=quoted(task.labels[1]))
    return axis(title, limits, tickformat="~%")
