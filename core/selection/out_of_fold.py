"""One model's predictions for rows that it was not fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Fold, Ints, Targets
from ..families.baseline import BASELINE
from ..scoring.losses import METRICS, Metric
from ..scoring.metrics import score_numbers
from ..scoring.thresholds import curves
from ..tables.task import Task
from .cross_validation import Fitter, fitted_folds

FEWEST_R2_ROWS = 10  # in each fold


@dataclass(frozen=True)
class OutOfFold:
    """The folds' validation rows, one fold after another."""

    task: Task
    rows: Ints
    fold: Ints
    predicted: Floats  # (rows,), or probabilities of shape (classes, rows)

    @property
    def actual(self) -> Targets:
        return self.task.y[self.rows]

    def losses(self, metric: str = "") -> Floats:
        """Each row's loss; by default, the one that solvers minimise."""
        loss = METRICS[metric or self.task.loss].row_loss
        with np.errstate(over="ignore"):
            return np.asarray(loss(self.actual, self.predicted), dtype=float)

    def errors(self, metric: str = "") -> Floats:
        """Each fold's error."""
        means: Floats = np.bincount(self.fold, self.losses(metric)) / np.bincount(self.fold)
        return means ** METRICS[metric or self.task.loss].power

    @property
    def metric(self) -> Metric:
        return METRICS[self.task.metric]

    def error(self, metric: str = "") -> float:
        """Over all the validation rows together; by default, the one that a verdict reports."""
        return float(METRICS[metric or self.task.metric](self.actual, self.predicted))

    @property
    def accuracy(self) -> float:
        return 1 - self.error("error_rate")

    @cached_property
    def auc(self) -> float:
        """For two classes, over pairs of rows in one fold: two fits' scores differ in level.

        Only where no fold has both classes are they pooled.
        """
        y, score = self.actual, self.predicted[1]
        positives = np.bincount(self.fold, y)
        pairs = positives * (np.bincount(self.fold) - positives)
        if not pairs.any():
            return curves(y, score).auc
        folds = np.flatnonzero(pairs)
        each = [curves(y[self.fold == fold], score[self.fold == fold]).auc for fold in folds]
        return float(np.average(each, weights=pairs[folds]))

    def r2(self) -> tuple[float, bool]:
        """R², and whether it is of the pooled predictions: a small fold has no steady variance."""
        y, sizes = self.actual, np.bincount(self.fold)
        if sizes.min() >= FEWEST_R2_ROWS:
            parts = np.split(np.stack([y, self.predicted]), np.cumsum(sizes)[:-1], axis=1)
            mean = float(np.mean([score_numbers(*part).r2 for part in parts]))
            if not np.isnan(mean):
                return mean, False
        return score_numbers(y, self.predicted).r2, True


def out_of_fold(task: Task, fit: Fitter, folds: Sequence[Fold]) -> OutOfFold:
    """`fit` is a model's `fit`."""
    predicted = [
        path.predict(task.features.take(valid))[0]
        for _, path, valid in fitted_folds(task, fit, folds)
    ]
    return OutOfFold(
        task,
        np.concatenate([valid for _, valid in folds]),
        np.repeat(np.arange(len(folds)), [len(valid) for _, valid in folds]),
        np.concatenate(predicted, axis=-1),
    )


def baseline_error(task: Task, folds: Sequence[Fold], metric: str = "") -> float:
    return float(out_of_fold(task, BASELINE.fit, folds).errors(metric).mean())
