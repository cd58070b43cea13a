"""Ridge at every alpha from one factorisation."""

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats
from ...tables.features import Features
from .basis import fit_monomials
from .factor import compress, svd
from .fit import LinearPath
from .least_squares import fit_degrees, with_least_squares
from .shifted import solve_shifted


def fit_ridge(
    features: Features, y: Floats, alphas: ArrayLike, *, degree: int, standardize: bool
) -> LinearPath:
    alphas = np.asarray(alphas, dtype=float)
    if not alphas.any():
        return fit_degrees(features, y, [degree] * len(alphas))
    basis, terms = fit_monomials(features, degree, standardize=standardize)
    penalties = np.where(alphas == 0, alphas.max(), alphas)  # least squares replaces these
    centred = y - y.mean()
    is_wide = standardize and len(terms) - 1 > len(y) > 1
    found = _as_mixes_of_rows(terms[1:], centred, penalties) if is_wide else None
    slopes, residuals = found or _by_svd(terms[1:], centred, penalties)
    weights = np.insert(slopes, 0, y.mean(), axis=1)
    path = LinearPath(basis, weights, np.vecdot(residuals, residuals) / len(y))
    return with_least_squares(path, alphas == 0, features, y)


def _by_svd(terms: Floats, y: Floats, penalties: Floats) -> tuple[Floats, Floats]:
    """Slopes and residuals. A penalty only shrinks each singular direction."""
    root = compress(terms, y)
    U, s, Vt = svd(root[:, :-1])
    along = s / (s**2 + penalties[:, None]) * (root[:, -1] @ U)
    return along @ Vt, (along * s) @ U.T - root[:, -1]


def _as_mixes_of_rows(terms: Floats, y: Floats, penalties: Floats) -> tuple[Floats, Floats] | None:
    """The same, from as many unknowns as there are rows. None if that would lose digits."""
    gram = terms.T @ terms
    mixes = solve_shifted(gram, y, penalties)
    return None if mixes is None else (mixes @ terms.T, mixes @ gram - y)
