"""The search over degree and penalty, and the rule that picks from it."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Fold
from ..families import Family, FamilyModel, Terms
from ..families.linear import penalised_family
from ..tables.task import Task
from .sweeps import Sweep, sweep


def searched_penalties(task: Task, *, standardize: bool = True) -> Floats:
    grid = penalised_family(task).setting.grid
    if task.classify:
        return grid[::2]
    # On standardised terms, an alpha far above the number of rows leaves only the mean.
    alphas = grid[6::2]
    return alphas[alphas <= 1_000 * len(task)] if standardize else alphas


@dataclass(frozen=True)
class Search:
    family: Family
    standardize: bool
    sweeps: tuple[Sweep, ...]  # over the penalties, for degree 1, 2, ...

    @property
    def errors(self) -> Floats:
        """Mean validation errors, of shape (degrees, penalties)."""
        return np.array([each.valid.mean(axis=1) for each in self.sweeps])

    @property
    def best(self) -> FamilyModel:
        return self._best_of(int(self.errors.min(axis=1).argmin()))

    @property
    def recommended(self) -> FamilyModel:
        """The lowest degree within one standard error of the best, with its own best penalty.

        The rule is not applied to the penalty as well: that would pay the margin twice.
        """
        leader = self.sweeps[self.best.terms.degree - 1]
        close = self.errors.min(axis=1) <= leader.good_enough
        return self._best_of(int(close.argmax()))

    def _best_of(self, position: int) -> FamilyModel:
        found, terms = self.sweeps[position], Terms(position + 1, self.standardize)
        return FamilyModel(self.family, float(found.values[found.best]), terms)


def search(task: Task, top: Terms, folds: list[Fold]) -> Search:
    family = penalised_family(task)
    penalties = searched_penalties(task, standardize=top.standardize)
    sweeps = [
        sweep(task, family, penalties, Terms(degree, top.standardize), folds=folds)
        for degree in range(1, top.degree + 1)
    ]
    return Search(family, top.standardize, tuple(sweeps))
