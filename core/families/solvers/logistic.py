"""L2 logistic regression at every C.

With nothing to go on, the solver walks from the strongest penalty to the weakest, each answer
starting the next. Given the path of similar rows, such as another fold, it corrects all Cs at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import helmert

from ...arrays import Floats, Ints, blocks
from ...errors import InputError
from ...limits import MAX_TERMS
from ...tables.features import Features
from ...text import _
from ..path import Path, Weights, for_every_class
from .basis import fit_monomials
from .factor import compress, svd
from .fit import LinearPath
from .newton import Minima, minimise

KEPT_CELLS = 12_000_000  # the most memory, in floats, that a path's Hessians may hold


@dataclass(frozen=True)
class LogisticPath(LinearPath):
    """`weights` has the shape (values, classes seen in training, terms)."""

    seen: Ints
    classes: int
    minima: Minima | None  # a head start for similar rows

    def respond(self, terms: Floats) -> Floats:
        values, seen, width = self.weights.shape
        scores = (self.weights.reshape(-1, width) @ terms).reshape(values, seen, -1)
        _softmax(scores)
        return for_every_class(scores, self.seen, self.classes)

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
        weights if rotation is None else weights @ rotation,
        np.maximum(minima.values - penalties * (minima.weights**2 @ f.shrink) / 2, 0) / len(y),
        np.flatnonzero(present),
        classes,
        minima if minima.inverses else None,
    )


class LogLoss:
    """Summed log loss plus penalty × |w|² / 2, the intercepts left free.

    The best class weights sum to zero, so K classes need only K - 1 contrasts between them.
    """

    def __init__(self, terms: Floats, y: Ints, rotation: Floats | None) -> None:
        classes = int(y.max()) + 1
        self.terms = terms if rotation is None else rotation @ terms
        self.contrasts = np.array([[-0.5], [0.5]]) if classes == 2 else helmert(classes).T
        self.truth = self.contrasts[y].T.copy()  # (contrasts, rows)
        lengths = np.ones(len(terms)) if rotation is None else np.sum(rotation**2, axis=1)
        self.shrink = np.tile(np.r_[0, lengths[1:]], classes - 1)
        typical = np.sqrt(np.einsum("ij,ij->i", self.terms, self.terms) / len(y))
        self.reach = np.tile(typical, classes - 1)
        self.patience = 1 + self.reach.size // 25

    def evaluate(self, weights: Floats, penalties: Floats) -> tuple[Floats, Floats]:
        flat = weights.reshape(-1, len(self.terms))
        loss, gradient = np.zeros(len(weights)), np.zeros_like(flat)
        residuals = self._two_classes if len(self.truth) == 1 else self._more_classes
        for rows in blocks(self.terms.shape[1], len(flat) + len(self.terms) // 2):
            terms = self.terms[:, rows]
            part, residual = residuals(flat @ terms, self.truth[:, rows])
            loss += part
            gradient += residual @ terms.T
        pull = penalties[:, None] * self.shrink * weights
        return loss + np.sum(pull * weights, axis=1) / 2, gradient.reshape(weights.shape) + pull

    def _two_classes(self, scores: Floats, truth: Floats) -> tuple[Floats, Floats]:
        away = -2 * truth
        scores *= away
        excess = 0.0
        if scores.max() > 700:  # exp would overflow, and the loss is the score itself there
            excess = np.maximum(scores - 700, 0).sum(axis=1)
            np.minimum(scores, 700, out=scores)
        odds = np.exp(scores, out=scores)  # of the wrong class
        loss = np.log1p(odds).sum(axis=1) + excess
        odds /= 1 + odds
        odds *= away
        return loss, odds

    def _more_classes(self, scores: Floats, truth: Floats) -> tuple[Floats, Floats]:
        scores = scores.reshape(-1, *truth.shape)
        p = self.contrasts @ scores
        loss = _softmax(p) - np.einsum("bcr,cr->br", scores, truth)
        return loss.sum(axis=1), (self.contrasts.T @ p - truth).reshape(-1, truth.shape[1])

    def hessian(self, weights: Floats, penalty: float) -> Floats:
        """A sum over pairs of classes. p - p² would lose its digits where a row is all but sure."""
        width, classes = len(self.terms), len(self.contrasts)
        class_weights = self.contrasts @ weights.reshape(-1, width)
        pairs: Any = 0
        for rows in blocks(self.terms.shape[1], min(len(weights), 30)):
            terms = self.terms[:, rows]
            p = class_weights @ terms
            _softmax(p)
            spread = np.sqrt(p[:1] * p[1:]) if classes == 2 else p
            weighted = (spread[:, None] * terms).reshape(-1, terms.shape[1])
            pairs += weighted @ weighted.T
        if classes > 2:
            first, second = np.triu_indices(classes, 1)
            apart = self.contrasts[first] - self.contrasts[second]
            each = pairs.reshape(classes, width, classes, width)[first, :, second]
            pairs = np.tensordot(apart[:, :, None] * apart[:, None], each, (0, 0)).swapaxes(1, 2)
        return np.diag(penalty * self.shrink) + pairs.reshape(len(weights), -1)


def _softmax(scores: Floats) -> Floats:
    """Turn scores of shape (..., classes, rows) into probabilities in place; return log Σ exp."""
    top = scores.max(axis=-2, keepdims=True)
    scores -= top
    np.exp(scores, out=scores)
    total = scores.sum(axis=-2, keepdims=True)
    scores /= total
    log_sum: Floats = (np.log(total) + top)[..., 0, :]
    return log_sum


def _walk(f: LogLoss, penalties: Floats) -> Minima:
    size, order = f.reach.size, np.argsort(-penalties)
    weights, values = np.zeros((len(order), size)), np.empty(len(order))
    kept = [np.empty(0)] * len(order) if _is_head_start(f, len(order)) else []
    inverses, renewed_at = list[Floats](), np.inf
    for k, i in enumerate(order):
        # An inverse from a far stronger penalty takes steps so short that they look like arrival.
        if penalties[i] < renewed_at / 10:
            inverses, renewed_at = [], penalties[i]
        found = minimise(f, penalties[[i]], _guess(penalties, weights, order[: k + 1]), inverses)
        weights[i], values[i], inverses = found.weights[0], found.values[0], found.inverses
        if kept:
            kept[i] = inverses[0].copy("F")
    return Minima(weights, values, kept)


def _is_head_start(f: LogLoss, values: int) -> bool:
    """With many weights and few rows, paths differ so much between folds that walking is faster."""
    size, rows = f.reach.size, f.terms.shape[1]
    return (values == 1 or size <= 40 or rows >= 30 * size) and values * size**2 <= KEPT_CELLS


def _guess(penalties: Floats, weights: Floats, path: Ints) -> Floats:
    """The weights at the end of `path`: the last answer, moved on as it last moved."""
    if len(path) < 3:
        return weights[path[:1]]
    before, after = np.diff(np.log(penalties[path[-3:]]))
    last, move = weights[path[-2]], weights[path[-2]] - weights[path[-3]]
    guess: Floats = last + move * (min(after / before, 1) if before else 0)
    return guess[None]


def _whitening(terms: Floats) -> Floats:
    """Rows that mix nearly parallel terms into orthogonal ones, no more than there are rows."""
    s, Vt = svd(compress(terms[1:], terms[0])[:, :-1])[1:]
    rotation = np.zeros((1 + len(s), len(terms)))
    rotation[0, 0] = 1
    rotation[1:, 1:] = Vt / np.maximum(s / np.sqrt(terms.shape[1]), 1)[:, None]
    return rotation
