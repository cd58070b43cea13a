"""One feature's rows in a few groups: by label, by value, or by a range of values."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, commonest_first, to_digits
from ..text import _
from ..wording import number, setting, typed
from .features import Features
from .raw_columns import SECONDS_A_DAY

MOST_BANDS = 10  # of one each for a value or a label
RANGES = 8
DIGITS = 6
UNGROUPED = 10_000  # below it, a number may be a year, and gets no thousands separator


@dataclass(frozen=True)
class Bands:
    names: tuple[str, ...]
    of_row: Ints  # positions in `names`; no band is empty

    @property
    def rows(self) -> Ints:
        return np.bincount(self.of_row)

    def means(self, values: Floats) -> Floats:
        means: Floats = np.bincount(self.of_row, values) / self.rows
        return means


def bands(features: Features, column: str) -> Bands:
    if column in features.category_names:
        return _by_label(features, column)
    return _by_value(features.column(column), is_date=column in features.dates)


def as_times(days: Floats) -> pd.DatetimeIndex:
    return pd.DatetimeIndex(np.round(days * SECONDS_A_DAY).astype("datetime64[s]"))


def value_text(value: float, *, is_date: bool) -> str:
    """
    >>> value_text(1.5, is_date=True), value_text(1961, is_date=False)
    ('1970-01-02 12:00', '1961')
    """
    if is_date:
        return str(as_times(np.array([value]))[0]).removesuffix(":00").removesuffix(" 00:00")
    if abs(value) >= 10**DIGITS:
        return number(value)
    rounded = to_digits(value, DIGITS)
    return typed(rounded) if abs(rounded) < UNGROUPED else setting(rounded)


def _by_label(features: Features, column: str) -> Bands:
    """The commonest come first, and the rarest of many share a band."""
    levels = features.levels_of(column)
    own = commonest_first(features.counts_of(column))
    names = [levels[level] for level in own]
    if len(own) > MOST_BANDS:
        own = own[: MOST_BANDS - 1]
        names = [*names[: len(own)], _("(all others)")]
    band = np.full(len(levels), len(own))
    band[own] = np.arange(len(own))
    return Bands(tuple(names), band[features.column(column).astype(np.intp)])


def _by_value(values: Floats, *, is_date: bool) -> Bands:
    known = np.sort(values[~np.isnan(values)])
    highs = np.unique(known)
    if len(highs) > MOST_BANDS:
        highs = np.unique(np.quantile(known, np.arange(1, RANGES + 1) / RANGES, method="lower"))
    ends = np.searchsorted(known, highs, side="right")
    names = []
    for low, high in zip(known[np.r_[0, ends][:-1]], highs, strict=True):
        first, last = (value_text(end, is_date=is_date) for end in (low, high))
        names.append(first if low == high else _("{low} to {high}", low=first, high=last))
    if len(known) < len(values):
        names.append(_("(missing)"))
    return Bands(tuple(names), np.searchsorted(highs, values))  # NaN sorts last
