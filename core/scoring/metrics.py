"""How good predictions are. 0/0 is NaN, which the pages show as "undefined"."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, as_classes, as_numbers, check_lengths, sort_labels
from ..errors import InputError


def ratio(top: Any, bottom: Any) -> Any:
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        return np.where(bottom == 0, np.nan, np.divide(top, bottom))[()]


@dataclass(frozen=True)
class RegressionMetrics:
    mse: float
    rmse: float
    mae: float
    r2: float


def regression_metrics(y_true: Any, y_pred: Any) -> RegressionMetrics:
    """Score predicted numbers. R² is NaN when `y_true` is constant.

    >>> regression_metrics([1, 2, 3, 6], [2, 2, 3, 3])
    RegressionMetrics(mse=2.5, rmse=1.58..., mae=1.0, r2=0.28...)
    """
    y_true, y_pred = as_numbers(y_true, "y_true"), as_numbers(y_pred, "y_pred")
    check_lengths(y_true=y_true, y_pred=y_pred)
    return score_numbers(y_true, y_pred)


def score_numbers(y_true: Floats, y_pred: Floats) -> RegressionMetrics:
    error = y_true - y_pred
    with np.errstate(over="ignore"):
        mse = float(np.mean(error**2))
    variance = np.var(y_true - y_true[0])  # shifted, so that a constant's variance is exactly 0
    return RegressionMetrics(
        mse=mse,
        rmse=mse**0.5,
        mae=float(np.mean(np.abs(error))),
        r2=float(1 - ratio(mse, variance)),
    )


@dataclass(frozen=True)
class Counts:
    """The four cells of a confusion matrix. Each is a number, or an array of them."""

    tn: Any
    fp: Any
    fn: Any
    tp: Any

    @classmethod
    def per_class(cls, matrix: Ints) -> "Counts":
        """Take each class in turn as the positive one."""
        tp = matrix.diagonal()
        fp, fn = matrix.sum(axis=0) - tp, matrix.sum(axis=1) - tp
        return cls(matrix.sum() - tp - fp - fn, fp, fn, tp)

    def __getitem__(self, index: Any) -> "Counts":
        return Counts(self.tn[index], self.fp[index], self.fn[index], self.tp[index])

    @property
    def total(self) -> Any:
        return self.tn + self.fp + self.fn + self.tp

    @property
    def accuracy(self) -> Any:
        return ratio(self.tp + self.tn, self.total)

    @property
    def precision(self) -> Any:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Any:
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Any:
        return ratio(self.tn, self.tn + self.fp)

    def f_beta(self, beta: float = 1.0) -> Any:
        """(1 + β²) TP / ((1 + β²) TP + β² FN + FP), divided through so that β may be infinite."""
        on_precision = 1 / (1 + beta * beta)
        return ratio(self.tp, self.tp + (1 - on_precision) * self.fn + on_precision * self.fp)


@dataclass(frozen=True)
class ClassificationMetrics:
    labels: tuple[Any, ...]
    matrix: Ints  # rows are true labels, columns predicted ones
    accuracy: float
    precision: float
    recall: float
    f_beta: float


def classification_metrics(
    y_true: Any, y_pred: Any, *, positive: Any = None, beta: float = 1.0
) -> ClassificationMetrics:
    """Score predicted labels, for the class `positive` or else as macro averages.

    >>> m = classification_metrics(["no", "yes", "yes"], ["no", "no", "yes"], positive="yes")
    >>> m.matrix.tolist(), m.precision, m.recall
    ([[1, 0], [1, 1]], 1.0, 0.5)
    """
    if not (isinstance(beta, int | float | np.number) and beta >= 0):
        raise InputError(f"beta must be a number from 0 to infinity, not {beta!r}.")
    if np.ndim(positive):
        raise InputError(f"positive must be one label, not {positive!r}.")
    true, true_labels = as_classes(y_true, "y_true")
    predicted, predicted_labels = as_classes(y_pred, "y_pred")
    check_lengths(y_true=true, y_pred=predicted)
    labels = sort_labels([*true_labels, *predicted_labels, *[positive] * (positive is not None)])
    if len(labels) > 2_000:
        raise InputError(f"There are {len(labels):,} labels. For numbers, use regression_metrics.")
    place = {label: i for i, label in enumerate(labels)}
    matrix = confusion_matrix(
        np.array([place[label] for label in true_labels])[true],
        np.array([place[label] for label in predicted_labels])[predicted],
        len(labels),
    )
    counts = Counts.per_class(matrix)[slice(None) if positive is None else [place[positive]]]
    return ClassificationMetrics(
        labels=labels,
        matrix=matrix,
        accuracy=float(matrix.trace() / matrix.sum()),
        precision=average(counts.precision),
        recall=average(counts.recall),
        f_beta=average(counts.f_beta(float(beta))),
    )


def confusion_matrix(y_true: Ints, y_pred: Ints, classes: int) -> Ints:
    return np.bincount(y_true * classes + y_pred, minlength=classes**2).reshape(classes, classes)


def average(scores: Floats, weights: Any = 1) -> float:
    """The mean over the classes for which the score is defined."""
    return float(ratio(np.nansum(scores * weights), np.sum(~np.isnan(scores) * weights)))
