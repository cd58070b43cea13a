"""A damped Newton method that minimises a batch of convex functions in step.

Hessians are dear and gradients cheap, so an inverse Hessian is carried along, corrected by the
BFGS rule, and computed afresh only when progress stalls.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas, lapack

from ...arrays import Floats, Ints
from ...errors import InputError
from ...text import _

TOLERANCE = 3e-7  # on the last step, in units that move a score by about that much
LEAST_GAIN = 1e-11  # of the value, that a step must promise to be worth taking
SLOW = 0.05  # a step is slow when it promises more than this share of the gain before it
MOST_STEPS = 1_000
MOST_SHORTENINGS = 60
SUFFICIENT_DECREASE = 1e-4  # of the promised gain (Armijo's rule)
SHORT = 0.2  # a step that had to be cut below this share calls for a fresh Hessian
ROUGH_CONDITION = 5e4  # up to which a Hessian in single precision is as good as any


class Objective(Protocol):
    """A family of functions of the weights, one for each penalty."""

    reach: Floats  # (weights,) how far a unit of each weight moves a typical score
    patience: int  # how many slow steps are worth one fresh Hessian
    rough: bool  # whether Hessians are still summed in single precision, which is twice as fast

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
    batch = len(start)
    found = Minima(np.empty(start.shape), np.empty(batch), inverses or [np.empty(0)] * batch)
    live: Ints = np.arange(batch)  # the arrays below hold these functions alone
    w = start
    value, gradient = f.evaluate(w, penalties)
    stalls = np.full(batch, 0.0 if inverses else np.inf)
    last_gain = np.full(batch, np.inf)
    for _step in range(MOST_STEPS):
        for i in (stalls >= f.patience).nonzero()[0]:
            found.inverses[live[i]] = _fresh_inverse(f, w[i], penalties[i])
            stalls[i] = 0
        step = -_times([found.inverses[i] for i in live], gradient)
        gain = -np.vecdot(gradient, step)
        stalls += gain > SLOW * last_gain
        score_size = np.abs(w * f.reach).max(axis=1)

        done = _has_arrived(step * f.reach, gain, value, score_size)
        if done.any():
            found.weights[live[done]] = (w + step)[done]
            found.values[live[done]] = value[done]
            if done.all():
                return found
            going = ~done
            live, penalties, stalls = live[going], penalties[going], stalls[going]
            w, value, gradient = w[going], value[going], gradient[going]
            step, gain, score_size = step[going], gain[going], score_size[going]

        # The value is a difference of scores, so its rounding grows with them, however small it is.
        ceiling = value * (1 + 1e-12) + 1e-13 * score_size
        length, value, new_gradient = _backtrack(f, penalties, w, step, ceiling, gain)
        step *= length[:, None]
        _bfgs([found.inverses[i] for i in live], step, new_gradient - gradient)
        stalls[(length < SHORT) | (gain <= 0)] = np.inf
        w = w + step
        gradient = new_gradient
        last_gain = gain
    raise InputError(
        _("The logistic fit does not settle. Standardise the features, or lower C or the degree.")
    )


def _has_arrived(
    score_moves: Floats, gain: Floats, value: Floats, score_size: Floats
) -> NDArray[np.bool_]:
    slack = np.maximum(score_size / 10, 1)  # large scores have fewer digits after the point
    is_small = np.abs(score_moves).max(axis=1) < TOLERANCE * slack
    lost_in_rounding = np.abs(gain) < 1e-19 * value + 1e-17 * (slack - 1)
    arrived: NDArray[np.bool_] = (is_small & (gain < LEAST_GAIN * value)) | lost_in_rounding
    return arrived


def _backtrack(
    f: Objective, penalties: Floats, w: Floats, step: Floats, ceiling: Floats, gain: Floats
) -> tuple[Floats, Floats, Floats]:
    """Shorten each step until it goes downhill. Return the lengths, values and gradients."""
    length = np.ones(len(w))
    value, gradient = f.evaluate(w + step, penalties)
    for _try in range(MOST_SHORTENINGS):
        downhill = value <= ceiling - SUFFICIENT_DECREASE * length * gain
        if downhill.all():
            break
        uphill = ~downhill
        length[uphill] /= 4
        trial = w[uphill] + length[uphill, None] * step[uphill]
        value[uphill], gradient[uphill] = f.evaluate(trial, penalties[uphill])
    return length, value, gradient


def _fresh_inverse(f: Objective, weights: Floats, penalty: float) -> Floats:
    hessian = f.hessian(weights, penalty)
    inverse = _invert(hessian)
    if f.rough and not hessian.diagonal() @ inverse.diagonal() < ROUGH_CONDITION:
        f.rough = False
        return _fresh_inverse(f, weights, penalty)
    return inverse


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


def _times(inverses: list[Floats], vectors: Floats) -> Floats:
    return np.array([blas.dsymv(1, *pair) for pair in zip(inverses, vectors, strict=True)])


def _bfgs(inverses: list[Floats], steps: Floats, gradient_changes: Floats) -> None:
    for inverse, step, change in zip(inverses, steps, gradient_changes, strict=True):
        curvature = step @ change
        if curvature > 1e-150:
            expected_step = blas.dsymv(1, inverse, change)
            half = step * ((1 + change @ expected_step / curvature) / 2) - expected_step
            blas.dsyr2(1 / curvature, half, step, a=inverse, overwrite_a=True)
