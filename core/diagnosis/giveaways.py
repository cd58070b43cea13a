"""Single columns that say too much about the target."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..tables.task import Task
from .explained import explained_by_groups, explained_by_neighbours, outcomes

FEWEST_ROWS = 20
ALL_BUT_EXACT = 0.98  # of the target's variance: a giveaway beside any other columns
# Less is enough of a column that towers over the rest. In iris, every column says much.
NEAR_COPY_OF_CLASSES = 0.7  # for a column with few values
NEAR_MEASURE_OF_CLASSES = 0.88
TOWERS = 2  # times what the best of the others explains
ROWS_A_VALUE = 10  # from which a column's values are treated as groups
FEWEST_MARKED, PURE, COVERS = 10, 0.98, 0.5
TRIMMED = 0.01  # at each end, so that no wild row makes a correlation


@dataclass(frozen=True)
class Marker:
    """A column that is filled in, or is left blank, for the rows of one class alone."""

    column: str
    label: str
    is_filled: bool


def giveaways(task: Task) -> dict[str, float]:
    """By name, with the share of the target's variance that each explains alone."""
    strengths = explained_alone(task)
    suspects = {
        name: strengths[name]
        for name, column in task.features.columns.items()
        if strengths[name] >= _suspicious_share(task, column)
    }
    rest = max((share for name, share in strengths.items() if name not in suspects), default=1.0)
    least = min(ALL_BUT_EXACT, TOWERS * rest)
    return {name: share for name, share in suspects.items() if share >= least}


def explained_alone(task: Task) -> dict[str, float]:
    outcome = outcomes(task)
    shares = {}
    for name, column in task.features.columns.items():
        is_number = column.dtype.kind == "f"
        group, values = pd.factorize(column, use_na_sentinel=False)
        if len(task) < FEWEST_ROWS:
            shares[name] = 0.0
        elif not is_number or len(values) * ROWS_A_VALUE <= len(task):
            shares[name] = explained_by_groups(group, outcome)
        else:
            shares[name] = explained_by_neighbours(column, outcome)
        if is_number and not task.classify:
            shares[name] = max(shares[name], _explained_by_a_line(column, task.y))
    return shares


def markers(task: Task) -> list[Marker]:
    """An amount of zero counts as not filled in."""
    features, found = task.features, []
    blanks = [np.isnan(numbers) for numbers in features.numbers]
    blanks += [
        codes == len(levels) - 1
        for codes, levels in zip(features.codes, features.levels, strict=True)
    ]
    zeros = {
        name: numbers == 0
        for name, numbers in zip(features.number_names, features.numbers, strict=True)
        if len(pd.unique(numbers)) > FEWEST_MARKED
    }
    for name, blank in zip(features.names, blanks, strict=True):
        filled = ~(blank | zeros.get(name, False))
        for marked, is_filled in ((filled, True), (blank, False)):
            if (label := _only_class(task.y, marked)) is not None:
                found.append(Marker(name, task.labels[label], is_filled))
                break
    return found


def _only_class(y: Ints, marked: np.ndarray) -> int | None:
    """The class that the marked rows all have, if they are most of it and the others are not."""
    if marked.sum() < FEWEST_MARKED or marked.all():
        return None
    label = int(np.bincount(y[marked]).argmax())
    in_class = y == label
    if in_class.all():
        return None
    strays = max(np.mean(~in_class[marked]), np.mean(marked[~in_class]))
    return label if strays <= 1 - PURE and np.mean(marked[in_class]) >= COVERS else None


def _suspicious_share(task: Task, column: np.ndarray) -> float:
    if not task.classify:
        return ALL_BUT_EXACT
    holds_labels = column.dtype.kind != "f" or len(pd.unique(column)) <= len(task.labels) + 1
    return NEAR_COPY_OF_CLASSES if holds_labels else NEAR_MEASURE_OF_CLASSES


def _explained_by_a_line(x: Floats, y: Floats) -> float:
    low, high = np.quantile(y, [TRIMMED, 1 - TRIMMED])
    rows = ~np.isnan(x) & (y >= low) & (y <= high)
    if rows.sum() < max(FEWEST_ROWS, len(y) / 2) or not (np.ptp(x[rows]) and np.ptp(y[rows])):
        return 0.0
    return float(np.corrcoef(x[rows] / np.ptp(x[rows]), y[rows] / np.ptp(y[rows]))[0, 1] ** 2)
