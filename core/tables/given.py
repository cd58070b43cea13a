"""A task and its folds, from the X, y and cv that a caller of the public API gives."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeAlias, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.model_selection import BaseCrossValidator

from ..arrays import Fold, Ints, Targets, as_classes, as_column, as_numbers, check_lengths
from ..errors import InputError
from ..text import _
from .classes import check_classes
from .columns import TaskKind, task_kind_of
from .features import as_features
from .splits import Split
from .task import Task

Rows: TypeAlias = ArrayLike | pd.DataFrame
CrossValidator: TypeAlias = BaseCrossValidator | Iterable[tuple[ArrayLike, ArrayLike]]


def given_task(X: Rows, y: ArrayLike, kind: TaskKind | None) -> Task:
    kind = given_kind(y, kind)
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


def given_kind(y: ArrayLike, kind: TaskKind | None) -> TaskKind:
    """Without a `kind`, y decides, as a target does on the pages."""
    if kind not in (None, *get_args(TaskKind)):
        raise InputError(_('task must be "number", "class" or None, not {task}.', task=repr(kind)))
    if kind:
        return kind
    column = as_column(y, "y")
    if column.dtype.kind in "fc":
        as_numbers(column, "y")  # refuses what no table holds, such as infinity
    return task_kind_of(column)


def given_folds(cv: CrossValidator, task: Task, fewest_rows: int = 1) -> tuple[int, Iterator[Fold]]:
    """How many folds there are (1 if that cannot be known yet), and each one, checked."""
    with _faults_of_cv():
        if hasattr(cv, "get_n_splits") and hasattr(cv, "split"):
            count, pairs = cv.get_n_splits(task.y, task.y), cv.split(task.y, task.y)
        else:
            count, pairs = len(cv) if isinstance(cv, Sized) else 1, cv
    return count, _checked(pairs, len(task), fewest_rows)


def _checked(
    pairs: Iterable[tuple[ArrayLike, ArrayLike]], rows: int, fewest_rows: int
) -> Iterator[Fold]:
    with _faults_of_cv():
        for train, valid in pairs:
            training = _positions(train, rows)
            if len(training) < fewest_rows:
                raise InputError(
                    _(
                        "These settings need {needed:,} training rows, but a fold has only "
                        "{rows:,}. Use lower values, or more folds.",
                        needed=fewest_rows,
                        rows=len(training),
                    )
                )
            yield training, _positions(valid, rows)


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
