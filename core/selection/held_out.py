"""A classifier's answers on the validation rows, and a threshold that those rows can judge."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..families import Model
from ..scoring.decision import Costs, DecisionRule, choose_threshold
from ..scoring.metrics import Counts
from ..scoring.scored import Scored
from ..scoring.thresholds import USUAL_THRESHOLD, Curves
from ..tables.task import Task
from .out_of_fold import out_of_fold


def on_validation_rows(task: Task, model: Model) -> tuple[Scored, Ints]:
    """The predictions, and the rows' positions in the table."""
    train, valid = task.holdout()
    probabilities = out_of_fold(task, model.fit, [(train, valid)]).predicted
    scored = Scored.of(task.labels, task.y[valid], probabilities, task.y[train])
    return scored, task.positions[valid]


def on_training_rows(task: Task, model: Model) -> Scored:
    """Each is predicted by a fit to the other folds of the training rows."""
    part = task.take(task.holdout()[0])
    found = out_of_fold(part, model.fit, part.k_folds(part.split.folds))
    return Scored.of(task.labels, part.y[found.rows], found.predicted, part.y)


@dataclass(frozen=True)
class CostCurve:
    """The training rows choose the threshold and the baseline; the validation rows judge them."""

    costs: Costs
    labels: tuple[str, ...]
    stops: Floats  # round thresholds
    thresholds: Floats  # those and the cheapest
    cheapest: int  # its position
    training: Counts
    validation: Counts
    gains: Curves  # of the validation rows
    baseline: int  # the class that is the cheaper one to give every row
    baseline_counts: Counts

    @property
    def usual(self) -> int:
        return int(np.searchsorted(self.thresholds, USUAL_THRESHOLD))


def cost_curve(training: Scored, validation: Scored, costs: Costs) -> CostCurve:
    cheapest = choose_threshold(training.y, training.values, DecisionRule("costs", costs)).threshold
    thresholds = np.union1d(training.thresholds, [cheapest])
    one_answer = np.array([np.inf, -np.inf])  # the thresholds that always give the class 0, and 1
    baseline = int(costs.per_row(training.counts_at(one_answer)).argmin())
    return CostCurve(
        costs=costs,
        labels=training.labels,
        stops=training.thresholds,
        thresholds=thresholds,
        cheapest=int(np.searchsorted(thresholds, cheapest)),
        training=training.counts_at(thresholds),
        validation=validation.counts_at(thresholds),
        gains=validation.curves(),
        baseline=baseline,
        baseline_counts=validation.counts_at(one_answer)[baseline],
    )
