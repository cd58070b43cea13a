"""Feature columns, and the imputing, scaling and one-hot coding learnt from training rows."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from ..arrays import Floats, Ints, check_size
from ..errors import InputError

# Pooling means what OneHotEncoder(min_frequency, max_categories) means.
MIN_FREQUENCY = 5
MAX_CATEGORIES = 50
DATES = ("date", "datetime")  # as pandas names them; its own are "datetime64"


@dataclass(frozen=True)
class Features:
    """Columns are stored one to an array row, so that work on a column is contiguous."""

    numbers: Floats  # (number columns, rows), NaN where missing
    codes: Ints  # (category columns, rows), positions in `levels`
    number_names: tuple[str, ...]
    category_names: tuple[str, ...] = ()
    levels: tuple[tuple[str, ...], ...] = ()  # each ends with the level for "missing"
    gaps: tuple[int, ...] = ()  # the number columns that have missing values
    dates: tuple[str, ...] = ()  # the number columns that count days
    pool: bool = False  # whether rare categories share one indicator

    def __len__(self) -> int:
        return int(self.numbers.shape[1])

    def take(self, rows: Ints) -> "Features":
        return replace(self, numbers=self.numbers.take(rows, 1), codes=self.codes.take(rows, 1))

    def at(self, numbers: Floats) -> "Features":
        """New rows with these numbers, for a model that has no categories."""
        return replace(self, numbers=numbers, codes=np.empty((0, numbers.shape[1]), np.intp))

    @property
    def names(self) -> tuple[str, ...]:
        return self.number_names + self.category_names

    @property
    def indicators(self) -> int:
        """The most one-hot columns that a fit can have."""
        return sum(min(len(own), MAX_CATEGORIES) if self.pool else len(own) for own in self.levels)


def as_features(X: Any, *, pool: bool = False) -> Features:
    """Read an array-like of shape (rows,) or (rows, columns). Dates count days from 1970."""
    if isinstance(X, Features):
        return X
    try:
        frame = pd.DataFrame(X.toarray() if issparse(X) else X, copy=False).infer_objects()
    except (TypeError, ValueError) as error:
        raise InputError(f"X must be a table of rows and columns ({error}).") from error
    if frame.empty:
        raise InputError("X is empty. Give at least one row and one feature.")
    columns = [(str(name), _dated(column)) for name, column in frame.items()]
    numeric = [(name, column) for name, column in columns if _is_numeric(column)]
    categorical = [(name, _coded(column)) for name, column in columns if not _is_numeric(column)]

    numbers = np.empty((len(numeric), len(frame)))
    for row, (name, column) in zip(numbers, numeric, strict=True):
        row[:] = as_floats(column)
        check_size(row, f'the feature "{name}"')
    return Features(
        numbers=numbers,
        codes=np.array([codes for _, (codes, _) in categorical], np.intp).reshape(-1, len(frame)),
        number_names=tuple(name for name, _ in numeric),
        category_names=tuple(name for name, _ in categorical),
        levels=tuple(levels for _, (_, levels) in categorical),
        gaps=tuple(np.flatnonzero(np.isnan(numbers.sum(axis=1)))),
        dates=tuple(name for name, column in numeric if column.dtype.kind == "M"),
        pool=pool,
    )


def _dated(column: pd.Series) -> pd.Series:
    """Dates of any type, as timestamps."""
    holds = pd.api.types.infer_dtype(column)
    if holds == "period":
        return column.dt.to_timestamp()
    return pd.to_datetime(column.astype(object), utc=True) if holds in DATES else column


def as_floats(column: pd.Series) -> Floats:
    if column.dtype.kind == "M":
        column = column - pd.Timestamp(0, unit="s", tz=column.dt.tz)
    if column.dtype.kind == "m":
        column = column.dt.total_seconds() / 86_400
    floats: Floats = column.to_numpy(dtype=float, na_value=np.nan)
    return floats


def _is_numeric(column: pd.Series) -> bool:
    holds = pd.api.types.infer_dtype(column) if column.dtype == object else None
    numbers = ("integer", "floating", "mixed-integer-float", "decimal")
    return column.dtype.kind in "biufMm" or holds in numbers


def _coded(column: pd.Series) -> tuple[Ints, tuple[str, ...]]:
    codes, found = pd.factorize(column)
    names = np.array([str(level) for level in found], dtype=object)
    order = np.argsort(names)
    return np.append(np.argsort(order), len(order))[codes], (*names[order], "(missing)")


def standardize_rows(values: Floats, *, scale: bool = True) -> tuple[Floats, Floats]:
    """Centre, and if asked scale, each row in place. Return the means and the divisors."""
    mean = values.mean(axis=1, keepdims=True)
    values -= mean
    deviation = np.sqrt(np.einsum("ij,ij->i", values, values) / values.shape[1])[:, None]
    constant = deviation <= 1e-15 * np.abs(mean)  # all that is left is the mean's rounding
    mean[constant] += values[:, :1][constant]
    values[constant.ravel()] = 0
    divisor = np.where(constant | (not scale), 1, deviation)
    values *= 1 / divisor
    return mean, divisor


@dataclass(frozen=True)
class Encoder:
    """What training rows say about filling gaps and about which categories get a column."""

    medians: dict[int, float]
    columns: tuple[Ints, ...]  # for each category column: level -> indicator, or -1 for none
    names: tuple[str, ...]  # of the indicators

    @classmethod
    def fit(cls, features: Features) -> "Encoder":
        medians = {}
        for column in features.gaps:
            known = features.numbers[column][~np.isnan(features.numbers[column])]
            medians[column] = float(np.median(known)) if known.size else 0.0
        columns, names = [], list[str]()
        for name, codes, levels in zip(
            features.category_names, features.codes, features.levels, strict=True
        ):
            counts = np.bincount(codes, minlength=len(levels))
            own = _frequent(counts) if features.pool else np.flatnonzero(counts)
            pooled = len(own) < int(np.count_nonzero(counts))
            indicator = np.full(len(levels), len(names) + len(own) if pooled else -1)
            indicator[own] = len(names) + np.arange(len(own))
            columns.append(indicator)
            names += [f"{name} = {levels[level]}" for level in own] + [f"{name}: rare"] * pooled
        return cls(medians, tuple(columns), tuple(names))

    def encode(self, features: Features, indicators: Floats, numbers: Floats) -> None:
        """Write the rows into `indicators` (all zero so far) and `numbers`."""
        for column, codes in zip(self.columns, features.codes, strict=True):
            rows = np.flatnonzero(column[codes] >= 0)
            indicators[column[codes[rows]], rows] = 1
        numbers[:] = features.numbers
        for position, median in self.medians.items():
            numbers[position, np.isnan(numbers[position])] = median


def _frequent(counts: Ints) -> Ints:
    frequent = np.flatnonzero(counts >= MIN_FREQUENCY)
    commonest = np.argsort(counts[frequent], kind="stable")[-(MAX_CATEGORIES - 1) :]
    return np.sort(frequent[commonest])
