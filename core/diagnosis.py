"""What may be wrong with a verdict. Each check gives a finding or stays silent."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from .arrays import Floats
from .columns import describe_columns
from .metrics import METRICS, ratio
from .reading import kind_of
from .sweeps import spread, standard_error
from .task import Task
from .verdict import BASELINE, RECOMMENDED, TREES, Verdict
from .wording import number, penalty_name, setting

TIME_NAME = re.compile(r"(?i)(^|[\W_])(year|date|time|timestamp|day|week|month)([\W_]|$)")


@dataclass(frozen=True)
class Finding:
    code: str
    severity: str  # "warning" puts the score in doubt; "advice" may improve on it
    sentence: str
    next_step: str


def clearly_lower(errors: Floats, others: Floats, *, by: float) -> bool:
    """Whether the fold-by-fold gain exceeds two standard errors, and the share `by`."""
    gain = others - errors
    return bool(gain.mean() > max(2 * standard_error(gain), by * others.mean()))


def _error(verdict: Verdict, name: str) -> str:
    return f"{METRICS[verdict.task.loss].label} {number(verdict.errors(name).mean())}"


def no_better_than_baseline(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    if clearly_lower(verdict.errors(RECOMMENDED), verdict.errors(BASELINE), by=0.01):
        return None
    return Finding(
        "baseline",
        "warning",
        f"The model is no better than the baseline, given the spread between folds: "
        f"{_error(verdict, RECOMMENDED)} against {_error(verdict, BASELINE)} without any features.",
        "Look for features that say more about the target, or for more rows. Tuning will not help.",
    )


def underfitting(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    if TREES not in verdict.scored:
        return None
    if not clearly_lower(verdict.errors(TREES), verdict.errors(RECOMMENDED), by=0.05):
        return None
    return Finding(
        "underfitting",
        "advice",
        f"The model underfits: boosted trees reach {_error(verdict, TREES)} on the same folds, "
        f"against {_error(verdict, RECOMMENDED)}.",
        "Use a tree model, or add features that spell out the steps and interactions.",
    )


def overfitting(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    sweep = verdict.search.sweeps[verdict.search.recommended.degree - 1]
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
        f"The folds disagree: their errors run from {number(errors.min())} to {number(errors.max())}.",
        "Look for outliers among the worst rows, and treat the score as rough.",
    )


def best_at_the_edge(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    degree = verdict.search.recommended.degree
    sweep, errors = verdict.search.sweeps[degree - 1], verdict.search.errors[degree - 1]
    inward = {0: 2, len(errors) - 1: -3}.get(sweep.best)
    if degree == len(verdict.search.sweeps) > 1:
        edge = f"Degree {degree} is the highest"
    elif inward and errors[sweep.best] < 0.99 * errors[inward]:  # a flat end hides nothing
        name = penalty_name(classify=verdict.task.classify)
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


def giveaway(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    task, features = verdict.task, verdict.task.features
    names, columns = (
        features.number_names + features.category_names,
        [*features.numbers, *features.codes],
    )
    if len(names) < 2:
        return None
    removed = [_error_removed(task, column.astype(float)) for column in columns]
    if max(removed) < 0.98:
        return None
    return Finding(
        "giveaway",
        "warning",
        f'"{names[int(np.argmax(removed))]}" all but gives the target away: alone, it removes '
        f"{max(removed):.1%} of the baseline's error.",
        "If it is not known until the target is, take it out of the features.",
    )


def _error_removed(task: Task, x: Floats) -> float:
    """By a small tree on this one column, fitted and scored on different rows, or by a line."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(~np.isnan(x)))
    if len(rows) < max(20, len(x) / 2):
        return 0.0
    x, y, half = x[rows[:6_000]], task.y[rows[:6_000]], min(len(rows), 6_000) // 2
    ranks = np.unique(x, return_inverse=True)[1][:, None]  # trees work in single precision
    tree = (DecisionTreeClassifier if task.classify else DecisionTreeRegressor)(max_leaf_nodes=64)
    if task.classify and len(np.unique(y[:half])) > half / 2:
        return 0.0
    guess = tree.fit(ranks[:half], y[:half]).predict(ranks[half:])
    if task.classify:
        left = ratio(np.mean(guess != y[half:]), 1 - np.bincount(y).max() / len(y))
    else:
        correlation = ratio(np.mean((x - x.mean()) * (y - y.mean())), x.std() * y.std())
        left = np.fmin(ratio(np.mean((guess - y[half:]) ** 2), y.var()), 1 - correlation**2)
    return float(np.nan_to_num(1 - left))


