"""The chosen model, fitted to every row, and what it says of new ones."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from ..arrays import Floats
from ..families import Model, Path
from ..reading import Table
from ..selection.out_of_fold import OutOfFold
from ..tables.features import features_like
from ..tables.matching import match_table
from ..tables.task import Task
from .conformal import ConformalIntervals
from .intervals import calibrate
from .unlike import Unlike, unlike


@dataclass(frozen=True)
class Predictions:
    """They hold for any coverage and any threshold, so changing either predicts nothing again."""

    predicted: Floats  # (rows,), or probabilities of shape (classes, rows)
    unlike: Unlike
    unread: Mapping[str, pd.Series]  # the rows' `Table.unread`
    intervals: ConformalIntervals | None = None  # for a number, with each row's expected miss
    expected_miss: Floats | None = None

    def bounds(self, coverage: float) -> tuple[Floats, Floats]:
        assert self.intervals, "only a number has intervals"
        assert self.expected_miss is not None
        return self.intervals.bounds(self.predicted, self.expected_miss, coverage)


@dataclass(frozen=True)
class Predictor:
    task: Task
    path: Path
    intervals: ConformalIntervals | None

    def predict(self, known: pd.DataFrame, rows: Table) -> Predictions:
        """`known` is the table that the task was made from. A column that `rows` lacks stops it."""
        trained = self.task.features
        matched = match_table(known[list(trained.names)].iloc[self.task.positions], rows)
        features = features_like(trained, matched.frame)
        predicted = self.path.predict_first(features)
        groups = self.task.split.column if self.task.scheme == "grouped" else None
        differences = unlike(trained, features, matched.columns, groups)
        if self.intervals is None:
            return Predictions(predicted, differences, rows.unread)
        expected_miss = self.intervals.expected_miss(features.frame(), predicted)
        return Predictions(predicted, differences, rows.unread, self.intervals, expected_miss)


def fit_predictor(model: Model, scored: OutOfFold) -> Predictor:
    """`scored` holds the model's out-of-fold predictions."""
    task = scored.task
    return Predictor(task, model.fit(task), None if task.classify else calibrate(scored))
