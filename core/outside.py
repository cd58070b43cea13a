"""Predictions made by a model elsewhere: reading them, and how sure their scores are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .arrays import Floats, Ints, as_numbers
from .columns import Column, class_label
from .errors import InputError
from .limits import MAX_CLASSES
from .metrics import Counts, average, ratio
from .thresholds import area_under_roc

Statistics = Callable[[Floats], dict[str, float]]  # how often each row is drawn -> named scores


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


def number_statistics(y: Floats, predicted: Floats) -> Statistics:
    squared, absolute, centred = (y - predicted) ** 2, np.abs(y - predicted), y - y.mean()

    def statistics(drawn: Floats) -> dict[str, float]:
        mse, variance = drawn @ squared / len(y), drawn @ centred**2 / len(y)
        spread = variance - (drawn @ centred / len(y)) ** 2
        r2 = 1 - ratio(mse, spread if spread > 1e-12 * variance else 0)
        return {"MSE": mse, "RMSE": mse**0.5, "MAE": drawn @ absolute / len(y), "R²": r2}

    return statistics


def label_statistics(y: Ints, predicted: Ints, classes: int, score: Floats | None) -> Statistics:
    cell = y * classes + predicted
    if score is not None:
        ranked = 2 * np.unique(-score, return_inverse=True)[1] + y

    def statistics(drawn: Floats) -> dict[str, float]:
        matrix: Any = np.bincount(cell, drawn, classes**2).reshape(classes, classes)
        counts = Counts.per_class(matrix)[slice(1, 2) if classes == 2 else slice(None)]
        found = {
            "Accuracy": matrix.trace() / len(y),
            "Precision": average(counts.precision),
            "Recall": average(counts.recall),
            "F1": average(counts.f_beta()),
        }
        if score is not None:
            by_score = np.bincount(ranked, drawn, (ranked.max() | 1) + 1).reshape(-1, 2)
            found["AUC"] = area_under_roc(*by_score.T)
        return found

    return statistics


@dataclass(frozen=True)
class Bootstrap:
    """Every model is scored on the same resamples, so their differences are paired."""

    observed: dict[str, pd.Series]  # by model: its scores on the rows as they are
    resampled: dict[str, pd.DataFrame]  # by model: one row of scores for each resample

    def intervals(self, model: str, minus: str | None = None) -> pd.DataFrame:
        """Each score, or its difference from another model's, with a 95% percentile interval."""
        value, draws = self.observed[model], self.resampled[model]
        if minus is not None:
            shared = value.index.intersection(self.observed[minus].index)
            value, draws = (
                (value - self.observed[minus])[shared],
                (draws - self.resampled[minus])[shared],
            )
        return pd.DataFrame(
            {"value": value, "low": draws.quantile(0.025), "high": draws.quantile(0.975)}
        )


def bootstrap(models: dict[str, Statistics], rows: int, seed: int = 0) -> Bootstrap:
    rng = np.random.default_rng(seed)
    draws: dict[str, list[dict[str, float]]] = {name: [] for name in models}
    for _ in range(int(np.clip(20_000_000 // rows, 200, 1_000))):
        drawn = np.bincount(rng.integers(rows, size=rows), minlength=rows).astype(float)
        for name, statistics in models.items():
            draws[name].append(statistics(drawn))
    return Bootstrap(
        {
            name: pd.Series(statistics(np.ones(rows)), dtype=float)
            for name, statistics in models.items()
        },
        {name: pd.DataFrame(found, dtype=float) for name, found in draws.items()},
    )
