"""What every linear solver returns."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, blocks
from ...tables.features import Features
from ..path import Path, Weights
from .basis import Basis

HUGE = 1e120  # the largest term that is used; an error's square must stay finite


@dataclass(frozen=True)
class LinearPath(Path):
    basis: Basis
    weights: Floats  # (values, terms)
    loss: Floats  # (values,) training MSE, or log loss

    def predict(self, features: Features) -> Floats:
        return self.respond(self.expand(features))

    def predict_in_runs(self, features: Features) -> Iterator[tuple[slice, Floats]]:
        terms = self.expand(features)
        for run in blocks(len(features), self.weights[..., 0].size):
            yield run, self.respond(terms[:, run])

    def training_loss(self) -> Floats:
        return self.loss

    def named_weights(self, labels: tuple[str, ...]) -> Weights | None:
        return self.basis.named(self.weights[:, 1:])

    def expand(self, features: Features) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            terms = self.basis(features)
            if np.vdot(terms, terms) < HUGE**2:
                return terms
        # A row far outside the training range overflows; held finite, it scores as badly.
        return np.fmax(np.fmin(terms, HUGE), -HUGE)

    def respond(self, terms: Floats) -> Floats:
        return self.weights @ terms
