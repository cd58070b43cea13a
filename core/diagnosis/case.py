"""What the checks look at."""

from functools import cached_property

import numpy as np
import pandas as pd

from ..selection.sampling import sampled
from ..selection.verdict import Verdict
from ..tables.columns import Column, describe_columns
from ..tables.task import Task

SAMPLE_CELLS = 300_000
FEWEST_SAMPLED, MOST_SAMPLED = 400, 5_000


class Case:
    def __init__(self, verdict: Verdict, table: pd.DataFrame) -> None:
        self.verdict = verdict
        self.task = verdict.task
        is_whole = len(table) == len(self.task)
        # Every column, those that the model leaves out included, for the task's rows.
        self.frame = table if is_whole else table.iloc[self.task.positions]

    @cached_property
    def columns(self) -> dict[str, Column]:
        return describe_columns(self.frame)

    @property
    def other_columns(self) -> list[Column]:
        """All but the target."""
        return [column for name, column in self.columns.items() if name != self.task.target]

    @cached_property
    def sample(self) -> Task:
        """Enough rows to show a pattern that holds for nearly all of them."""
        rows = SAMPLE_CELLS // len(self.task.features.names)
        most = int(np.clip(rows, FEWEST_SAMPLED, MOST_SAMPLED))
        return sampled(self.task, most)
