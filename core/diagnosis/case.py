"""What the checks look at."""

from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, sample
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
        return self.task.take(sample(len(self.task), most))


def outcomes(task: Task) -> Floats:
    """The target in the shape (rows, k): an indicator for each class, or a number's rank."""
    if task.classify:
        indicators: Floats = np.eye(len(task.labels))[task.y]
        return indicators
    ranks: Floats = pd.Series(task.y).rank().to_numpy()[:, None]
    return ranks


def explained_by_groups(group: Ints, outcome: Floats) -> float:
    """The share of variance that is explained by the mean of the other rows in a row's group."""
    sizes = np.bincount(group)[group, None]
    totals = np.column_stack([np.bincount(group, column) for column in outcome.T])[group]
    others = (totals - outcome) / np.maximum(sizes - 1, 1)
    return explained(outcome, np.where(sizes > 1, others, outcome.mean(axis=0)))


def explained_by_neighbours(values: Floats, outcome: Floats, each_side: int = 3) -> float:
    """The same, by the rows that lie next to it in `values`. Ties fall at random."""
    shuffled = np.random.default_rng(0).permutation(len(values))
    outcome = outcome[shuffled[np.argsort(values[shuffled], kind="stable")]]
    totals = np.vstack([np.zeros_like(outcome[:1]), np.cumsum(outcome, axis=0)])
    places = np.arange(len(outcome))
    first = np.maximum(places - each_side, 0)
    end = np.minimum(places + each_side + 1, len(outcome))
    return explained(outcome, (totals[end] - totals[first] - outcome) / (end - first - 1)[:, None])


def explained(outcome: Floats, guess: Floats) -> float:
    variance = np.sum((outcome - outcome.mean(axis=0)) ** 2)
    return float(1 - np.sum((outcome - guess) ** 2) / variance) if variance else 0.0
