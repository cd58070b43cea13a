"""Matrix factorisations that keep their digits on badly scaled terms."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack

from ...arrays import Floats, blocks

TALL = 4  # rows to a column, from which the Gram matrix is worth trying
NARROW = 60  # columns, below which QR is faster a block of rows at a time
UNEVEN = 1e4  # the ratio of columns' sizes from which the usual SVD loses digits
WEAK = 1e-6  # an eigenvalue of a scaled Gram matrix below this has too few digits
EMPTY = 1e-12  # the length of a mix of unit vectors that counts as none


def compress(terms: Floats, y: Floats) -> Floats:
    """A few rows that stand in for all: columns with the same inner products as [terms, y]."""
    width = len(terms) + 1
    rows = len(y)
    if rows <= width:
        return np.vstack([terms, y]).T
    if rows > TALL * width:
        gram = np.empty((width, width))
        gram[:-1, :-1] = terms @ terms.T
        gram[-1, -1] = y @ y
        gram[-1, :-1] = gram[:-1, -1] = terms @ y
        norms = np.sqrt(gram.diagonal())
        if found := _from_gram(gram, norms, lambda mix: mix[:, :-1] @ terms + mix[:, -1:] * y):
            directions, lengths = found
            return (directions * lengths).T * norms
    root = np.empty((0, width))
    runs = blocks(rows, width) if width < NARROW else [slice(None)]
    for run in runs:
        more = np.vstack([terms[:, run], y[run]])
        root = triangle(np.hstack([root.T, more]).T)
    return root


def triangle(matrix: Floats) -> Floats:
    """The R of a QR factorisation."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def svd(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """U, s, Vᵀ. Raw powers differ hugely in size, and then only Jacobi's method finds a small s."""
    rows, columns = matrix.shape
    norms = np.sqrt(np.einsum("ij,ij->j", matrix, matrix))
    if norms.any() and norms.max() >= UNEVEN * norms[norms > 0].min():
        tall = np.vstack([matrix, np.zeros((max(columns - rows, 0), columns))])
        s, U, V, work, *_status = lapack.dgejsv(tall, joba=0, jobr=0, jobp=0)
        return U[:rows], s * (work[0] / work[1]), V.T
    if found := wide_svd(matrix):
        U, s = found
        return U, s, (U / s).T @ matrix
    return np.linalg.svd(matrix, full_matrices=False)


def wide_svd(matrix: Floats) -> tuple[Floats, Floats] | None:
    """The U and s of a wide matrix. None if it is not wide, or if this quick way is unsafe."""
    rows, columns = matrix.shape
    if columns <= rows:
        return None
    gram = matrix @ matrix.T
    unit = np.sqrt(gram.diagonal().max())
    if unit and (found := _from_gram(gram, np.full(rows, unit), lambda mix: mix @ matrix)):
        directions, lengths = found
        return directions, lengths * unit
    return None


def _from_gram(
    gram: Floats, units: Floats, mixed: Callable[[Floats], Floats]
) -> tuple[Floats, Floats] | None:
    """The U and s of vectors, each in its unit, from their inner products; None if that is unsafe.

    This is many times faster than QR or SVD, but squares the condition number. It serves when every
    direction is either strong or, checked on the vectors themselves by `mixed`, exactly empty.
    """
    units = np.where(units > 0, units, 1)
    power, directions = np.linalg.eigh(gram / units / units[:, None])
    weak = power < WEAK
    if weak.any() and not np.linalg.norm(mixed(directions[:, weak].T / units)) < EMPTY:
        return None
    return directions[:, ~weak], np.sqrt(power[~weak])
