"""A family's model as the verdict offers it: guarded, and perhaps with logs and date parts."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from ..arrays import Floats
from ..tables.features import Features
from ..tables.raw_columns import number_columns
from ..tables.task import Task
from ..text import _
from .family import Cost
from .model import FamilyModel
from .path import Path
from .seasons import DateParts, with_parts
from .steps.date_parts import with_date_parts
from .steps.guard import Guard
from .steps.reins import Reins, reach


@dataclass(frozen=True)
class GuardedPath(Path):
    inner: Path
    guard: Guard | None  # probabilities need none
    date_parts: DateParts
    limits: dict[str, tuple[float, float]]  # of the number columns, if they are reined

    def predict(self, features: Features) -> Floats:
        predicted = self.inner.predict(_reined(with_parts(features, self.date_parts), self.limits))
        return self.guard.inverse_transform(predicted) if self.guard else predicted


@dataclass(frozen=True)
class Guarded:
    model: FamilyModel
    logged: bool = False  # whether it learns the logarithm of a target that is never negative
    date_parts: DateParts = ()
    reined: bool = False  # whether far-out numbers are held back, before an exponential meets them

    @property
    def label(self) -> str:
        return self.with_additions(self.model.label)

    def with_additions(self, name: str) -> str:
        """A name for the bare model, followed by what is added to it."""
        if self.logged:
            name = _("{model}, logged target", model=name)
        if self.date_parts:
            # Translators: the month, weekday or hour of a date are features too.
            name = _("{model}, date parts", model=name)
        return name

    def at(self, value: float) -> Self:
        return replace(self, model=replace(self.model, value=value))

    def fit(self, training: Task, near: Path | None = None) -> Path:
        return self.path(training, np.array([self.model.value], float), near)

    def path(self, training: Task, values: Floats, near: Path | None) -> Path:
        """This model at each of these values of its family's setting."""
        training = self._widened(training)
        limits, guard = {}, None
        if self.reined:
            columns = zip(training.features.number_names, training.features.numbers, strict=True)
            limits = {name: reach(column) for name, column in columns}
            training = replace(training, features=_reined(training.features, limits))
        if not training.classify:
            guard = Guard(self.logged).fit(training.y)
            training = replace(training, y=guard.transform(training.y))
        head_start = near.inner if isinstance(near, GuardedPath) else None
        inner = self.model.family.path(training, values, self.model.terms, head_start)
        return GuardedPath(inner, guard, self.date_parts, limits)

    def estimator(self, task: Task) -> BaseEstimator:
        estimator = self.model.estimator(self._widened(task))
        if self.reined:
            reins = Reins(list(task.features.number_names), number_columns)
            estimator = make_pipeline(reins, estimator)
        if self.date_parts:
            parts = FunctionTransformer(with_date_parts, kw_args={"parts": self.date_parts})
            estimator = make_pipeline(parts, estimator)
        if task.classify:
            return estimator
        return TransformedTargetRegressor(
            estimator, transformer=Guard(self.logged), check_inverse=False
        )

    def cost(self, task: Task) -> Cost:
        return self.path_cost(task, np.array([self.model.value], float))

    def path_cost(self, task: Task, values: Floats) -> Cost:
        return self.model.family.cost(self._widened(task), values, self.model.terms)

    def _widened(self, task: Task) -> Task:
        return replace(task, features=with_parts(task.features, self.date_parts))


def _reined(features: Features, limits: dict[str, tuple[float, float]]) -> Features:
    if not limits:
        return features
    each = [limits.get(name, (-np.inf, np.inf)) for name in features.number_names]
    low, high = np.transpose(each)[..., None]
    return replace(features, numbers=np.clip(features.numbers, low, high))
