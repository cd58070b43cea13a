"""The chosen model, scored again under folds that keep groups together or run forward in time."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats, Fold, Ints
from ..selection.cross_validation import standard_error
from ..selection.out_of_fold import out_of_fold
from ..selection.verdict import Verdict
from ..tables.splits import Split
from ..tables.task import Task
from ..wording import number
from .finding import ChangeFolds, HonestScore

TIME_SHARE = 0.08  # of the search's estimated time
HELD_OUT = 1 / 3  # when there is time for one fit only
WORSE, FAR_WORSE = 1.15, 2  # times the mean loss
ROUNDING = 1e-9  # of the baseline's mean loss
STANDARD_ERRORS = 2.5


def honest_score(
    verdict: Verdict, change: ChangeFolds, codes: Ints, worse: float = WORSE
) -> HonestScore | None:
    """`codes` are each row's group or moment, and -1 for a row that has none.

    `worse` is the least rise of the mean loss that counts, as a factor.
    """
    known = np.flatnonzero(codes >= 0)
    split = Split(change.scheme, change.column, verdict.task.split.folds)
    task = replace(verdict.task, groups=codes, split=split).take(known)
    folds = [fold for fold in _affordable_folds(verdict, task) if _can_train(task, fold)]
    if not folds:
        return None
    honest = out_of_fold(task, verdict.chosen.model.fit, folds)

    usual = np.full(len(verdict.task), np.nan)
    usual[verdict.chosen.scored.rows] = verdict.chosen.scored.losses()
    usual = usual[known[honest.rows]]
    in_both = ~np.isnan(usual)
    if not in_both.any():
        return None
    losses, usual = honest.losses()[in_both], usual[in_both]
    least = max(worse * usual.mean(), ROUNDING * verdict.baseline.scored.losses().mean())
    is_worse = bool(losses.mean() > least) and _is_beyond_noise(losses, usual)
    power = honest.metric.power
    errors = float(losses.mean() ** power), float(usual.mean() ** power)
    return HonestScore(*errors, is_clearly_worse=is_worse)


def figures(verdict: Verdict, honest: HonestScore) -> dict[str, str]:
    """Values for the placeholders {metric}, {honest} and {usual}."""
    return {
        "metric": verdict.chosen.scored.metric.label,
        "honest": number(honest.error),
        "usual": number(honest.usual_error),
    }


def _is_beyond_noise(losses: Floats, usual: Floats) -> bool:
    """A few huge losses can swell the standard error, so a far worse score on most rows counts."""
    gaps = losses - usual
    is_far_worse = losses.mean() > FAR_WORSE * usual.mean() and np.median(gaps) > 0
    return bool(is_far_worse or gaps.mean() > STANDARD_ERRORS * standard_error(gaps))


def _affordable_folds(verdict: Verdict, task: Task) -> list[Fold]:
    searched = sum(entry.model.cost(task).seconds for entry in verdict.entries)
    allowed = TIME_SHARE * len(verdict.folds) * searched
    folds = task.k_folds(task.split.folds)
    one_fit = verdict.chosen.model.cost(task).seconds
    if one_fit * len(folds) <= allowed:
        return folds
    if one_fit * 2 <= allowed:
        return folds[-int(allowed / one_fit) :]
    return [task.resplit(valid_share=HELD_OUT).holdout()]


def _can_train(task: Task, fold: Fold) -> bool:
    """The earliest rows, or the other groups, may hold only one class."""
    train, _valid = fold
    return not task.classify or len(np.unique(task.y[train])) > 1
