"""A model's fits in the verdict's folds, each with rows that it never saw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin

from ..arrays import Floats, Fold, sample
from ..families import Model, Path
from ..selection.cross_validation import fitted_folds
from ..selection.sampling import ever_fewer
from ..tables.features import Features
from ..tables.task import Task

T = TypeVar("T")

FITTING_SECONDS = 2.5  # as the models estimate them, for all the folds that are used
LONGEST_FIT_SECONDS = 15.0  # for one; beyond it, the fit gets a sample of its training rows
MOST_ROWS, FEWEST_ROWS = 5_000, 100  # over all the folds that are used
# Each row is predicted again for each column, at a cost that grows with the encoded width.
MOST_CELLS = 20_000_000
BATCH_CELLS = 1_000_000  # of altered copies, held at once
QUICK_FIT_SECONDS, QUICK_FACTOR = 0.1, 5  # a model that fits as quickly predicts quickly too


@dataclass(frozen=True)
class UnseenFold:
    path: Path
    rows: Task

    def inspect(self, inspection: Callable[[BaseEstimator, Floats], T]) -> T:
        """Run a function of `sklearn.inspection`, given the fit and the rows as a matrix.

        It asks for predictions of many altered copies of the rows, and each request has a fixed
        cost. So it is rehearsed once, and what it asks for is predicted in large batches.
        """
        features = self.rows.features
        matrix = np.vstack([features.numbers, features.codes]).T
        batch: list[Floats] = []
        answers: list[Floats] = []

        def answer_batch() -> None:
            predicted = self.path.predict_first(_as_features(np.concatenate(batch), features))
            answers.extend(np.split(np.atleast_2d(predicted).T, len(batch)))
            batch.clear()

        def note(copy: Floats) -> Floats:
            if len(batch) * copy.size >= BATCH_CELLS:
                answer_batch()
            batch.append(copy.copy())
            return np.ones((len(copy), self.rows.outputs))

        inspection(_Answering(note), matrix)
        answer_batch()
        in_turn = iter(answers)
        return inspection(_Answering(lambda _copy: next(in_turn)), matrix)


@dataclass(frozen=True)
class Unseen:
    task: Task
    folds: tuple[UnseenFold, ...]
    every_fold: int  # how many folds the verdict has
    every_row: int  # and how many validation rows
    most_cells: int  # rows × encoded columns, that it is worth predicting
    sampled_training: int  # the rows of each fit, if those are a sample; otherwise 0

    @property
    def rows(self) -> int:
        return sum(len(fold.rows) for fold in self.folds)


def unseen_folds(task: Task, model: Model, folds: Sequence[Fold]) -> Unseen:
    """As many folds as the time allows. The last ones have the most to learn from."""
    training = task.take(folds[-1][0])
    for fewer in ever_fewer(training):
        seconds = model.cost(fewer).seconds
        if seconds <= LONGEST_FIT_SECONDS:
            break
    is_sampled = len(fewer) < len(training)
    affordable = max(int(FITTING_SECONDS / seconds), 1)
    used = folds[-1:] if is_sampled else folds[-affordable:]

    def fit(rows: Task, near: Path | None) -> Path:
        return model.fit(fewer if is_sampled else rows, near)

    cells_a_row = len(task.features.names) * task.features.width
    most_cells = MOST_CELLS * (QUICK_FACTOR if seconds <= QUICK_FIT_SECONDS else 1)
    most = int(np.clip(most_cells / cells_a_row, FEWEST_ROWS, MOST_ROWS)) // len(used)
    fits = tuple(
        UnseenFold(path, task.take(valid[sample(len(valid), max(most, 2))]))
        for _training, path, valid in fitted_folds(task, fit, used)
    )
    every_row = sum(len(valid) for _train, valid in folds)
    return Unseen(task, fits, len(folds), every_row, most_cells, len(fewer) if is_sampled else 0)


class _Answering(RegressorMixin, BaseEstimator):
    """A fitted estimator with one output for a number, or one for each class's probability."""

    def __init__(self, answer: Callable[[Floats], Floats]) -> None:
        self.answer = answer

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def fit(self, _X: Floats, _y: Floats) -> Self:
        return self

    def predict(self, X: Floats) -> Floats:
        return self.answer(X)


def _as_features(matrix: Floats, like: Features) -> Features:
    numbers, codes = np.split(matrix.T, [len(like.numbers)])
    return replace(like, numbers=numbers, codes=codes.astype(np.intp))
