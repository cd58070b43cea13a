"""One model, as a recipe: it can be fitted to any rows, compared, cached and exported."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from sklearn.base import BaseEstimator

from ..tables.task import Task
from ..text import _
from ..wording import setting
from .family import Cost, Family, Terms
from .path import Path


class Model(Protocol):
    @property
    def label(self) -> str: ...

    def fit(self, training: Task, near: Path | None = None, /) -> Path:
        """A path of one value. `near` is this model's fit to similar rows."""

    def estimator(self, task: Task, /) -> BaseEstimator:
        """The unfitted scikit-learn estimator that gives the same predictions."""

    def cost(self, task: Task, /) -> Cost: ...

    def __hash__(self) -> int: ...


@dataclass(frozen=True)
class FamilyModel:
    """A family at one value of its setting."""

    family: Family
    value: float
    terms: Terms = Terms()

    @property
    def label(self) -> str:
        family = self.family
        values = {"family": family.label, "name": family.setting.label}
        values["value"] = setting(self.value)
        if family.has_degree:
            return _(
                "{family}, degree {degree}, {name} {value}", degree=self.terms.degree, **values
            )
        return _("{family}, {name} {value}", **values)

    def fit(self, training: Task, near: Path | None = None) -> Path:
        return self.family.path(training, np.array([self.value], float), self.terms, near)

    def estimator(self, task: Task) -> BaseEstimator:
        return self.family.estimator(task, self.value, self.terms)

    def cost(self, task: Task) -> Cost:
        return self.family.cost(task, np.array([self.value], float), self.terms)
