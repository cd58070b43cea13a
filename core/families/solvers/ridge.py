"""Ridge at every alpha from one SVD: alpha only shrinks each singular direction."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ...tables.features import Features
from ..path import Weights
from .basis import fit_monomials
from .factor import compress, svd
from .fit import LinearPath
from .least_squares import fit_degrees


@dataclass(frozen=True)
class RidgePath(LinearPath):
    """A path that includes alpha = 0. Least squares predicts for it, as one more term."""

    plain: LinearPath

    def expand(self, features: Features) -> Floats:
        return np.vstack([super().expand(features), self.plain.predict(features)])

    def named_weights(self, labels: tuple[str, ...]) -> Weights:
        """Least squares has its own basis, so alpha = 0 has no weights to show."""
        slopes, is_plain = self.weights[:, 1:-1], self.weights[:, -1:] == 1
        return Weights(self.basis.names()[1:], np.where(is_plain, np.nan, slopes))


def fit_ridge(
    features: Features,
    y: Floats,
    alphas: Sequence[float] | Floats | Ints,
    *,
    degree: int,
    standardize: bool,
) -> LinearPath:
    alpha = np.asarray(alphas, dtype=float)
    if not alpha.any():
        return fit_degrees(features, y, [degree] * len(alpha))
    basis, terms = fit_monomials(features, degree, standardize=standardize)
    root = compress(terms[1:], y - y.mean())
    (U, s, Vt), target = svd(root[:, :-1]), root[:, -1]
    free = alpha == 0
    along = s / (s**2 + np.where(free, np.inf, alpha)[:, None]) * (target @ U)
    slopes, loss = along @ Vt, np.sum(((along * s) @ U.T - target) ** 2, axis=1) / len(y)
    fit = LinearPath(basis, np.column_stack([np.where(free, 0, y.mean()), slopes]), loss)
    if not free.any():
        return fit

    plain = fit_degrees(features, y, [degree])
    return RidgePath(
        basis, np.column_stack([fit.weights, free]), np.where(free, plain.loss, loss), plain
    )
