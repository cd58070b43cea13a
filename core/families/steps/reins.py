"""The step that holds back a column's far-out values."""

from collections.abc import Callable
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

FAR_OUT = 4  # standard deviations
HELD_SHARE = 0.02


def reach(values: np.ndarray) -> tuple[float, float]:
    """A column's limits: its 2% quantile on a side that has a far-out value, and else none."""
    known = values[~np.isnan(values)]
    if len(np.unique(known)) <= 2:
        return -np.inf, np.inf
    low, high = np.quantile(known, [HELD_SHARE, 1 - HELD_SHARE])
    mean, far = known.mean(), FAR_OUT * known.std()
    if known.min() >= mean - far:
        low = -np.inf
    if known.max() <= mean + far:
        high = np.inf
    return low, high


class Reins(TransformerMixin, BaseEstimator):
    """`as_numbers` turns the named columns into an array of the shape (rows, columns)."""

    def __init__(self, names: list[str], as_numbers: Callable[[pd.DataFrame], np.ndarray]) -> None:
        self.names = names
        self.as_numbers = as_numbers

    def fit(self, frame: pd.DataFrame, y: np.ndarray | None = None) -> Self:
        columns = self.as_numbers(frame[self.names]).T
        self.limits_ = np.transpose([reach(column) for column in columns])
        return self

    def transform(self, frame: pd.DataFrame) -> pd.DataFrame:
        held = np.clip(self.as_numbers(frame[self.names]), *self.limits_)
        numbers = pd.DataFrame(held, index=frame.index, columns=self.names)
        return pd.concat([numbers, frame.drop(columns=self.names)], axis=1)
