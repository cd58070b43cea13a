"""What a score for the positive class is worth at every threshold."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .metrics import Counts, ratio

PROBABILITIES = np.arange(101) / 100


def thresholds_for(y: Ints, score: Floats) -> Floats:
    """Round thresholds whose middle one is the natural start.

    That is 0.5 for probabilities and 0 for scores of both signs. For any other score it is the one
    that calls as many rows positive as there are.
    """
    if score.min() >= 0 and score.max() <= 1:
        return PROBABILITIES
    low, high = np.quantile(score, [0.01, 0.99])
    middle = 0 if low < 0 < high else np.quantile(score, 1 - y.mean())
    finest = max(high - middle, middle - low, 1e-6 * np.abs(score).max()) / 49
    steps = 10 ** np.floor(np.log10(finest)) * np.array([1, 2, 5, 10])
    step = steps[steps >= finest][0]
    thresholds = step * (round(middle / step) + np.arange(-50, 51))
    return np.array([float(f"{threshold:.12g}") for threshold in thresholds])


def counts_at(y: Ints, score: Floats | Ints, thresholds: Floats) -> Counts:
    """The confusion counts when a score at or above each threshold is called positive."""
    negatives, positives = np.sort(score[y == 0]), np.sort(score[y == 1])
    tn, fn = np.searchsorted(negatives, thresholds), np.searchsorted(positives, thresholds)
    return Counts(tn=tn, fp=len(negatives) - tn, fn=fn, tp=len(positives) - fn)


@dataclass(frozen=True)
class Curves:
    counts: Counts  # at each distinct score, from calling nothing positive to calling everything
    auc: float
    average_precision: float


def curves(y: Ints, score: Floats) -> Curves:
    counts = counts_at(y, score, np.r_[np.inf, np.unique(score)[::-1]])
    return Curves(
        counts,
        auc=area_under_roc(np.diff(counts.fp), np.diff(counts.tp)),
        average_precision=float(np.diff(counts.recall) @ counts.precision[1:]),
    )


def area_under_roc(negatives: Floats, positives: Floats) -> float:
    """The chance that a positive outscores a negative, from their counts by falling score."""
    above = np.cumsum(positives) - positives / 2
    return float(ratio(above @ negatives, float(positives.sum()) * negatives.sum()))


def cost_per_row(counts: Counts, *, false_positive: float, false_negative: float) -> Floats:
    cost: Floats = (false_positive * counts.fp + false_negative * counts.fn) / counts.total
    return cost


def cheapest(costs: Floats) -> int:
    """The middle one of the thresholds that tie for the lowest cost."""
    ties = np.flatnonzero(costs <= costs.min() * (1 + 1e-12))
    return int(ties[len(ties) // 2])


def calibration(y: Ints, probability: Floats, bins: int = 10) -> tuple[Floats, Floats, Ints]:
    """For each bin that has rows: the mean probability, the share of positives, and the count."""
    where = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], probability)
    count = np.bincount(where)
    used = count > 0
    said, seen = (np.bincount(where, values)[used] / count[used] for values in (probability, y))
    return said, seen, count[used]
