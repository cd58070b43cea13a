"""The metrics of the public API: each checks its arguments, and scores them."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints, as_classes, as_numbers, check_lengths, sort_labels
from ..errors import InputError
from ..text import _
from .metrics import Counts, RegressionMetrics, accuracy, confusion_matrix, score_numbers

MAX_LABELS = 2_000


def regression_metrics(y_true: ArrayLike, y_pred: ArrayLike) -> RegressionMetrics:
    """Score predicted numbers. R² is NaN when `y_true` is constant.

    >>> regression_metrics([1, 2, 3, 6], [2, 2, 3, 3])
    RegressionMetrics(mse=2.5, rmse=1.58..., mae=1.0, r2=0.28...)
    """
    y_true, y_pred = as_numbers(y_true, "y_true"), as_numbers(y_pred, "y_pred")
    check_lengths(y_true=y_true, y_pred=y_pred)
    return score_numbers(y_true, y_pred)


@dataclass(frozen=True)
class ClassificationMetrics:
    labels: tuple[Hashable, ...]
    matrix: Ints  # rows are true labels, columns predicted ones
    accuracy: float
    precision: float
    recall: float
    f_beta: float


def classification_metrics(
    y_true: ArrayLike, y_pred: ArrayLike, *, positive: object = None, beta: float = 1.0
) -> ClassificationMetrics:
    """Score predicted labels, for the class `positive` or else as macro averages.

    >>> m = classification_metrics(["no", "yes", "yes"], ["no", "no", "yes"], positive="yes")
    >>> m.matrix.tolist(), m.precision, m.recall
    ([[1, 0], [1, 1]], 1.0, 0.5)
    """
    if not (isinstance(beta, int | float | np.number) and beta >= 0):
        raise InputError(
            _("beta must be a number from 0 to infinity, not {beta}.", beta=repr(beta))
        )
    if np.asarray(positive, dtype=object).ndim:
        raise InputError(_("positive must be one label, not {positive}.", positive=repr(positive)))
    labels, matrix = _labelled_matrix(y_true, y_pred, positive)
    counts = Counts.per_class(matrix)

    def summary(scores: Floats) -> float:
        if positive is None:
            return float(counts.macro_average(scores))
        return float(scores[labels.index(positive)])

    return ClassificationMetrics(
        labels=labels,
        matrix=matrix,
        accuracy=float(accuracy(matrix)),
        precision=summary(counts.precision),
        recall=summary(counts.recall),
        f_beta=summary(counts.f_beta(float(beta))),
    )


def _labelled_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, positive: object
) -> tuple[tuple[Hashable, ...], Ints]:
    true, true_labels = as_classes(y_true, "y_true")
    predicted, predicted_labels = as_classes(y_pred, "y_pred")
    check_lengths(y_true=true, y_pred=predicted)
    named = [] if positive is None else [positive]
    labels = sort_labels([*true_labels, *predicted_labels, *named])
    if len(labels) > MAX_LABELS:
        raise InputError(
            _("There are {count:,} labels. For numbers, use regression_metrics.", count=len(labels))
        )
    place = {label: i for i, label in enumerate(labels)}
    true = np.array([place[label] for label in true_labels])[true]
    predicted = np.array([place[label] for label in predicted_labels])[predicted]
    return labels, confusion_matrix(true, predicted, len(labels))
