"""Checks on what the scores themselves show."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats
from ..selection.cross_validation import spread
from ..tables.columns import default_features
from ..tables.repairs import MissingCode
from ..text import _, sentences
from ..wording import listing, number, quoted, typed
from .case import Case
from .finding import Finding, MarkMissing

UNSTABLE = 0.5  # the folds' standard deviation, as a share of their mean error
SLIGHT = 0.05  # of the baseline's error
DOMINANT = 0.8  # of the rows
MOST_WILD, FEWEST_OTHERS = 3, 10  # values of the target
WILD = 5  # times as far from the median as any other value


def no_signal(case: Case) -> Iterator[Finding]:
    if case.verdict.has_signal:
        return
    said = _("The model is no better than the baseline, beyond what luck could do.")
    task = case.task
    if not task.classify and (wild := _wild_values(task.y)):
        cause = _(
            "The error is mostly that of a few rows whose {target} is far from all the others: "
            "{values}.",
            target=quoted(task.target),
            values=listing([typed(value) for value in wild]),
        )
        remedy = MarkMissing(tuple(MissingCode(task.target, value) for value in wild))
        next_step = _("If that is a slip, mark it as missing.")
        yield Finding(
            "no_signal", "warning", (task.target,), sentences(said, cause), next_step, (remedy,)
        )
        return
    advice: str = _(
        "Look for features that say more about the target, or more rows. Tuning will not help."
    )
    used = set(task.features.names)
    usable = default_features(case.columns, task.target)
    if unused := [quoted(name) for name in usable if name not in used]:
        advice = sentences(advice, _("Not among the features: {columns}.", columns=listing(unused)))
    yield Finding("no_signal", "warning", (), said, advice)


def _wild_values(y: Floats) -> list[float]:
    """The farthest few, if they dwarf the rest.

    >>> _wild_values(np.array([*range(20), -900, 5_000], float))
    [5000.0, -900.0]
    """
    farthest_first = y[np.argsort(-np.abs(y - np.median(y)))]
    distances = np.abs(farthest_first - np.median(y))
    for count in range(min(MOST_WILD, len(y) - FEWEST_OTHERS), 0, -1):
        are_most_of_the_error = np.sum(distances[:count] ** 2) > np.sum(distances[count:] ** 2)
        if are_most_of_the_error and distances[count - 1] > WILD * distances[count] > 0:
            return list(dict.fromkeys(farthest_first[:count].tolist()))
    return []


def unstable_folds(case: Case) -> Iterator[Finding]:
    chosen, baseline = case.verdict.chosen, case.verdict.baseline
    errors = chosen.scored.errors(case.task.metric)
    if spread(errors) > max(UNSTABLE * errors.mean(), SLIGHT * baseline.error):
        said = _(
            "The folds disagree: their {metric} runs from {low} to {high}.",
            metric=chosen.scored.metric.label,
            low=number(errors.min()),
            high=number(errors.max()),
        )
        next_step = _("Look for outliers among the worst rows, and treat the score as rough.")
        yield Finding("unstable", "advice", (), said, next_step)


def imbalance(case: Case) -> Iterator[Finding]:
    task = case.task
    if not task.classify:
        return
    shares = np.bincount(task.y) / len(task)
    if shares.max() >= DOMINANT:
        said = _(
            "Accuracy misleads here: always answering {label} is right for {share:.1%} of the "
            "rows.",
            label=quoted(task.labels[shares.argmax()]),
            share=shares.max(),
        )
        next_step = _(
            "Judge by precision and recall, and set the threshold by the cost of mistakes."
        )
        yield Finding("imbalance", "advice", (task.target,), said, next_step)
