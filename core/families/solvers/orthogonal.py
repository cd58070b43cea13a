"""Polynomials in one column that are orthonormal over the training rows (Arnoldi's method).

They are defined by a recurrence H, with z q[k] = H[:, k] @ q. Each function writes q[2] and
onwards into rows that the caller gives, since those are a fit's largest arrays.
"""

from collections.abc import Sequence

import numpy as np
from scipy.linalg.blas import daxpy

from ...arrays import Floats

ORTHOGONAL = 1e-11  # the largest overlap that counts as none
FIRST_ROWS = 200  # that nearly always show more distinct values than a degree needs


def learn_polynomials(q: Sequence[Floats]) -> Floats:
    """Return H. q[0] holds ones, and q[1] the standardised column.

    In exact arithmetic, a polynomial overlaps only the two before it. Rounding undoes that where
    some values lie far out, which shows in the last one; then each is cleared of all the others.
    """
    z = q[1]
    distinct = len(np.unique(z[:FIRST_ROWS]))
    if distinct < len(q):
        distinct = len(np.unique(z))
    H = _arnoldi(q, distinct, thorough=False)
    last = min(len(q), distinct) - 1
    if any(abs(earlier @ q[last]) > ORTHOGONAL * len(z) for earlier in q[:last]):
        return _arnoldi(q, distinct, thorough=True)
    return H


def _arnoldi(q: Sequence[Floats], distinct: int, *, thorough: bool) -> Floats:
    z = q[1]
    H = np.eye(len(q), len(q) - 1, -1)
    for k in range(1, min(len(q) - 1, distinct)):
        new = np.multiply(z, q[k], out=q[k + 1])
        for earlier in [k - 1, k, *range(k + 1)] if thorough else [k - 1, k]:
            overlap = q[earlier] @ new / len(z)
            daxpy(q[earlier], new, a=-overlap)
            H[earlier, k] += overlap
        if k + 1 < distinct:
            H[k + 1, k] = np.sqrt(new @ new / len(z)) or 1
            new *= 1 / H[k + 1, k]
    for vanishing in q[max(distinct, 2) :]:  # these are zero on every training row
        vanishing[:] = 0
    return H


def repeat_polynomials(q: Sequence[Floats], H: Floats) -> None:
    """The same polynomials, on the other rows in q[1]."""
    for k in range(1, len(q) - 1):
        new = np.multiply(q[1], q[k], out=q[k + 1])
        for earlier in np.flatnonzero(H[: k + 1, k]).tolist():
            daxpy(q[earlier], new, a=-H[earlier, k])
        new *= 1 / H[k + 1, k]
