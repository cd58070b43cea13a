"""What a sweep says: which value to use, and which values underfit or overfit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from ..arrays import Floats
from ..families import Family, Terms
from ..families.baseline import BASELINE
from ..families.linear import plain_model
from ..scoring.losses import METRICS
from ..tables.task import Task
from .cross_validation import spread, standard_error
from .out_of_fold import out_of_fold
from .sweeps import Sweep, sweep

# "worse" is above the good-enough line for neither classic reason. "no_gain" is at the baseline's
# level or above it, in a sweep where no value is worth using.
Standing: TypeAlias = Literal["good", "underfits", "overfits", "worse", "no_gain"]

LEAST_GAIN = 0.01  # of the baseline's error
FAR_WORSE = 1.2  # times the plain linear model's loss
CLOSER = 0.95  # times the training error, below which a useless model has learnt noise
ONE_FOLDS_SHARE = 0.8  # of the validation error, from which a result hangs on that fold
FEWEST_FOLDS = 4  # for that to be remarkable
WILD = 1.5  # times the baseline's error, which a model that is merely too simple stays near


@dataclass(frozen=True, eq=False)
class Advice:
    """A position is one among the sweep's values."""

    sweep: Sweep
    baseline_by_fold: Floats
    plain_by_fold: Floats  # the validation errors of the plain linear model

    def by(self, metric: str) -> "Advice":
        """By another power of the same loss, as RMSE is of MSE. That needs no new fit."""
        if metric == self.sweep.metric:
            return self
        power = METRICS[metric].power / METRICS[self.sweep.metric].power
        train, valid = self.sweep.train**power, self.sweep.valid**power
        found = replace(self.sweep, train=train, valid=valid, metric=metric)
        return Advice(found, self.baseline_by_fold**power, self.plain_by_fold**power)

    @cached_property
    def train(self) -> Floats:
        return np.mean(self.sweep.train, axis=1)

    @cached_property
    def valid(self) -> Floats:
        return np.mean(self.sweep.valid, axis=1)

    @cached_property
    def standard_errors(self) -> Floats:
        return np.array([standard_error(errors) for errors in self.sweep.valid])

    @cached_property
    def baseline(self) -> float:
        return float(self.baseline_by_fold.mean())

    @cached_property
    def plain(self) -> float:
        return float(np.mean(self.plain_by_fold))

    @cached_property
    def best(self) -> int:
        return self.sweep.best

    @property
    def lowest(self) -> float:
        return float(self.valid[self.best])

    @property
    def spread(self) -> float:
        """Between the folds, at the lowest error."""
        return spread(self.sweep.valid[self.best])

    @cached_property
    def beats_baseline(self) -> bool:
        """Whether the lowest error is below the baseline's by more than luck.

        One fold of huge errors swells the gains' standard error, but not that of their shares.
        """
        if not self.lowest < (1 - LEAST_GAIN) * self.baseline:
            return False
        ours, theirs = self.sweep.valid[self.best], self.baseline_by_fold
        gains = theirs - ours
        shares = np.divide(gains, theirs + ours, out=np.zeros(len(gains)), where=gains != 0)
        return any(each.mean() > 2 * standard_error(each) for each in (gains, shares))

    @property
    def still_falls(self) -> bool:
        """Whether the validation error is still going down at the highest value."""
        last = len(self.valid) - 1
        return last > 0 and self.best == last and self.advised is not None

    @property
    def hangs_on_one_fold(self) -> bool:
        """Whether, at most values, one fold has nearly all of the validation error."""
        errors = self.sweep.valid
        is_lopsided = errors.max(axis=1) > ONE_FOLDS_SHARE * errors.sum(axis=1)
        return errors.shape[1] >= FEWEST_FOLDS and bool(is_lopsided.mean() > 0.5)

    @property
    def has_wild_errors(self) -> bool:
        return bool(self.valid.max() > WILD * self.baseline)

    @property
    def loses_to_plain(self) -> bool:
        """Whether even the lowest error is far above the plain linear model's."""
        return self.lowest > self._far_worse

    @cached_property
    def good_enough(self) -> float:
        """The lowest error plus its standard error.

        Folds that disagree widely would let in a model little better than the baseline, or far
        worse than the plain linear one, so the line stops short of both.
        """
        line = min(self.sweep.good_enough, (self.lowest + self.baseline) / 2)
        if not self.loses_to_plain:
            line = min(line, self._far_worse)
        return max(line, self.lowest)

    @property
    def is_narrowed(self) -> bool:
        """Whether the good-enough line stops short of a whole standard error."""
        return bool(self.good_enough < (1 - 1e-6) * (self.lowest + self.standard_errors[self.best]))

    @cached_property
    def advised(self) -> int | None:
        """The simplest position that is good enough, if any is worth using."""
        return self.sweep.simplest_below(self.good_enough) if self.beats_baseline else None

    @property
    def pick(self) -> int:
        """The advised position or, without one, that of the lowest error."""
        return self.best if self.advised is None else self.advised

    def is_simpler(self, position: int, than: int) -> bool:
        ours, theirs = self.sweep.values[[position, than]]
        return bool(ours < theirs if self.sweep.simpler == "lower" else ours > theirs)

    def standing(self, position: int) -> Standing:
        """Underfitting lies on the simple side of the advice, and overfitting beyond the best."""
        train, valid = self.train[position], self.valid[position]
        if self.advised is None:
            is_worse = valid > (1 + LEAST_GAIN) * max(self.baseline, self.lowest)
            fits_closer = train < CLOSER * min(self.baseline, self.train[self.best])
            is_beyond = self.is_simpler(self.best, than=position)
            return "overfits" if is_worse and fits_closer and is_beyond else "no_gain"
        if valid <= self.good_enough:
            return "good"
        if self.is_simpler(position, than=self.advised):
            is_stiff = train >= self.train[self.advised] and valid <= WILD * self.baseline
            return "underfits" if is_stiff else "worse"
        is_beyond = self.is_simpler(self.best, than=position)
        return "overfits" if is_beyond and train <= self.train[self.advised] else "worse"

    @property
    def _far_worse(self) -> float:
        rounding = 1e-9 * self.baseline
        return float(self.plain * FAR_WORSE ** METRICS[self.sweep.metric].power + rounding)


def advise(
    task: Task, family: Family, values: Sequence[float], terms: Terms, metric: str
) -> Advice:
    """Sweep the values, and score the baseline and the plain linear model on the same folds."""
    found = sweep(task, family, np.array(values, dtype=float), terms, metric=metric)
    baseline = out_of_fold(task, BASELINE.fit, task.folds()).errors(metric)
    plain = plain_model(task, standardize=terms.standardize)
    line = sweep(task, plain.family, np.array([float(plain.value)]), plain.terms, metric=metric)
    return Advice(found, baseline, line.valid[0])
