"""Ridge at every alpha from one SVD: alpha only shrinks each singular direction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats, Ints
from ...tables.features import Features
from .basis import fit_monomials
from .factor import compress, svd
from .fit import Fit
from .least_squares import fit_degrees


@dataclass(frozen=True)
class RidgeFit(Fit):
    """A path that includes alpha = 0. Least squares predicts for it, as one more term."""

    plain: Fit

    def expand(self, features: Features) -> Floats:
        return np.vstack([super().expand(features), self.plain.predict(features)])


def fit_ridge(
    features: Features,
    y: Floats,
    alphas: Sequence[float] | Floats | Ints,
    *,
    degree: int,
    standardize: bool,
) -> Fit:
    alpha = np.asarray(alphas, dtype=float)
    if not alpha.any():
        return fit_degrees(features, y, [degree] * len(alpha))
    basis, terms = fit_monomials(features, degree, standardize=standardize)
    root = compress(terms[1:], y - y.mean())
    (U, s, Vt), target = svd(root[:, :-1]), root[:, -1]
    free = alpha == 0
    along = s / (s**2 + np.where(free, np.inf, alpha)[:, None]) * (target @ U)
    slopes, loss = along @ Vt, np.sum(((along * s) @ U.T - target) ** 2, axis=1) / len(y)
    fit = Fit(basis, terms, np.column_stack([np.where(free, 0, y.mean()), slopes]), loss)
    if not free.any():
        return fit

    plain = fit_degrees(features, y, [degree])
    return RidgeFit(
        basis,
        np.vstack([terms, plain.respond(plain.terms)]),
        np.column_stack([fit.weights, free]),
        np.where(free, plain.loss, loss),
        replace(plain, terms=np.empty((0, 0))),
    )