def duplicate_rows(verdict: Verdict, frame: pd.DataFrame) -> Finding | None:
    scored, rng = verdict.scored[BASELINE], np.random.default_rng(0)
    names = [name for name, column in describe_columns(frame).items() if not column.unusable]
    real, by_chance = np.zeros((2, len(verdict.task)), np.uint64)
    for name in names:
        cells = pd.util.hash_pandas_object(frame[name], index=False).to_numpy()[
            verdict.task.positions
        ]
        real, by_chance = real * 31 + cells, by_chance * 31 + rng.permutation(cells)
    # Columns with few values repeat by chance; shuffling each one shows how often.
    crossing, expected = (
        sum(int(pd.Index(rows[valid]).isin(rows[train]).sum()) for train, valid in verdict.folds)
        for rows in (real, by_chance)
    )
    if crossing <= max(0.02 * len(scored.rows), 3 * expected, 4):
        return None
    return Finding(
        "duplicates",
        "warning",
        f"{crossing:,} of {len(scored.rows):,} validation rows have an exact copy among the "
        "training rows of their fold, which flatters flexible models.",
        "If they are the same case entered twice, remove the copies or group the folds.",
    )


def shuffled_time(verdict: Verdict, frame: pd.DataFrame) -> Finding | None:
    task = verdict.task
    if task.scheme not in ("shuffled", "stratified"):
        return None
    clocks = [name for name in frame if name != task.target and _runs_in_time(name, frame[name])]
    if clocks:
        evidence = f'they are sorted by "{clocks[0]}"'
    elif (echo := _residual_echo(verdict)) > max(0.3, 4 / np.sqrt(len(task))):
        evidence = f"each row's error resembles the last one's (correlation {echo:.2f})"
    else:
        return None
    return Finding(
        "time",
        "warning",
        f"The rows look ordered in time: {evidence}. Shuffled folds let the model see the future.",
        "If the model is to predict later rows, choose forward-in-time folds.",
    )


def _runs_in_time(name: str, column: pd.Series) -> bool:
    kind = kind_of(column)
    if kind != "date" and not (kind == "number" and TIME_NAME.search(name)):
        return False
    known = column.dropna()
    return (known.is_monotonic_increasing or known.is_monotonic_decreasing) and known.nunique() > 2


def _residual_echo(verdict: Verdict) -> float:
    task, scored = verdict.task, verdict.scored[RECOMMENDED]
    steps = np.diff(task.y)
    if task.classify or steps.min() >= 0 or steps.max() <= 0:  # sorted by target, not by time
        return 0.0
    ranks = np.argsort(np.argsort(task.y - scored.predicted[np.argsort(scored.rows)]))
    return float(np.corrcoef(ranks[1:], ranks[:-1])[0, 1])


CHECKS = (
    no_better_than_baseline,
    giveaway,
    duplicate_rows,
    shuffled_time,
    unstable_folds,
    underfitting,
    overfitting,
    best_at_the_edge,
    imbalance,
)


def diagnose(verdict: Verdict, frame: pd.DataFrame) -> list[Finding]:
    """`frame` is the table that the verdict's task was made from."""
    return [finding for check in CHECKS if (finding := check(verdict, frame))]
