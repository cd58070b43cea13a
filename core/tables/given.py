"""A task and its folds, from the X, y and cv that a caller of the public API gives."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.model_selection import BaseCrossValidator

from ..arrays import Fold, Ints, Targets, as_classes, as_numbers, check_lengths
from ..errors import InputError
from ..text import _
from .features import as_features
from .splits import Split
from .task import Task, TaskKind, check_classes

Rows: TypeAlias = ArrayLike | pd.DataFrame
CrossValidator: TypeAlias = BaseCrossValidator | Iterable[tuple[ArrayLike, ArrayLike]]


def given_task(X: Rows, y: ArrayLike, kind: TaskKind) -> Task:
    features = as_features(X)
    target: Targets
    labels: tuple[str, ...] = ()
    if kind == "class":
        target, found = as_classes(y, "y")
        labels = tuple(map(str, found))
        check_classes(labels, "y")
    else:
        target = as_numbers(y, "y")
    check_lengths(X=features, y=target)
    return Task("y", features, target, labels, np.arange(len(target)), None, Split())


def given_folds(cv: CrossValidator, task: Task) -> tuple[int, Iterator[Fold]]:
    """How many folds there are (1 if that cannot be known yet), and each one, checked."""
    with _faults_of_cv():
        if hasattr(cv, "get_n_splits") and hasattr(cv, "split"):
            return cv.get_n_splits(task.y, task.y), _checked(cv.split(task.y, task.y), len(task))
        return len(cv) if isinstance(cv, Sized) else 1, _checked(cv, len(task))


def _checked(pairs: Iterable[tuple[ArrayLike, ArrayLike]], rows: int) -> Iterator[Fold]:
    with _faults_of_cv():
        for train, valid in pairs:
            yield _positions(train, rows), _positions(valid, rows)


@contextmanager
def _faults_of_cv() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (AttributeError, TypeError, ValueError) as error:
        message = _(
            "cv must be a scikit-learn splitter that suits these rows, or a list of "
            "(train, valid) index pairs: {cause}",
            cause=str(error),
        )
        raise InputError(message) from error


def _positions(index: ArrayLike, rows: int) -> Ints:
    found = np.asarray(index)
    if found.dtype == bool and found.shape == (rows,):
        found = np.flatnonzero(found)
    if not (found.size and found.ndim == 1 and found.dtype.kind in "iu"):
        raise InputError(_("Each side of a fold must be a list of one or more row positions."))
    if found.min() < 0 or found.max() >= rows:
        message = _("A fold names a row outside 0 to {last:,}. Give row positions.", last=rows - 1)
        raise InputError(message)
    return found.astype(np.intp, copy=False)
