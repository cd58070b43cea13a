"""A polynomial of each degree, scored on the rows that it was fitted to and on the rest."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Fold, Ints
from ..families import Path, Terms, least_squares
from ..scoring.metrics import RegressionMetrics, score_numbers
from ..tables.task import Task


@dataclass(frozen=True, eq=False)
class DegreeScores:
    """The lists go by degree. Degree 0 predicts the training mean, so it is the baseline."""

    fold: Fold
    path: Path
    training: list[RegressionMetrics]
    validation: list[RegressionMetrics]

    def validation_predictions(self, task: Task, degree: int) -> Floats:
        runs = self.path.predict_in_runs(task.features.take(self.fold[1]))
        return np.concatenate([predicted[degree] for _run, predicted in runs])


def score_each_degree(task: Task, highest: int) -> DegreeScores:
    train, valid = task.holdout()
    degrees = np.arange(highest + 1, dtype=float)
    path = least_squares.FAMILY.path(task.take(train), degrees, Terms(), None)

    def scores(rows: Ints) -> list[RegressionMetrics]:
        predictions = np.empty((len(degrees), len(rows)))
        for run, predicted in path.predict_in_runs(task.features.take(rows)):
            predictions[:, run] = predicted
        return [score_numbers(task.y[rows], predicted) for predicted in predictions]

    return DegreeScores((train, valid), path, scores(train), scores(valid))
