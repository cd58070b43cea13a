"""L2 logistic regression at every C.

With nothing to go on, the solver walks from the strongest penalty to the weakest, each answer
starting the next. Given the path of similar rows, such as another fold, it corrects all Cs at once.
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
from .factor import compress, svd
from .fit import LinearPath
from .log_loss import LogLoss, softmax
from .newton import Minima, minimise

KEPT_CELLS = 12_000_000  # the most memory, in floats, that a path's Hessians may hold
GUESS_POINTS = 6  # the earlier answers that a guess is extrapolated from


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
    redundant = len(terms) > len(y) or (degree > 1 and not standardize)
    rotation = _whitening(terms) if redundant else None
    f = LogLoss(terms, (np.cumsum(present) - 1)[y], rotation)
    penalties = 1 / np.asarray(Cs, dtype=float)

    start = near.minima if isinstance(near, LogisticPath) else None
    if start and rotation is None and start.weights.shape == (len(penalties), f.reach.size):
        minima = minimise(f, penalties, start.weights, start.inverses)
    else:
        minima = _walk(f, penalties)
    weights = f.contrasts @ minima.weights.reshape(len(penalties), f.contrasts.shape[1], -1)
    return LogisticPath(
        basis,
        weights if rotation is None else np.tensordot(weights, rotation, 1),
        np.maximum(minima.values - penalties * (minima.weights**2 @ f.shrink) / 2, 0) / len(y),
        np.flatnonzero(present),
        classes,
        minima if minima.inverses else None,
    )


def _walk(f: LogLoss, penalties: Floats) -> Minima:
    order = np.argsort(-penalties)
    weights, values = np.zeros((len(order), f.reach.size)), np.empty(len(order))
    kept = [np.empty(0)] * len(order) if _is_head_start(f, len(order)) else []
    inverses: list[Floats] = []
    renewed_at = last_penalty = np.inf
    trend = Trend(f.reach)
    for i in order:
        # An inverse from a far stronger penalty takes steps so short that they look like arrival,
        # unless that penalty was already a small part of the curvature in every direction.
        if penalties[i] < renewed_at / 10:
            if inverses and renewed_at * (inverses[0].diagonal() @ f.shrink) > 1:
                inverses = []
            renewed_at = penalties[i]
        if inverses:
            _ease(inverses[0], (last_penalty - penalties[i]) * f.shrink)
        last_penalty = penalties[i]
        position = np.log(penalties[i])
        found = minimise(f, penalties[[i]], trend.at(position)[None], inverses)
        weights[i], values[i], inverses = found.weights[0], found.values[0], found.inverses
        trend.add(position, weights[i])
        if kept:
            kept[i] = inverses[0].copy("F")
    return Minima(weights, values, kept)


def _ease(inverse: Floats, relief: Floats) -> None:
    """Rescale an inverse Hessian for a weaker penalty. For a diagonal one this is exact."""
    scale = np.maximum(1 - relief * inverse.diagonal(), 0.1) ** -0.5
    inverse *= scale
    inverse *= scale[:, None]


def _is_head_start(f: LogLoss, values: int) -> bool:
    """With many weights and few rows, paths differ so much between folds that walking is faster."""
    size, rows = f.reach.size, f.terms.shape[1]
    return (values == 1 or size <= 40 or rows >= 30 * size) and values * size**2 <= KEPT_CELLS


class Trend:
    """Extrapolates the last answers, by Newton's divided differences, to guess the next."""

    def __init__(self, reach: Floats) -> None:
        self.scales = reach**2
        self.positions: list[float] = []  # the latest first
        self.differences: list[Floats] = []  # of order 0, 1, ...

    def add(self, position: float, weights: Floats) -> None:
        if position in self.positions:
            return
        differences = [weights]
        for earlier, difference in zip(self.positions, self.differences, strict=True):
            differences.append((differences[-1] - difference) / (position - earlier))
        self.positions = [position, *self.positions][:GUESS_POINTS]
        self.differences = differences[:GUESS_POINTS]

    def at(self, position: float) -> Floats:
        """Corrections are added only while they shrink, so a coarse grid gets a cautious guess."""
        guess = np.zeros(len(self.scales))
        factor, last_size = 1.0, np.inf
        for earlier, difference in zip(self.positions, self.differences, strict=True):
            size = factor**2 * (difference**2 @ self.scales)
            if size > last_size:
                break
            guess += factor * difference
            factor *= position - earlier
            last_size = size
        return guess


def _whitening(terms: Floats) -> Floats:
    """Rows that mix nearly parallel terms into orthogonal ones, no more than there are rows."""
    s, Vt = svd(compress(terms[1:], terms[0])[:, :-1])[1:]
    rotation = np.zeros((1 + len(s), len(terms)))
    rotation[0, 0] = 1
    rotation[1:, 1:] = Vt / np.maximum(s / np.sqrt(terms.shape[1]), 1)[:, None]
    return rotation
