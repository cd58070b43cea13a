"""A weighted mean of unlike models, whose errors partly cancel."""

from dataclasses import dataclass

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import VotingClassifier, VotingRegressor

from ..arrays import Floats
from ..tables.features import Features
from ..tables.task import Task
from ..text import _
from .family import Cost
from .model import Model
from .path import Path


@dataclass(frozen=True)
class BlendedPath(Path):
    paths: tuple[Path, ...]
    weights: tuple[float, ...]

    def predict(self, features: Features) -> Floats:
        each = [path.predict(features) for path in self.paths]
        blended: Floats = np.average(each, axis=0, weights=self.weights)
        return blended


@dataclass(frozen=True)
class Blend:
    members: tuple[Model, ...]  # two or more
    weights: tuple[float, ...]  # they add up to 1

    @property
    def label(self) -> str:
        return _("Blend of {count} models", count=len(self.members))

    def fit(self, training: Task, near: Path | None = None) -> Path:
        return BlendedPath(tuple(member.fit(training) for member in self.members), self.weights)

    def estimator(self, task: Task) -> BaseEstimator:
        named = [
            (f"model_{number}", member.estimator(task))
            for number, member in enumerate(self.members, start=1)
        ]
        if task.classify:
            return VotingClassifier(named, voting="soft", weights=list(self.weights))
        return VotingRegressor(named, weights=list(self.weights))

    def cost(self, task: Task) -> Cost:
        costs = [member.cost(task) for member in self.members]
        return Cost(sum(cost.seconds for cost in costs), sum(cost.bytes for cost in costs))
