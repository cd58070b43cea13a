"""The chapter's losses with an L2 penalty, and its rules for one step of gradient descent.

X has the shape (rows, weights) and starts with a column of ones, whose weight is never shrunk.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.special import expit

from ..arrays import Floats, Ints


@dataclass(frozen=True)
class Ridge:
    X: Floats
    y: Floats
    lam: float

    def loss(self, w: Floats) -> Floats:
        """For weights of shape (..., weights)."""
        squared: Floats = np.sum((w @ self.X.T - self.y) ** 2, axis=-1)
        return (squared + self.lam * np.sum(w[..., 1:] ** 2, axis=-1)) / len(self.y)

    def step(self, w: Floats, rate: float) -> Floats:
        X, y, m = self.X, self.y, len(self.y)
        return _shrunk(w, 2 * rate * self.lam / m) - 2 * rate / m * (X.T @ (X @ w - y))

    def start(self, noise: Floats) -> Floats:
        """A random fit that passes near the rows, whatever the target's units."""
        return np.r_[self.y.mean(), np.zeros(len(noise) - 1)] + 2 * self.y.std() * noise

    def on(self, rows: Ints) -> "Ridge":
        """Nearly the same loss, from a sample."""
        return Ridge(self.X[rows], self.y[rows], self.lam * len(rows) / len(self.y))

    def safe_rate(self) -> float:
        """Every rate below this converges; above it, ridge diverges."""
        return len(self.y) / _steepest(self.X.T @ self.X, self.lam)


@dataclass(frozen=True)
class Logistic:
    X: Floats
    y: Floats
    C: float

    def loss(self, w: Floats) -> Floats:
        log_loss: Floats = np.sum(np.logaddexp(0, (1 - 2 * self.y) * (w @ self.X.T)), axis=-1)
        return (log_loss + np.sum(w[..., 1:] ** 2, axis=-1) / (2 * self.C)) / len(self.y)

    def step(self, w: Floats, rate: float) -> Floats:
        X, y, m = self.X, self.y, len(self.y)
        return _shrunk(w, rate / (m * self.C)) - rate / m * (X.T @ (expit(X @ w) - y))

    def start(self, noise: Floats) -> Floats:
        return noise

    def on(self, rows: Ints) -> "Logistic":
        return Logistic(self.X[rows], self.y[rows], self.C * len(self.y) / len(rows))

    def safe_rate(self) -> float:
        """Every rate below this converges, and some above it do."""
        return 2 * len(self.y) / _steepest(self.X.T @ self.X / 4, 1 / self.C)


Problem: TypeAlias = Ridge | Logistic


def _shrunk(w: Floats, by: float) -> Floats:
    return np.r_[w[0], w[1:] * (1 - by)]


def _steepest(curvature: Floats, penalty: float) -> float:
    on_slopes = np.diag(np.r_[0, np.full(len(curvature) - 1, penalty)])
    return float(np.linalg.eigvalsh(curvature + on_slopes)[-1])
