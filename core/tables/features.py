"""Feature columns, as arrays of numbers and of category codes."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import issparse

from ..arrays import Floats, Ints, check_size
from ..errors import InputError
from ..limits import LARGEST_VALUE
from ..text import _
from ..wording import listing, quoted
from .raw_columns import as_floats, as_timestamps

# Pooling means what OneHotEncoder(min_frequency, max_categories) means.
MIN_FREQUENCY = 5
MAX_CATEGORIES = 50
NUMERIC_OBJECTS = ("integer", "floating", "mixed-integer-float", "decimal")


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
    def columns(self) -> dict[str, np.ndarray]:
        """By name, views of each one's numbers or codes."""
        return dict(zip(self.names, [*self.numbers, *self.codes], strict=True))

    def column(self, name: str) -> Floats:
        """Its numbers, or its codes."""
        if name in self.number_names:
            return np.asarray(self.numbers[self.number_names.index(name)])
        return np.asarray(self.codes[self.category_names.index(name)], dtype=float)

    def levels_of(self, name: str) -> tuple[str, ...]:
        return self.levels[self.category_names.index(name)]

    def counts_of(self, name: str) -> Ints:
        """The rows at each of a category's levels."""
        column = self.category_names.index(name)
        return np.bincount(self.codes[column], minlength=len(self.levels[column]))

    @property
    def indicators(self) -> int:
        """The most one-hot columns that a fit can have."""
        return sum(min(len(own), MAX_CATEGORIES) if self.pool else len(own) for own in self.levels)

    @property
    def width(self) -> int:
        """The most columns that an estimator can be given."""
        return len(self.numbers) + self.indicators

    def frame(self) -> pd.DataFrame:
        """The columns by name, as an estimator takes them. Dates stay counts of days."""
        columns = dict(zip(self.number_names, self.numbers, strict=True))
        for name, codes, levels in zip(self.category_names, self.codes, self.levels, strict=True):
            columns[name] = np.array([*levels[:-1], np.nan], dtype=object)[codes]
        return pd.DataFrame(columns, copy=False)


def as_features(X: ArrayLike | pd.DataFrame | Features, *, pool: bool = False) -> Features:
    """Read an array-like of shape (rows,) or (rows, columns). Dates count days from 1970."""
    if isinstance(X, Features):
        return X
    frame = _as_frame(X)
    if all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in set(frame.dtypes)):
        # Plain numbers convert at once, which on a wide table is many times faster.
        numbers = np.array(frame.to_numpy(float).T, order="C")
        no_codes = np.empty((0, len(frame)), np.intp)
        return _checked(Features(numbers, no_codes, tuple(frame.columns), pool=pool))

    columns = [(str(name), as_timestamps(column)) for name, column in frame.items()]
    numeric = [(name, column) for name, column in columns if _is_numeric(column)]
    categorical = [(name, column) for name, column in columns if not _is_numeric(column)]
    numbers = np.empty((len(numeric), len(frame)))
    for row, (_name, column) in zip(numbers, numeric, strict=True):
        row[:] = as_floats(column)
    coded = [_coded(column) for name, column in categorical]
    features = Features(
        numbers=numbers,
        codes=np.array([codes for codes, levels in coded], np.intp).reshape(-1, len(frame)),
        number_names=tuple(name for name, column in numeric),
        category_names=tuple(name for name, column in categorical),
        levels=tuple(levels for codes, levels in coded),
        dates=tuple(name for name, column in numeric if column.dtype.kind == "M"),
        pool=pool,
    )
    return _checked(features)


def _checked(features: Features) -> Features:
    """With its gaps noted. Values that are too large or too small are refused."""
    with np.errstate(over="ignore"):
        squares = np.vecdot(features.numbers, features.numbers)
    is_usual = (squares > len(features) / LARGEST_VALUE**2) & (squares < LARGEST_VALUE**2)
    for column in np.flatnonzero(~is_usual):
        check_size(features.numbers[column], quoted(features.number_names[column]))
    return replace(features, gaps=tuple(np.flatnonzero(np.isnan(squares))))


def features_like(known: Features, frame: pd.DataFrame) -> Features:
    """Other rows of the same columns, each as a number or a category as it is in `known`."""
    if absent := [quoted(name) for name in known.names if name not in frame]:
        raise InputError(_("X lacks columns that the model needs: {names}.", names=listing(absent)))
    columns = {name: as_floats(as_timestamps(frame[name])) for name in known.number_names}
    columns |= {name: frame[name].astype("category").array for name in known.category_names}
    return replace(as_features(pd.DataFrame(columns), pool=known.pool), dates=known.dates)


def _as_frame(X: ArrayLike | pd.DataFrame) -> pd.DataFrame:
    try:
        dense = X.toarray() if issparse(X) else X  # type: ignore[union-attr]
        frame = pd.DataFrame(dense, copy=False).infer_objects()
    except (TypeError, ValueError) as error:
        message = _("X must be a table of rows and columns ({cause}).", cause=str(error))
        raise InputError(message) from error
    if frame.empty:
        raise InputError(_("X is empty. Give at least one row and one feature."))
    names = list(map(str, frame.columns))
    if len(set(names)) < len(names):  # estimators take columns by name
        names = [f"{name} ({position})" for position, name in enumerate(names)]
    return frame.set_axis(pd.Index(names, dtype=object), axis="columns")


def _is_numeric(column: pd.Series) -> bool:
    if column.dtype == object:
        return pd.api.types.infer_dtype(column) in NUMERIC_OBJECTS
    return column.dtype.kind in "biufMm"


def _coded(column: pd.Series) -> tuple[Ints, tuple[str, ...]]:
    try:
        codes, found = pd.factorize(column)
    except TypeError as error:
        message = _("{name} must hold one value in each cell.", name=quoted(str(column.name)))
        raise InputError(message) from error
    names = np.array([str(level) for level in found], dtype=object)
    order = np.argsort(names)
    ranks_then_missing = np.append(np.argsort(order), len(order))
    return ranks_then_missing[codes], (*names[order], _("(missing)"))
