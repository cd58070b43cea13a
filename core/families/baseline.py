"""The model that ignores the features: the training mean, or the classes' shares."""

from dataclasses import dataclass

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier, DummyRegressor

from ..arrays import Floats
from ..tables.features import Features
from ..tables.task import Task
from ..text import _
from .family import Cost
from .path import Path
from .solvers.costs import SETUP_SECONDS


@dataclass(frozen=True)
class Constant(Path):
    answer: Floats  # a number, or one share for each class

    def predict(self, features: Features) -> Floats:
        return np.repeat(self.answer[None, ..., None], len(features), axis=-1)


@dataclass(frozen=True)
class Baseline:
    label: str = _("Baseline")

    def fit(self, training: Task, near: Path | None = None) -> Path:
        if not training.classify:
            return Constant(np.asarray(training.y.mean()))
        return Constant(np.bincount(training.y, minlength=len(training.labels)) / len(training))

    def estimator(self, task: Task) -> BaseEstimator:
        return DummyClassifier() if task.classify else DummyRegressor()

    def cost(self, task: Task) -> Cost:
        return Cost(seconds=SETUP_SECONDS, bytes=task.y.nbytes * task.outputs)


BASELINE = Baseline()
