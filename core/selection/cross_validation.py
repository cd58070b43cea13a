"""The one engine that fits a model or a whole path in each fold, and scores it."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

import numpy as np

from ..arrays import Floats, Fold, Ints, Targets
from ..errors import InputError
from ..families import Path
from ..scoring.losses import METRICS, Metric
from ..tables.features import Features
from ..tables.task import Task
from ..text import _

Fitter: TypeAlias = Callable[[Task, Path | None], Path]  # training rows, and a fit to similar ones
ROUNDING = 1e-13  # a spread below this share of the errors is none


def fitted_folds(
    task: Task, fit: Fitter, folds: Iterable[Fold]
) -> Iterator[tuple[Task, Path, Ints]]:
    """For each fold: its training rows, their path, and the positions of its validation rows."""
    path = None
    for train, valid in folds:
        training = task.take(train)
        path = fit(training, path)
        yield training, path, valid
    if path is None:
        raise InputError(_("cv gave no folds. Pass a splitter, or a list of (train, valid) pairs."))


def fold_errors(
    task: Task, fit: Fitter, folds: Iterable[Fold], metric: str
) -> tuple[Floats, Floats]:
    """Training and validation errors, each of shape (values, folds)."""
    measure = METRICS[metric]
    train_errors, valid_errors = [], []
    for training, path, valid in fitted_folds(task, fit, folds):
        loss = path.training_loss() if measure.is_solver_loss else None
        if loss is None:
            train_errors.append(path_error(path, training.features, training.y, measure))
        else:
            train_errors.append(loss**measure.power)
        valid_errors.append(path_error(path, task.features.take(valid), task.y[valid], measure))
    return np.transpose(train_errors), np.transpose(valid_errors)


def path_error(path: Path, features: Features, y: Targets, measure: Metric) -> Floats:
    """The error on these rows, at each value of the setting."""
    with np.errstate(over="ignore"):
        runs = path.predict_in_runs(features)
        total = sum(measure.row_loss(y[run], predicted).sum(axis=-1) for run, predicted in runs)
    error: Floats = (np.asarray(total) / len(y)) ** measure.power
    return error


def spread(errors: Floats) -> float:
    """The standard deviation between folds."""
    unit = np.abs(errors).max()
    if len(errors) < 2 or not 0 < unit < np.inf:
        return 0.0
    relative = np.std(errors / unit, ddof=1)
    return float(relative * unit) if relative > ROUNDING else 0.0


def standard_error(errors: Floats) -> float:
    return float(spread(errors) / len(errors) ** 0.5)
