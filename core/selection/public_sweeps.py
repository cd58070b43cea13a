"""The sweeps of the public API: each checks its arguments, and runs one family."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import LeaveOneOut

from ..arrays import Floats, as_numbers
from ..errors import InputError
from ..families import (
    Family,
    Terms,
    boosting,
    lasso,
    least_squares,
    logistic,
    neighbors,
    ridge,
    tree,
)
from ..limits import MAX_DEGREE
from ..scoring.losses import check_metric
from ..tables.columns import TaskKind
from ..tables.given import CrossValidator, Rows, given_folds, given_task
from ..tables.task import Task
from ..text import _
from .refusals import check_work
from .sweeps import Sweep, sweep

MAX_COUNT = 1_000_000  # of neighbours, levels or rounds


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
    return _with_whole_values(found)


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
    values = _alphas(alphas)
    terms = _terms(degree, standardize)
    return _run(given_task(X, y, "number"), ridge.FAMILY, values, terms, cv, metric)


def lasso_sweep(
    X: Rows,
    y: ArrayLike,
    alphas: ArrayLike,
    *,
    cv: CrossValidator,
    degree: int = 1,
    metric: str = "mse",
) -> Sweep:
    """Cross-validate the lasso, on standardised terms, at each of scikit-learn's alphas."""
    values = _alphas(alphas)
    terms = _terms(degree, standardize=True)
    return _run(given_task(X, y, "number"), lasso.FAMILY, values, terms, cv, metric)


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


def neighbors_sweep(
    X: Rows,
    y: ArrayLike,
    ks: ArrayLike,
    *,
    cv: CrossValidator,
    task: TaskKind | None = None,
    metric: str | None = None,
) -> Sweep:
    """Cross-validate k nearest neighbours, on standardised features, at each k."""
    values = _counts(ks, "ks")
    given = given_task(X, y, task)
    found = _run(given, neighbors.FAMILY, values, Terms(), cv, metric, int(values.max()))
    return _with_whole_values(found)


def tree_sweep(
    X: Rows,
    y: ArrayLike,
    depths: ArrayLike,
    *,
    cv: CrossValidator,
    task: TaskKind | None = None,
    metric: str | None = None,
) -> Sweep:
    """Cross-validate a decision tree at each greatest depth."""
    values = _counts(depths, "depths")
    found = _run(given_task(X, y, task), tree.FAMILY, values, Terms(), cv, metric)
    return _with_whole_values(found)


def boosting_sweep(
    X: Rows,
    y: ArrayLike,
    rounds: ArrayLike,
    *,
    cv: CrossValidator,
    task: TaskKind | None = None,
    metric: str | None = None,
) -> Sweep:
    """Cross-validate gradient-boosted trees after each number of rounds."""
    values = _counts(rounds, "rounds")
    found = _run(given_task(X, y, task), boosting.FAMILY, values, Terms(), cv, metric)
    return _with_whole_values(found)


def _run(
    task: Task,
    family: Family,
    values: Floats,
    terms: Terms,
    cv: CrossValidator,
    metric: str | None,
    fewest_rows: int = 1,
) -> Sweep:
    """`fewest_rows` is how many training rows the models need."""
    metric = task.loss if metric is None else metric
    check_metric(metric, for_classes=task.classify)
    if isinstance(cv, LeaveOneOut) and len(task) > max(fewest_rows, 2):
        return sweep(task.resplit(leave_one_out=True), family, values, terms, metric=metric)
    count, folds = given_folds(cv, task, fewest_rows)
    check_work(count, task, family, values, terms)
    return sweep(task, family, values, terms, folds=folds, metric=metric)


def _with_whole_values(found: Sweep) -> Sweep:
    return replace(found, values=found.values.astype(np.intp))


def _values(values: ArrayLike, name: str) -> Floats:
    return as_numbers(list(values) if isinstance(values, Iterator) else values, name)


def _alphas(alphas: ArrayLike) -> Floats:
    values = _values(alphas, "alphas")
    if values.min() < 0:
        raise InputError(_("Each alpha must be 0 or more, not {value:g}.", value=values.min()))
    return values


def _counts(counts: ArrayLike, name: str) -> Floats:
    values = _values(counts, name)
    wrong = values[(values < 1) | (values > MAX_COUNT) | (values % 1 != 0)]
    if wrong.size:
        raise InputError(
            _(
                "{name} must hold whole numbers from 1 to {most:,}, not {value:g}.",
                name=name,
                most=MAX_COUNT,
                value=wrong[0],
            )
        )
    return values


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
