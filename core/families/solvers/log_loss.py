"""What logistic regression minimises, with its gradient and its Hessian."""

import numpy as np
from scipy.linalg import helmert

from ...arrays import Floats, Ints, blocks
from ...tables.encoding import root_mean_squares

LARGEST_SCORE = 700  # beyond it exp overflows, and a row's loss is the score itself
WEIGHTS_A_STEP = 25  # a Hessian costs about as much as one step for each so many weights
MOST_BLOCK_WIDTH = 30  # a Hessian's products need long runs of rows to be quick
ROUGH_REACH = 1e6  # larger terms could overflow single precision
ROUGH_FLOOR = 1e-12


class LogLoss:
    """Summed log loss plus penalty × |w|² / 2, the intercepts left free.

    The best class weights sum to zero, so K classes need only K - 1 contrasts between them.
    Weights have the shape (batch, contrasts × terms).
    """

    def __init__(self, terms: Floats, y: Ints) -> None:
        classes = int(y.max()) + 1
        self.y = y
        self.away = 1.0 - 2 * y  # of two classes: the sign of a score for the wrong one
        self.terms = terms
        self.contrasts = np.array([[-0.5], [0.5]]) if classes == 2 else helmert(classes).T
        self.shrink = np.tile(np.r_[0, np.ones(len(terms) - 1)], classes - 1)
        self.reach = np.tile(root_mean_squares(self.terms), classes - 1)
        self.patience = 1 + self.reach.size // WEIGHTS_A_STEP
        self.rough = self.reach.size > WEIGHTS_A_STEP and self.reach.max() < ROUGH_REACH

    def evaluate(self, weights: Floats, penalties: Floats) -> tuple[Floats, Floats]:
        unpenalised = self._two_classes if len(self.contrasts) == 2 else self._more_classes
        loss, gradient = unpenalised(weights)
        pull = penalties[:, None] * self.shrink * weights
        return loss + np.vecdot(pull, weights) / 2, gradient + pull

    def _two_classes(self, weights: Floats) -> tuple[Floats, Floats]:
        loss, gradient = np.zeros(len(weights)), np.zeros(weights.shape)
        for rows in blocks(len(self.y), len(weights) + len(self.terms) // 2):
            terms, away = self.terms[:, rows], self.away[rows]
            scores = weights @ terms
            scores *= away
            if scores.max() > LARGEST_SCORE:
                loss += np.maximum(scores - LARGEST_SCORE, 0).sum(axis=1)
                np.minimum(scores, LARGEST_SCORE, out=scores)
            odds = np.exp(scores, out=scores)  # of the wrong class
            loss += np.log1p(odds).sum(axis=1)
            odds /= 1 + odds
            odds *= away
            gradient += odds @ terms.T
        return loss, gradient

    def _more_classes(self, weights: Floats) -> tuple[Floats, Floats]:
        batch, classes, width = len(weights), len(self.contrasts), len(self.terms)
        class_weights = (self.contrasts @ weights.reshape(batch, -1, width)).reshape(-1, width)
        loss, gradient = np.zeros(batch), np.zeros(class_weights.shape)
        for rows in blocks(len(self.y), len(class_weights) + width // 2):
            terms, y = self.terms[:, rows], self.y[rows]
            scores = (class_weights @ terms).reshape(batch, classes, -1)
            cells, true_cells = scores.reshape(batch, -1), y * len(y) + np.arange(len(y))
            scores -= cells.take(true_cells, axis=1)[:, None]
            if scores.max() > LARGEST_SCORE:
                excess = np.maximum(scores.max(axis=1) - LARGEST_SCORE, 0)
                scores -= excess[:, None]
                loss += excess.sum(axis=1)
            odds = np.exp(scores, out=scores)  # of each class, against the true one
            cells[:, true_cells] = 0
            against = odds.sum(axis=1)
            loss += np.log1p(against).sum(axis=1)
            cells[:, true_cells] = -against
            odds *= 1 / (1 + against[:, None])
            gradient += odds.reshape(batch * classes, -1) @ terms.T
        by_contrast = self.contrasts.T @ gradient.reshape(batch, classes, width)
        return loss, by_contrast.reshape(weights.shape)

    def hessian(self, weights: Floats, penalty: float) -> Floats:
        """A sum over pairs of classes. p - p² would lose its digits where a row is all but sure."""
        width, classes = len(self.terms), len(self.contrasts)
        class_weights = self.contrasts @ weights.reshape(-1, width)
        size = width if classes == 2 else classes * width
        pairs = np.zeros((size, size))
        for rows in blocks(len(self.y), min(len(weights), MOST_BLOCK_WIDTH)):
            terms = self.terms[:, rows]
            p = softmax(class_weights @ terms)
            spread = np.sqrt(p[:1] * p[1:]) if classes == 2 else p
            if self.rough:
                # Products of smaller chances would be subnormal, which is very slow.
                spread = np.maximum(spread, ROUGH_FLOOR).astype(np.float32)
                terms = terms.astype(np.float32)
            weighted = (spread[:, None] * terms).reshape(size, -1)
            pairs += weighted @ weighted.T
        hessian = pairs if classes == 2 else self._between_contrasts(pairs)
        hessian[np.diag_indices(len(weights))] += penalty * self.shrink
        return hessian

    def _between_contrasts(self, pairs: Floats) -> Floats:
        """From the sums of p_a p_b x xᵀ, for every two classes a and b."""
        width, classes = len(self.terms), len(self.contrasts)
        each = np.arange(classes)
        by_class = -pairs.reshape(classes, width, classes, width).swapaxes(1, 2)
        by_class[each, each] = 0
        by_class[each, each] = -by_class.sum(axis=1)
        half = np.tensordot(by_class, self.contrasts, (1, 0))  # (class, term, term, contrast)
        whole = np.tensordot(self.contrasts, half, (0, 0)).swapaxes(2, 3)
        return whole.reshape(self.reach.size, -1)


def softmax(scores: Floats) -> Floats:
    """Turn scores of shape (..., classes, rows) into probabilities, in place."""
    scores -= scores.max(axis=-2, keepdims=True)
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=-2, keepdims=True)
    return scores
