"""One point moves away: squared error chases it, absolute error does not."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..scoring.losses import METRICS

ROWS = 25  # few enough for one point to matter


@dataclass(frozen=True)
class Outlier:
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


def move_one_point(x: Floats, y: Floats, steps: int = 40) -> Outlier:
    rows = np.random.default_rng(0).permutation(np.flatnonzero(~np.isnan(x)))[:ROWS]
    x, y = x[rows], y[rows]
    if len(np.unique(x)) < 2 or not np.ptp(y):
        raise InputError("This experiment needs a feature and a target that vary. Pick others.")
    intercept, slope = least_absolute_line(x, y)
    above = y - intercept - slope * x > 1e-9 * np.ptp(y)
    moved = int(np.where(above | ~above.any(), x, -np.inf).argmax())
    distances = float(f"{3 * np.ptp(y) / steps:.1g}") * np.arange(steps + 1, dtype=float)
    ys = y + np.outer(distances, np.arange(len(x)) == moved)
    slopes = ys @ (x - x.mean()) / np.sum((x - x.mean()) ** 2)
    squares = np.column_stack([ys.mean(axis=1) - slopes * x.mean(), slopes])
    before = squares[0, 0] + squares[0, 1] * x
    absolutes = np.array([least_absolute_line(x, row) for row in ys])
    mse, mae = METRICS["mse"](ys, before), METRICS["mae"](ys, before)
    if mae[0] < 1e-9 * np.ptp(y):
        raise InputError("These rows lie exactly on a line, so no error can grow. Pick others.")
    return Outlier(x, ys, moved, distances, squares, absolutes, mse, mae)
