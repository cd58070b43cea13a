"""Prediction intervals for a number. Exported scripts hold a copy of this module."""

import math
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestRegressor


class ConformalIntervals(BaseEstimator):
    """Normalised conformal intervals, from a model's out-of-fold predictions.

    A small forest learns how large a miss to expect of a row. Each known row's miss, over what the
    trees that never saw it expect, is its score. An interval reaches the expected miss times a
    quantile of the scores to either side of the prediction.
    """

    TREES, ROWS_A_TREE = 50, 5_000
    FEWEST_LEAF_ROWS, MOST_LEAVES = 20, 50
    WILD = 0.99  # a miss beyond this quantile is not allowed to sway the forest
    FLOOR = 0.1  # of the mean miss; it keeps a lucky region from getting no width at all
    STEPS = 1024  # the forest gets rounded values, so that their last digits cannot break its ties

    def fit(self, X: pd.DataFrame, y: np.ndarray, predicted: np.ndarray) -> Self:
        """`X` holds floats and labels, and `predicted` is from fits that had not seen the row."""
        misses = np.abs(y - predicted)
        usual = np.minimum(misses, np.quantile(misses, self.WILD))
        self.unit_ = usual.mean() or misses.max() or np.finfo(float).tiny
        self.lowest_ = 0.0 if y.min() >= 0 else -np.inf
        self.known_ = {name: np.sort(column.dropna().unique()) for name, column in X.items()}
        self.step_ = (y.std() or 1) / self.STEPS
        self.predicted_ = np.unique(np.round(predicted / self.step_))

        drawn = min(len(y), self.ROWS_A_TREE)
        self.forest_ = RandomForestRegressor(
            self.TREES,
            min_samples_leaf=max(self.FEWEST_LEAF_ROWS, drawn // self.MOST_LEAVES),
            max_features=0.5,
            max_samples=drawn,
            oob_score=True,
            random_state=0,
        ).fit(self._ranks(X, predicted), np.round(usual / self.unit_ * self.STEPS) / self.STEPS)
        self.scores_ = np.sort(misses / self._in_units(self.forest_.oob_prediction_))
        return self

    def expected_miss(self, X: pd.DataFrame, predicted: np.ndarray) -> np.ndarray:
        return self._in_units(self.forest_.predict(self._ranks(X, predicted)))

    def bounds(
        self, predicted: np.ndarray, expected_miss: np.ndarray, coverage: float
    ) -> tuple[np.ndarray, np.ndarray]:
        rank = math.ceil(round(coverage * (len(self.scores_) + 1), 9))
        if not 0 < rank <= len(self.scores_):
            raise ValueError(f"{len(self.scores_)} rows cannot give a coverage of {coverage}.")
        reach = expected_miss * self.scores_[rank - 1]
        return np.maximum(predicted - reach, np.minimum(self.lowest_, predicted)), predicted + reach

    def _in_units(self, relative_miss: np.ndarray) -> np.ndarray:
        return np.asarray((relative_miss + self.FLOOR) * self.unit_)

    def _ranks(self, X: pd.DataFrame, predicted: np.ndarray) -> np.ndarray:
        """Each value's place among the known ones, which single precision can always hold."""
        ranks = [np.searchsorted(self.predicted_, np.round(predicted / self.step_))]
        for name, known in self.known_.items():
            if known.dtype.kind == "f":
                ranks.append(np.searchsorted(known, X[name].to_numpy()))
            else:
                codes, labels = pd.factorize(X[name], use_na_sentinel=False)
                ranks.append(pd.Index(known).get_indexer(labels)[codes])
        return np.array(ranks, dtype=np.float32).T
