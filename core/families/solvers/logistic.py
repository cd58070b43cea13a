"""L2 logistic regression at every C.

With nothing to go on, the solver walks along the path. Given the path of similar rows, such as
another fold's, it corrects all Cs at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ...errors import InputError
from ...limits import MAX_TERMS
from ...tables.features import Features
from ...text import _
from ..path import Path, Weights, for_every_class
from .basis import fit_monomials
from .factor import compress, svd, wide_svd
from .fit import LinearPath
from .log_loss import LogLoss, softmax
from .newton import Minima, minimise
from .walk import walk


@dataclass(frozen=True)
class LogisticPath(LinearPath):
    """`weights` has the shape (values, classes seen in training, terms)."""

    seen: Ints
    classes: int
    minima: Minima | None  # a head start for similar rows

    def respond(self, terms: Floats) -> Floats:
        values, seen, width = self.weights.shape
        scores = (self.weights.reshape(-1, width) @ terms).reshape(values, seen, -1)
        return for_every_class(softmax(scores), self.seen, self.classes)

    def named_weights(self, labels: tuple[str, ...]) -> Weights | None:
        slopes = self.weights[..., 1:]
        if len(labels) == 2:
            return self.basis.named(slopes[:, 1] - slopes[:, 0])
        one_class = self.basis.named(slopes[:, 0])
        assert one_class
        names = [
            _("{label}: {term}", label=labels[seen], term=term)
            for seen in self.seen
            for term in one_class.names
        ]
        columns = list(one_class.columns) * len(self.seen)
        spreads = np.tile(one_class.spreads, len(self.seen))
        return Weights(names, slopes.reshape(len(slopes), -1), columns, spreads)


def fit_logistic(
    features: Features,
    y: Ints,
    Cs: Sequence[float] | Floats,
    *,
    classes: int,
    degree: int,
    standardize: bool,
    near: Path | None = None,
) -> LogisticPath:
    present = np.bincount(y, minlength=classes) > 0
    if present.sum() < 2:
        raise InputError(
            _(
                "Some training rows hold only one class, so there is nothing to tell apart. "
                "Use stratified folds, or a class with more rows."
            )
        )
    basis, terms = fit_monomials(features, degree, standardize=standardize)
    if (unknowns := len(terms) * (present.sum() - 1)) > MAX_TERMS:
        raise InputError(
            _(
                "{classes} classes and {terms:,} terms need {weights:,} weights; the limit is "
                "{most:,}. Lower the degree, drop features, or pick a positive class.",
                classes=present.sum(),
                terms=len(terms),
                weights=unknowns,
                most=MAX_TERMS,
            )
        )
    way_back: list[Floats] = []
    if len(terms) > len(y) or (degree > 1 and not standardize):
        terms, way_back = _uncorrelated(terms, standardize)
    f = LogLoss(terms, (np.cumsum(present) - 1)[y])
    penalties = 1 / np.asarray(Cs, dtype=float)

    start = near.minima if isinstance(near, LogisticPath) else None
    if start and not way_back and start.weights.shape == (len(penalties), f.reach.size):
        minima = minimise(f, penalties, start.weights, start.inverses)
    else:
        minima = walk(f, penalties)
    weights = f.contrasts @ minima.weights.reshape(len(penalties), -1, len(terms))
    for matrix in way_back:
        weights = np.dstack([weights[..., :1], np.tensordot(weights[..., 1:], matrix, 1)])
    return LogisticPath(
        basis,
        weights,
        np.maximum(minima.values - penalties * (minima.weights**2 @ f.shrink) / 2, 0) / len(y),
        np.flatnonzero(present),
        classes,
        minima if minima.inverses and not way_back else None,
    )


def _uncorrelated(terms: Floats, standardized: bool) -> tuple[Floats, list[Floats]]:
    """Rotate nearly parallel terms into orthogonal ones, no more than there are rows.

    Return those, and the matrices whose product turns their slopes into the given terms' slopes.
    """
    if standardized and (found := wide_svd(terms[1:].T)):
        U, s = found
        return np.vstack([terms[0], (U * s).T]), [(U / s).T, terms[1:].T]
    Vt = svd(compress(terms[1:], terms[0])[:, :-1])[2]
    return np.vstack([terms[0], Vt @ terms[1:]]), [Vt]
