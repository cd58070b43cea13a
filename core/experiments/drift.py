"""What shuffling assumes: that later rows come from the same world as earlier ones."""

from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import KFold, TimeSeriesSplit

from ..arrays import Floats, Ints

PAST, FUTURE, HISTORIES = 180, 30, 40
DRIFTS = np.arange(21) / 50


@dataclass(frozen=True)
class Drift:
    y: Floats  # (drifts, rows) of the first history
    trend: Floats  # (drifts, rows): the line that its last forward fold fits
    errors: dict[str, Floats]  # by way of validating: (drifts,) MSE, averaged over the histories


def drifting_errors(seed: int = 3) -> Drift:
    """Fit a straight trend to noise around a level that wanders by `drift` a step."""
    rng, time = np.random.default_rng(seed), np.arange(PAST + FUTURE)
    terms = np.vander(time, 2).T
    noise, steps = rng.normal(size=(2, HISTORIES, 1, len(time)))
    y = noise + DRIFTS[:, None] * steps.cumsum(axis=2)

    def trend(train: Ints) -> Floats:
        lines: Floats = y[..., train] @ np.linalg.pinv(terms[:, train]) @ terms
        return lines

    schemes = {
        "shuffled": KFold(5, shuffle=True, random_state=0).split(time[:PAST]),
        "forward": TimeSeriesSplit(3, test_size=FUTURE).split(time[:PAST]),
        "test": [(time[:PAST], time[PAST:])],
    }
    errors = {
        name: np.mean([((trend(a) - y)[..., b] ** 2).mean(axis=(0, 2)) for a, b in folds], axis=0)
        for name, folds in schemes.items()
    }
    return Drift(y[0], trend(time[: PAST - FUTURE])[0], errors)
