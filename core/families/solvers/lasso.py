"""Lasso at every alpha, by following its path (the homotopy, or LARS-lasso, method).

As alpha falls, the weights move along straight lines. They bend only where a term joins the model
or leaves it, so the solver goes from bend to bend, and reads each wanted alpha off its line.
"""

import numpy as np
from scipy.linalg import blas, lapack, qr_delete

from ...arrays import Floats, Ints
from ...errors import InputError
from ...tables.features import Features
from ...text import _
from .basis import fit_monomials
from .fit import LinearPath
from .least_squares import fit_degrees, with_least_squares

ROUNDING = 1e-13  # a correlation, or the new part of a term's variance, below this share is none
MOST_BENDS_PER_TERM = 50  # a path rarely has more than two
# The weights' summed size, in deviations of the target, past which rounding shows in the errors.
LARGEST_WEIGHTS = 1e5


def fit_lasso(features: Features, y: Floats, alphas: Floats, *, degree: int) -> LinearPath:
    if not alphas.any() or not degree:
        return fit_degrees(features, y, [degree] * len(alphas))
    basis, terms = fit_monomials(features, degree, standardize=True)
    centred = y - y.mean()
    gram = terms[1:] @ terms[1:].T / len(y)
    covariances = terms[1:] @ centred / len(y)

    slopes = np.zeros((len(alphas), len(gram)))
    slopes[alphas > 0] = _follow_path(gram, covariances, alphas[alphas > 0])
    if np.abs(slopes).sum(axis=1).max() > LARGEST_WEIGHTS * y.std():
        raise _unsettled()
    explained = np.sum(slopes * (2 * covariances - slopes @ gram), axis=1)
    loss = np.maximum(centred @ centred / len(y) - explained, 0)
    path = LinearPath(basis, np.insert(slopes, 0, y.mean(), axis=1), loss)
    return with_least_squares(path, alphas == 0, features, y)


class ActiveTerms:
    """The terms whose weights are not zero, and the Cholesky factor of their Gram matrix."""

    def __init__(self, gram: Floats) -> None:
        self.gram = gram
        self.count = 0
        self._terms = np.empty(len(gram), np.intp)
        self._gram_rows = np.empty_like(gram)
        # Packed column by column, so that a new term only appends to it.
        self._factor = np.empty(len(gram) * (len(gram) + 1) // 2)

    @property
    def terms(self) -> Ints:
        return self._terms[: self.count]

    def add(self, term: int) -> bool:
        """False, and no change, if the term is a mix of the active ones."""
        count = self.count
        variance = self.gram[term, term]
        overlap = self._gram_rows[:count, term]
        if count:
            overlap = blas.dtpsv(count, self._factor, overlap, trans=True)
        new_variance = variance - overlap @ overlap
        if new_variance <= ROUNDING * variance:
            return False
        start = count * (count + 1) // 2
        self._factor[start : start + count] = overlap
        self._factor[start + count] = new_variance**0.5
        self._terms[count] = term
        self._gram_rows[count] = self.gram[term]
        self.count += 1
        return True

    def remove(self, term: int) -> None:
        count = self.count
        place = int(np.argmax(self.terms == term))
        square = lapack.dtpttr(count, self._factor[: count * (count + 1) // 2])[0]
        unused_rotation = np.eye(count, order="F")
        square = qr_delete(
            unused_rotation, square, place, which="col", overwrite_qr=True, check_finite=False
        )[1]
        self._factor[: count * (count - 1) // 2] = lapack.dtrttp(square[:-1])[0]
        self._terms[place : count - 1] = self._terms[place + 1 : count]
        self._gram_rows[place : count - 1] = self._gram_rows[place + 1 : count]
        self.count -= 1

    def solve(self, wanted: Floats) -> tuple[Floats, Floats]:
        """Weights whose fit has these covariances with the active terms, and those with all."""
        if not self.count:
            return np.empty(0), np.zeros(len(self.gram))
        halfway = blas.dtpsv(self.count, self._factor, wanted[self.terms], trans=True)
        weights = blas.dtpsv(self.count, self._factor, halfway)
        return weights, weights @ self._gram_rows[: self.count]


def _follow_path(gram: Floats, covariances: Floats, alphas: Floats) -> Floats:
    """Weights of shape (alphas, terms).

    They are optimal when each active term's covariance with the residuals is alpha times the sign
    of its weight, and no other term's is larger than alpha.
    """
    weights = np.zeros((len(alphas), len(gram)))
    waiting = np.argsort(alphas).tolist()
    active = ActiveTerms(gram)
    signs = np.zeros(len(gram))
    redundant: list[int] = []
    alpha = np.abs(covariances).max()
    negligible = ROUNDING * alpha
    if not alpha:
        return weights
    for _bend in range(MOST_BENDS_PER_TERM * len(gram)):
        # On this line the weights are `unpenalised - alpha * shrinkage`, and the covariances with
        # the residuals are `unexplained + alpha * drift`.
        terms = active.terms
        unpenalised, explained = active.solve(covariances)
        shrinkage, drift = active.solve(signs)
        unexplained = covariances - explained

        # Each term's condition, as `excess <= alpha * room`. The next bend is the first to fail.
        excess = np.abs(unexplained)
        excess[excess < negligible] = 0
        room = 1 - np.sign(unexplained) * drift
        excess[terms] = -signs[terms] * unpenalised
        room[terms] = -signs[terms] * shrinkage
        excess[redundant] = 0
        room = np.maximum(room, excess / alpha)  # rounding must not send alpha back up
        bends = np.divide(excess, room, out=np.zeros_like(room), where=excess > 0)
        term = int(bends.argmax())
        alpha = bends[term]

        while waiting and alphas[waiting[-1]] >= alpha:
            row = waiting.pop()
            weights[row, terms] = unpenalised - alphas[row] * shrinkage
        if not waiting:
            return weights
        if signs[term]:
            active.remove(term)
            signs[term] = 0
            redundant.clear()
        elif active.add(term):
            signs[term] = np.sign(unexplained[term])
        else:
            redundant.append(term)
    raise _unsettled()


def _unsettled() -> InputError:
    return InputError(_("The lasso fit does not settle. Raise alpha, or lower the degree."))
