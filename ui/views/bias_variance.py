"""The error on new rows, taken apart on generated data."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.text import _, sentences
from core.wording import number, share

from ..charts import style
from ..charts.curves import Curves, Scale, curves_chart
from ..charts.style import BASELINE, INK, SERIES, TRAIN, VALID, axis, line, padded
from ..live import Chart, Frames, Grid, View, column
from .question import Question

if TYPE_CHECKING:
    from core.experiments.bias_variance import BiasVariance

REFITS_DRAWN = 20
REFIT_LIMITS = (-2.0, 2.0)
LINE_ERROR = 0.28  # room for a straight line's, which the page opens on


def view(found: BiasVariance, rows: int) -> View:
    parts: Curves = {
        _("Bias²"): (SERIES[0], found.bias2),
        _("Variance"): (TRAIN, found.variance),
        _("Noise"): (BASELINE, np.full(len(found.degrees), found.noise)),
        _("Their sum"): (VALID, found.total),
    }
    top = min(found.total.max(), max(3 * found.total.min(), LINE_ERROR))
    split = curves_chart(
        _("The parts of the error"),
        Scale.even(_("degree"), found.degrees),
        parts,
        _("MSE on new rows"),
        padded([0, top]),
        _("Bias is the mean fit's distance from the truth; variance is how much refits differ."),
    )
    errors = [*(values for _colour, values in parts.values()), found.measured.mean(axis=0)]
    degree = column(found.degrees, lambda degree: _("Degree {degree}", degree=degree))
    table = Grid(
        ["", *parts, _("Measured {metric}", metric=_("MSE"))],
        [
            (degree, [column(part, _amount) for part in errors]),
            (_("Baseline (degree 0)"), [_amount(part[0]) for part in errors]),
        ],
    )
    said = Frames(_sentence(found, degree) for degree in found.degrees)
    return View(said, [_refits(found, rows), split, table])


def question(found: BiasVariance, rows: int) -> Question:
    asked = _("Which degree will do best on new rows? Drag to your guess, then reveal.")
    replies = [
        sentences(_("You guessed degree {degree}.", degree=degree), _compared(found, degree))
        for degree in found.degrees
    ]
    return Question(View(asked, [_refits(found, rows)]), replies)


def _amount(error: float) -> str:
    return share(error, 4)


def _sentence(found: BiasVariance, degree: int) -> str:
    parts = _(
        "At degree {degree} the MSE on new rows is {total}: {bias} from bias, {variance} from "
        "variance and {noise} from noise.",
        degree=degree,
        total=_amount(found.total[degree]),
        bias=_amount(found.bias2[degree]),
        variance=_amount(found.variance[degree]),
        noise=_amount(found.noise),
    )
    return sentences(parts, _compared(found, degree))


def _compared(found: BiasVariance, degree: int) -> str:
    best = {"best": found.best, "lowest": number(found.total[found.best], 3)}
    if degree == found.best:
        return _("No degree does better.")
    match found.fault(degree):
        case "bias":
            return _("Degree {best} reaches {lowest}, mainly by having less bias.", **best)
        case "variance":
            return _("Degree {best} reaches {lowest}, mainly by having less variance.", **best)
        case None:
            return _("Degree {best} does only a little better, with {lowest}.", **best)


def _refits(found: BiasVariance, rows: int) -> Chart:
    """The refits are one line, with a gap after each."""
    gap_after_x = [(0, 0), (0, 0), (0, 1)]
    broken = np.pad(found.fits[:REFITS_DRAWN], gap_after_x, constant_values=np.nan)
    x = np.tile(np.append(found.x, np.nan), REFITS_DRAWN)
    each = Frames(broken.swapaxes(0, 1).reshape(len(found.degrees), -1))
    traces = [
        line(_("One refit"), x, each, style.tint(TRAIN, 0.4), width=1),
        line(_("Their mean"), found.x, Frames(found.fits.mean(axis=0)), SERIES[0], width=3),
        line(_("Truth"), found.x, found.truth, INK, dash="dash", width=2),
    ]
    title = _("{drawn} of {refits} refits", drawn=REFITS_DRAWN, refits=len(found.fits))
    note = _("Generated data: each refit sees {rows} fresh noisy points of a sine.", rows=rows)
    return Chart(title, traces, axis("x", (0, 1)), axis("y", REFIT_LIMITS), note)
