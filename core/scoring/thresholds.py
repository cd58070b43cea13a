"""What a score for the positive class is worth at every threshold."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, to_digits
from .metrics import Counts, Tally, ratio

HUNDREDTHS = np.arange(101) / 100
USUAL_THRESHOLD = 0.5
FINEST_DECIMALS = 6
CROWD = 0.1  # of the rows: with fewer between two thresholds, finer ones are not worth their room


def counts_at(y: Ints, score: Floats | Ints, thresholds: Floats) -> Counts:
    """The confusion counts when a score at or above each threshold is called positive."""
    negatives, positives = np.sort(score[y == 0]), np.sort(score[y == 1])
    tn, fn = np.searchsorted(negatives, thresholds), np.searchsorted(positives, thresholds)
    return Counts(tn=tn, fp=len(negatives) - tn, fn=fn, tp=len(positives) - fn)


def are_probabilities(score: Floats) -> bool:
    return bool(score.min() >= 0 and score.max() <= 1)


def starting_threshold(y: Ints, score: Floats) -> float:
    """0.5 for probabilities, and 0 for scores of both signs.

    For any other score it is the one that calls as many rows positive as there are.
    """
    if are_probabilities(score):
        return USUAL_THRESHOLD
    thresholds = _around_the_start(y, score)
    return float(thresholds[len(thresholds) // 2])


def round_thresholds(y: Ints, score: Floats) -> Floats:
    """The stops of a slider. Probabilities get hundredths, and finer steps near a crowded end."""
    if not are_probabilities(score):
        return _around_the_start(y, score)
    near_one = np.round(1 - _near_zero(y, 1 - score), FINEST_DECIMALS)
    return np.unique(np.concatenate([_near_zero(y, score), HUNDREDTHS, near_one]))


def _near_zero(y: Ints, probability: Floats) -> Floats:
    """0.001 to 0.009, 0.0001 to 0.0009 and so on, while many rows of both classes lie below."""
    steps: list[float] = []
    for decimals in range(3, FINEST_DECIMALS + 1):
        below = y[probability < 10 / 10**decimals]
        if len(below) < CROWD * len(y) or below.min() == below.max():
            break
        steps.extend(np.arange(1, 10) / 10**decimals)
    return np.array(steps)


def _around_the_start(y: Ints, score: Floats) -> Floats:
    """Fifty round steps to either side, which reach all but the wildest scores."""
    low, high = np.quantile(score, [0.01, 0.99])
    middle = 0 if low < 0 < high else np.quantile(score, 1 - y.mean())
    finest = max(high - middle, middle - low, 1e-6 * np.abs(score).max()) / 49
    steps = 10 ** np.floor(np.log10(finest)) * np.array([1, 2, 5, 10])
    step = steps[steps >= finest][0]
    thresholds = step * (round(middle / step) + np.arange(-50, 51))
    return np.array([to_digits(threshold, 12) for threshold in thresholds])


@dataclass(frozen=True)
class Curves:
    """Every way to cut the rows by their score, from calling none positive to calling all."""

    thresholds: Floats  # infinity, then each distinct score, falling
    counts: Counts

    @property
    def auc(self) -> float:
        return float(area_under_roc(np.diff(self.counts.fp), np.diff(self.counts.tp)))

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.counts.recall) @ self.counts.precision[1:])

    @property
    def share_positive(self) -> float:
        return float(self.counts.precision[-1])


def curves(y: Ints, score: Floats) -> Curves:
    thresholds = np.r_[np.inf, np.unique(score)[::-1]]
    return Curves(thresholds, counts_at(y, score, thresholds))


def area_under_roc(negatives: Tally, positives: Tally) -> Floats:
    """The chance that a positive outscores a negative, from their counts by falling score."""
    above = np.cumsum(positives, axis=-1) - positives / 2
    pairs = positives.sum(axis=-1, dtype=float) * negatives.sum(axis=-1)
    return ratio(np.vecdot(above, negatives), pairs)
