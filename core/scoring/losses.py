"""The errors that cross-validation can report. To add one, add an entry to METRICS."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Targets
from ..errors import InputError
from ..text import _


@dataclass(frozen=True)
class Metric:
    """The mean of each row's loss, raised to `power`. Lower is better."""

    label: str
    for_classes: bool
    row_loss: Callable[[Targets, Floats], Floats]  # y and predictions, whose last axis is the rows
    power: float = 1
    # Whether `row_loss` is the one that solvers minimise: squared error or log loss. Only then do
    # their shortcuts hold, such as the training loss and leave-one-out without refitting.
    is_solver_loss: bool = False

    def __call__(self, y: Targets, predicted: Floats) -> Floats:
        with np.errstate(over="ignore"):
            error: Floats = np.mean(self.row_loss(y, predicted), axis=-1) ** self.power
        return error


def squared_error(y: Targets, predicted: Floats) -> Floats:
    return np.square(predicted - y)


def absolute_error(y: Targets, predicted: Floats) -> Floats:
    return np.abs(predicted - y)


def log_loss(y: Targets, probabilities: Floats) -> Floats:
    """For probabilities of shape (..., classes, rows)."""
    by_class_then_row = probabilities.reshape(*probabilities.shape[:-2], -1)
    of_truth = by_class_then_row.take(y * len(y) + np.arange(len(y)), axis=-1)
    # The floor is scikit-learn's: one impossible row costs 36, not infinity.
    return -np.log(np.maximum(of_truth, np.finfo(float).eps))


def misclassified(y: Targets, probabilities: Floats) -> Floats:
    wrong: Floats = (probabilities.argmax(axis=-2) != y).astype(float)
    return wrong


METRICS = {
    "mse": Metric(_("MSE"), False, squared_error, is_solver_loss=True),
    "rmse": Metric(_("RMSE"), False, squared_error, power=0.5, is_solver_loss=True),
    "mae": Metric(_("MAE"), False, absolute_error),
    "log_loss": Metric(_("log loss"), True, log_loss, is_solver_loss=True),
    "error_rate": Metric(_("error rate"), True, misclassified),
}


def metric_names(*, for_classes: bool) -> list[str]:
    """The first is the default: the loss that solvers minimise."""
    return [name for name, metric in METRICS.items() if metric.for_classes == for_classes]


def check_metric(metric: str, *, for_classes: bool) -> None:
    allowed = metric_names(for_classes=for_classes)
    if metric not in allowed:
        raise InputError(
            _(
                "metric must be one of {allowed}, not {metric}.",
                allowed=", ".join(allowed),
                metric=repr(metric),
            )
        )
