"""Array types, and the checks that turn a caller's values into them."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .errors import InputError
from .limits import LARGEST_VALUE

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Targets: TypeAlias = NDArray[Any]  # numbers, or each row's position among the labels


def as_column(values: Any, name: str) -> pd.Series:
    """Take any one-dimensional array-like by position, whatever its index."""
    if not isinstance(values, pd.Series):
        array = np.asarray(values, dtype=None if isinstance(values, np.ndarray) else object)
        if array.ndim == 0 or array.size != len(array):
            raise InputError(f"{name} must be one column of values, not of shape {array.shape}.")
        values = pd.Series(array.ravel())
    if values.empty:
        raise InputError(f"{name} is empty. Give at least one row.")
    if gaps := int(values.isna().sum()):
        raise InputError(f"{name} has {gaps:,} missing values. Leave those rows out.")
    return values.infer_objects()


def as_numbers(values: Any, name: str) -> Floats:
    column = as_column(values, name)
    try:
        if column.dtype.kind == "c":
            raise TypeError("they are complex")
        numbers: Floats = column.to_numpy(dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold numbers ({error}).") from error
    check_size(numbers, name)
    return numbers


def as_classes(values: Any, name: str) -> tuple[Ints, tuple[Any, ...]]:
    """Return each row's position among the sorted labels, and those labels."""
    codes, found = pd.factorize(as_column(values, name))
    labels = sort_labels(found.tolist())
    return pd.Index(labels).get_indexer(found.tolist())[codes], labels


def sort_labels(labels: Any) -> tuple[Any, ...]:
    try:
        return tuple(sorted(set(labels)))
    except TypeError as error:
        raise InputError("The labels mix text and numbers. Use one or the other.") from error


def check_size(numbers: Floats, name: str) -> None:
    """Refuse values whose squares a float cannot hold."""
    largest = max(np.fmax.reduce(numbers, initial=0), -np.fmin.reduce(numbers, initial=0))
    if np.isinf(largest):
        raise InputError(f"{name} holds an infinite value. Leave it out or mark it as missing.")
    if largest > LARGEST_VALUE or 0 < largest < 1 / LARGEST_VALUE:
        raise InputError(
            f"The values of {name} are too {'large' if largest > 1 else 'small'} to square: "
            f"they reach about 10^{np.log10(largest):.0f}. Use other units, or take logarithms."
        )


def check_lengths(**columns: Any) -> None:
    if len({len(column) for column in columns.values()}) > 1:
        sizes = " and ".join(f"{name} has {len(column):,} rows" for name, column in columns.items())
        raise InputError(f"The lengths must match, but {sizes}.")


def blocks(rows: int, width: int) -> list[slice]:
    """Cut the rows into runs whose `width` values a row stay in the processor's cache."""
    step = max(256, 60_000 // width)
    return [slice(start, start + step) for start in range(0, rows, step)]


def sample(rows: int, most: int) -> Ints:
    """All positions, or a fixed random few, in order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
