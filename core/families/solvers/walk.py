"""A logistic path from nothing: from the strongest penalty down, each answer starting the next."""

import numpy as np

from ...arrays import Floats
from .log_loss import LogLoss
from .newton import Minima, minimise

KEPT_CELLS = 12_000_000  # the most memory, in floats, that a path's Hessians may hold
GUESS_POINTS = 6  # the earlier answers that a guess is extrapolated from
RENEWAL = 10  # the fall in the penalty after which a Hessian may be out of date
FEW_WEIGHTS = 40
ROWS_A_WEIGHT = 30  # with which two folds have much the same path


def walk(f: LogLoss, penalties: Floats) -> Minima:
    order = np.argsort(-penalties)
    weights = np.empty((len(order), f.reach.size))
    values = np.empty(len(order))
    keep = is_head_start(len(f.y), f.reach.size, len(order))
    kept = [np.empty(0)] * len(order) if keep else []
    inverses: list[Floats] = []
    renewed_at = last_penalty = np.inf
    trend = Trend(f.reach)
    for i in order:
        # An inverse from a far stronger penalty takes steps so short that they look like arrival,
        # unless that penalty was already a small part of the curvature in every direction.
        if penalties[i] < renewed_at / RENEWAL:
            if inverses and renewed_at * (inverses[0].diagonal() @ f.shrink) > 1:
                inverses = []
            renewed_at = penalties[i]
        if inverses:
            _ease(inverses[0], (last_penalty - penalties[i]) * f.shrink)
        last_penalty = penalties[i]
        position = np.log(penalties[i])
        found = minimise(f, penalties[[i]], trend.at(position)[None], inverses)
        weights[i], values[i], inverses = found.weights[0], found.values[0], found.inverses
        trend.add(position, weights[i])
        if keep:
            kept[i] = inverses[0].copy("F")
    return Minima(weights, values, kept)


def _ease(inverse: Floats, relief: Floats) -> None:
    """Rescale an inverse Hessian for a weaker penalty. For a diagonal one this is exact."""
    scale = np.maximum(1 - relief * inverse.diagonal(), 1 / RENEWAL) ** -0.5
    inverse *= scale
    inverse *= scale[:, None]


def is_head_start(rows: int, weights: int, values: int) -> bool:
    """With many weights and few rows, paths differ so much between folds that walking is faster."""
    alike = values == 1 or weights <= FEW_WEIGHTS or rows >= ROWS_A_WEIGHT * weights
    return alike and values * weights**2 <= KEPT_CELLS


class Trend:
    """Extrapolates the last answers, by Newton's divided differences, to guess the next."""

    def __init__(self, reach: Floats) -> None:
        self.scales = reach**2
        self.positions: list[float] = []  # the latest first
        self.differences: list[Floats] = []  # of order 0, 1, ...

    def add(self, position: float, weights: Floats) -> None:
        if position in self.positions:
            return
        differences = [weights]
        for earlier, difference in zip(self.positions, self.differences, strict=True):
            differences.append((differences[-1] - difference) / (position - earlier))
        self.positions = [position, *self.positions][:GUESS_POINTS]
        self.differences = differences[:GUESS_POINTS]

    def at(self, position: float) -> Floats:
        """Corrections are added only while they shrink, so a coarse grid gets a cautious guess."""
        guess = np.zeros(len(self.scales))
        factor = 1.0
        last_size = np.inf
        for earlier, difference in zip(self.positions, self.differences, strict=True):
            size = factor**2 * float(difference**2 @ self.scales)
            if size > last_size:
                break
            guess += factor * difference
            factor *= position - earlier
            last_size = size
        return guess
