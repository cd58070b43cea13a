"""Foldwise's statistics: arrays and frames in, frozen dataclasses out."""

from .errors import InputError
from .reading import Table, read_table
from .recommendation import Recommendation, recommend
from .scoring.metrics import (
    ClassificationMetrics,
    RegressionMetrics,
    classification_metrics,
    regression_metrics,
)
from .selection.public_sweeps import degree_sweep, logistic_sweep, ridge_sweep
from .selection.sweeps import Sweep

__all__ = [
    "ClassificationMetrics",
    "InputError",
    "Recommendation",
    "RegressionMetrics",
    "Sweep",
    "Table",
    "classification_metrics",
    "degree_sweep",
    "logistic_sweep",
    "read_table",
    "recommend",
    "regression_metrics",
    "ridge_sweep",
]
