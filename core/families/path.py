"""What fitting a family gives: a model for each value of its setting."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.base import BaseEstimator

from ..arrays import Floats, Ints
from ..tables.encoding import Encoder, Indicator
from ..tables.features import Features
from ..tables.task import Task
from .pipelines import prepared_rows

RUN_ROWS = 5_000


@dataclass(frozen=True)
class Weights:
    names: Sequence[str]
    values: Floats  # (values of the setting, names)
    columns: Sequence[tuple[str, ...]]  # for each name, the table's columns that it is made of
    spreads: Floats  # (names,) how much each term varies on the training rows: its deviation

    def by_influence(self, position: int) -> Ints:
        """The terms, by how far they move the predictions at one value. Ties go by the others."""
        influence = np.abs(self.values) * self.spreads
        return np.lexsort([-influence.sum(axis=0), -influence[position]])

    def columns_left(self, position: int) -> list[str]:
        """The columns that have a weight at one value of the setting, the most telling first."""
        used = [term for term in self.by_influence(position) if self.values[position, term]]
        return list(dict.fromkeys(column for term in used for column in self.columns[term]))


@dataclass(frozen=True)
class Cut:
    """Whether a number is at most `value`. A missing one counts as the training median."""

    column: str
    value: float
    is_date: bool  # if so, `value` counts days from 1970


@dataclass(frozen=True)
class Node:
    """A group of training rows in a tree, and the question that splits it, if one does."""

    rows: int
    prediction: Floats  # a number, or one share for each class
    question: Cut | Indicator | None = None
    yes: "Node | None" = None
    no: "Node | None" = None


class Path(ABC):
    """It takes other rows' columns by name, and their categories by label."""

    @abstractmethod
    def predict(self, features: Features) -> Floats:
        """Numbers of shape (values, rows), or probabilities of shape (values, classes, rows)."""

    def predict_in_runs(self, features: Features) -> Iterator[tuple[slice, Floats]]:
        """The same, a run of rows at a time, so that memory does not grow with values × rows."""
        for start in range(0, len(features), RUN_ROWS):
            run = slice(start, min(start + RUN_ROWS, len(features)))
            yield run, self.predict(features.take(np.arange(run.start, run.stop)))

    def predict_first(self, features: Features) -> Floats:
        """For any number of rows, at the first value of the setting: a model's only one."""
        runs = [predicted[0] for _run, predicted in self.predict_in_runs(features)]
        return np.concatenate(runs, axis=-1)

    def training_loss(self) -> Floats | None:
        """Each value's mean squared error or log loss on the training rows, if it comes free."""
        return None

    def named_weights(self, labels: tuple[str, ...]) -> Weights | None:
        """A linear family's weights, without the intercept."""
        return None

    def first_splits(self, levels: int) -> Node | None:
        """The top of a family's one tree, down to so many levels of questions."""
        return None


class Refitted(Path):
    """The path of a family that has no shortcut: one `prepared` estimator for each value."""

    def __init__(self, training: Task, estimators: Sequence[BaseEstimator]) -> None:
        frame = training.features.frame()
        self.estimators = [estimator.fit(frame, training.y) for estimator in estimators]
        self.encoder, self.classes = Encoder(training.features), len(training.labels)

    def predict(self, features: Features) -> Floats:
        given = [(fit[-1], prepared_rows(fit, self.encoder, features)) for fit in self.estimators]
        if not self.classes:
            return np.array([estimator.predict(rows) for estimator, rows in given])
        seen = np.array([estimator.predict_proba(rows).T for estimator, rows in given])
        return for_every_class(seen, self.estimators[0].classes_, self.classes)


def for_every_class(probabilities: Floats, seen: Ints, classes: int) -> Floats:
    """From the shape (values, classes seen in training, rows). The others get probability 0."""
    if len(seen) == classes:
        return probabilities
    every = np.zeros((len(probabilities), classes, probabilities.shape[-1]))
    every[:, seen] = probabilities
    return every
