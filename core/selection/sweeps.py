"""Training and validation error for every value of a family's setting, in every fold."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats, Fold
from ..families import Family, Path, Terms
from ..scoring.losses import METRICS
from ..tables.splits import leave_out
from ..tables.task import Task
from .cross_validation import fold_errors, standard_error
from .refusals import check_work


@dataclass(frozen=True)
class Sweep:
    """`train` and `valid` hold errors, lower being better, in the shape (values, folds)."""

    values: Floats
    train: Floats
    valid: Floats
    metric: str
    simpler: Literal["lower", "higher"] = "lower"  # which values give simpler models

    @property
    def best(self) -> int:
        """The position of the lowest mean validation error."""
        return self.simplest_below(self._margin(0))

    @property
    def good_enough(self) -> float:
        """The lowest mean validation error plus its standard error."""
        return self._margin(standard_error(self.valid[self.best]))

    @property
    def simplest(self) -> int:
        """The position of the simplest model that is good enough."""
        return self.simplest_below(self.good_enough)

    def simplest_below(self, error: float) -> int:
        """The position of the simplest model whose mean validation error is no higher."""
        close = np.flatnonzero(self.valid.mean(axis=1) <= error)
        pick = np.argmin if self.simpler == "lower" else np.argmax
        return int(close[pick(self.values[close])])

    def _margin(self, margin: float) -> float:
        """Errors that differ by rounding alone are ties."""
        lowest = self.valid.mean(axis=1).min()
        return float(lowest + margin + 1e-9 * lowest + 1e-20 * self.train.max())


def sweep(
    task: Task,
    family: Family,
    values: Floats,
    terms: Terms = Terms(),
    *,
    folds: Iterable[Fold] | None = None,
    metric: str = "",
) -> Sweep:
    """By default on the task's own folds, and by the loss that solvers minimise."""
    metric = metric or task.loss
    measure = METRICS[metric]

    def fit(training: Task, near: Path | None) -> Path:
        return family.path(training, values, terms, near)

    singly = folds is None and task.split.leave_one_out
    if singly and family.leave_one_out and measure.is_solver_loss:
        train, valid, unsure = family.leave_one_out(task, values)
        if unsure.size:
            check_work(len(unsure), task, family, values, terms)
            refits = leave_out(len(task), unsure)
            train[:, unsure], valid[:, unsure] = fold_errors(task, fit, refits, task.loss)
        train, valid = train**measure.power, valid**measure.power
    elif singly:
        check_work(len(task), task, family, values, terms)
        train, valid = fold_errors(task, fit, leave_out(len(task), range(len(task))), metric)
    else:
        train, valid = fold_errors(task, fit, task.folds() if folds is None else folds, metric)
    return Sweep(values, train, valid, metric, family.setting.simpler)
