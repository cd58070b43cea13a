"""The predictions page: errors of numbers, and calibration."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.arrays import sample
from core.text import _, sentences
from core.wording import number, quoted

from ..charts import style
from ..charts.calibration import calibration_chart
from ..charts.residuals import residual_charts
from ..live import Grid, View
from .regression import score_grid

if TYPE_CHECKING:
    from core.scoring.imported_predictions import Predictions


def measured_on(found: Predictions) -> str:
    return _("Measured on {count:,} rows.", count=len(found.y))


def numbers(found: Predictions, truth: str, best: str | None) -> View:
    y, scores, baseline = found.y, found.errors(), found.baseline_errors()
    model = best or next(iter(scores))
    sentence = sentences(
        _("{model} has the lowest MSE.", model=quoted(best)) if best else "",
        _(
            "{model} misses {truth} by {miss} on average; always guessing the mean misses by "
            "{baseline}.",
            model=quoted(model),
            truth=quoted(truth),
            miss=number(scores[model].mae),
            baseline=number(baseline.mae),
        ),
    )
    drawn = sample(len(y), style.MAX_POINTS)
    sides = {
        name: (style.series(index), y[drawn], predicted[None, drawn])
        for index, (name, predicted) in enumerate(found.by_model.items())
    }
    rows = {name: [own] for name, own in scores.items()} | {_("Baseline (the mean)"): [baseline]}
    charts = residual_charts(truth, sides, style.sample_note(len(drawn), len(y)))
    return View(sentence, [*charts, score_grid(rows, measured_on(found))])


def calibrated(found: Predictions) -> View | None:
    """Nothing, if no model gives probabilities."""
    if not (models := found.calibrations()):
        return None
    rows = [(model, [number(own.brier, 3), number(own.gap, 3)]) for model, own in models.items()]
    baseline = next(iter(models.values())).baseline_brier
    rows.append((_("Baseline (the share of positives)"), [number(baseline, 3), ""]))
    note = _("The gap is a point's distance from the diagonal. Lower is better for both.")
    head = ["", _("Brier score"), _("Mean gap")]
    table = Grid(head, rows, sentences(note, measured_on(found)), _("Scores"), "")
    gaps = [number(100 * gap, 2) for gap in sorted(own.gap for own in models.values())]
    if len(models) == 1:
        sentence = _(
            "The probabilities of {model} differ from what happens by {gap} percentage points on "
            "average.",
            model=quoted(next(iter(models))),
            gap=gaps[0],
        )
    else:
        sentence = _(
            "Depending on the model, the probabilities differ from what happens by {least} to "
            "{most} percentage points on average.",
            least=gaps[0],
            most=gaps[-1],
        )
    return View(sentence, (calibration_chart(models, found.labels[1]), table))
