"""Checks on what the scores themselves show."""

from collections.abc import Iterator

import numpy as np

from ..selection.cross_validation import spread
from ..tables.columns import default_features
from ..text import _, sentences
from ..wording import listing, number, quoted
from .case import Case
from .finding import Finding

UNSTABLE = 0.5  # the folds' standard deviation, as a share of their mean error
SLIGHT = 0.05  # of the baseline's error
DOMINANT = 0.8  # of the rows


def no_signal(case: Case) -> Iterator[Finding]:
    if case.verdict.has_signal:
        return
    said = _("The model is no better than the baseline, beyond what luck could do.")
    advice: str = _(
        "Look for features that say more about the target, or more rows. Tuning will not help."
    )
    used = set(case.task.features.names)
    usable = default_features(case.columns, case.task.target)
    if unused := [quoted(name) for name in usable if name not in used]:
        advice = sentences(advice, _("Not among the features: {columns}.", columns=listing(unused)))
    yield Finding("no_signal", "warning", (), said, advice)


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
