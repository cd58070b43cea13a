"""Ridge at every alpha from one SVD: alpha only shrinks each singular direction."""

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats
from ...tables.features import Features
from .basis import fit_monomials
from .factor import compress, svd, wide_svd
from .fit import LinearPath
from .least_squares import fit_degrees, with_least_squares


def fit_ridge(
    features: Features, y: Floats, alphas: ArrayLike, *, degree: int, standardize: bool
) -> LinearPath:
    alphas = np.asarray(alphas, dtype=float)
    if not alphas.any():
        return fit_degrees(features, y, [degree] * len(alphas))
    basis, terms = fit_monomials(features, degree, standardize=standardize)
    penalties = np.where(alphas == 0, np.inf, alphas)[:, None]  # least squares replaces these
    centred = y - y.mean()
    if standardize and (found := wide_svd(terms[1:].T)):
        # The weights are a mix of the few rows, which saves finding the large Vᵀ.
        U, s = found
        along = (centred @ U) / (s**2 + penalties)
        slopes = (along @ U.T) @ terms[1:].T
        residuals = (along * s**2) @ U.T - centred
    else:
        root = compress(terms[1:], centred)
        U, s, Vt = svd(root[:, :-1])
        along = s / (s**2 + penalties) * (root[:, -1] @ U)
        slopes = along @ Vt
        residuals = (along * s) @ U.T - root[:, -1]
    weights = np.insert(slopes, 0, y.mean(), axis=1)
    path = LinearPath(basis, weights, np.vecdot(residuals, residuals) / len(y))
    return with_least_squares(path, alphas == 0, features, y)
