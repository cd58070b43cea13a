"""Cross-validating every candidate that the budget allows, one fit at a time."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Fold
from ..errors import InputError
from ..families import Model, Path
from ..families.baseline import BASELINE
from ..limits import Limits
from ..tables.task import Task
from ..text import _
from .candidates import Candidate, candidates
from .cross_validation import fitted_folds
from .out_of_fold import OutOfFold, out_of_fold
from .resamples import Resamples

# Estimated seconds. A long table gets more, or it would be left with the linear model alone.
LEAST_BUDGET, MOST_BUDGET = 18.0, 120.0
BUDGET_A_ROW = 2e-4
LONGEST_LINEAR_SECONDS = 180.0
BYTES_A_CELL = 24  # of `Limits.cells`, as for the terms of a linear model
TIE = 1e-4  # of the loss: among values this close, the simplest is taken
STILL_FALLING = 0.005  # of the loss, over the last third of a grid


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


@dataclass(frozen=True)
class Progress:
    entries: tuple[Entry, ...]  # so far; the baseline is the first
    skipped: tuple[str, ...] = ()  # the titles of candidates that were too much work
    share: float = 0.0  # of the estimated time
    fitting: str = ""  # the title of the candidate in hand


def search(task: Task, folds: Sequence[Fold], limits: Limits) -> Iterator[Progress]:
    """Yields after every fit, so that a caller can show results or stop. The last one has all."""
    baseline = out_of_fold(task, BASELINE.fit, folds)
    resamples = Resamples(task, baseline.rows)
    budget = float(np.clip(BUDGET_A_ROW * len(task), LEAST_BUDGET, MOST_BUDGET))
    planned, skipped = _plan(task, len(folds), budget, limits)
    spare = budget - sum(seconds for candidate, seconds in planned)
    ends = np.cumsum([0, *(seconds for candidate, seconds in planned)])
    shares = ends / ends[-1]

    now = Progress((Entry("baseline", BASELINE.label, BASELINE, baseline),), skipped)
    for place, (candidate, _seconds) in enumerate(planned):
        now = replace(now, share=shares[place], fitting=candidate.title)
        yield now
        values, *longer = candidate.grids
        scored = yield from _cross_validate(task, candidate, values, folds, now, shares[place + 1])
        for further in longer:
            seconds = len(folds) * candidate.model.path_cost(task, further).seconds
            if seconds > spare or not _still_falling(scored, values):
                break
            spare -= seconds
            now, values = replace(now, share=shares[place + 1]), further
            scored = yield from _cross_validate(task, candidate, values, folds, now, now.share)
        now = replace(now, entries=(*now.entries, _best(candidate, values, scored, resamples)))
    yield replace(now, share=1.0, fitting="")


def _plan(
    task: Task, fits: int, budget: float, limits: Limits
) -> tuple[list[tuple[Candidate, float]], tuple[str, ...]]:
    """The candidates to run, each with its estimated seconds, and the titles of the others."""
    planned: list[tuple[Candidate, float]] = []
    skipped, left = [], budget
    for candidate in candidates(task):
        candidate = replace(candidate, grids=_thinned(candidate.grids, task, limits))
        cost = candidate.model.path_cost(task, candidate.grids[0])
        seconds = fits * cost.seconds
        if not planned and seconds > LONGEST_LINEAR_SECONDS:
            raise InputError(
                _("The search would take many minutes. Use fewer folds, features or classes.")
            )
        quick = seconds <= min(left, candidate.budget_share * budget)
        if not planned or (quick and cost.bytes <= BYTES_A_CELL * limits.cells):
            planned.append((candidate, seconds))
            left -= min(seconds, candidate.budget_share * budget)
        else:
            skipped.append(candidate.title)
    return planned, tuple(skipped)


def _thinned(grids: tuple[Floats, ...], task: Task, limits: Limits) -> tuple[Floats, ...]:
    """Few enough values that the predictions of all of them fit the memory. The last one stays."""
    most = max(limits.cells // (2 * len(task) * max(len(task.labels), 1)), 3)
    return tuple(grid[:: -int(np.ceil(len(grid) / most))][::-1] for grid in grids)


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
