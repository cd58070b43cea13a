"""Least squares at every degree from one QR: the terms are ordered, so degrees are its prefixes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lstsq, qr, solve_triangular

from ...arrays import Floats, Ints
from ...tables.features import Features
from ..path import Weights
from .basis import Basis, fit_orthogonal
from .factor import compress, triangle
from .fit import LinearPath

DEPENDENT = 1e-10  # a term is a mix of earlier ones when less than this share of it is new
CLEARLY_NEW = 1e-6  # and with more than this share, there is no need to look closer
HARMLESS = 1e-8  # the share by which shortening the weights may move the predictions


def fit_degrees(features: Features, y: Floats, degrees: Sequence[int] | Ints) -> LinearPath:
    basis, terms = fit_orthogonal(features, int(max(degrees)))
    mean = y.mean()
    root = compress(terms, y - mean)
    norms = np.linalg.norm(root[:, :-1], axis=0)
    # A product of exclusive flags is zero but for rounding: measure it against the intercept.
    kept = _independent(root[:, :-1] / np.maximum(norms, norms[0]), basis)

    R = _square_triangle(root[:, [*kept, -1]])
    gain = R[:, -1]  # what each kept term explains of y, and last what none does
    sizes = np.array([basis.size(degree) for degree in degrees])
    ranks = np.searchsorted(kept, sizes)
    weights = np.zeros((len(sizes), len(terms)))
    explained = gain[:-1, None] * (np.arange(len(kept))[:, None] < ranks)
    weights[:, kept] = solve_triangular(R[:-1, :-1], explained, check_finite=False).T

    # With one feature, the dropped powers stay dropped: its degree is capped.
    if len(features.numbers) > 1 or len(features.codes):
        for row, size, rank in zip(weights, sizes, ranks, strict=True):
            if rank < size:
                row[:size] = _shortest(row[:size], root[:, :size], kept[:rank], basis)
    weights[:, 0] += mean
    unexplained = np.cumsum(gain[::-1] ** 2)[::-1]  # by the first 0, 1, ... kept terms
    return LinearPath(basis, weights, unexplained[ranks] / len(y))


@dataclass(frozen=True)
class PathFromZero(LinearPath):
    """A penalised path that includes alpha = 0. Least squares predicts for it, as one more term."""

    plain: LinearPath

    def expand(self, features: Features) -> Floats:
        return np.vstack([super().expand(features), self.plain.predict(features)])

    def named_weights(self, labels: tuple[str, ...]) -> Weights | None:
        """Least squares has its own basis, so alpha = 0 has no weights to show."""
        is_plain = self.weights[:, -1:] == 1
        return self.basis.named(np.where(is_plain, np.nan, self.weights[:, 1:-1]))


def with_least_squares(
    path: LinearPath, unpenalised: NDArray[np.bool_], features: Features, y: Floats
) -> LinearPath:
    """The path, with least squares in place of the values that have no penalty."""
    if not unpenalised.any():
        return path
    plain = fit_degrees(features, y, [path.basis.degree])
    weights = np.column_stack([np.where(unpenalised[:, None], 0, path.weights), unpenalised])
    return PathFromZero(path.basis, weights, np.where(unpenalised, plain.loss, path.loss), plain)


def _square_triangle(columns: Floats) -> Floats:
    width = columns.shape[1]
    R = np.zeros((width, width))
    R[: len(columns)] = triangle(columns)
    return R


def _independent(columns: Floats, basis: Basis) -> Ints:
    """The terms that add something, chosen a degree at a time so that the models stay nested."""
    if np.abs(_square_triangle(columns).diagonal()).min() > CLEARLY_NEW:
        return np.arange(columns.shape[1])
    kept: list[int] = []
    span = np.empty((len(columns), 0))
    sizes = sorted({basis.size(degree) for degree in range(basis.degree + 1)})
    for start, stop in pairwise([0, *sizes]):
        new = columns[:, start:stop]
        for _pass in range(2):  # the second removes the first's rounding
            new = new - span @ (span.T @ new)
        Q, R, order = qr(new, mode="economic", pivoting=True)
        rank = np.count_nonzero(np.abs(R.diagonal()) > DEPENDENT)
        kept += sorted(start + order[:rank])
        span = np.linalg.qr(np.hstack([span, Q[:, :rank]])).Q
    return np.array(kept)


def _shortest(weights: Floats, root: Floats, kept: Ints, basis: Basis) -> Floats:
    """Of all weights that fit equally well, those shortest on the standardised monomials."""
    size = len(weights)
    dropped = np.setdiff1d(np.arange(size), kept)
    R = triangle(root[:, [*kept, *dropped]])[: len(kept)]
    free = np.eye(size)[:, dropped]  # moves that leave every training prediction as it is
    free[kept] = -solve_triangular(R[:, : len(kept)], R[:, len(kept) :])
    free[np.abs(free) < DEPENDENT] = 0

    change = basis.monomial_weights()[:size, :size]
    monomials = root @ change
    ones = root[:, 0]
    centred = monomials - np.outer(ones, ones @ monomials / (ones @ ones))
    deviation = np.linalg.norm(centred, axis=0) / np.linalg.norm(ones)
    deviation[(deviation < DEPENDENT) | (np.arange(size) < basis.first_number)] = 1
    standard = (deviation[:, None] * solve_triangular(change, np.c_[free, weights]))[1:]
    move = free @ lstsq(standard[:, :-1], -standard[:, -1], lapack_driver="gelsy")[0]
    # Terms that are nearly, not exactly, dependent leave no truly free move.
    harmless = np.linalg.norm(root @ move) <= HARMLESS * np.linalg.norm(root @ weights)
    return weights + move if harmless else weights
