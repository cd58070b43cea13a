"""What shuffling assumes: that later rows come from the same world as earlier ones."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import KFold, TimeSeriesSplit

from ..arrays import Floats, Fold, Ints

PAST, FUTURE, HISTORIES = 180, 30, 40
DRIFTS = np.arange(21) / 50
FLATTERS = 1.15  # when the test error is this many times what was promised


@dataclass(frozen=True, eq=False)
class Drift:
    y: Floats  # (drifts, rows) of the first history
    trend: Floats  # (drifts, rows): the line that its last forward fold fits
    shuffled: Floats  # (drifts,) MSE, averaged over the histories, as are the next two
    forward: Floats
    test: Floats
    periods: tuple[Ints, Ints, Ints]  # that fold's training and validation rows, and the test rows

    @property
    def drifts(self) -> Floats:
        return DRIFTS

    @property
    def histories(self) -> int:
        return HISTORIES

    def does_shuffling_flatter(self, position: int) -> bool:
        return bool(self.test[position] > FLATTERS * self.shuffled[position])


def drifting_errors() -> Drift:
    """Fit a straight trend to noise around a level that wanders by `drift` a step."""
    rng = np.random.default_rng(3)
    time = np.arange(PAST + FUTURE)
    terms = np.vander(time, 2).T
    noise, steps = rng.normal(size=(2, HISTORIES, 1, len(time)))
    y = noise + DRIFTS[:, None] * steps.cumsum(axis=2)

    def trend(train: Ints) -> Floats:
        lines: Floats = y[..., train] @ np.linalg.pinv(terms[:, train]) @ terms
        return lines

    def error(folds: Iterable[Fold]) -> Floats:
        residuals = [(trend(train) - y)[..., valid] for train, valid in folds]
        mean: Floats = np.mean([np.mean(fold**2, axis=(0, 2)) for fold in residuals], axis=0)
        return mean

    past, future = time[:PAST], time[PAST:]
    forward = list(TimeSeriesSplit(3, test_size=FUTURE).split(past))
    train, valid = forward[-1]
    return Drift(
        y[0],
        trend(train)[0],
        shuffled=error(KFold(5, shuffle=True, random_state=0).split(past)),
        forward=error(forward),
        test=error([(past, future)]),
        periods=(train, valid, future),
    )
