"""MSE, RMSE, MAE and R² at each degree."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import sample
from core.text import _, ngettext, sentences
from core.wording import number, share

from ..charts import style
from ..charts.fit import fit_chart
from ..charts.residuals import Sides, residual_charts
from ..charts.scene import Scene
from ..live import Frames, Grid, Text, View, column
from . import phrases

if TYPE_CHECKING:
    from core import RegressionMetrics
    from core.experiments.degrees import DegreeScores
    from core.tables.task import Task


def score_grid(rows: Mapping[str, Sequence[RegressionMetrics]], note: str = "") -> Grid:
    """Each row has one set of scores, or one for each frame."""
    if any(np.isnan(frames[0].r2) for frames in rows.values()):
        note = sentences(note, _("R² is undefined where the true values never change."))
    head = ["", _("MSE"), _("RMSE"), _("MAE"), _("R²")]
    return Grid(head, [(name, _cells(frames)) for name, frames in rows.items()], note)


def _cells(frames: Sequence[RegressionMetrics]) -> list[Text]:
    return [
        column([scores.mse for scores in frames], number),
        column([scores.rmse for scores in frames], number),
        column([scores.mae for scores in frames], number),
        column([scores.r2 for scores in frames], share),
    ]


def metrics(task: Task, found: DegreeScores) -> View:
    train, valid = found.fold
    drawn = valid[sample(len(valid), style.MAX_MOVING)]
    predicted = found.path.predict(task.features.take(drawn))
    sides: Sides = {_("Validation"): (style.VALID, task.y[drawn], predicted)}
    note = sentences(_("Validation rows."), style.sample_note(len(drawn), len(valid)))
    charts = residual_charts(task.target, sides, note)
    if Scene.of(task, found.fold).shape:
        # It says all that predicted against actual does, and a third moving chart slows the drag.
        charts[0] = fit_chart(task, found.fold, found.path.predict, residuals=True)

    baseline = found.validation[0]
    training = ngettext("Training ({count:,} row)", "Training ({count:,} rows)", len(train))
    validation = ngettext("Validation ({count:,} row)", "Validation ({count:,} rows)", len(valid))
    rows: dict[str, list[RegressionMetrics]] = {
        training: found.training,
        validation: found.validation,
        _("Baseline (training mean) on validation rows"): [baseline],
    }
    said = Frames(
        _sentence(task.target, degree, scores, baseline)
        for degree, scores in enumerate(found.validation)
    )
    return View(said, [*charts, score_grid(rows)])


def _sentence(
    target: str, degree: int, scores: RegressionMetrics, baseline: RegressionMetrics
) -> str:
    misses = _(
        "At degree {degree}, predictions for the validation rows miss {target} by {mae} on "
        "average. Their MSE is {mse}.",
        degree=degree,
        target=target,
        mae=number(scores.mae),
        mse=number(scores.mse),
    )
    return sentences(misses, phrases.against_baseline(scores.mse, baseline.mse))
