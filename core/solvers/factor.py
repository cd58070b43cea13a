"""Matrix factorisations that keep their digits on badly scaled terms."""

import numpy as np
from scipy.linalg import lapack

from ..arrays import Floats, blocks


def compress(terms: Floats, y: Floats) -> Floats:
    """A few rows that stand in for all: columns with the same inner products as [terms, y].

    The Gram matrix is many times faster than QR, but squares the condition number. It serves
    when every direction is either strong or, checked on the rows themselves, exactly empty.
    """
    width, rows = len(terms) + 1, len(y)
    if rows <= width:
        return np.vstack([terms, y]).T
    if rows > 4 * width:
        gram = np.empty((width, width))
        gram[:-1, :-1], gram[-1, -1] = terms @ terms.T, y @ y
        gram[-1, :-1] = gram[:-1, -1] = terms @ y
        norms = np.sqrt(gram.diagonal())
        divisor = np.where(norms > 0, norms, 1)
        power, directions = np.linalg.eigh(gram / divisor / divisor[:, None])
        weak = power < 1e-6
        probe = directions[:, weak].T / divisor
        if not weak.any() or np.linalg.norm(probe[:, :-1] @ terms + probe[:, -1:] * y) < 1e-12:
            return np.sqrt(power[~weak, None]) * directions[:, ~weak].T * norms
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
    norms = np.linalg.norm(matrix, axis=0)
    if not norms.any() or norms.max() < 1e4 * norms[norms > 0].min():
        return np.linalg.svd(matrix, full_matrices=False)
    tall = np.vstack([matrix, np.zeros((max(columns - rows, 0), columns))])
    s, U, V, work, _, _ = lapack.dgejsv(tall, joba=0, jobr=0, jobp=0)
    return U[:rows], s * (work[0] / work[1]), V.T
