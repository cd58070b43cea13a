"""A damped Newton method that minimises a batch of convex functions in step.

Hessians are dear and gradients cheap, so an inverse Hessian is carried along, corrected by the
BFGS rule, and computed afresh only when progress stalls.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.linalg import blas, lapack

from ...arrays import Floats
from ...errors import InputError
from ...text import _

TOLERANCE = 3e-7  # on the last step, in units that move a score by about that much


class Objective(Protocol):
    """A family of functions of the weights, one for each penalty."""

    reach: Floats  # (weights,) how far a unit of each weight moves a typical score
    patience: int  # how many slow steps are worth one fresh Hessian

    def evaluate(self, weights: Floats, penalties: Floats) -> tuple[Floats, Floats]:
        """Values of shape (batch,) and gradients of shape (batch, weights)."""

    def hessian(self, weights: Floats, penalty: float) -> Floats: ...


@dataclass(frozen=True)
class Minima:
    weights: Floats  # (batch, weights)
    values: Floats  # (batch,)
    inverses: list[Floats]  # near the inverse Hessians; only their upper triangles count


def minimise(f: Objective, penalties: Floats, start: Floats, inverses: list[Floats]) -> Minima:
    """`inverses` may be empty. They are large, so they are corrected in place and handed on."""
    w = start.copy()
    value, gradient = f.evaluate(w, penalties)
    stalls = np.full(len(w), 0.0 if inverses else np.inf)
    inverses = inverses or [np.empty(0)] * len(w)
    previous = np.full(len(w), np.inf)
    live = np.arange(len(w))
    for _step in range(1000):
        for i in live[stalls[live] >= f.patience]:
            inverses[i], stalls[i] = _invert(f.hessian(w[i], penalties[i])), 0
        step = np.array([blas.dsymv(-1, inverses[i], gradient[i]) for i in live])
        gain = -np.sum(gradient[live] * step, axis=1)
        stalls[live] += gain > 0.05 * previous[live]
        previous[live] = gain

        size = np.maximum(1, np.abs(w[live] * f.reach).max(axis=1) / 10)
        small = np.abs(step * f.reach).max(axis=1) < TOLERANCE * size
        lost_in_rounding = np.abs(gain) < 1e-19 * value[live] + 1e-17 * (size - 1)
        done = (small & (gain < 1e-11 * value[live])) | lost_in_rounding
        w[live[done]] += step[done]
        live, step, gain = live[~done], step[~done], gain[~done]
        if not live.size:
            return Minima(w, value, inverses)

        length, value[live], slope = _backtrack(
            f, penalties[live], w[live], step, value[live], gain
        )
        step *= length[:, None]
        w[live] += step
        _bfgs([inverses[i] for i in live], step, slope - gradient[live])
        gradient[live] = slope
        stalls[live[(length < 0.2) | (gain <= 0)]] = np.inf
    raise InputError(
        _("The logistic fit does not settle. Standardise the features, or lower C or the degree.")
    )


def _backtrack(
    f: Objective, penalties: Floats, w: Floats, step: Floats, before: Floats, gain: Floats
) -> tuple[Floats, Floats, Floats]:
    """Shorten each step until it goes downhill. Return the lengths, values and gradients."""
    length = np.ones(len(w))
    value, gradient = f.evaluate(w + step, penalties)
    # The value is a difference of scores, so its rounding grows with them, however small it is.
    level = before + 1e-12 * before + 1e-13 * np.abs(w * f.reach).max(axis=1)
    for _try in range(60):
        uphill = ~(value <= level - 1e-4 * length * gain)
        if not uphill.any():
            break
        length[uphill] /= 4
        trial = w[uphill] + length[uphill, None] * step[uphill]
        value[uphill], gradient[uphill] = f.evaluate(trial, penalties[uphill])
    return length, value, gradient


def _invert(hessian: Floats) -> Floats:
    """Rounding can leave a flat direction slightly concave: lift the diagonal until it is not."""
    diagonal = hessian.diagonal() + 1e-300
    for lift in (1e-14, 1e-11, 1e-8, 1e-5, 1e-2):
        np.fill_diagonal(hessian, diagonal + lift * diagonal)
        factor, failed = lapack.dpotrf(hessian.T, clean=False)
        if not failed:
            inverse: Floats = lapack.dpotri(factor, overwrite_c=True)[0]
            return inverse
    return np.eye(len(hessian), order="F")


def _bfgs(inverses: list[Floats], step: Floats, change: Floats) -> None:
    curvature = np.sum(step * change, axis=1, keepdims=True)
    rho = np.divide(1, curvature, out=np.zeros_like(curvature), where=curvature > 1e-150)
    seen = np.array([blas.dsymv(1, *pair) for pair in zip(inverses, change, strict=True)])
    half = rho * (step * (1 + rho * np.sum(change * seen, axis=1, keepdims=True)) / 2 - seen)
    for inverse, left, right in zip(inverses, half, step, strict=True):
        blas.dsyr2(1, left, right, a=inverse, overwrite_a=True)
