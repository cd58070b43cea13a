"""One recommended model among its rivals, and the error to expect of it on new rows."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats, Fold, Ints
from ..errors import InputError
from ..families import FamilyModel
from ..families.blend import Blend
from ..families.guarded import Guarded
from ..limits import Limits
from ..scoring.decision import Decision, DecisionRule, called
from ..scoring.decision import decide as choose_threshold
from ..tables.task import Task
from ..text import _
from .blending import mix
from .budget import model_allowance
from .out_of_fold import OutOfFold, out_of_fold
from .resamples import Resamples
from .search import Entry, Progress, search

STAND_IN_FOLDS = 10  # for leave-one-out
# One wild row makes any gap look like noise, so a simpler model may not be worse by more.
MOST_GIVEN_UP = 0.05
NEGLIGIBLE = 1e-4  # of the baseline's error: between two all but perfect fits
LEAST_SIGNAL = 0.01  # of the baseline's mean loss


@dataclass(frozen=True)
class Estimate:
    """An error to expect on new rows, and its 95% interval."""

    error: float
    low: float
    high: float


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

    @cached_property
    def expected(self) -> Estimate:
        """The chosen model's RMSE or log loss, with the luck of the search taken out."""
        losses, power = self.chosen.scored.losses(), self.chosen.scored.metric.power
        mean, margin = losses.mean() + self.chosen.luck, self.resamples.margin(losses)
        return Estimate(*(float(loss**power) for loss in (mean, mean / margin, mean * margin)))

    @property
    def typical_miss(self) -> float:
        """For a number: the mean absolute error to expect, with the same share of luck out."""
        own = self.chosen.error
        return self.chosen.scored.error("mae") * (self.expected.error / own if own else 1)

    @cached_property
    def has_signal(self) -> bool:
        """Whether the recommended model beats the baseline by more than luck and noise could.

        A few huge losses can swell a standard error, so halving the error is enough too.
        """
        best, baseline = self.recommended, self.baseline.scored.losses()
        gains = baseline - best.scored.losses() - best.luck
        noise = 2 * self.resamples.standard_error(gains)
        halved = 1 - 0.5 ** (1 / self.chosen.scored.metric.power)
        needed = np.clip(noise, LEAST_SIGNAL * baseline.mean(), halved * baseline.mean())
        return bool(gains.mean() > needed)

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
    entries = (baseline, *_with_blend(tried, resamples))
    recommended = _simplest_as_good(entries, resamples)
    return Verdict(
        task, folds, entries, recommended, recommended, resamples, progress.skipped, stands_in
    )


def _with_blend(tried: Sequence[Entry], resamples: Resamples) -> list[Entry]:
    """Adds their blend. No row is then expected to do better than the search as a whole does."""
    found = mix([entry.scored for entry in tried], resamples)
    predicted = np.tensordot(found.weights, [entry.scored.predicted for entry in tried], 1)
    blended = replace(tried[0].scored, predicted=predicted)
    luck = found.luck + found.weights @ [entry.luck for entry in tried]
    floor = blended.losses().mean() + luck

    entries = [
        replace(entry, luck=max(entry.luck, float(floor - entry.scored.losses().mean())))
        for entry in tried
    ]
    used = sorted(np.flatnonzero(found.weights).tolist(), key=lambda place: -found.weights[place])
    if len(used) > 1:
        members = tuple(tried[place].model for place in used)
        blend = Blend(members, tuple(found.weights[used].tolist()))
        entries.append(Entry("blend", _("Blend"), blend, blended, float(luck)))
    return entries


def _simplest_as_good(entries: Sequence[Entry], resamples: Resamples) -> Entry:
    """The first that trails the best by no more than a paired standard error."""
    best = min(entries, key=lambda entry: entry.error)
    least_losses = best.scored.losses()

    def as_good(entry: Entry) -> bool:
        if entry.error <= best.error + NEGLIGIBLE * entries[0].error:
            return True
        gaps = entry.scored.losses() - least_losses
        # One opaque model in place of another gains too little to get the benefit of the doubt.
        doubt = best.luck if entry.simple or entry is entries[0] else 0
        is_noise = gaps.mean() <= resamples.standard_error(gaps) + doubt
        return bool(is_noise and entry.error <= (1 + MOST_GIVEN_UP) * best.error)

    enough = next(filter(as_good, entries)).error
    # One that is both simpler and better can fail that test, by following the best more closely.
    return next(entry for entry in entries if entry.error <= enough)
