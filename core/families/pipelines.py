"""The scikit-learn steps that lead from a table's raw columns to an estimator."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    PolynomialFeatures,
    StandardScaler,
)

from ..arrays import Floats
from ..tables.encoding import Encoder
from ..tables.features import MAX_CATEGORIES, MIN_FREQUENCY, Features
from ..tables.raw_columns import category_columns, number_columns

if TYPE_CHECKING:
    from .family import Terms


def prepared(features: Features, estimator: BaseEstimator, *steps: BaseEstimator) -> Pipeline:
    """The estimator behind what `Encoder.matrix` does. The numbers go through `steps` too."""
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    if features.pool:
        one_hot.set_params(
            min_frequency=MIN_FREQUENCY,
            max_categories=MAX_CATEGORIES,
            handle_unknown="infrequent_if_exist",
        )
    categories = make_pipeline(FunctionTransformer(category_columns), one_hot)
    medians = SimpleImputer(strategy="median", keep_empty_features=True)
    numbers = make_pipeline(FunctionTransformer(number_columns), medians, *steps)
    columns = ColumnTransformer(
        [
            ("categories", categories, list(features.category_names)),
            ("numbers", numbers, list(features.number_names)),
        ]
    )
    return make_pipeline(columns, estimator)


def prepared_rows(fitted: Pipeline, encoder: Encoder, features: Features) -> Floats:
    """What a fitted `prepared` pipeline hands its estimator, without reading every label again.

    `encoder` is from the same training rows.
    """
    indicators, numbers = np.split(encoder.matrix(features).T, [len(encoder.indicators)], axis=1)
    if numbers.shape[1]:
        _to_floats, _medians, *steps = fitted[0].named_transformers_["numbers"]
        for step in steps:
            numbers = step.transform(numbers)
    return np.hstack([indicators, numbers])


def polynomial(features: Features, estimator: BaseEstimator, terms: Terms) -> Pipeline:
    powers = PolynomialFeatures(terms.degree, include_bias=False)
    if not terms.standardize:
        return prepared(features, estimator, powers)
    return prepared(features, estimator, StandardScaler(), powers, StandardScaler())
