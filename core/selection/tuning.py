"""What a family's page shows: the advice from the folds, and the fits to one training set."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Fold, Ints
from ..families import Family, Path, Terms
from ..tables.task import Task
from .advice import Advice
from .budget import PAGE_SECONDS, page_fits

MOST_CHANGE = 0.05  # in the log of an error, from one value to the next; more counts no extra
LEAST_CHANGE = 0.05  # as a share of the largest


@dataclass(frozen=True, eq=False)
class Tuning:
    task: Task
    family: Family
    terms: Terms
    advice: Advice
    holdout: Fold
    path: Path  # fitted to the holdout's training rows

    def blind_positions(self, count: int) -> Ints:
        """Positions to show side by side, which tell nothing of the validation error."""
        return self._across_the_change(self.advice.train[None], count)

    def telling_positions(self, count: int) -> Ints:
        """Positions to show side by side, with the advised one and the worst among them."""
        advice = self.advice
        positions = self._across_the_change(np.array([advice.train, advice.valid]), count)
        first, last = positions[[0, -1]]
        wanted = [advice.pick, int(first + advice.valid[first : last + 1].argmax())]
        for position in sorted(set(wanted) - set(positions)):
            distances = np.abs(positions - position).astype(float)
            distances[np.isin(positions, wanted)] = np.inf
            distances[[0, -1]] += len(advice.valid)  # the ends are given up last
            positions[distances.argmin()] = position
        return np.sort(positions)

    def _across_the_change(self, curves: Floats, count: int) -> Ints:
        """Spread over the stretch in which any of the curves moves."""
        size = curves.shape[1]
        if size <= count:
            return np.arange(size)
        logs = np.log(np.clip(curves, 1e-300, 1e300))
        changes = np.minimum(np.abs(np.diff(logs)).max(axis=0), MOST_CHANGE)
        moving = np.flatnonzero(changes >= LEAST_CHANGE * changes.max())
        first = min(moving[0], size - count)
        spare = max(moving[-1] + 2 - first - count, 0)
        along = np.linspace(0, 1, count)
        if self.family.setting.scale == "linear":  # where the first steps matter most
            along **= 2
        positions: Ints = first + np.arange(count) + np.round(spare * along).astype(np.intp)
        return positions


def tune(task: Task, family: Family, terms: Terms, advice: Advice) -> Tuning:
    holdout = task.holdout()
    path = family.path(task.take(holdout[0]), advice.sweep.values, terms, None)
    return Tuning(task, family, terms, advice, holdout, path)


def needs_stand_in(task: Task, family: Family) -> bool:
    """Whether leave-one-out, with a fit for each row, is too much work for this family."""
    if not task.split.leave_one_out or family.leave_one_out:
        return False
    cost = family.cost(task, family.setting.for_task(task).grid, Terms())
    return page_fits(task) * cost.seconds > PAGE_SECONDS
