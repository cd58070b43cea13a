"""How the mean prediction moves when one column is set to the same value in every row."""

from dataclasses import dataclass

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.inspection import partial_dependence

from ..arrays import Floats, commonest_first
from ..tables.bands import MOST_BANDS, bands, value_text
from ..tables.task import Task
from ..wording import quoted
from .unseen import Unseen

POINTS = 24
TAIL = 0.01  # of the rows at each end, where a curve would rest on next to nothing


@dataclass(frozen=True)
class Dependence:
    """An output is the predicted number, or one class's probability."""

    column: str
    is_date: bool
    labels: tuple[str, ...]  # of a category's commonest values; empty for a number
    left_out: int  # how many other labels it has
    grid: Floats  # (points,) the column's values, or positions in `labels`
    average: Floats  # (outputs, points)
    # The data beneath it: the mean of the target, or each class's share, in groups of rows.
    observed_at: Floats  # (groups,) in the terms of `grid`
    observed: Floats  # (outputs, groups)
    values: Floats  # (rows,) each row's, in the terms of `grid`; NaN if it is missing or left out

    @property
    def point_names(self) -> list[str]:
        if self.labels:
            return [quoted(label) for label in self.labels]
        return [value_text(point, is_date=self.is_date) for point in self.grid]


def dependence(unseen: Unseen, column: str) -> Dependence:
    task, features = unseen.task, unseen.task.features
    values = features.column(column)
    labels: tuple[str, ...] = ()
    left_out = 0
    if column in features.category_names:
        levels, codes = features.levels_of(column), values.astype(np.intp)
        present = commonest_first(features.counts_of(column))
        shown = present[:MOST_BANDS]
        labels = tuple(levels[code] for code in shown)
        left_out = len(present) - len(shown)
        places = np.full(len(levels), np.nan)
        places[shown] = np.arange(len(shown))
        average = _average(unseen, column, shown.astype(float))
        grid, values, groups = places[shown], places[codes], codes
    else:
        grid, groups = _grid(values[~np.isnan(values)]), bands(features, column).of_row
        average = _average(unseen, column, grid)
    observed_at, observed = _observed(task, values, groups)
    is_date = column in features.dates
    return Dependence(
        column, is_date, labels, left_out, grid, average, observed_at, observed, values
    )


def _grid(known: Floats) -> Floats:
    distinct = np.unique(known)
    if len(distinct) <= POINTS:
        return distinct if len(distinct) else np.zeros(1)
    low = np.quantile(known, TAIL, method="higher")
    high = np.quantile(known, 1 - TAIL, method="lower")
    if low == high:  # nearly all rows have one value, and the others are the story
        return np.unique(np.quantile(distinct, np.linspace(0, 1, POINTS), method="nearest"))
    # Values that rows really have, as near as can be to even steps.
    return np.unique(distinct[np.searchsorted(distinct, np.linspace(low, high, POINTS))])


def _average(unseen: Unseen, column: str, grid: Floats) -> Floats:
    place = unseen.task.features.names.index(column)

    def curves(model: BaseEstimator, X: Floats) -> Floats:
        found = partial_dependence(model, X, [place], custom_values={place: grid}, method="brute")
        return np.asarray(found["average"])

    each = [fold.inspect(curves) for fold in unseen.folds]
    return np.asarray(np.average(each, axis=0, weights=[len(fold.rows) for fold in unseen.folds]))


def _observed(task: Task, values: Floats, groups: np.ndarray) -> tuple[Floats, Floats]:
    """Each group stands at its median."""
    at, means = [], []
    for group in np.unique(groups[~np.isnan(values)]):
        y = task.y[groups == group]
        at.append(np.median(values[groups == group]))
        if task.classify:
            means.append(np.bincount(y, minlength=len(task.labels)) / len(y))
        else:
            means.append(y.mean(keepdims=True))
    return np.array(at), np.reshape(means, (len(at), task.outputs)).T
