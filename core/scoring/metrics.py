"""How good predictions are. 0/0 is NaN, which the pages show as "undefined"."""

from dataclasses import dataclass
from typing import Self, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Floats, Ints

Tally: TypeAlias = NDArray[np.number]  # numbers of rows, or sums of their weights


@overload
def ratio(top: float, bottom: float) -> float: ...
@overload
def ratio(top: Tally, bottom: Tally | float) -> Floats: ...
def ratio(top: Tally | float, bottom: Tally | float) -> Floats | float:
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        return np.where(bottom == 0, np.nan, np.divide(top, bottom))[()]


@dataclass(frozen=True)
class RegressionMetrics:
    mse: float
    rmse: float
    mae: float
    r2: float


def score_numbers(y_true: Floats, y_pred: Floats) -> RegressionMetrics:
    error = y_true - y_pred
    with np.errstate(over="ignore"):
        mse = float(np.mean(error**2))
    variance = float(np.var(y_true - y_true[0]))  # shifted, so that a constant's is exactly 0
    return RegressionMetrics(
        mse=mse,
        rmse=mse**0.5,
        mae=float(np.mean(np.abs(error))),
        r2=float(1 - ratio(mse, variance)),
    )


@dataclass(frozen=True)
class Counts:
    """The four cells of a confusion matrix: one of each, or one for each class or threshold."""

    tn: Tally
    fp: Tally
    fn: Tally
    tp: Tally

    @classmethod
    def of(cls, tn: ArrayLike, fp: ArrayLike, fn: ArrayLike, tp: ArrayLike) -> Self:
        return cls(*(np.asarray(cell) for cell in (tn, fp, fn, tp)))

    @classmethod
    def per_class(cls, matrix: Tally) -> Self:
        """Take each class in turn as the positive one. The shape is (..., actual, predicted)."""
        actual, predicted = matrix.sum(axis=-1), matrix.sum(axis=-2)
        tp = matrix.diagonal(axis1=-2, axis2=-1)
        fp, fn = predicted - tp, actual - tp
        return cls(actual.sum(axis=-1, keepdims=True) - tp - fp - fn, fp, fn, tp)

    def __getitem__(self, index: int | Ints) -> "Counts":
        return Counts(*(cell.take(index, axis=-1) for cell in (self.tn, self.fp, self.fn, self.tp)))

    @property
    def matrix(self) -> Tally:
        """Of shape (..., actual, predicted)."""
        cells = np.stack([self.tn, self.fp, self.fn, self.tp], axis=-1)
        return cells.reshape(*cells.shape[:-1], 2, 2)

    @property
    def total(self) -> Tally:
        return self.tn + self.fp + self.fn + self.tp

    @property
    def positives(self) -> Tally:
        return self.tp + self.fn

    @property
    def called(self) -> Tally:
        """The rows that were predicted positive."""
        return self.tp + self.fp

    @property
    def share_called(self) -> Floats:
        """Against `recall`, over every threshold, this is the gains curve."""
        return ratio(self.called, self.total)

    @property
    def mistakes(self) -> Tally:
        return self.fp + self.fn

    @property
    def accuracy(self) -> Floats:
        return ratio(self.tp + self.tn, self.total)

    @property
    def baseline_accuracy(self) -> Floats:
        """That of always answering the commoner class."""
        return ratio(np.maximum(self.positives, self.tn + self.fp), self.total)

    @property
    def precision(self) -> Floats:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Floats:
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Floats:
        return ratio(self.tn, self.tn + self.fp)

    def f_beta(self, beta: float = 1.0) -> Floats:
        """(1 + β²) TP / ((1 + β²) TP + β² FN + FP), divided through so that β may be infinite."""
        on_precision = 1 / (1 + beta * beta)
        return ratio(self.tp, self.tp + (1 - on_precision) * self.fn + on_precision * self.fp)

    def macro_average(self, scores: Floats) -> Floats:
        """Over the classes that occur or are predicted."""
        return _average(scores, (self.positives + self.called > 0).astype(float))

    def weighted_average(self, scores: Floats) -> Floats:
        return _average(scores, self.positives)

    @property
    def balanced_accuracy(self) -> Floats:
        """The mean recall of the classes that occur."""
        return _average(self.recall, (self.positives > 0).astype(float))


def _average(scores: Floats, weights: Tally) -> Floats:
    """An undefined score counts as 0. Leaving it out would reward a model for ignoring a class."""
    return ratio(np.nansum(scores * weights, axis=-1), weights.sum(axis=-1))


def confusion_matrix(y_true: Ints, y_pred: Ints, classes: int) -> Ints:
    return np.bincount(y_true * classes + y_pred, minlength=classes**2).reshape(classes, classes)


def accuracy(matrix: Tally) -> Floats:
    return ratio(matrix.trace(axis1=-2, axis2=-1), matrix.sum(axis=(-2, -1)))
