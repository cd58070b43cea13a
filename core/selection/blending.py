"""The weights of a blend, from its members' out-of-fold predictions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Targets
from ..scoring.losses import METRICS
from .out_of_fold import OutOfFold
from .resamples import Resamples

STEPS = 10
LEAST_WEIGHT = 0.07  # a smaller part is not worth another model to fit and to explain


@dataclass(frozen=True)
class Mix:
    weights: Floats  # whole hundredths, which add up to 1
    luck: float  # what choosing them took off the mean loss


def mix(models: Sequence[OutOfFold], resamples: Resamples) -> Mix:
    """Each resample blends the models greedily. The mean of its weights is steadier than any."""
    task = models[0].task
    y, answers = models[0].actual, np.array([model.predicted for model in models])
    if task.classify:  # log loss reads only the true class, so make that the only one
        answers = answers[:, y, np.arange(len(y))][:, None]
        y = np.zeros_like(y)
    draws = range(resamples.draws)
    each = np.array([_greedy(task.loss, y, answers, resamples.counts(draw)) for draw in draws])
    weights = _rounded(each.mean(axis=0))

    # Each row is judged by the weights of the resamples that lacked it, as in a forest's
    # out-of-bag error.
    unseen = np.einsum("rm,m...r->...r", resamples.left_out_means(each), answers)
    loss = METRICS[task.loss].row_loss
    luck = np.mean(loss(y, unseen) - loss(y, np.tensordot(weights, answers, 1)))
    return Mix(weights, max(float(luck), 0.0))


def _greedy(loss: str, y: Targets, answers: Floats, counts: Ints) -> Floats:
    """At each step, add the model that helps the mean most. One can be added again."""
    drawn = np.flatnonzero(counts)
    y, answers, counts = y[drawn], answers.take(drawn, axis=-1), counts[drawn]
    picks, total = np.zeros(len(answers)), np.zeros_like(answers[0])
    for step in range(1, STEPS + 1):
        best = np.argmin(METRICS[loss].row_loss(y, (total + answers) / step) @ counts)
        picks[best] += 1
        total += answers[best]
    return picks / STEPS


def _rounded(weights: Floats) -> Floats:
    kept = np.where(weights >= min(LEAST_WEIGHT, weights.max()), weights, 0)
    hundredths = np.round(100 * kept / kept.sum())
    hundredths[hundredths.argmax()] += 100 - hundredths.sum()
    rounded: Floats = hundredths / 100
    return rounded
