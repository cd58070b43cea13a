"""Cross-validating every candidate that the budget allows, one fit at a time."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Fold
from ..families import Cost, Model, Path
from ..families.baseline import BASELINE
from ..families.guarded import Guarded
from ..limits import Limits
from ..tables.task import Task
from ..text import _
from ..wording import setting
from .candidates import Candidate, candidates
from .cross_validation import fitted_folds
from .out_of_fold import OutOfFold, out_of_fold
from .resamples import Resamples
from .search_budget import SearchBudget

TIE = 1e-4  # of the loss: among values this close, the simplest is taken
STILL_FALLING = 0.005  # of the loss, over the last third of a grid
LONGER_SHARE = 0.25  # about how much of the longer grids' work turns out to be needed


@dataclass(frozen=True, eq=False)
class Entry:
    """One row of the comparison."""

    key: str
    title: str  # shorter than the model's label, which gives its setting too
    model: Model
    scored: OutOfFold
    luck: float = 0.0  # what choosing it on these same rows took off its mean loss
    simple: bool = False  # whether it is a formula whose weights can be read
    is_own: bool = False  # whether the user tuned it, and not the search

    @property
    def error(self) -> float:
        """Its own RMSE or log loss, over all the validation rows."""
        return self.scored.error()

    @property
    def setting(self) -> str:
        """The value that was chosen, with its name. The baseline and a blend have none."""
        if not isinstance(self.model, Guarded):
            return ""
        inner = self.model.model
        # Translators: a setting and its value, as in "alpha 0.4".
        return _("{name} {value}", name=inner.family.setting.label, value=setting(inner.value))


@dataclass(frozen=True)
class Progress:
    entries: tuple[Entry, ...]  # so far; the baseline is the first
    skipped: tuple[str, ...] = ()  # the titles of candidates that were too much work
    share: float = 0.0  # of the estimated time
    fitting: str = ""  # the title of the candidate in hand


def search(task: Task, folds: Sequence[Fold], limits: Limits) -> Iterator[Progress]:
    """Yields after every fit, so that a caller can show results or stop. The last one has all."""
    budget = SearchBudget(task, len(folds), limits)
    tried = [budget.thinned(candidate) for candidate in candidates(task)]
    budget.require(tried[0])
    shares = budget.shares(tried)
    baseline = out_of_fold(task, BASELINE.fit, folds)
    resamples = Resamples(task, baseline.rows)

    now = Progress((Entry("baseline", BASELINE.label, BASELINE, baseline),))
    for place, candidate in enumerate(tried):
        values, *longer = candidate.grids
        if not budget.spend(candidate, values) and place > 0:
            now = replace(now, skipped=(*now.skipped, candidate.title))
            continue
        now = replace(now, share=shares[place], fitting=candidate.title)
        yield now
        scored = yield from _cross_validate(task, candidate, values, folds, now, shares[place + 1])
        now = replace(now, share=shares[place + 1])
        for further in longer:
            if not (_still_falling(scored, values) and budget.spend(candidate, further)):
                break
            values = further
            scored = yield from _cross_validate(task, candidate, values, folds, now, now.share)
        now = replace(now, entries=(*now.entries, _best(candidate, values, scored, resamples)))
    yield replace(now, share=1.0, fitting="")


def search_cost(task: Task, fits: int, limits: Limits) -> Cost:
    """The seconds to expect of the grids that the budget allows, and the peak of the largest."""
    budget = SearchBudget(task, fits, limits)
    tried = [budget.thinned(candidate) for candidate in candidates(task)]
    budget.require(tried[0])
    seconds, peak = 0.0, 0.0
    for place, candidate in enumerate(tried):
        first, *longer = (budget.spend(candidate, values) for values in candidate.grids)
        seconds += first + LONGER_SHARE * sum(longer)
        if first or place == 0:
            peak = max(peak, budget.peak_bytes(candidate))
    return Cost(seconds, peak)


def _cross_validate(
    task: Task,
    candidate: Candidate,
    values: Floats,
    folds: Sequence[Fold],
    start: Progress,
    end_share: float,
) -> Generator[Progress, None, OutOfFold]:
    """Returns the predictions at every value, along a first axis."""

    def fit(training: Task, near: Path | None) -> Path:
        return candidate.model.path(training, values, near)

    predicted = []
    shares = np.linspace(start.share, end_share, len(folds) + 1)
    for _training, path, valid in fitted_folds(task, fit, folds):
        predicted.append(path.predict(task.features.take(valid)))
        yield replace(start, share=float(shares[len(predicted)]))
    return replace(start.entries[0].scored, predicted=np.concatenate(predicted, axis=-1))


def _still_falling(scored: OutOfFold, values: Floats) -> bool:
    losses = scored.losses().mean(axis=1)
    earlier = losses[values <= values[-1] * 2 / 3].min()
    return bool(losses[-1] < (1 - STILL_FALLING) * earlier)


def _best(candidate: Candidate, values: Floats, scored: OutOfFold, resamples: Resamples) -> Entry:
    losses = scored.losses()
    means = losses.mean(axis=1)
    ties = np.flatnonzero(means <= means.min() * (1 + TIE))
    best = ties[0] if candidate.model.model.family.setting.simpler == "lower" else ties[-1]
    return Entry(
        key=candidate.key,
        title=candidate.title,
        model=candidate.model.at(float(values[best])),
        scored=replace(scored, predicted=scored.predicted[best].copy()),
        luck=resamples.luck(losses, int(best)),
        simple=candidate.simple,
    )
