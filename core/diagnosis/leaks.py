"""Checks on whether the validation rows were truly unseen."""

import re

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ..arrays import Floats
from ..reading import kind_of
from ..scoring.metrics import ratio
from ..selection.verdict import Verdict
from ..tables.columns import describe_columns
from ..tables.duplicates import copied_rows
from ..tables.task import Task
from .finding import Finding

TIME_NAME = re.compile(r"(?i)(^|[\W_])(year|date|time|timestamp|day|week|month)([\W_]|$)")


def giveaway(verdict: Verdict, _: pd.DataFrame) -> Finding | None:
    task, features = verdict.task, verdict.task.features
    names, columns = features.names, [*features.numbers, *features.codes]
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
        counts, wrong = np.bincount(y), np.mean(guess != y[half:])
        if counts.min() >= 10:  # one leaf a class cannot overfit, and misses no row at a border
            tree.set_params(max_leaf_nodes=len(task.labels)).fit(ranks, y)
            wrong = min(wrong, 1 - tree.score(ranks, y))
        left = ratio(wrong, 1 - counts.max() / len(y))
    else:
        correlation = ratio(np.mean((x - x.mean()) * (y - y.mean())), x.std() * y.std())
        left = np.fmin(ratio(np.mean((guess - y[half:]) ** 2), y.var()), 1 - correlation**2)
    return float(np.nan_to_num(1 - left))


def duplicate_rows(verdict: Verdict, frame: pd.DataFrame) -> Finding | None:
    names = [name for name, column in describe_columns(frame).items() if not column.unusable]
    columns = [frame[name].iloc[verdict.task.positions] for name in names]
    if not columns or not (copies := copied_rows(columns, verdict.folds)):
        return None
    return Finding(
        "duplicates",
        "warning",
        f"{copies:,} of {len(verdict.baseline.scored.rows):,} validation rows have an exact copy "
        "among the training rows of their fold, which flatters flexible models.",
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
    task, scored = verdict.task, verdict.chosen.scored
    steps = np.diff(task.y)
    if task.classify or steps.min() >= 0 or steps.max() <= 0:  # sorted by target, not by time
        return 0.0
    residuals = task.y[scored.rows] - scored.predicted
    ranks = np.argsort(np.argsort(residuals[np.argsort(scored.rows)]))
    return float(np.corrcoef(ranks[1:], ranks[:-1])[0, 1])
