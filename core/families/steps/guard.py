"""The step that keeps predictions near the values that were seen."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin


class Guard(TransformerMixin, BaseEstimator):
    """Transforms the target, for `TransformedTargetRegressor`.

    A prediction goes at most the width of the training values' range beyond that range, and is
    not negative unless one of them was. With `logged`, the model learns the target's logarithm.
    """

    def __init__(self, logged: bool = False) -> None:
        self.logged = logged

    def fit(self, target: np.ndarray, y: None = None) -> Self:
        lowest, highest = target.min(), target.max()
        self.low_, self.high_ = lowest - (highest - lowest), highest + (highest - lowest)
        if lowest >= 0:
            self.low_ = max(self.low_, 0.0)
        # Zero has no logarithm.
        self.shift_ = 0.0 if lowest > 0 else (target.mean() / 10 or 1.0)
        return self

    def transform(self, target: np.ndarray) -> np.ndarray:
        return np.log(target + self.shift_) if self.logged else target

    def inverse_transform(self, predicted: np.ndarray) -> np.ndarray:
        if self.logged:
            predicted = np.exp(np.minimum(predicted, np.log(self.high_ + self.shift_)))
            predicted -= self.shift_
        return np.clip(predicted, self.low_, self.high_)
