"""What one point that moves away does to MSE, to MAE and to the lines that minimise them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats
from core.text import _
from core.wording import number, setting

from ..charts.curves import Curves, Scale, curves_chart
from ..charts.style import DAY, INK, SERIES, TRAIN, axis, dots, line, padded
from ..live import Chart, Frames, Trace, View

if TYPE_CHECKING:
    from core.experiments.outlier import Outlier
    from core.tables.task import Task

SQUARES, ABSOLUTES = SERIES[:2]


def view(task: Task, found: Outlier) -> View:
    mse, mae = found.mse / found.mse[0], found.mae / found.mae[0]
    curves: Curves = {_("MSE"): (SQUARES, mse), _("MAE"): (ABSOLUTES, mae)}
    growth = curves_chart(
        _("Error of the first least-squares line"),
        Scale.even(_("distance moved"), found.distances),
        curves,
        _("times its starting value"),
        padded([0], mse, mae),
        _("MSE grows with the square of the distance; MAE grows in step with it."),
    )
    said = Frames(
        _(
            "With one point moved by {distance}, MSE is {mse} times what it was, and MAE {mae} "
            "times. The least-squares slope goes from {squares_before} to {squares}; the "
            "least-absolute slope from {absolutes_before} to {absolutes}.",
            distance=setting(distance),
            mse=number(mse[i], 3),
            mae=number(mae[i], 3),
            squares_before=number(found.squares[0, 1], 3),
            squares=number(found.squares[i, 1], 3),
            absolutes_before=number(found.absolutes[0, 1], 3),
            absolutes=number(found.absolutes[i, 1], 3),
        )
        for i, distance in enumerate(found.distances)
    )
    return View(said, [_two_lines(task, found), growth])


def _two_lines(task: Task, found: Outlier) -> Chart:
    is_date = found.feature in task.features.dates
    unit = DAY if is_date else 1
    ends = np.array(padded(found.x))
    x, moved = unit * found.x, [found.moved]

    def fitted(name: str, lines: Floats, colour: str) -> Trace:
        return line(name, unit * ends, Frames(lines[:, :1] + lines[:, 1:] * ends), colour)

    others = np.delete(x, moved), np.delete(found.y[0], moved)
    traces = [
        dots(_("Rows"), *others, TRAIN, size=7, showlegend=False),
        fitted(_("Least squares"), found.squares, SQUARES),
        fitted(_("Least absolute error"), found.absolutes, ABSOLUTES),
        dots(_("Moved"), x[moved], Frames(found.y[:, moved]), INK, size=13, showlegend=False),
    ]
    across = axis(found.feature, unit * ends, type="date" if is_date else "linear")
    up = axis(task.target, padded(found.y))
    note = _("{rows} of the table's rows, so that one point can matter.", rows=len(x))
    return Chart(_("Two lines through the same rows"), traces, across, up, note)
