"""How much work the verdict's search takes on."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..limits import Limits
from ..tables.task import Task
from ..text import _
from .budget import FEWEST_VALUES, has_room
from .candidates import Candidate

# In seconds. A long table gets more, or it would be left with the linear model alone.
LEAST_BUDGET, MOST_BUDGET = 18.0, 120.0
BUDGET_A_ROW = 2.2e-4
LONGEST_REQUIRED = 180.0
OVERHEAD_SECONDS = 0.05  # of each candidate
CELLS_AN_ANSWER = 4  # of `Limits.cells`, for each row and class: the least that a search holds
PREDICTION_BYTES = 32  # as it is made, gathered and turned into a loss


class SearchBudget:
    """Counts estimated seconds and never reads a clock, so that a search repeats exactly."""

    def __init__(self, task: Task, fits: int, limits: Limits) -> None:
        self.task, self.fits, self.limits = task, fits, limits
        self.whole = float(np.clip(BUDGET_A_ROW * len(task), LEAST_BUDGET, MOST_BUDGET))
        self.left = self.whole

    def thinned(self, candidate: Candidate) -> Candidate:
        """With few enough values that all their predictions fit the memory. The last one stays."""
        cells = 2 * len(self.task) * self.task.outputs
        most = max(self.limits.cells // cells, FEWEST_VALUES)
        grids = []
        for grid in candidate.grids:
            step = math.ceil(len(grid) / most)
            grids.append(grid[(len(grid) - 1) % step :: step])
        return replace(candidate, grids=tuple(grids))

    def require(self, candidate: Candidate) -> None:
        """Refuse the search if this one, which is never skipped, would be too much."""
        if CELLS_AN_ANSWER * len(self.task) * max(len(self.task.labels), 1) > self.limits.cells:
            raise InputError(
                _(
                    "This machine has too little memory to compare models on {rows:,} rows. "
                    "Use fewer rows or, of many classes, pick one as positive.",
                    rows=len(self.task),
                )
            )
        cost = candidate.model.path_cost(self.task, candidate.grids[0])
        if self.fits * cost.seconds > LONGEST_REQUIRED:
            raise InputError(
                _("The search would take many minutes. Use fewer folds, features or classes.")
            )

    def spend(self, candidate: Candidate, values: Floats) -> float:
        """The seconds that it takes, or 0 if there were not enough left for it."""
        seconds = self._seconds(candidate, values)
        if seconds > self.left:
            return 0.0
        self.left -= seconds
        return seconds

    def peak_bytes(self, candidate: Candidate) -> float:
        """One fit, beside the predictions at every value."""
        values = candidate.grids[-1]
        predictions = len(values) * len(self.task) * self.task.outputs
        return candidate.model.path_cost(self.task, values).bytes + PREDICTION_BYTES * predictions

    def shares(self, tried: Sequence[Candidate]) -> list[float]:
        """How much of the work is done when each candidate starts, and then 1."""
        seconds = np.array([self._seconds(each, each.grids[0]) for each in tried])
        ends = np.cumsum([0, *(OVERHEAD_SECONDS + np.nan_to_num(seconds, posinf=0))])
        shares: list[float] = (ends / ends[-1]).tolist()
        return shares

    def _seconds(self, candidate: Candidate, values: Floats) -> float:
        """Infinite if it would take more than its share, or more memory than there is."""
        cost = candidate.model.path_cost(self.task, values)
        seconds = self.fits * cost.seconds
        is_quick = seconds <= candidate.budget_share * self.whole
        return seconds if is_quick and has_room(cost, self.limits) else np.inf
