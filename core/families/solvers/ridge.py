"""Ridge at every alpha from one SVD: alpha only shrinks each singular direction."""

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats
from ...tables.features import Features
from .basis import fit_monomials
from .factor import compress, svd
from .fit import LinearPath
from .least_squares import fit_degrees, with_least_squares


def fit_ridge(
    features: Features, y: Floats, alphas: ArrayLike, *, degree: int, standardize: bool
) -> LinearPath:
    alphas = np.asarray(alphas, dtype=float)
    if not alphas.any():
        return fit_degrees(features, y, [degree] * len(alphas))
    basis, terms = fit_monomials(features, degree, standardize=standardize)
    root = compress(terms[1:], y - y.mean())
    target = root[:, -1]
    U, s, Vt = svd(root[:, :-1])

    penalties = np.where(alphas == 0, np.inf, alphas)  # least squares will replace these
    along = s / (s**2 + penalties[:, None]) * (target @ U)
    loss = np.sum(((along * s) @ U.T - target) ** 2, axis=1) / len(y)
    path = LinearPath(basis, np.insert(along @ Vt, 0, y.mean(), axis=1), loss)
    return with_least_squares(path, alphas == 0, features, y)
