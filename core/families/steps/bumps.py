"""The step that lets a linear model follow any smooth shape."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.kernel_approximation import Nystroem


class Bumps(TransformerMixin, BaseEstimator):
    """Bell-shaped features around some of the training rows, beside the columns themselves.

    Far from every row the bumps vanish, and the columns carry the trend on as a straight line.
    """

    def __init__(self, count: int) -> None:
        self.count = count

    def fit(self, X: np.ndarray, y: np.ndarray | None = None) -> Self:
        self.radius_ = np.sqrt(X.var(axis=0).sum()) or 1.0
        self.kernel_ = Nystroem(gamma=0.5, n_components=min(self.count, len(X)), random_state=0)
        self.kernel_.fit(X / self.radius_)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        scaled = X / self.radius_
        return np.hstack([self.kernel_.transform(scaled), scaled])
