"""The sweeps of the public API: each checks its arguments, and runs one family."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import LeaveOneOut

from ..arrays import Floats, as_numbers
from ..errors import InputError
from ..families import Family, Terms, least_squares, logistic, ridge
from ..limits import MAX_DEGREE
from ..scoring.losses import check_metric
from ..tables.given import CrossValidator, Rows, given_folds, given_task
from ..tables.task import Task
from ..text import _
from .budget import check_work
from .sweeps import Sweep, sweep


def degree_sweep(
    X: Rows, y: ArrayLike, degrees: ArrayLike, *, cv: CrossValidator, metric: str = "mse"
) -> Sweep:
    """Cross-validate polynomial least squares at each degree.

    >>> x = np.arange(8.0)
    >>> sweep = degree_sweep(x, x**2, [0, 1, 2, 3], cv=[([0, 2, 4, 6, 7], [1, 3, 5])])
    >>> sweep.valid.shape, sweep.values[sweep.best].item()
    ((4, 1), 2)
    """
    values = _degrees(degrees)
    found = _run(given_task(X, y, "number"), least_squares.FAMILY, values, Terms(), cv, metric)
    return replace(found, values=values.astype(np.intp))


def ridge_sweep(
    X: Rows,
    y: ArrayLike,
    alphas: ArrayLike,
    *,
    cv: CrossValidator,
    degree: int = 1,
    standardize: bool = True,
    metric: str = "mse",
) -> Sweep:
    """Cross-validate ridge regression at each alpha. alpha = 0 is least squares."""
    values = _values(alphas, "alphas")
    if values.min() < 0:
        raise InputError(_("Each alpha must be 0 or more, not {value:g}.", value=values.min()))
    terms = _terms(degree, standardize)
    return _run(given_task(X, y, "number"), ridge.FAMILY, values, terms, cv, metric)


def logistic_sweep(
    X: Rows,
    y: ArrayLike,
    Cs: ArrayLike,
    *,
    cv: CrossValidator,
    degree: int = 1,
    standardize: bool = True,
    metric: str = "log_loss",
) -> Sweep:
    """Cross-validate L2 logistic regression, multinomial beyond two classes, at each C."""
    values = _values(Cs, "Cs")
    if values.min() <= 0:
        raise InputError(_("Each C must be above 0, not {value:g}.", value=values.min()))
    terms = _terms(degree, standardize)
    return _run(given_task(X, y, "class"), logistic.FAMILY, values, terms, cv, metric)


def _run(
    task: Task, family: Family, values: Floats, terms: Terms, cv: CrossValidator, metric: str
) -> Sweep:
    check_metric(metric, for_classes=task.classify)
    if isinstance(cv, LeaveOneOut) and len(task) > 2:
        return sweep(task.resplit(leave_one_out=True), family, values, terms, metric=metric)
    count, folds = given_folds(cv, task)
    check_work(count, task, family, values, terms)
    return sweep(task, family, values, terms, folds=folds, metric=metric)


def _values(values: ArrayLike, name: str) -> Floats:
    return as_numbers(list(values) if isinstance(values, Iterator) else values, name)


def _degrees(degrees: ArrayLike) -> Floats:
    values = _values(degrees, "degrees")
    wrong = values[(values < 0) | (values > MAX_DEGREE) | (values % 1 != 0)]
    if wrong.size:
        raise InputError(
            _(
                "A degree is a whole number from 0 to {most}, not {value:g}.",
                most=MAX_DEGREE,
                value=wrong[0],
            )
        )
    return values


def _terms(degree: int, standardize: bool) -> Terms:
    return Terms(int(_degrees([degree])[0]), standardize)
