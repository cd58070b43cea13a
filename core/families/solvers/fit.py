"""What every solver returns."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...tables.features import Features
from .basis import Basis


@dataclass(frozen=True)
class Fit:
    """A path of models, one for each value of a setting, fitted to the same rows."""

    basis: Basis
    terms: Floats  # (terms, rows) of the training rows
    weights: Floats  # (values, terms)
    loss: Floats  # (values,) training MSE, or log loss

    def predict(self, features: Features) -> Floats:
        """Numbers of shape (values, rows), or probabilities of shape (values, classes, rows)."""
        return self.respond(self.expand(features))

    def expand(self, features: Features) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            # A row far outside the training range overflows; held finite, it scores as badly.
            return np.fmax(np.fmin(self.basis(features), 1e120), -1e120)

    def respond(self, terms: Floats) -> Floats:
        return self.weights @ terms
