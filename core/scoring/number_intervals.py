"""Intervals for the errors of models that predicted a number for the same rows."""

from collections.abc import Mapping

import numpy as np

from ..arrays import Floats
from .intervals import Draws, Interval, beyond, random_weights
from .metrics import ratio, score_numbers

POWERS = {"mse": 2, "rmse": 2, "mae": 1, "r2": 2}  # to which each measure raises a row's miss


class NumberIntervals:
    def __init__(self, y: Floats, predicted: Mapping[str, Floats]) -> None:
        self.models = tuple(predicted)
        self._observed = {model: score_numbers(y, own) for model, own in predicted.items()}
        self._misses = {model: np.abs(y - own) for model, own in predicted.items()}
        losses = {(m, power): miss**power for m, miss in self._misses.items() for power in (1, 2)}
        centred = y - y.mean()
        self._far_out = beyond(np.abs(centred))
        by_row = [centred, centred**2, *losses.values()]
        means, pulls = [], []
        for weights, extra in random_weights(np.ones(len(y), dtype=int)):
            total = weights.sum(axis=1)
            means.append([weights @ values / total for values in by_row])
            pulls.append(extra / (extra + total))
        mean, mean_square, *mean_losses = np.concatenate(means, axis=1)
        self._variance = mean_square - mean**2
        self._mean_losses = dict(zip(losses, mean_losses, strict=True))
        self._pull = np.concatenate(pulls)

    def measures(self, model: str) -> list[str]:  # noqa: ARG002 (as in ClassIntervals)
        return list(POWERS)

    def interval(self, measure: str, model: str) -> Interval:
        """The extra row is far out yet predicted perfectly, or ordinary and predicted worst."""
        best = self._with_extra_row(measure, model, 0, self._far_out)
        worst = self._with_extra_row(measure, model, beyond(self._misses[model]))
        return self._draws(measure, model, best, worst).interval

    def difference(self, measure: str, first: str, second: str) -> Interval:
        """The extra row is the one on which the two differ most, with either of them ahead."""
        misses = np.array([self._misses[first], self._misses[second]])
        widest = misses[:, np.ptp(misses ** POWERS[measure], axis=0).argmax()]

        def draws(model: str) -> Draws:
            ends = (self._with_extra_row(measure, model, miss) for miss in widest)
            return self._draws(measure, model, *ends)

        return (draws(first) - draws(second)).interval

    def _draws(self, measure: str, model: str, *ends: Floats) -> Draws:
        value = getattr(self._observed[model], measure)
        return Draws(value, np.min(ends, axis=0), np.max(ends, axis=0))

    def _with_extra_row(self, measure: str, model: str, miss: float, away: float = 0) -> Floats:
        """`away` is how far the row's true value lies from the mean."""
        power, pull = POWERS[measure], self._pull
        loss: Floats = (1 - pull) * self._mean_losses[model, power] + pull * miss**power
        if measure == "rmse":
            return np.sqrt(loss)
        if measure == "r2":
            return 1 - ratio(loss, (1 - pull) * self._variance + pull * away**2)
        return loss
