"""Matrix factorisations that keep their digits on badly scaled terms."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack

from ...arrays import Floats, blocks


def compress(terms: Floats, y: Floats) -> Floats:
    """A few rows that stand in for all: columns with the same inner products as [terms, y]."""
    width, rows = len(terms) + 1, len(y)
    if rows <= width:
        return np.vstack([terms, y]).T
    if rows > 4 * width:
        gram = np.empty((width, width))
        gram[:-1, :-1], gram[-1, -1] = terms @ terms.T, y @ y
        gram[-1, :-1] = gram[:-1, -1] = terms @ y
        norms = np.sqrt(gram.diagonal())
        if found := _from_gram(gram, norms, lambda mix: mix[:, :-1] @ terms + mix[:, -1:] * y):
            directions, lengths = found
            return (directions * lengths).T * norms
    root = np.empty((0, width))
    for run in blocks(rows, width) if width < 60 else [slice(None)]:
        root = triangle(np.hstack([root.T, np.vstack([terms[:, run], y[run]])]).T)
    return root


def triangle(matrix: Floats) -> Floats:
    """The R of a QR factorisation."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def svd(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """U, s, Vᵀ. Raw powers differ hugely in size, and then only Jacobi's method finds a small s."""
    rows, columns = matrix.shape
    norms = np.sqrt(np.einsum("ij,ij->j", matrix, matrix))
    if norms.any() and norms.max() >= 1e4 * norms[norms > 0].min():
        tall = np.vstack([matrix, np.zeros((max(columns - rows, 0), columns))])
        s, U, V, work, _, _ = lapack.dgejsv(tall, joba=0, jobr=0, jobp=0)
        return U[:rows], s * (work[0] / work[1]), V.T
    if found := wide_svd(matrix):
        U, s = found
        return U, s, (U / s).T @ matrix
    return np.linalg.svd(matrix, full_matrices=False)


def wide_svd(matrix: Floats) -> tuple[Floats, Floats] | None:
    """The U and s of a wide matrix. None if it is not wide, or if this quick way is unsafe."""
    rows, columns = matrix.shape
    if columns <= 2 * rows:
        return None
    gram = matrix @ matrix.T
    unit = np.sqrt(gram.diagonal().max())
    found = _from_gram(gram, np.full(rows, unit), lambda mix: mix @ matrix) if unit else None
    return found and (found[0], found[1] * unit)


def _from_gram(
    gram: Floats, units: Floats, mixed: Callable[[Floats], Floats]
) -> tuple[Floats, Floats] | None:
    """The U and s of vectors, each in its unit, from their inner products; None if that is unsafe.

    This is many times faster than QR or SVD, but squares the condition number. It serves when every
    direction is either strong or, checked on the vectors themselves by `mixed`, exactly empty.
    """
    units = np.where(units > 0, units, 1)
    power, directions = np.linalg.eigh(gram / units / units[:, None])
    weak = power < 1e-6
    if weak.any() and not np.linalg.norm(mixed(directions[:, weak].T / units)) < 1e-12:
        return None
    return directions[:, ~weak], np.sqrt(power[~weak])
