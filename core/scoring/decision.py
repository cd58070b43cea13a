"""The threshold that turns a probability into a decision, and what it buys.

>>> y, probability = np.array([0, 0, 1, 0, 1]), np.array([0.001, 0.002, 0.004, 0.03, 0.2])
>>> decision = choose_threshold(y, probability, DecisionRule("costs", Costs(1, 500)))
>>> decision.threshold, decision.share_called, decision.share_reached
(0.003, 0.6, 1.0)
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..arrays import Floats, Ints, to_digits
from .calibration import Calibration, calibration
from .metrics import Counts, ratio
from .thresholds import USUAL_THRESHOLD, Curves, counts_at, curves

Basis: TypeAlias = Literal["f1", "costs", "recall", "hand"]
TIE = 1e-12  # relative: rounding alone parts two costs by less
ABOVE_CERTAINTY = 1.01


@dataclass(frozen=True)
class Costs:
    """What one mistake of each kind costs."""

    false_positive: float = 1.0
    false_negative: float = 5.0

    def per_row(self, counts: Counts) -> Floats:
        total = self.false_positive * counts.fp + self.false_negative * counts.fn
        return ratio(total, counts.total)


@dataclass(frozen=True)
class DecisionRule:
    """`basis` says which of the other fields counts. The best F1 needs none."""

    basis: Basis = "f1"
    costs: Costs = Costs()
    recall: float = 0.8  # the share of the positive rows that must be found
    threshold: float = USUAL_THRESHOLD  # set by hand


@dataclass(frozen=True)
class Decision:
    """A threshold, and what it does on the rows that chose it."""

    rule: DecisionRule
    threshold: float
    counts: Counts  # at the threshold
    curves: Curves  # at every other
    calibration: Calibration

    @property
    def share_called(self) -> float:
        """Of all rows."""
        return float(self.counts.share_called)

    @property
    def share_reached(self) -> float:
        """Of the positive rows."""
        return float(self.counts.recall)


def choose_threshold(y: Ints, probability: Floats, rule: DecisionRule) -> Decision:
    """`probability` is that of class 1, from fits that had not seen the row."""
    cuts = curves(y, probability)
    if rule.basis == "hand":
        threshold = rule.threshold
    else:
        threshold = _roundest(cuts.thresholds, _best_cut(cuts, rule))
    counts = counts_at(y, probability, np.array([threshold]))[0]
    return Decision(rule, threshold, counts, cuts, calibration(y, probability))


def called(probabilities: Floats, threshold: float | None) -> Ints:
    """From the shape (classes, rows). Without a threshold for class 1, the likeliest is called."""
    if threshold is None:
        return np.asarray(probabilities.argmax(axis=0))
    return (probabilities[1] >= threshold).astype(np.intp)


def _best_cut(cuts: Curves, rule: DecisionRule) -> int:
    if rule.basis == "recall":
        return int(np.argmax(cuts.counts.recall >= rule.recall - TIE))
    if rule.basis == "costs":
        return _lowest(rule.costs.per_row(cuts.counts))
    return _lowest(1 - np.nan_to_num(cuts.counts.f_beta(), nan=1))


def _lowest(losses: Floats) -> int:
    """The middle one of those that tie."""
    ties = np.flatnonzero(losses <= losses.min() * (1 + TIE))
    return int(ties[len(ties) // 2])


def _roundest(thresholds: Floats, cut: int) -> float:
    """A number with few digits that calls the same rows positive as `thresholds[cut]`."""
    if cut == len(thresholds) - 1:
        return 0.0
    lowest_called, highest_left = float(thresholds[cut]), float(thresholds[cut + 1])
    if cut == 0:
        return 1.0 if highest_left < 1 else ABOVE_CERTAINTY
    middle = (lowest_called + highest_left) / 2
    rounded = (to_digits(middle, digits) for digits in range(1, 16))
    return next(
        (value for value in rounded if highest_left < value <= lowest_called), lowest_called
    )
