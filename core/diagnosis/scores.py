"""Checks on what the scores themselves show."""

import numpy as np
import pandas as pd

from ..reading import kind_of
from ..scoring.losses import METRICS
from ..selection.cross_validation import spread
from ..selection.verdict import BASELINE, PLAIN, RECOMMENDED, TREES, Verdict
from ..wording import listing, number, quoted, setting
from .finding import Finding


def _error(verdict: Verdict, name: str) -> str:
    return f"{METRICS[verdict.task.loss].label} {number(verdict.errors(name).mean())}"


def no_better_than_baseline(verdict: Verdict, frame: pd.DataFrame) -> Finding | None:
    if verdict.beats_baseline():
        return None
    advice = "Look for features that say more about the target, or more rows. Tuning will not help."
    used = verdict.task.target, *verdict.task.features.names
    if unused := [quoted(n) for n in frame if n not in used and kind_of(frame[n]) != "text"]:
        advice += f" Not among the features: {listing(unused)}."
    if better := next(filter(verdict.beats_baseline, verdict.scored), None):
        advice = f'The features are not to blame: "{better}" reaches {_error(verdict, better)}.'
    return Finding(
        "baseline",
        "warning",
        "The model is no better than the baseline, beyond what luck could do: "
        f"{_error(verdict, RECOMMENDED)} against {_error(verdict, BASELINE)} without any features.",
        advice,
    )


def worse_than_plain(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    if not verdict.plain_wins:
        return None
    return Finding(
        "plain",
        "warning",
        f"The search does worse than no search: {_error(verdict, RECOMMENDED)} against "
        f"{_error(verdict, PLAIN)} for the plain linear model.",
        "Keep to the plain model. If a feature is skewed, its powers go wild on the largest rows: "
        "take its logarithm, and search again.",
    )


def underfitting(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    if not verdict.trees_win:
        return None
    return Finding(
        "underfitting",
        "advice",
        f"The model underfits: boosted trees reach {_error(verdict, TREES)} on the same folds, "
        f"against {_error(verdict, RECOMMENDED)}.",
        "Use a tree model, or add features that spell out the steps and interactions.",
    )


def overfitting(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    sweep = verdict.search.sweeps[verdict.search.recommended.terms.degree - 1]
    train, valid = sweep.train[sweep.best].mean(), sweep.valid[sweep.best].mean()
    if valid - train <= max(0.3 * valid, 0.05 * verdict.errors(BASELINE).mean()):
        return None
    return Finding(
        "overfitting",
        "advice",
        f"The model overfits: its {METRICS[sweep.metric].label} is {number(train)} on the rows it "
        f"was fitted to, but {number(valid)} on others.",
        "Add rows, or drop features that you do not expect to matter.",
    )


def unstable_folds(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    errors = verdict.errors(RECOMMENDED)
    if spread(errors) <= max(0.5 * errors.mean(), 0.05 * verdict.errors(BASELINE).mean()):
        return None
    return Finding(
        "unstable",
        "warning",
        f"The folds disagree: errors run from {number(errors.min())} to {number(errors.max())}.",
        "Look for outliers among the worst rows, and treat the score as rough.",
    )


def best_at_the_edge(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    degree = verdict.search.recommended.terms.degree
    sweep, errors = verdict.search.sweeps[degree - 1], verdict.search.errors[degree - 1]
    inward = {0: 2, len(errors) - 1: -3}.get(sweep.best)
    slight = 1e-4 * verdict.errors(BASELINE).mean()
    if degree == len(verdict.search.sweeps) > 1:
        edge = f"Degree {degree} is the highest"
    elif inward and errors[sweep.best] < 0.99 * errors[inward] - slight:  # a flat end hides nothing
        name = verdict.search.family.setting.label
        edge = f"{name} {setting(sweep.values[sweep.best])} is the last value"
    else:
        return None
    return Finding(
        "edge",
        "advice",
        f"{edge} that was searched, and the error was still falling there.",
        "A better model may lie beyond the range: carry on from the exported script.",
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
