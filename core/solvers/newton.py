"""A damped Newton method that minimises a batch of convex functions in step.

Hessians are dear and gradients cheap, so an inverse Hessian is carried along, corrected by the
BFGS rule, and computed afresh only when progress stalls.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..arrays import Floats
from ..errors import InputError

TOLERANCE = 3e-7  # on the last step, in units that move a score by about that much


class Objective(Protocol):
    """A family of functions of the weights, one for each penalty."""

    reach: Floats  # (weights,) how far a unit of each weight moves a typical score
    patience: int  # how many gradients cost as much as one Hessian

    def evaluate(self, weights: Floats, penalties: Floats) -> tuple[Floats, Floats]:
        """Values of shape (batch,) and gradients of shape (batch, weights)."""

    def hessian(self, weights: Floats, penalty: float) -> Floats: ...


@dataclass(frozen=True)
class Minima:
    weights: Floats  # (batch, weights)
    values: Floats  # (batch,)
    inverses: Floats  # (batch, weights, weights), near the inverse Hessians


def minimise(f: Objective, penalties: Floats, start: Floats, inverses: Floats | None) -> Minima:
    w = start.copy()
    value, gradient = f.evaluate(w, penalties)
    inverse = np.empty((*w.shape, w.shape[1])) if inverses is None else inverses.copy()
    stalls = np.full(len(w), np.inf if inverses is None else 0.0)
    previous = np.full(len(w), np.inf)
    live = np.arange(len(w))
    for _ in range(1000):
        stale = live[stalls[live] >= f.patience]
        if stale.size:
            inverse[stale] = _invert(np.array([f.hessian(w[i], penalties[i]) for i in stale]))
            stalls[stale] = 0
        step = -np.einsum("bij,bj->bi", inverse[live], gradient[live])
        gain = -np.sum(gradient[live] * step, axis=1)
        stalls[live] += gain > 0.05 * previous[live]
        previous[live] = gain

        size = np.maximum(1, np.abs(w[live] * f.reach).max(axis=1) / 10)
        small = np.abs(step * f.reach).max(axis=1) < TOLERANCE * size
        done = (small & (gain < 1e-11 * value[live])) | (np.abs(gain) < 1e-19 * value[live])
        w[live[done]] += step[done]
        live, step, gain = live[~done], step[~done], gain[~done]
        if not live.size:
            return Minima(w, value, inverse)

        length, value[live], slope = _backtrack(
            f, penalties[live], w[live], step, value[live], gain
        )
        step *= length[:, None]
        w[live] += step
        inverse[live] = _bfgs(inverse[live], step, slope - gradient[live])
        gradient[live] = slope
        stalls[live[(length < 0.2) | (gain <= 0)]] = np.inf
    raise InputError(
        "The logistic fit does not settle. Standardise the features, or lower C or the degree."
    )


def _backtrack(
    f: Objective, penalties: Floats, w: Floats, step: Floats, before: Floats, gain: Floats
) -> tuple[Floats, Floats, Floats]:
    """Shorten each step until it goes downhill. Return the lengths, values and gradients."""
    length = np.ones(len(w))
    value, gradient = f.evaluate(w + step, penalties)
    for _ in range(60):
        uphill = ~(value <= before * (1 + 1e-12) - 1e-4 * length * gain)
        if not uphill.any():
            break
        length[uphill] /= 4
        trial = w[uphill] + length[uphill, None] * step[uphill]
        value[uphill], gradient[uphill] = f.evaluate(trial, penalties[uphill])
    return length, value, gradient


def _invert(hessians: Floats) -> Floats:
    scale = 1 / np.sqrt(np.einsum("bii->bi", hessians) + 1e-300)
    outer = scale[:, :, None] * scale[:, None, :]
    return np.linalg.inv(hessians * outer + 1e-14 * np.eye(scale.shape[1])) * outer


def _bfgs(inverse: Floats, step: Floats, change: Floats) -> Floats:
    curvature = np.sum(step * change, axis=1, keepdims=True)
    rho = np.divide(1, curvature, out=np.zeros_like(curvature), where=curvature > 1e-150)
    seen = np.einsum("bij,bj->bi", inverse, change)
    half = rho * (step * (1 + rho * np.sum(change * seen, axis=1, keepdims=True)) / 2 - seen)
    inverse += np.stack([half, step], axis=2) @ np.stack([step, half], axis=1)
    return inverse
