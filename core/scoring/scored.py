"""Rows whose true class is known, with what a classifier said of each."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Floats, Ints, Targets
from .imported_predictions import Predictions
from .metrics import Counts, accuracy, confusion_matrix
from .thresholds import Curves, are_probabilities, counts_at, curves, round_thresholds


@dataclass(frozen=True, eq=False)
class Outcome:
    matrix: Ints  # (actual, predicted)

    @property
    def per_class(self) -> Counts:
        return Counts.per_class(self.matrix)

    @property
    def accuracy(self) -> float:
        return float(accuracy(self.matrix))

    @property
    def mistakes(self) -> Ints:
        """The matrix without its diagonal."""
        return self.matrix - np.diag(self.matrix.diagonal())


@dataclass(frozen=True, eq=False)
class Scored:
    labels: tuple[str, ...]
    y: Ints
    values: Targets  # scores for the positive class, or else positions in `labels`
    has_scores: bool
    commonest: int  # the baseline's answer

    @classmethod
    def of(cls, labels: tuple[str, ...], y: Ints, probabilities: Floats, seen: Ints) -> Self:
        """From probabilities of shape (classes, rows). `seen` holds the training rows' classes."""
        commonest = int(np.bincount(seen).argmax())
        if len(labels) == 2:
            return cls(labels, y, probabilities[1], True, commonest)
        return cls(labels, y, probabilities.argmax(axis=0), False, commonest)

    @classmethod
    def imported(cls, found: Predictions, model: str) -> Self:
        commonest = int(np.bincount(found.y).argmax())
        return cls(found.labels, found.y, found.by_model[model], model in found.scoring, commonest)

    @property
    def has_probabilities(self) -> bool:
        return self.has_scores and are_probabilities(self.values)

    @cached_property
    def thresholds(self) -> Floats:
        return round_thresholds(self.y, self.values)

    def curves(self) -> Curves:
        return curves(self.y, self.values)

    def counts_at(self, thresholds: Floats) -> Counts:
        return counts_at(self.y, self.values, thresholds)

    def predicted(self, threshold: float = np.nan) -> Ints:
        """Only scores need the threshold."""
        return (self.values >= threshold).astype(np.intp) if self.has_scores else self.values

    def outcome(self, threshold: float = np.nan) -> Outcome:
        return Outcome(confusion_matrix(self.y, self.predicted(threshold), len(self.labels)))

    @property
    def baseline(self) -> Outcome:
        always = np.full(len(self.y), self.commonest)
        return Outcome(confusion_matrix(self.y, always, len(self.labels)))
