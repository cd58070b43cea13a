"""Checks on what the scores themselves show."""

import numpy as np
import pandas as pd

from ..reading import kind_of
from ..selection.cross_validation import spread
from ..selection.verdict import Verdict
from ..wording import listing, number, quoted
from .finding import Finding


def no_better_than_baseline(verdict: Verdict, frame: pd.DataFrame) -> Finding | None:
    if verdict.has_signal:
        return None
    advice = "Look for features that say more about the target, or more rows. Tuning will not help."
    used = verdict.task.target, *verdict.task.features.names
    if unused := [quoted(n) for n in frame if n not in used and kind_of(frame[n]) != "text"]:
        advice += f" Not among the features: {listing(unused)}."
    return Finding(
        "no_signal",
        "warning",
        "The model is no better than the baseline, beyond what luck could do.",
        advice,
    )


def unstable_folds(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    errors = verdict.chosen.scored.errors()
    if spread(errors) <= max(0.5 * errors.mean(), 0.05 * verdict.baseline.scored.errors().mean()):
        return None
    return Finding(
        "unstable",
        "warning",
        f"The folds disagree: errors run from {number(errors.min())} to {number(errors.max())}.",
        "Look for outliers among the worst rows, and treat the score as rough.",
    )


def imbalance(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    task = verdict.task
    if not task.classify or (shares := np.bincount(task.y) / len(task)).max() < 0.8:
        return None
    return Finding(
        "imbalance",
        "advice",
        f'Accuracy misleads here: always answering "{task.labels[shares.argmax()]}" is right for '
        f"{shares.max():.1%} of the rows.",
        "Judge by precision and recall, and set the threshold by the cost of mistakes.",
    )
