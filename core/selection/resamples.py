"""How much a score owes to chance, judged by resampling the validation rows.

Rows that are not independent are drawn together, as one unit: a group, or a block of time.
"""

import numpy as np
from scipy.stats import t

from ..arrays import Floats, Ints
from ..scoring.intervals import membership
from ..tables.task import Task
from .cross_validation import spread

TIME_BLOCKS = 20
MOST_UNITS = 5_000  # more are bundled at random, which leaves a mean's variance as it is
MOST_DRAWS = 100
FEWEST_DRAWS = 10  # with very many rows, there is next to no luck to find
DRAWN_ROWS = 400_000  # in all the draws together
CONFIDENCE = 0.95


class Resamples:
    """Losses have the validation rows, which `rows` names, on their last axis."""

    def __init__(self, task: Task, rows: Ints) -> None:
        random = np.random.default_rng(0)
        _, unit = np.unique(_units(task)[rows], return_inverse=True)
        if unit.max() >= MOST_UNITS:
            unit = random.permutation(unit.max() + 1)[unit] % MOST_UNITS
        self._unit, self._sizes = unit, np.bincount(unit)
        self._membership = membership(unit, len(self._sizes)).T
        self.draws = int(np.clip(DRAWN_ROWS // len(rows), FEWEST_DRAWS, MOST_DRAWS))
        units = len(self._sizes)
        drawn = random.multinomial(units, np.full(units, 1 / units), self.draws)
        self._counts = drawn.astype(np.int16)  # no more than MOST_UNITS; every verdict keeps them

    def counts(self, draw: int) -> Ints:
        """How often each row is in one resample."""
        counts: Ints = self._counts[draw, self._unit]
        return counts

    def luck(self, losses: Floats, kept: int) -> float:
        """By how much the `kept` one of several models' mean loss is flattered by being chosen.

        Each resample picks its own winner, and the rows that it left out judge that.
        """
        totals = self._membership @ losses.T  # (units, models)
        winners = (self._counts @ totals).argmin(axis=1)
        regret = (totals[:, winners] - totals[:, [kept]]).T
        left_out = self._counts == 0
        rows = np.sum(left_out @ self._sizes)
        return max(float(regret[left_out].sum() / rows), 0.0) if rows else 0.0

    def left_out_means(self, values: Floats) -> Floats:
        """From one row of values for each resample, each row's mean over those that lacked it.

        For a row that is in every resample, all of them stand in.
        """
        left_out = self._counts == 0
        left_out[:, ~left_out.any(axis=0)] = True
        means: Floats = (left_out.T @ values) / left_out.sum(axis=0)[:, None]
        return means[self._unit]

    def standard_error(self, losses: Floats) -> float:
        """Of their mean."""
        deviations = self._membership @ (losses - losses.mean())
        return float(spread(deviations) * np.sqrt(len(deviations)) / len(losses))

    def margin(self, losses: Floats) -> float:
        """The factor by which their mean may be off, either way. Like a loss, it is skewed."""
        if not losses.any() or len(self._sizes) < 2:
            return 1.0
        quantile = t.ppf((1 + CONFIDENCE) / 2, len(self._sizes) - 1)
        return float(np.exp(quantile * self.standard_error(losses) / losses.mean()))


def _units(task: Task) -> Ints:
    """A number for each row of the task."""
    order = np.arange(len(task)) if task.groups is None else task.groups
    if task.scheme not in ("forward", "ordered"):
        return order
    earlier_rows = np.searchsorted(np.sort(order), order)
    blocks: Ints = earlier_rows * TIME_BLOCKS // len(task)
    return blocks
