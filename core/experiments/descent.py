"""Gradient descent with an L2 penalty, by the chapter's update rules.

X has the shape (rows, weights) and starts with a column of ones, whose weight is never shrunk.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ..arrays import Floats, Ints

RUNAWAY = 1e12  # a loss this many times the first one has diverged, and the run stops


@dataclass(frozen=True)
class Ridge:
    X: Floats
    y: Floats
    lam: float

    def loss(self, w: Floats) -> Floats:
        """For weights of shape (..., weights)."""
        squared: Floats = np.sum((w @ self.X.T - self.y) ** 2, axis=-1)
        return (squared + self.lam * np.sum(w[..., 1:] ** 2, axis=-1)) / len(self.y)

    def step(self, w: Floats, eta: float) -> Floats:
        X, y, m = self.X, self.y, len(self.y)
        return _shrunk(w, 2 * eta * self.lam / m) - 2 * eta / m * (X.T @ (X @ w - y))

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

    def step(self, w: Floats, eta: float) -> Floats:
        X, y, m = self.X, self.y, len(self.y)
        return _shrunk(w, eta / (m * self.C)) - eta / m * (X.T @ (expit(X @ w) - y))

    def start(self, noise: Floats) -> Floats:
        return noise

    def on(self, rows: Ints) -> "Logistic":
        return Logistic(self.X[rows], self.y[rows], self.C * len(self.y) / len(rows))

    def safe_rate(self) -> float:
        return 2 * len(self.y) / _steepest(self.X.T @ self.X / 4, 1 / self.C)


def _shrunk(w: Floats, by: float) -> Floats:
    return np.r_[w[0], w[1:] * (1 - by)]


def _steepest(curvature: Floats, penalty: float) -> float:
    on_slopes = np.diag(np.r_[0, np.full(len(curvature) - 1, penalty)])
    return float(np.linalg.eigvalsh(curvature + on_slopes)[-1])


def descend(problem: Ridge | Logistic, eta: float, steps: int, seed: int) -> tuple[Floats, Floats]:
    """The weights, of shape (steps + 1, weights), and their losses. A runaway stays where it is."""
    deviation = problem.X.std(axis=0)
    noise = np.random.default_rng(seed).standard_normal(deviation.shape)
    w = problem.start(noise / np.where(deviation > 0, deviation, 1))
    weights, losses = [w], [problem.loss(w)]
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(steps):
            running = losses[-1] < RUNAWAY * losses[0]
            weights.append(problem.step(weights[-1], eta) if running else weights[-1])
            losses.append(problem.loss(weights[-1]) if running else losses[-1])
    return np.array(weights), np.array(losses)
