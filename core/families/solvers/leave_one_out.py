"""Leave-one-out least squares without refitting: a row's error, left out, is e / (1 - leverage)."""

import numpy as np

from ...arrays import Floats, Ints
from ...tables.features import Features
from .basis import fit_orthogonal

DEPENDENT = 1e-7  # a term is a mix of earlier ones when less than this share of it is new
FEW_DIGITS = 1e-5  # a difference below this share of its parts has lost too many


def leave_one_out(features: Features, y: Floats, degrees: Ints) -> tuple[Floats, Floats, Ints]:
    """Training and validation MSE of shape (degrees, rows), and the rows that need a real refit.

    The formula loses its digits for a row that all but decides its own prediction.
    """
    shape = len(degrees), len(y)
    every_row = np.empty(shape), np.empty(shape), np.arange(len(y))
    if features.gaps or len(features.codes):  # a median or a category depends on the row left out
        return every_row
    basis, terms = fit_orthogonal(features, int(degrees.max()))
    Q, R = np.linalg.qr(terms.T)
    if len(terms) >= len(y) or np.abs(R.diagonal()).min() < DEPENDENT * np.sqrt(len(y)):
        return every_row
    inside = np.arange(len(terms)) < np.array([[basis.size(degree)] for degree in degrees])
    centred = y - y.mean()
    residual = centred - (inside * (centred @ Q)) @ Q.T
    slack = np.maximum(1 - inside @ (Q**2).T, FEW_DIGITS / 2)  # 1 - leverage
    total = np.sum(residual**2, axis=1, keepdims=True)
    rest = total - residual**2 / slack
    unsure = np.flatnonzero(np.any((slack < FEW_DIGITS) | (rest < FEW_DIGITS * total), axis=0))
    return rest / (len(y) - 1), (residual / slack) ** 2, unsure
