"""How much the error on unseen rows rises when one column is shuffled."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.stats import rankdata
from sklearn.base import BaseEstimator
from sklearn.inspection import permutation_importance

from ..arrays import Floats, sample
from ..scoring.losses import METRICS, Metric
from ..tables.encoding import Encoder, standardize_rows
from ..tables.features import Features
from .unseen import Unseen, UnseenFold

FEWEST_SHUFFLES, MOST_SHUFFLES = 2, 10  # of a column over all folds, and within one
MOST_PREDICTIONS = 60_000  # where more than the fewest shuffles are made
LEADING = 15  # columns that are shown, and checked for correlations
CORRELATED = 0.7
COMMON = 0.1  # of the rows: rarer labels coincide by chance, and carry little
CORRELATION_ROWS = 2_000
CORRELATION_CELLS = 500_000  # ranking takes some 60 bytes for each


@dataclass(frozen=True)
class Importance:
    """The most important column comes first."""

    columns: tuple[str, ...]
    rises: Floats  # (columns, shuffles), in the metric's units
    metric: Metric
    correlated: tuple[tuple[str, str], ...]  # pairs, of which the first is a leading column

    @property
    def mean(self) -> Floats:
        return np.asarray(self.rises.mean(axis=1))

    @property
    def spread(self) -> Floats:
        """The standard deviation between folds and shuffles."""
        return np.asarray(self.rises.std(axis=1, ddof=1))

    @property
    def leading(self) -> tuple[str, ...]:
        return self.columns[:LEADING]

    @property
    def clear(self) -> list[str]:
        """The columns whose rise is over two standard errors."""
        noise = 2 * self.spread / np.sqrt(self.rises.shape[1])
        return [self.columns[place] for place in np.flatnonzero(self.mean > noise)]


def importance(unseen: Unseen) -> Importance:
    features = unseen.task.features
    metric = METRICS[unseen.task.metric]
    predictions = min(MOST_PREDICTIONS, unseen.most_cells // features.width)
    fewest = np.ceil(FEWEST_SHUFFLES / len(unseen.folds))
    repeats = int(np.clip(predictions / (unseen.rows * len(features.names)), fewest, MOST_SHUFFLES))
    rises = np.hstack(
        [
            fold.inspect(partial(_rises, fold, metric, repeats, seed))
            for seed, fold in enumerate(unseen.folds)
        ]
    )
    order = np.argsort(-rises.mean(axis=1), kind="stable")
    columns = tuple(features.names[place] for place in order)
    return Importance(columns, rises[order], metric, _correlated(features, columns))


def _rises(
    fold: UnseenFold, metric: Metric, repeats: int, seed: int, model: BaseEstimator, X: Floats
) -> Floats:
    def score(model: BaseEstimator, X: Floats, y: Floats) -> float:
        predicted = model.predict(X).T
        return -float(metric(y, predicted if fold.rows.classify else predicted[0]))

    found = permutation_importance(
        model, X, fold.rows.y, scoring=score, n_repeats=repeats, random_state=seed, n_jobs=1
    )
    return np.asarray(found.importances)


def _correlated(features: Features, ranking: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """Each leading column and its closest other, by the rank correlation of numbers and labels."""
    most = min(CORRELATION_ROWS, CORRELATION_CELLS // features.width)
    rows = features.take(sample(len(features), most))
    encoder = Encoder(rows)
    terms = encoder.matrix(rows)
    owners = np.array([*(each.column for each in encoder.indicators), *rows.number_names], object)
    is_kept = np.ones(len(terms), bool)
    shares = terms[: len(encoder.indicators)].mean(axis=1)
    is_kept[: len(shares)] = np.minimum(shares, 1 - shares) >= COMMON
    ranks, owners = rankdata(terms[is_kept], axis=1).astype(float), owners[is_kept]
    standardize_rows(ranks)

    pairs: list[tuple[str, str]] = []
    for column in ranking[:LEADING]:
        is_own = owners == column
        closeness = np.abs(ranks[is_own] @ ranks.T).max(axis=0, initial=0) / len(rows)
        closeness[is_own] = 0
        if closeness.max(initial=0) >= CORRELATED:
            other = owners[closeness.argmax()]
            if (other, column) not in pairs:
                pairs.append((column, other))
    return tuple(pairs)
