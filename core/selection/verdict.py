"""One recommended model among its rivals, and the error to expect of it on new rows."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy.stats import rankdata

from ..arrays import Floats, Fold, Ints
from ..errors import InputError
from ..families import FamilyModel
from ..families.blend import Blend
from ..families.guarded import Guarded
from ..limits import Limits
from ..scoring.decision import Decision, DecisionRule, called, choose_threshold
from ..scoring.intervals import Interval
from ..tables.splits import STAND_IN_FOLDS
from ..tables.task import Task
from ..text import _
from .budget import model_allowance
from .choice import simplest_as_good, with_blend
from .detections import Detections, detections
from .out_of_fold import OutOfFold, out_of_fold
from .resamples import Resamples
from .search import Entry, Progress, search

LEAST_SIGNAL = 0.01  # of the baseline's mean loss
SURE_ORDER = 4  # standard errors of a rank correlation


@dataclass(frozen=True)
class Verdict:
    task: Task
    folds: Sequence[Fold]
    entries: tuple[Entry, ...]  # the baseline, the search's from simple to complex, the user's
    recommended: Entry
    chosen: Entry  # the recommended one, unless the user picked another
    resamples: Resamples
    skipped: tuple[str, ...] = ()  # the titles of candidates that were too much work
    stands_in: bool = False  # whether the folds take the place of leave-one-out
    rule: DecisionRule = field(default_factory=DecisionRule)  # for two classes

    @property
    def baseline(self) -> Entry:
        return self.entries[0]

    @property
    def best_simple(self) -> Entry:
        return min((entry for entry in self.entries if entry.simple), key=lambda e: e.error)

    @property
    def blend_weights(self) -> dict[str, float]:
        """By the keys of the blend's members. Empty if there is no blend."""
        keys = {entry.model: entry.key for entry in self.entries if not entry.is_own}
        for model in keys:
            if isinstance(model, Blend):
                weights = zip(model.members, model.weights, strict=True)
                return {keys[member]: weight for member, weight in weights}
        return {}

    @cached_property
    def expected(self) -> Interval:
        """The chosen model's RMSE or log loss, with the luck of the search taken out."""
        losses, power = self.chosen.scored.losses(), self.chosen.scored.metric.power
        mean = losses.mean() + self.chosen.luck
        if not self.has_signal and not self.chosen.is_own:  # any gain that is left may be chance
            mean = max(mean, self.baseline.scored.losses().mean())
        margin = self.resamples.margin(losses)
        return Interval(*(float(loss**power) for loss in (mean, mean / margin, mean * margin)))

    @property
    def typical_miss(self) -> float:
        """For a number: the mean absolute error to expect, with the same share of luck out."""
        own = self.chosen.error
        return self.chosen.scored.error("mae") * (self.expected.value / own if own else 1)

    @cached_property
    def has_signal(self) -> bool:
        """Whether the recommended model beats the baseline by more than luck and noise could.

        A few huge losses can swell a standard error, so halving the error is enough too, and so
        is a smaller gain by a model that plainly puts the rows in order.
        """
        best, baseline = self.recommended, self.baseline.scored.losses()
        gains = baseline - best.scored.losses() - best.luck
        noise = 0.0 if self._orders_the_rows() else 2 * self.resamples.standard_error(gains)
        if 2 * len(self.task.features.names) >= len(self.task):
            # Each row helps to predict the others, and on a wide table that doubles the variance.
            noise *= np.sqrt(2)
        halved = 1 - 0.5 ** (1 / self.chosen.scored.metric.power)
        needed = np.clip(noise, LEAST_SIGNAL * baseline.mean(), halved * baseline.mean())
        return bool(gains.mean() > needed)

    def _orders_the_rows(self) -> bool:
        """Ranks give a heavy tail no more say than any other row has."""
        if self.task.classify:
            return False
        scored = self.recommended.scored
        ranks = rankdata([scored.actual, scored.predicted], axis=1)
        agreement = np.prod(ranks - ranks.mean(), axis=0)
        return bool(agreement.mean() > SURE_ORDER * self.resamples.standard_error(agreement))

    @cached_property
    def decision(self) -> Decision | None:
        """For two classes: the one threshold, from the chosen model's out-of-fold scores."""
        if len(self.task.labels) != 2:
            return None
        scored = self.chosen.scored
        return choose_threshold(scored.actual, scored.predicted[1], self.rule)

    @property
    def threshold(self) -> float | None:
        return self.decision.threshold if self.decision else None

    @property
    def detections(self) -> Detections:
        """For classes: what the chosen model finds, and its false alarms."""
        return detections(self.chosen.scored, self.threshold)

    def called(self, probabilities: Floats) -> Ints:
        """Each row's class, from probabilities of shape (classes, rows)."""
        return called(probabilities, self.threshold)

    def deciding(self, rule: DecisionRule) -> "Verdict":
        return replace(self, rule=rule)

    def choosing(self, key: str | None) -> "Verdict":
        """With the row of this key as the chosen one, if there is such a row."""
        chosen = next((entry for entry in self.entries if entry.key == key), self.recommended)
        return replace(self, chosen=chosen)

    def including(self, own: Mapping[FamilyModel, OutOfFold | None]) -> "Verdict":
        """With rows for the user's models, as `score` gave them. They are never recommended."""
        entries, skipped = list(self.entries), list(self.skipped)
        for model, scored in own.items():
            # Translators: a model as the user set it with the sliders on its own page.
            title = _("Yours: {family}", family=model.family.label)
            if scored is None:
                skipped.append(title)
            else:
                key = f"own_{model.family.name}"
                entries.append(Entry(key, title, Guarded(model), scored, is_own=True))
        return replace(self, entries=tuple(entries), skipped=tuple(skipped))

    def score(self, model: FamilyModel, limits: Limits) -> OutOfFold | None:
        """On the same folds and under the same guard, unless it cannot be fitted to every row."""
        with suppress(InputError):
            if model_allowance(self.task, model, limits).rows == len(self.task):
                return out_of_fold(self.task, Guarded(model).fit, self.folds)
        return None


def decide(
    task: Task,
    limits: Limits = Limits(),  # noqa: B008 (it is frozen)
    *,
    folds: Sequence[Fold] | None = None,
    watch: Callable[[Progress], object] | None = None,
) -> Verdict:
    """By default on the task's own folds. `watch` is called between fits, and may raise to stop."""
    stands_in = task.split.leave_one_out
    if stands_in:
        task = task.resplit(leave_one_out=False, folds=min(STAND_IN_FOLDS, task.most_folds))
    folds = task.folds() if folds is None else folds
    for progress in search(task, folds, limits):
        if watch:
            watch(progress)

    baseline, *tried = progress.entries
    resamples = Resamples(task, baseline.scored.rows)
    entries = (baseline, *with_blend(tried, resamples))
    recommended = simplest_as_good(entries, resamples)
    return Verdict(
        task, folds, entries, recommended, recommended, resamples, progress.skipped, stands_in
    )
