"""Which of several models is better, and whether the rows can tell."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ..text import _
from .class_intervals import ClassIntervals
from .imported_predictions import Predictions
from .intervals import TAIL, Interval, mcnemar
from .number_intervals import NumberIntervals

Intervals: TypeAlias = ClassIntervals | NumberIntervals
BASELINE = ""  # its name among the models, which no column can have


@dataclass(frozen=True)
class Measure:
    label: str
    is_error: bool = False  # lower is better, and it has units


# The first that every model has decides by default. One answer for every row gets no more than
# chance by AUC or balanced accuracy, whereas it can win by accuracy, precision, recall or F1.
MEASURES = {
    "auc": Measure(_("AUC")),
    "balanced_accuracy": Measure(_("Balanced accuracy")),
    "accuracy": Measure(_("Accuracy")),
    "precision": Measure(_("Precision")),
    "recall": Measure(_("Recall")),
    "f1": Measure(_("F1")),
    "rmse": Measure(_("RMSE"), is_error=True),
    "mse": Measure(_("MSE"), is_error=True),
    "mae": Measure(_("MAE"), is_error=True),
    "r2": Measure(_("R²")),
}


def with_intervals(found: Predictions, thresholds: Mapping[str, float]) -> Intervals:
    """Score every model and the baseline. `thresholds` has one for each model that gives scores."""
    y = found.y
    if not found.labels:
        return NumberIntervals(y, {**found.by_model, BASELINE: np.full(len(y), y.mean())})
    predicted = dict(found.by_model)
    scores = {model: predicted[model] for model in found.scoring}
    for model, score in scores.items():
        predicted[model] = (score >= thresholds[model]).astype(int)
    predicted[BASELINE] = np.full(len(y), np.bincount(y).argmax())
    if scores:
        scores[BASELINE] = np.zeros(len(y))
    return ClassIntervals(y, len(found.labels), predicted, scores)


def shared_measures(intervals: Intervals) -> list[str]:
    """Those that every model has. The first is the default."""
    own = [intervals.measures(model) for model in intervals.models]
    return [measure for measure in MEASURES if all(measure in measures for measures in own)]


def ranked(intervals: Intervals, measure: str) -> list[str]:
    """The best model first, and the baseline last."""
    sign = 1 if MEASURES[measure].is_error else -1

    def place(model: str) -> tuple[bool, float]:
        value = intervals.interval(measure, model).value
        return model == BASELINE, np.inf if np.isnan(value) else sign * value

    return sorted(intervals.models, key=place)


def lowest_error(found: Predictions, *, in_doubt: bool) -> str | None:
    """The one of several models that has the lowest MSE, unless the reading is in doubt."""
    scores = found.errors()
    lowest = min(own.mse for own in scores.values())
    best = [model for model, own in scores.items() if own.mse == lowest]
    if in_doubt or len(scores) < 2 or len(best) != 1:
        return None
    return best[0]


@dataclass(frozen=True)
class Comparison:
    measure: Measure
    first: str
    second: str
    scores: dict[Measure, dict[str, Interval]]  # by model, for those that have it, the best first
    differences: dict[Measure, Interval]  # first minus second, where both have it
    winner: str | None
    in_doubt: bool  # the columns may have been misread, so there is no winner
    p_value: float | None  # McNemar's, which is for accuracy alone

    @property
    def difference(self) -> Interval:
        return self.differences[self.measure]


def compare(
    intervals: Intervals, measure: str, first: str, second: str, *, in_doubt: bool = False
) -> Comparison:
    scores, differences = {}, {}
    models = ranked(intervals, measure)
    for name, each in MEASURES.items():
        if having := [model for model in models if name in intervals.measures(model)]:
            scores[each] = {model: intervals.interval(name, model) for model in having}
        if first in having and second in having:
            differences[each] = intervals.difference(name, first, second)
    deciding = MEASURES[measure]
    difference = differences[deciding]
    is_clear = difference.low > 0 or difference.high < 0
    p_value = None
    if isinstance(intervals, ClassIntervals) and measure == "accuracy":
        one, other = intervals.right[first], intervals.right[second]
        p_value = mcnemar(int(np.sum(one & ~other)), int(np.sum(other & ~one)))
        is_clear = is_clear and p_value < 2 * TAIL
    winner = None
    if is_clear and not in_doubt:
        first_leads = (difference.value < 0) == deciding.is_error
        winner = first if first_leads else second
    return Comparison(deciding, first, second, scores, differences, winner, in_doubt, p_value)
