"""A target that is computed from other columns: a sum, a product, a ratio, or a mix of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..arrays import Floats, sample
from ..tables.task import Task

MOST_ROWS = 600
ROWS_A_TERM = 8
MOST_TERMS = 16
MOST_PAIRED = 12  # columns whose products and ratios are tried
MOST_ROWS_FIT = 0.9  # a few rows may be mistyped
EXACT = 0.02  # the miss on those rows, as a share of the target's spread
USEFUL = 0.97  # a term must leave less than this share of the squared error


@dataclass(frozen=True)
class Parts:
    values: Floats  # (terms, rows), NaN where missing
    columns: list[tuple[int, ...]]  # that each one is made of


def formula_columns(task: Task) -> list[str]:
    """The columns that give the target all but exactly; none if no formula is found."""
    rows = sample(len(task), MOST_ROWS)
    numbers, y = task.features.numbers[:, rows], task.y[rows]
    if not len(numbers):
        return []
    with np.errstate(all="ignore"):
        for terms, target in _ways(numbers, y):
            if chosen := _exact_fit(terms.values, target):
                used = sorted({column for term in chosen for column in terms.columns[term]})
                return [task.features.number_names[column] for column in used]
    return []


def _ways(numbers: Floats, y: Floats) -> Iterator[tuple[Parts, Floats]]:
    """Sums; then products and powers, as sums of logarithms; then sums of products and ratios."""
    singles: list[tuple[int, ...]] = [(column,) for column in range(len(numbers))]
    yield Parts(numbers, singles), y
    yield Parts(_finite(np.log(numbers)), singles), _finite(np.log(y))

    telling = np.argsort(-_likeness(_centred(numbers), _centred(y[None])[0]))[:MOST_PAIRED]
    values, columns = list(numbers), list(singles)
    for first, second in combinations(telling.tolist(), 2):
        a, b = numbers[first], numbers[second]
        values += [a * b, a / b, b / a]
        columns += [(first, second)] * 3
    yield Parts(_finite(np.array(values)), columns), y


def _exact_fit(terms: Floats, y: Floats) -> list[int]:
    """Add the term that helps most until the fit is exact, then drop those that are not needed."""
    left, residual = _centred(terms), _centred(y[None])[0]
    chosen: list[int] = []
    for _step in range(min(MOST_TERMS, len(y) // ROWS_A_TERM)):
        likeness = _likeness(left, residual)
        best = int(likeness.argmax())
        if likeness[best] < 1 - USEFUL:
            break
        chosen.append(best)
        if _miss(terms[chosen], y) <= EXACT:
            return _needed(terms, y, chosen)
        direction = left[best] / np.linalg.norm(left[best])
        left = left - np.outer(left @ direction, direction)
        residual = residual - (residual @ direction) * direction
    return []


def _needed(terms: Floats, y: Floats, chosen: list[int]) -> list[int]:
    for term in list(chosen):
        others = [other for other in chosen if other != term]
        if others and _miss(terms[others], y) <= EXACT:
            chosen = others
    return chosen


def _miss(terms: Floats, y: Floats) -> float:
    """On the rows that have every value, by a second fit without those that the first fit worst."""
    complete = ~np.isnan(y + terms.sum(axis=0))
    if complete.sum() < max(len(y) / 2, ROWS_A_TERM * (len(terms) + 1)):
        return np.inf
    X = np.column_stack([*_centred(terms[:, complete]), np.ones(complete.sum())])
    y, close = y[complete], np.ones(complete.sum(), bool)
    for _fit in range(2):
        misses = np.abs(y - X @ np.linalg.lstsq(X[close], y[close])[0])
        close = misses <= np.quantile(misses, MOST_ROWS_FIT)
    spread = np.quantile(np.abs(y - np.median(y)), MOST_ROWS_FIT)
    return float(misses[close].max() / spread) if spread else np.inf


def _centred(terms: Floats) -> Floats:
    """To a mean of 0 and a length of 1, with 0 for what is missing."""
    known = ~np.isnan(terms)
    means = np.nansum(terms, axis=1, keepdims=True) / known.sum(axis=1, keepdims=True)
    centred = np.where(known, terms - means, 0)
    scaled: Floats = np.nan_to_num(centred / np.linalg.norm(centred, axis=1, keepdims=True))
    return scaled


def _likeness(terms: Floats, residual: Floats) -> Floats:
    """Each term's squared correlation with the residual; 0 for one that is used up."""
    lengths = np.einsum("ij,ij->i", terms, terms)
    squared = (terms @ residual) ** 2 / (lengths * (residual @ residual))
    return np.where(lengths > 1e-12, np.nan_to_num(squared), 0)


def _finite(values: Floats) -> Floats:
    return np.where(np.isfinite(values), values, np.nan)
