"""Intervals for the scores of classifiers that were tried on the same rows."""

from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from .intervals import Draws, Interval, membership, random_weights, share_interval
from .metrics import Counts, Tally, accuracy, confusion_matrix
from .thresholds import area_under_roc, curves

MOST_MATRIX_DRAWS = 20_000


def _positive_or_macro(score: Callable[[Counts], Floats]) -> Callable[[Tally], Floats]:
    def of_matrix(matrix: Tally) -> Floats:
        counts = Counts.per_class(matrix)
        if matrix.shape[-1] == 2:
            return score(counts[1])
        return counts.macro_average(score(counts))

    return of_matrix


MATRIX_SCORES: dict[str, Callable[[Tally], Floats]] = {
    "balanced_accuracy": lambda matrix: Counts.per_class(matrix).balanced_accuracy,
    "accuracy": accuracy,
    "precision": _positive_or_macro(lambda counts: counts.precision),
    "recall": _positive_or_macro(lambda counts: counts.recall),
    "f1": _positive_or_macro(lambda counts: counts.f_beta()),
}


class ClassIntervals:
    """`predicted` holds every model's classes, and `scores` those of some for the class 1."""

    def __init__(
        self, y: Ints, classes: int, predicted: Mapping[str, Ints], scores: Mapping[str, Floats]
    ) -> None:
        self.models = tuple(predicted)
        self.right = {model: said == y for model, said in predicted.items()}
        self._matrices = {m: confusion_matrix(y, said, classes) for m, said in predicted.items()}
        blocks = _auc_draws(y, scores) | _matrix_draws(y, predicted, self._matrices)
        self._draws = {key: Draws.joined(own) for key, own in blocks.items()}

    def measures(self, model: str) -> list[str]:
        return [measure for measure, owner in self._draws if owner == model]

    def interval(self, measure: str, model: str) -> Interval:
        matrix = self._matrices[model]
        shares = {"accuracy": (matrix.trace(), matrix.sum())}
        if len(matrix) == 2:
            counts = Counts.per_class(matrix)[1]
            shares["precision"] = counts.tp, counts.called
            shares["recall"] = counts.tp, counts.positives
        if measure in shares:
            hits, rows = shares[measure]
            return share_interval(int(hits), int(rows))
        return self._draws[measure, model].interval

    def difference(self, measure: str, first: str, second: str) -> Interval:
        return (self._draws[measure, first] - self._draws[measure, second]).interval


def _matrix_draws(
    y: Ints, predicted: Mapping[str, Ints], matrices: Mapping[str, Ints]
) -> dict[tuple[str, str], list[Draws]]:
    """Rows with the same truth and the same predictions share a weight, which saves most work."""
    groups = pd.DataFrame(dict(enumerate([y, *predicted.values()]))).value_counts()
    actual, *said = groups.index.to_frame().to_numpy().T
    classes = len(next(iter(matrices.values())))
    blocks = defaultdict(list)
    cells = [membership(actual * classes + own, classes**2) for own in said]
    extremes = {model: _extreme_rows(matrix) for model, matrix in matrices.items()}
    for weights, extra in random_weights(groups.to_numpy(), MOST_MATRIX_DRAWS, classes**2):
        for (model, matrix), own_cells in zip(matrices.items(), cells, strict=True):
            drawn = (weights @ own_cells).reshape(-1, classes, classes)
            for measure, score in MATRIX_SCORES.items():
                ends = [
                    score(drawn + extra[:, None, None] * row) for row in extremes[model][measure]
                ]
                blocks[measure, model].append(Draws(float(score(matrix)), *ends))
    return blocks


def _extreme_rows(matrix: Ints) -> dict[str, Floats]:
    """For each score, the one more row that would lower it most, and raise it most, as matrices.

    A row weighs most in a rare class, so only the mistakes that involve the rarest are tried.
    """
    actual = matrix.sum(axis=1)
    present = np.flatnonzero(actual) if len(matrix) > 2 else np.arange(2)
    rarest = present[actual[present].argmin()]
    cells = [cell for k in present for cell in ((k, k), (k, rarest), (rarest, k))]
    rows = np.zeros((len(cells), *matrix.shape))
    rows[np.arange(len(cells)), *np.transpose(cells)] = 1
    extremes = {}
    for measure, score in MATRIX_SCORES.items():
        with_row = np.nan_to_num(score(matrix + rows))
        extremes[measure] = rows[[with_row.argmin(), with_row.argmax()]]
    return extremes


def _auc_draws(y: Ints, scores: Mapping[str, Floats]) -> dict[tuple[str, str], list[Draws]]:
    """The extra row is of the rarer class, and lies beyond all the others."""
    if not scores or y.min() == y.max():
        return {}
    values = {model: curves(y, score).auc for model, score in scores.items()}
    cells = {}
    for model, score in scores.items():
        distinct, rank = np.unique(-score, return_inverse=True)
        cells[model] = membership(2 * rank + y, 2 * len(distinct))
    in_rarer_class = (y == np.bincount(y).argmin()).astype(float)
    blocks = defaultdict(list)
    for weights, extra in random_weights(np.ones_like(y)):
        pull = extra / (extra + weights @ in_rarer_class)
        for model, own_cells in cells.items():
            by_rank = weights @ own_cells
            lowered = (1 - pull) * area_under_roc(by_rank[:, 0::2], by_rank[:, 1::2])
            blocks["auc", model].append(Draws(values[model], lowered, lowered + pull))
    return blocks
