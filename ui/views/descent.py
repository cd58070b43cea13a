"""The gradient descent page."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from contourpy import LineType, contour_generator

from core.arrays import Floats
from core.text import _, ngettext, sentences
from core.wording import number, setting

from ..charts.curves import Curves, Scale, curves_chart, level, weight_chart
from ..charts.fit import fit_chart
from ..charts.style import INK, TEST, TRAIN, axis, dots, line, padded
from ..live import Chart, Frames, View

if TYPE_CHECKING:
    from core.experiments.descent import Descent, LossMap
    from core.tables.task import Task

RINGS = 10
HIGHEST_LOSS = 3  # times the first one, on the chart


def view(task: Task, run: Descent) -> View:
    scale = Scale.even(_("step"), np.arange(len(run.losses)))
    outlook = sentences(_outlook(run), _advice(run))
    said = Frames(sentences(_progress(run, step), outlook) for step in range(len(run.losses)))
    way = _way_down(run, run.loss_map) if run.loss_map else _weights(run, scale)
    return View(said, [fit_chart(task, task.holdout(), run.predict), _loss(run, scale), way])


def _progress(run: Descent, step: int) -> str:
    return ngettext(
        "After {count} step the loss is {loss}; the lowest possible is {lowest}.",
        "After {count} steps the loss is {loss}; the lowest possible is {lowest}.",
        step,
        loss=number(run.losses[step]),
        lowest=number(run.lowest),
    )


def _outlook(run: Descent) -> str:
    rate, last = setting(run.rate), len(run.losses) - 1
    match run.outlook:
        case "arrives":
            return _("Rate {rate} all but arrives by step {step}.", rate=rate, step=run.arrival)
        case "descends":
            return _("Rate {rate} is still descending at step {step}.", rate=rate, step=last)
        case "crawls":
            return _("Rate {rate} barely moves the loss in {steps} steps.", rate=rate, steps=last)
        case "zigzags":
            return _("Rate {rate} overshoots, so it zigzags down the valley.", rate=rate)
        case "bounces":
            return _("Rate {rate} overshoots, so it bounces and does not settle.", rate=rate)
        case "diverges":
            return _("Rate {rate} diverges: it overshoots more with every step.", rate=rate)


def _advice(run: Descent) -> str:
    if run.outlook == "arrives":
        return ""
    if run.better_rate:
        return _("Try rate {rate}, which ends lower.", rate=setting(run.better_rate))
    return _("Rates below {rate} are safe.", rate=setting(run.safe_rate))


def _loss(run: Descent, scale: Scale) -> Chart:
    curves: Curves = {_("Training"): (TRAIN, run.losses)}
    limits = padded([0, run.lowest, min(run.losses.max(), HIGHEST_LOSS * run.losses[0])])
    note = _("On {rows:,} training rows.", rows=run.rows)
    chart = curves_chart(_("Loss"), scale, curves, _("penalised loss"), limits, note)
    chart.traces.insert(0, level(_("Lowest possible"), scale, run.lowest, TEST))
    return chart


def _weights(run: Descent, scale: Scale) -> Chart:
    ends = np.array([run.weights[0], run.setup.exact])
    note = _("There are too many weights for a map of the loss.")
    return weight_chart(scale, run.weights[:, 1:], run.setup.basis.names()[1:], ends[:, 1:], note)


def _way_down(run: Descent, terrain: LossMap) -> Chart:
    x, y = run.weights[:, -2:].T
    goal_x, goal_y = run.setup.exact[-2:]
    ring_x, ring_y = _rings(terrain).T
    traces = [
        line("", ring_x, ring_y, "faint", width=1),
        dots(_("Lowest possible"), [goal_x], [goal_y], TEST, symbol="star", size=14),
        line(_("Path"), _so_far(x), _so_far(y), TRAIN),
        dots("", Frames(x[:, None]), Frames(y[:, None]), INK, size=9),
    ]
    slopes = [_("weight of {term}", term=term) for term in run.setup.basis.names()[1:]]
    first, second = [_("intercept"), *slopes][-2:]
    notes = [_("Each ring joins weights of equal loss.")]
    if len(slopes) > 1:
        notes.append(_("For the rings, the intercept is held at its best."))
    if terrain.rows < run.rows:
        notes.append(_("They are for a sample of {rows:,} rows.", rows=terrain.rows))
    across = axis(first, terrain.x[[0, -1]], showgrid=False)
    up = axis(second, terrain.y[[0, -1]], showgrid=False)
    return Chart(_("The way down"), traces, across, up, sentences(*notes))


def _so_far(values: Floats) -> Frames:
    return Frames(values[: step + 1] for step in range(len(values)))


def _rings(terrain: LossMap) -> Floats:
    """Points of shape (points, 2), with a gap after each ring."""
    height = np.sqrt(terrain.excess)  # spaces the rings of a bowl evenly
    contours = contour_generator(terrain.x, terrain.y, height, line_type=LineType.Separate)
    by_level = contours.multi_lines(np.linspace(0, height.max(), RINGS + 2)[1:-1])
    gap = np.full((1, 2), np.nan)
    rings = [np.asarray(ring, float) for lines in by_level for ring in lines]
    return np.vstack([gap, *(np.vstack([ring, gap]) for ring in rings)])
