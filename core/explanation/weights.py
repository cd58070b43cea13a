"""A linear model's weights, in its columns' own units."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..arrays import commonest_first
from ..families import Model, Path
from ..families.guarded import Guarded, GuardedPath
from ..families.solvers import LinearPath
from ..tables.features import MAX_CATEGORIES, MIN_FREQUENCY, Features
from ..tables.task import Task

# What a weight adds to: the target, its logarithm, or the logarithm of a class's odds.
Scale: TypeAlias = Literal["target", "log", "odds"]


@dataclass(frozen=True)
class Weight:
    """For one unit more of a number (a day, of a date), or for one label in place of another."""

    column: str
    label: str | None
    instead_of: str | None  # the column's commonest label
    is_date: bool
    outcome: str  # the class whose odds it changes; empty for a number
    value: float
    influence: float  # the value, times the standard deviation of what it multiplies


@dataclass(frozen=True)
class OwnWeights:
    scale: Scale
    against: str  # the class that odds are against
    shift: float  # what is added to the target before its logarithm is taken
    held_back: tuple[str, ...]  # the columns whose far-out values count as less far out
    weights: tuple[Weight, ...]  # the most influential first


def is_linear(model: Model) -> bool:
    if not isinstance(model, Guarded):
        return False
    family, terms = model.model.family, model.model.terms
    degree = terms.degree if family.has_degree else model.model.value
    return family.polynomial and degree == 1


def own_weights(task: Task, path: Path) -> OwnWeights:
    """`path` is the fit to the task of a model that `is_linear`.

    Each weight is read off as a difference between two rows, which undoes any scaling or coding.
    """
    assert isinstance(path, GuardedPath)
    linear = path.inner
    assert isinstance(linear, LinearPath)
    features = linear.basis.encoder.training
    steps = _steps(features)
    scores = np.atleast_2d(linear.weights[0] @ linear.expand(_probes(features, steps)))
    changes = scores[:, 1:] - scores[:, :1]

    scale: Scale = "log" if path.guard and path.guard.logged else "target"
    outcomes, against = {"": changes[0]}, ""
    if task.classify:
        usual = 0 if len(task.labels) == 2 else int(np.bincount(task.y).argmax())
        outcomes = dict(zip(task.labels, changes - changes[usual], strict=True))
        scale, against = "odds", task.labels[usual]
        del outcomes[against]
    weights = [
        step.weight(features, outcome, float(change))
        for outcome, own in outcomes.items()
        for step, change in zip(steps, own, strict=True)
    ]
    weights.sort(key=lambda weight: -abs(weight.influence))
    shift = float(path.guard.shift_) if path.guard and scale == "log" else 0.0
    held_back = tuple(name for name, limits in path.limits.items() if np.isfinite(limits).any())
    return OwnWeights(scale, against, shift, held_back, tuple(weights))


@dataclass(frozen=True)
class _Step:
    """One column's move away from a first row."""

    column: str
    start: float  # a number, or a label's code
    end: float
    deviation: float  # of the number, or of the label's indicator

    def weight(self, features: Features, outcome: str, change: float) -> Weight:
        label = instead_of = None
        if self.column in features.category_names:
            levels = features.levels_of(self.column)
            label, instead_of = levels[int(self.end)], levels[int(self.start)]
        else:
            change /= self.end - self.start
        is_date, influence = self.column in features.dates, change * self.deviation
        return Weight(self.column, label, instead_of, is_date, outcome, change, influence)


def _steps(features: Features) -> list[_Step]:
    steps = []
    for name, numbers in zip(features.number_names, features.numbers, strict=True):
        known = numbers[~np.isnan(numbers)]
        if known.size and np.ptp(known):
            steps.append(_Step(name, known.min(), known.max(), float(known.std())))
    for name in features.category_names:
        counts = features.counts_of(name)
        usual, *others = commonest_first(counts)[: MAX_CATEGORIES - 1]
        for code in others:
            if counts[code] >= MIN_FREQUENCY:  # rarer ones share a weight
                share = counts[code] / len(features)
                steps.append(_Step(name, usual, code, float(np.sqrt(share * (1 - share)))))
    return steps


def _probes(features: Features, steps: list[_Step]) -> Features:
    """A row at the start of every step, and then one row for each step, which takes it."""
    copies = features.take(np.zeros(len(steps) + 1, np.intp))
    columns = copies.columns
    for step in steps:
        columns[step.column][:] = step.start
    for row, step in enumerate(steps, start=1):
        columns[step.column][row] = step.end
    return copies
