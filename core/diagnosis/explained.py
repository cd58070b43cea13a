"""How much of the target one column explains, without fitting a model."""

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..tables.task import Task

EACH_SIDE = 3  # neighbours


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
    return _explained(outcome, np.where(sizes > 1, others, outcome.mean(axis=0)))


def explained_by_neighbours(values: Floats, outcome: Floats) -> float:
    """The same, by the rows that lie next to it in `values`. Ties fall at random."""
    shuffled = np.random.default_rng(0).permutation(len(values))
    outcome = outcome[shuffled[np.argsort(values[shuffled], kind="stable")]]
    totals = np.vstack([np.zeros_like(outcome[:1]), np.cumsum(outcome, axis=0)])
    places = np.arange(len(outcome))
    first = np.maximum(places - EACH_SIDE, 0)
    end = np.minimum(places + EACH_SIDE + 1, len(outcome))
    return _explained(outcome, (totals[end] - totals[first] - outcome) / (end - first - 1)[:, None])


def _explained(outcome: Floats, guess: Floats) -> float:
    variance = np.sum((outcome - outcome.mean(axis=0)) ** 2)
    return float(1 - np.sum((outcome - guess) ** 2) / variance) if variance else 0.0
