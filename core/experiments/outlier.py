"""One point moves away: squared error chases it, absolute error does not."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, to_digits
from ..errors import InputError
from ..scoring.losses import METRICS
from ..tables.relevance import most_telling
from ..tables.task import Task
from ..text import _

ROWS = 25  # few enough for one point to matter
STEPS = 40
REACH = 3  # of the move, in ranges of the target
WILD = 20  # interquartile ranges from the median: such a row would outdo the one that is moved


@dataclass(frozen=True, eq=False)
class Outlier:
    feature: str
    x: Floats
    y: Floats  # (distances, rows)
    moved: int
    distances: Floats
    squares: Floats  # (distances, 2): the least-squares intercept and slope
    absolutes: Floats  # the same for least absolute error
    mse: Floats  # (distances,), of the least-squares line before anything moved
    mae: Floats


def least_absolute_line(x: Floats, y: Floats) -> Floats:
    """Some best line passes through two of the points, so try every pair."""
    first, second = np.nonzero(x[:, None] < x)
    slope = (y[second] - y[first]) / (x[second] - x[first])
    intercept = y[first] - slope * x[first]
    best = np.abs(y - intercept[:, None] - slope[:, None] * x).sum(axis=1).argmin()
    return np.array([intercept[best], slope[best]])


def move_one_point(task: Task) -> Outlier:
    """Along the feature that tells most."""
    if not len(task.features.numbers):
        raise InputError(_("This experiment draws a line, so it needs a numeric feature."))
    features = most_telling(task, 1).features
    x, y = _few_rows(features.numbers[0], task.y)
    if len(np.unique(x)) < 2 or not np.ptp(y):
        raise InputError(_("This experiment needs a feature and a target that vary. Pick others."))

    moved = _rightmost_above_the_line(x, y)
    round_step = to_digits(REACH * np.ptp(y) / STEPS, 1)
    distances = round_step * np.arange(STEPS + 1, dtype=float)
    ys = np.tile(y, (len(distances), 1))
    ys[:, moved] += distances

    slopes = ys @ (x - x.mean()) / np.sum((x - x.mean()) ** 2)
    squares = np.column_stack([ys.mean(axis=1) - slopes * x.mean(), slopes])
    absolutes = np.array([least_absolute_line(x, row) for row in ys])
    first_fit = squares[0, 0] + squares[0, 1] * x
    mse, mae = METRICS["mse"](ys, first_fit), METRICS["mae"](ys, first_fit)
    if mae[0] < 1e-9 * np.ptp(y):
        raise InputError(_("These rows lie exactly on a line, so no error can grow. Pick others."))
    return Outlier(features.number_names[0], x, ys, moved, distances, squares, absolutes, mse, mae)


def _few_rows(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    rows = np.random.default_rng(0).permutation(np.flatnonzero(~np.isnan(x)))
    if len(rows):
        rows = rows[_is_tame(x[rows]) & _is_tame(y[rows])][:ROWS]
    return x[rows], y[rows]


def _is_tame(values: Floats) -> NDArray[np.bool_]:
    low, middle, high = np.quantile(values, [0.25, 0.5, 0.75])
    is_tame: NDArray[np.bool_] = np.abs(values - middle) <= (WILD * (high - low) or np.inf)
    return is_tame


def _rightmost_above_the_line(x: Floats, y: Floats) -> int:
    """Moving it up leaves the line of least absolute error where it is."""
    intercept, slope = least_absolute_line(x, y)
    above = np.flatnonzero(y - intercept - slope * x > 1e-9 * np.ptp(y))
    return int(above[x[above].argmax()] if above.size else x.argmax())
