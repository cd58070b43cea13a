"""The imputing, one-hot coding and scaling that are learnt from training rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from ..text import _
from ..wording import listing, quoted
from .features import MAX_CATEGORIES, MIN_FREQUENCY, Features

NO_INDICATOR = -1
ROUNDING = 1e-15  # a deviation below this share of the mean is only the mean's rounding


@dataclass(frozen=True)
class Indicator:
    """Whether a category column holds one label."""

    column: str
    label: str | None  # None stands for any of the rare ones

    @property
    def name(self) -> str:
        if self.label is None:
            return _("{column}: rare", column=self.column)
        return _("{column} = {label}", column=self.column, label=self.label)


@dataclass(frozen=True)
class OneHot:
    """Which indicator column each level of one category column gets."""

    levels: tuple[str, ...]
    indicators: Ints  # (levels,)
    unseen: int  # the indicator of any other label

    def indicators_for(self, levels: tuple[str, ...]) -> Ints:
        """For another table's levels. In both, the last one stands for "missing"."""
        if levels == self.levels:
            return self.indicators
        known = pd.Index(self.levels[:-1], dtype=object).get_indexer(levels[:-1])
        labelled = np.where(known < 0, self.unseen, self.indicators[known])
        return np.append(labelled, self.indicators[-1])


class Encoder:
    """Takes other rows' columns by name, and their categories by label."""

    def __init__(self, training: Features) -> None:
        self.training = training
        self.indicators: list[Indicator] = []
        self._medians: dict[int, float] = {}
        self._one_hots = [self._one_hot(column) for column in range(len(training.codes))]

    def matrix(self, features: Features) -> Floats:
        """The indicators and then the numbers, in the shape (columns, rows)."""
        columns = np.zeros((len(self.indicators) + len(self.training.numbers), len(features)))
        self.encode(features, *np.split(columns, [len(self.indicators)]))
        return columns

    def encode(self, features: Features, indicators: Floats, numbers: Floats) -> None:
        """Write the rows into `indicators` (all zero so far) and `numbers`."""
        sources = _positions(self.training.category_names, features.category_names)
        for one_hot, source in zip(self._one_hots, sources, strict=True):
            indicator = one_hot.indicators_for(features.levels[source])[features.codes[source]]
            rows = np.flatnonzero(indicator != NO_INDICATOR)
            indicators[indicator[rows], rows] = 1

        sources = _positions(self.training.number_names, features.number_names)
        features.numbers.take(sources, axis=0, out=numbers, mode="clip")  # "raise" would buffer
        gaps = set(features.gaps)
        for column, source in enumerate(sources):
            if source in gaps:
                numbers[column, np.isnan(numbers[column])] = self._median(column)

    def _median(self, column: int) -> float:
        """Found on demand, since most columns have no gap to fill."""
        if column not in self._medians:
            values = self.training.numbers[column]
            known = values[~np.isnan(values)]
            self._medians[column] = float(np.median(known)) if known.size else 0.0
        return self._medians[column]

    def _one_hot(self, column: int) -> OneHot:
        name, levels = self.training.category_names[column], self.training.levels[column]
        counts = np.bincount(self.training.codes[column], minlength=len(levels))
        own = _frequent(counts) if self.training.pool else np.flatnonzero(counts)
        has_rare = len(own) < np.count_nonzero(counts)
        rare = len(self.indicators) + len(own) if has_rare else NO_INDICATOR
        indicators = np.full(len(levels), rare)
        indicators[own] = len(self.indicators) + np.arange(len(own))
        self.indicators += [Indicator(name, levels[level]) for level in own]
        if has_rare:
            self.indicators.append(Indicator(name, None))
        return OneHot(levels, indicators, rare)


def _positions(wanted: tuple[str, ...], given: tuple[str, ...]) -> Sequence[int]:
    if wanted == given:
        return range(len(wanted))
    if absent := [quoted(name) for name in wanted if name not in given]:
        raise InputError(
            _(
                "These rows lack columns that the model needs, or hold another type in them: "
                "{columns}.",
                columns=listing(absent),
            )
        )
    return [given.index(name) for name in wanted]


def _frequent(counts: Ints) -> Ints:
    frequent = np.flatnonzero(counts >= MIN_FREQUENCY)
    commonest = np.argsort(counts[frequent], kind="stable")[-(MAX_CATEGORIES - 1) :]
    return np.sort(frequent[commonest])


def root_mean_squares(values: Floats) -> Floats:
    """Of each row."""
    roots: Floats = np.sqrt(np.vecdot(values, values) / values.shape[1])
    return roots


def standardize_rows(values: Floats, *, scale: bool = True) -> tuple[Floats, Floats]:
    """Centre, and if asked scale, each row in place. Return the means and the divisors."""
    mean = values.mean(axis=1, keepdims=True)
    values -= mean
    deviation = root_mean_squares(values)[:, None]
    constant = deviation <= ROUNDING * np.abs(mean)
    mean[constant] += values[:, :1][constant]
    values[constant.ravel()] = 0
    if not scale:
        return mean, np.ones_like(mean)
    divisor = np.where(constant, 1, deviation)
    values *= 1 / divisor
    return mean, divisor
