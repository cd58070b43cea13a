"""The score on the test rows, as a sentence and a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.scoring.losses import METRICS
from core.text import _, ngettext, sentences
from core.wording import number

from ..live import Grid, View
from . import phrases
from .headline import at_threshold

if TYPE_CHECKING:
    from core.scoring.intervals import Interval
    from core.selection.test_score import TestScore


def view(score: TestScore, caveats: str = "") -> View:
    error = score.errors[score.metric]
    said = ngettext(
        "Fitted to all {training:,} other rows, the model has {metric} {error} on the {count:,} "
        "test row (95% interval: {interval}).",
        "Fitted to all {training:,} other rows, the model has {metric} {error} on the {count:,} "
        "test rows (95% interval: {interval}).",
        len(score.scored.rows),
        training=score.training_rows,
        metric=METRICS[score.metric].label,
        error=number(error.value),
        interval=_range(error),
    )
    comparison = phrases.against_baseline(error.value, score.baseline_errors[score.metric])
    return View(sentences(said, comparison, _decisions(score), caveats), [_table(score)])


def _decisions(score: TestScore) -> str:
    if score.threshold is None or score.detections is None:
        return ""
    return at_threshold(score.detections, score.threshold)


def _table(score: TestScore) -> Grid:
    metrics, errors = list(score.errors), score.errors.values()
    baseline = [number(score.baseline_errors[name]) for name in metrics]
    rows = [
        (score.model, [number(error.value) for error in errors]),
        (_("95% interval"), [_range(error) for error in errors]),
        (phrases.baseline(score.scored.task), baseline),
    ]
    return Grid([_("On the test rows"), *(METRICS[name].label for name in metrics)], rows)


def _range(error: Interval) -> str:
    return _("{low} to {high}", low=number(error.low), high=number(error.high))
