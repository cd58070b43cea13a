"""Array types, and the checks that turn a caller's values into them."""

from collections.abc import Iterable, Sized
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from .errors import InputError
from .limits import LARGEST_VALUE
from .text import _, ngettext
from .wording import listing

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Fold: TypeAlias = tuple[Ints, Ints]  # the positions of training rows and of validation rows
Targets: TypeAlias = NDArray[Any]  # numbers, or each row's position among the labels


def as_column(values: ArrayLike, name: str) -> pd.Series:
    """Take any one-dimensional array-like by position, whatever its index."""
    column = values if isinstance(values, pd.Series) else _flattened(values, name)
    if column.empty:
        raise InputError(_("{name} is empty. Give at least one row.", name=name))
    if gaps := int(column.isna().sum()):
        raise InputError(
            ngettext(
                "{name} has {count:,} missing value. Leave that row out.",
                "{name} has {count:,} missing values. Leave those rows out.",
                gaps,
                name=name,
            )
        )
    return column.infer_objects()


def _flattened(values: ArrayLike, name: str) -> pd.Series:
    array = np.asarray(values, dtype=None if isinstance(values, np.ndarray) else object)
    if array.ndim == 0 or array.size != len(array):
        raise InputError(
            _(
                "{name} must be one column of values, not of shape {shape}.",
                name=name,
                shape=array.shape,
            )
        )
    return pd.Series(array.ravel())


def as_numbers(values: ArrayLike, name: str) -> Floats:
    column = as_column(values, name)
    if column.dtype.kind == "c":
        raise InputError(_("{name} must hold real numbers, not complex ones.", name=name))
    try:
        numbers: Floats = column.to_numpy(dtype=float)
    except (TypeError, ValueError) as error:
        message = _("{name} must hold numbers ({cause}).", name=name, cause=str(error))
        raise InputError(message) from error
    check_size(numbers, name)
    return numbers


def as_classes(values: ArrayLike, name: str) -> tuple[Ints, tuple[Any, ...]]:
    """Return each row's position among the sorted labels, and those labels."""
    codes, found = pd.factorize(as_column(values, name))
    labels = sort_labels(found.tolist())
    return pd.Index(labels).get_indexer(found.tolist())[codes], labels


def sort_labels(labels: Iterable[Any]) -> tuple[Any, ...]:
    try:
        return tuple(sorted(set(labels)))
    except TypeError as error:
        raise InputError(_("The labels mix text and numbers. Use one or the other.")) from error


def check_size(numbers: Floats, name: str) -> None:
    """Refuse values whose squares a float cannot hold."""
    largest = max(np.fmax.reduce(numbers, initial=0), -np.fmin.reduce(numbers, initial=0))
    if np.isinf(largest):
        raise InputError(
            _("{name} holds an infinite value. Leave it out or mark it as missing.", name=name)
        )
    if largest > LARGEST_VALUE or 0 < largest < 1 / LARGEST_VALUE:
        raise InputError(
            _(
                "The values of {name} are too large or too small to square: they reach about "
                "10^{power:.0f}. Use other units, or take logarithms.",
                name=name,
                power=np.log10(largest),
            )
        )


def check_lengths(**columns: Sized) -> None:
    if len({len(column) for column in columns.values()}) > 1:
        lengths = listing([f"{len(column):,}" for column in columns.values()])
        raise InputError(
            _(
                "The lengths of {names} must match, but they are {lengths}.",
                names=listing(list(columns)),
                lengths=lengths,
            )
        )


def blocks(rows: int, width: int) -> list[slice]:
    """Cut the rows into runs whose `width` values a row stay in the processor's cache."""
    step = max(256, 60_000 // width)
    return [slice(start, start + step) for start in range(0, rows, step)]


def sample(rows: int, most: int) -> Ints:
    """All positions, or a fixed random few, in order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def to_digits(value: float, digits: int) -> float:
    """Round to this many significant digits."""
    return float(f"{value:.{digits}g}")


def commonest_first(counts: Ints) -> Ints:
    """The positions of the counts that are not 0."""
    return np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
