"""Solving (G + shift × I) x = y for many shifts, from one reduction of G to three diagonals.

That takes a fifth of the time of G's eigenvectors.
"""

import numpy as np
from scipy.linalg import lapack

from ...arrays import Floats

LEAST_SHIFT = 1e-9  # of G's largest eigenvalue, which leaves seven digits even if G is singular
BLOCK = 64  # columns of workspace, for LAPACK's fast blocked routines


def solve_shifted(gram: Floats, y: Floats, shifts: Floats) -> Floats | None:
    """Of shape (shifts, rows), for a matrix of inner products. None if a shift is too small."""
    rows = len(y)
    packed, diagonal, beside, scales, _status = lapack.dsytrd(gram, lower=True, lwork=BLOCK * rows)
    largest = diagonal.max() + 2 * np.abs(beside).max()  # at most, by Gershgorin's theorem
    if not shifts.min() >= LEAST_SHIFT * largest:
        return None

    def rotated(vectors: Floats, way: str) -> Floats:
        """By the reduction's Q ("N") or Qᵀ ("T"), which leave the first row alone."""
        room = BLOCK * (len(shifts) + BLOCK + 1)
        rest = lapack.dormqr("L", way, packed[1:, :-1], scales, vectors[1:], room)[0]
        return np.vstack([vectors[:1], rest])

    # The systems stand one after another in one long one, with zeros between them.
    diagonals = (diagonal + shifts[:, None]).ravel()
    besides = np.tile(np.r_[beside, 0], len(shifts))[:-1]
    sides = np.tile(rotated(y[:, None], "T"), (len(shifts), 1))
    solutions = lapack.dptsv(diagonals, besides, sides)[2]
    return rotated(solutions.reshape(len(shifts), rows).T, "N").T
