"""One model's predictions for rows that it was not fitted to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from .arrays import Floats, Ints
from .metrics import METRICS, score_numbers
from .solvers import Fit
from .sweeps import Fold
from .task import Model, Task

Predictor: TypeAlias = Callable[[Ints, Ints], Floats]  # training rows, other rows -> predictions


@dataclass(frozen=True)
class OutOfFold:
    """The folds' validation rows, one fold after another."""

    task: Task
    rows: Ints
    fold: Ints
    predicted: Floats  # (rows,), or probabilities of shape (classes, rows)

    def errors(self, metric: str = "") -> Floats:
        """Each fold's error."""
        measure = METRICS[metric or self.task.loss]
        with np.errstate(over="ignore"):
            losses = measure.row_loss(self.task.y[self.rows], self.predicted)
        errors: Floats = (np.bincount(self.fold, losses) / np.bincount(self.fold)) ** measure.power
        return errors

    def r2(self) -> tuple[float, bool]:
        """R², and whether it is of the pooled predictions: a small fold has no steady variance."""
        y, sizes = self.task.y[self.rows], np.bincount(self.fold)
        if sizes.min() >= 10:
            parts = zip(
                *(np.split(v, np.cumsum(sizes)[:-1]) for v in (y, self.predicted)), strict=True
            )
            mean = float(np.mean([score_numbers(*part).r2 for part in parts]))
            if not np.isnan(mean):
                return mean, False
        return score_numbers(y, self.predicted).r2, True


def out_of_fold(task: Task, folds: Sequence[Fold], predict: Predictor) -> OutOfFold:
    return OutOfFold(
        task,
        np.concatenate([valid for _, valid in folds]),
        np.repeat(np.arange(len(folds)), [len(valid) for _, valid in folds]),
        np.concatenate([predict(train, valid) for train, valid in folds], axis=-1),
    )


def model_predictor(task: Task, model: Model) -> Predictor:
    last: Fit | None = None

    def predict(train: Ints, rows: Ints) -> Floats:
        nonlocal last
        last = task.fit(train, model.degree, [model.penalty], near=last)
        predicted: Floats = last.predict(task.features.take(rows))[0]
        return predicted

    return predict


def baseline_predictor(task: Task) -> Predictor:
    return lambda train, rows: task.baseline(train, len(rows))
