"""Fewer rows, for a model that is too much work on all of them."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Ints
from ..tables.task import Task
from ..text import _

SAMPLE_ROWS = (1_000_000, 500_000, 200_000, 100_000, 50_000, 30_000, 20_000, 10_000, 5_000, 2_000)


def ever_fewer(task: Task) -> Iterator[Task]:
    yield task
    for rows in SAMPLE_ROWS:
        if rows < len(task):
            yield sampled(task, rows)


def sampled(task: Task, rows: int) -> Task:
    """Always the same random rows, in order. Each class keeps enough of its own for the folds."""
    if rows >= len(task):
        return task
    shuffled: Ints = np.random.default_rng(0).permutation(len(task))
    is_needed = np.zeros(len(task), bool)
    classes = task.y[shuffled]
    for label in range(len(task.labels)):
        is_needed[np.flatnonzero(classes == label)[: task.split.folds]] = True
    needed_first = np.concatenate([shuffled[is_needed], shuffled[~is_needed]])
    return task.take(np.sort(needed_first[:rows]))


def sample_note(task: Task, sample: Task, label: str) -> str:
    if len(sample) == len(task):
        return ""
    return _(
        "{model}: all {rows:,} rows are too much work, so these results are for a random "
        "{sample:,} of them. With all rows the errors would usually be lower.",
        model=label,
        rows=len(task),
        sample=len(sample),
    )
