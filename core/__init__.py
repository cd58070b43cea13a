"""Foldwise's statistics: arrays and frames in, frozen dataclasses out."""

from .errors import InputError
from .reading import Table, read_table
from .recommendation import Recommendation, recommend
from .scoring.metrics import RegressionMetrics
from .scoring.public_metrics import (
    ClassificationMetrics,
    classification_metrics,
    regression_metrics,
)
from .selection.public_sweeps import (
    boosting_sweep,
    degree_sweep,
    lasso_sweep,
    logistic_sweep,
    neighbors_sweep,
    ridge_sweep,
    tree_sweep,
)
from .selection.sweeps import Sweep

__all__ = [
    "ClassificationMetrics",
    "InputError",
    "Recommendation",
    "RegressionMetrics",
    "Sweep",
    "Table",
    "boosting_sweep",
    "classification_metrics",
    "degree_sweep",
    "lasso_sweep",
    "logistic_sweep",
    "neighbors_sweep",
    "read_table",
    "recommend",
    "regression_metrics",
    "ridge_sweep",
    "tree_sweep",
]
