"""How sure a score is: the rows are drawn again and again, with replacement."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from .metrics import Counts, average, ratio
from .thresholds import area_under_roc

Statistics = Callable[[Floats], dict[str, float]]  # how often each row is drawn -> named scores


def number_statistics(y: Floats, predicted: Floats) -> Statistics:
    squared, absolute, centred = (y - predicted) ** 2, np.abs(y - predicted), y - y.mean()

    def statistics(drawn: Floats) -> dict[str, float]:
        mse, variance = drawn @ squared / len(y), drawn @ centred**2 / len(y)
        spread = variance - (drawn @ centred / len(y)) ** 2
        r2 = 1 - ratio(mse, spread if spread > 1e-12 * variance else 0)
        return {"MSE": mse, "RMSE": mse**0.5, "MAE": drawn @ absolute / len(y), "R²": r2}

    return statistics


def label_statistics(y: Ints, predicted: Ints, score: Floats | None, classes: int) -> Statistics:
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
            value = (value - self.observed[minus])[shared]
            draws = (draws - self.resampled[minus])[shared]
        low, high = draws.quantile(0.025), draws.quantile(0.975)
        return pd.DataFrame({"value": value, "low": low, "high": high})


def bootstrap(models: dict[str, Statistics], rows: int, seed: int = 0) -> Bootstrap:
    rng = np.random.default_rng(seed)
    draws: dict[str, list[dict[str, float]]] = {name: [] for name in models}
    for _ in range(int(np.clip(20_000_000 // rows, 200, 1_000))):
        drawn = np.bincount(rng.integers(rows, size=rows), minlength=rows).astype(float)
        for name, statistics in models.items():
            draws[name].append(statistics(drawn))
    return Bootstrap(
        {name: pd.Series(score(np.ones(rows)), dtype=float) for name, score in models.items()},
        {name: pd.DataFrame(found, dtype=float) for name, found in draws.items()},
    )
