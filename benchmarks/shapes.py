"""Made-up tables of a given shape, for the benchmarks that fit models."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Targets

CATEGORY_COLUMNS = [f"c{column}" for column in range(10)]


@dataclass(frozen=True)
class Shape:
    rows: int
    features: int = 20
    classes: int = 0  # none for a number
    degree: int = 1
    categories: int = 0  # in all of CATEGORY_COLUMNS together
    leave_one_out: bool = False

    def __str__(self) -> str:
        parts = [f"{self.rows:,} x {self.features:,}"]
        if self.degree > 1:
            parts.append(f"degree {self.degree}")
        if self.classes:
            parts.append(f"{self.classes} classes")
        if self.categories:
            parts.append(f"{self.categories} categories")
        if self.leave_one_out:
            parts.append("leave-one-out")
        return ", ".join(parts)

    def table(self) -> tuple[np.ndarray | pd.DataFrame, Targets]:
        """Correlated features of unequal scale, and a noisy target."""
        rng = np.random.default_rng(self.rows + self.features)
        signals = max(self.classes, 2)
        X = rng.normal(size=(self.rows, self.features)) + 0.7 * rng.normal(size=(self.rows, 1))
        signal = X @ rng.normal(size=(self.features, signals)) / self.features**0.5
        X = X * rng.uniform(1, 50, self.features) + 100
        if self.categories:
            columns = len(CATEGORY_COLUMNS)
            codes = rng.integers(self.categories // columns, size=(columns, self.rows))
            signal += 0.05 * codes[0, :, None] * np.arange(signals)
            X = pd.DataFrame(X).rename(columns=str)
            for name, column in zip(CATEGORY_COLUMNS, codes, strict=True):
                X[name] = pd.Categorical(column)
        if self.classes:
            return X, np.argmax(1.5 * signal + rng.gumbel(size=signal.shape), axis=1)
        return X, signal[:, 1] + np.sin(2 * signal[:, 0]) + rng.normal(size=self.rows)
