"""Predictions made by a model elsewhere, read from the columns of a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, as_numbers
from ..errors import InputError
from ..limits import MAX_CLASSES
from ..tables.columns import Column, class_label, label_key
from .guesses import one_for_each_class
from .thresholds import thresholds_for

LIKELIEST = "The likeliest class"
PERCENT = re.compile(r"(?i)prob|percent|pct|%")


@dataclass(frozen=True, eq=False)
class Outside:
    y: Any  # numbers, or positions in `labels`
    labels: tuple[str, ...]  # empty for numbers; of two, the second is the positive class
    predicted: dict[str, Any]  # by model: numbers, scores, or positions in `labels`
    thresholds: dict[str, Floats]  # for each model that gives scores for the positive class
    positions: Ints  # of the rows in the table


def read_outside(
    frame: pd.DataFrame,
    columns: dict[str, Column],
    truth: str,
    names: Sequence[str],
    *,
    classify: bool,
    positive: str | None = None,
) -> Outside:
    """Keep the rows that every named column fills, so that models compare on the same rows."""
    positions = np.flatnonzero(frame[[truth, *names]].notna().all(axis=1))
    if len(positions) < 2:
        raise InputError("Fewer than two rows have both a true value and every prediction.")
    frame = frame[[truth, *names]].iloc[positions]
    if not classify:
        numbers = {name: as_numbers(frame[name], f'"{name}"') for name in frame}
        return Outside(numbers.pop(truth), (), numbers, {}, positions)

    joint, scores = score_columns(columns, truth, names)
    if scores and positive is None:
        raise InputError(f'Say which class "{scores[0]}" is a score for.')
    labelled = [name for name in names if name not in (*joint, *scores)]
    labels = _labels([columns[name] for name in (truth, *labelled)])

    def coded(name: str) -> Ints:
        codes, found = pd.factorize(frame[name])
        return np.array([list(labels).index(label_key(class_label(v))) for v in found])[codes]

    y, said, shown = coded(truth), {name: coded(name) for name in labelled}, tuple(labels.values())
    if joint:
        said[LIKELIEST] = frame[joint].to_numpy(float).argmax(axis=1)
    if positive is not None:
        chosen = shown.index(positive)
        y, said = (y == chosen) * 1, {name: (v == chosen) * 1 for name, v in said.items()}
        shown = (shown[1 - chosen] if len(shown) == 2 else f"not {positive}", positive)
    scored = {name: _score(frame[name]) for name in scores}
    thresholds = {name: thresholds_for(y, values) for name, values in scored.items()}
    return Outside(y, shown, scored | said, thresholds, positions)


def score_columns(
    columns: dict[str, Column], truth: str, names: Sequence[str]
) -> tuple[list[str], tuple[str, ...]]:
    """Those that together score each of three or more classes, and those that score one."""
    labels = columns[truth].values
    scores = [name for name in names if _holds_scores(columns[name], columns[truth])]
    joint = one_for_each_class(scores, labels) if len(labels) > 2 else []
    return joint, tuple(name for name in scores if name not in joint)


def _holds_scores(column: Column, truth: Column) -> bool:
    """Numbers are scores, unless they are the true column's own labels."""
    own, true = ({label_key(label) for label in c.values} for c in (column, truth))
    many = len(true) > 2 and truth.kind == "number" and column.classes
    return column.kind == "number" and not (own and own <= true) and not many


def _score(column: pd.Series) -> Floats:
    values = as_numbers(column, f'"{column.name}"')
    in_percent = PERCENT.search(column.name) and values.min() >= 0 and 1 < values.max() <= 100
    return values / 100 if in_percent else values


def _labels(columns: Sequence[Column]) -> dict[str, str]:
    """By key: the true column's labels, then those that were only ever predicted."""
    labels: dict[str, str] = {}
    for column in columns:
        own = {label_key(label): label for label in column.values}
        if not own:
            raise InputError(f'"{column.name}" has over {MAX_CLASSES} classes. Pick another.')
        if labels and not own.keys() & labels.keys():
            raise InputError(
                f'"{column.name}" shares no label with "{columns[0].name}". '
                "Use the same labels in both."
            )
        labels |= {key: label for key, label in own.items() if key not in labels}
    return labels
