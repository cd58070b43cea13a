"""Predictions made by a model elsewhere, read from the columns of a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .arrays import Ints, as_numbers
from .columns import Column, class_label
from .errors import InputError
from .limits import MAX_CLASSES


@dataclass(frozen=True, eq=False)
class Outside:
    y: Any  # numbers, or positions in `labels`
    labels: tuple[str, ...]  # empty for numbers; of two, the second is the positive class
    predicted: dict[str, Any]  # by column: numbers, scores, or positions in `labels`
    scores: tuple[str, ...]  # the columns that hold scores for the positive class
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
    if not names:
        raise InputError("Pick at least one column of predictions or scores.")
    positions = np.flatnonzero(frame[[truth, *names]].notna().all(axis=1))
    if len(positions) < 2:
        raise InputError("Fewer than two rows have both a true value and every prediction.")
    frame = frame[[truth, *names]].iloc[positions]
    if not classify:
        numbers = {name: as_numbers(frame[name], f'"{name}"') for name in frame}
        return Outside(numbers.pop(truth), (), numbers, (), positions)

    scores = tuple(name for name in names if holds_scores(columns[name], columns[truth]))
    if scores and positive is None:
        raise InputError(f'Say which class "{scores[0]}" is a score for.')
    for name in (truth, *names):
        if name not in scores and not columns[name].values:
            raise InputError(f'"{name}" has more than {MAX_CLASSES} classes. Pick another column.')
    labels = {label.casefold(): label for label in columns[truth].values}
    for name in names:
        own = {} if name in scores else {v.casefold(): v for v in columns[name].values}
        if own and not own.keys() & labels.keys():
            raise InputError(
                f'"{name}" shares no label with "{truth}". Use the same labels in both.'
            )
        labels |= {key: label for key, label in own.items() if key not in labels}

    def coded(name: str) -> Ints:
        codes, found = pd.factorize(frame[name])
        places = np.array([list(labels).index(class_label(v).casefold()) for v in found])[codes]
        return places if positive is None else (places == chosen).astype(np.intp)

    shown = tuple(labels.values())
    if positive is not None:
        chosen = shown.index(positive)
        shown = (shown[1 - chosen] if len(shown) == 2 else f"not {positive}", positive)
    predicted = {n: as_numbers(frame[n], f'"{n}"') if n in scores else coded(n) for n in names}
    return Outside(coded(truth), shown, predicted, scores, positions)


def holds_scores(column: Column, truth: Column) -> bool:
    """Numbers are scores, unless they are the true column's own labels."""
    labels = bool(column.values) and set(column.values) <= set(truth.values)
    many = len(truth.values) > 2 and truth.kind == "number" and column.classes
    return column.kind == "number" and not labels and not many
