"""Which numeric features are most worth drawing, when not all can be."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import sample
from .task import Task

ENOUGH_ROWS = 2_000


def most_telling(task: Task, count: int) -> Task:
    """The task with only the numbers that go most with the target. Flags come last."""
    features = task.features
    if len(features.numbers) <= count:
        return task
    some = sample(len(task), ENOUGH_ROWS)
    numbers = pd.DataFrame(features.numbers[:, some].T).rank()
    y = pd.Series(task.y[some])
    centred = (numbers - numbers.mean()).fillna(0)
    if task.classify:
        explained = (centred.groupby(y).transform("mean") ** 2).sum()
    else:
        ranks = y.rank() - y.rank().mean()
        explained = (ranks @ centred) ** 2
    merit = explained / np.maximum((centred**2).sum(), 1)
    best = np.lexsort([-merit, numbers.nunique() <= 2])[:count]
    kept = replace(
        features,
        numbers=features.numbers[best],
        number_names=tuple(features.number_names[column] for column in best),
        gaps=tuple(place for place, column in enumerate(best) if column in features.gaps),
    )
    return replace(task, features=kept)
