"""The search over degree and penalty, and the rule that picks from it."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..tables.task import Model, Task
from .folds import Fold
from .sweeps import Sweep


def _decades(first: int, last: int) -> Floats:
    """Five round values to each power of ten."""
    return np.array([float(f"{v:.2g}") for v in np.logspace(first, last, 5 * (last - first) + 1)])


ALPHAS = np.r_[0, _decades(-6, 9)]
CS = _decades(-4, 4)
FIRST_PENALTY = 1.0  # where both sliders start, as in scikit-learn


def slider_penalties(task: Task) -> Floats:
    return CS if task.classify else ALPHAS


def searched_penalties(task: Task) -> Floats:
    if task.classify:
        return CS[::2]
    # On standardised terms, an alpha far above the number of rows leaves only the mean.
    alphas = ALPHAS[6::2]
    return alphas[alphas <= 1_000 * len(task)] if task.standardize else alphas


@dataclass(frozen=True)
class Search:
    sweeps: tuple[Sweep, ...]  # over the penalties, for degree 1, 2, ...

    @property
    def errors(self) -> Floats:
        """Mean validation errors, of shape (degrees, penalties)."""
        return np.array([sweep.valid.mean(axis=1) for sweep in self.sweeps])

    @property
    def best(self) -> Model:
        return self._best_of(int(self.errors.min(axis=1).argmin()))

    @property
    def recommended(self) -> Model:
        """The lowest degree within one standard error of the best, with its own best penalty.

        The rule is not applied to the penalty as well: that would pay the margin twice.
        """
        leader = self.sweeps[self.best.degree - 1]
        close = self.errors.min(axis=1) <= leader.good_enough
        return self._best_of(int(close.argmax()))

    def _best_of(self, position: int) -> Model:
        sweep = self.sweeps[position]
        return Model(position + 1, float(sweep.values[sweep.best]))


def search(task: Task, top_degree: int, folds: list[Fold]) -> Search:
    penalties = searched_penalties(task)
    return Search(tuple(task.sweep(d, penalties, folds) for d in range(1, top_degree + 1)))
