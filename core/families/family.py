"""The record that describes a model family. All other code reads it, and names no family."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from sklearn.base import BaseEstimator

from ..arrays import Floats, Ints, to_digits
from ..tables.columns import TaskKind
from ..tables.task import Task
from .path import Path


@dataclass(frozen=True, eq=False)
class Hyperparameter:
    """The one setting that makes a family's models simpler or more complex."""

    key: str  # of its slider, and in links
    label: str
    help: str
    grid: Floats  # rising
    start: float
    simpler: Literal["lower", "higher"]
    scale: Literal["linear", "log"] = "linear"
    is_degree: bool = False  # whether it takes the place of `Terms.degree`
    stops_early: bool = False  # whether each value continues the fit of the one before
    # Fits the grid and the start to a task, where they depend on its units or its size.
    adapt: "Callable[[Hyperparameter, Task], Hyperparameter] | None" = None

    def for_task(self, task: Task) -> "Hyperparameter":
        return self.adapt(self, task) if self.adapt else self


@dataclass(frozen=True)
class Terms:
    """How a polynomial family expands the features. Other families ignore it."""

    degree: int = 1
    standardize: bool = True


@dataclass(frozen=True)
class Cost:
    """Estimated from sizes alone, so that a table gives the same result on any machine."""

    seconds: float  # on one core
    bytes: float  # at the peak


@dataclass(frozen=True)
class Lesson:
    """What a family's page says about it."""

    title: str
    purpose: str
    idea: str  # a paragraph of Markdown
    formula: Callable[[float], str] | None = None  # LaTeX, with the slider's value put in
    icon: str = "tune"  # a Material Symbols name


@dataclass(frozen=True, eq=False)
class Family:
    """In each function, the `Task` holds the training rows alone."""

    name: str  # also the path of its page
    label: str
    rank: int  # among the families, from simple to complex
    tasks: tuple[TaskKind, ...]
    setting: Hyperparameter
    # The definition: an unfitted estimator for one value, which takes raw columns by name.
    estimator: Callable[[Task, float, Terms], BaseEstimator]
    # The same predictions for many values from one fit. The path of similar rows is a head start.
    path: Callable[[Task, Floats, Terms, Path | None], Path]
    cost: Callable[[Task, Floats, Terms], Cost]  # of one path
    lesson: Lesson | None = None  # without one, the family has no page
    polynomial: bool = False  # whether it follows `Terms`
    # Each left-out row's training and validation loss, and the rows that need a refit even so.
    leave_one_out: Callable[[Task, Floats], tuple[Floats, Floats, Ints]] | None = None

    @property
    def has_degree(self) -> bool:
        """Whether the degree is a second setting, beside the family's own."""
        return self.polynomial and not self.setting.is_degree


def decades(first: int, last: int) -> Floats:
    """Five round values to each power of ten.

    >>> decades(0, 1).tolist()
    [1.0, 1.6, 2.5, 4.0, 6.3, 10.0]
    """
    exact = np.logspace(first, last, 5 * (last - first) + 1)
    return np.array([to_digits(value, 2) for value in exact])
