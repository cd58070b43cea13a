"""Running a solver over folds, and how much its errors differ between them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np

from ..arrays import Floats, Ints, blocks, check_lengths
from ..errors import InputError
from ..families.solvers import Fit
from ..families.solvers.basis import count_terms
from ..limits import MAX_SWEEP_CELLS
from ..scoring.losses import METRICS, Metric
from ..tables.features import Features

Fold: TypeAlias = tuple[Ints, Ints]
Solver: TypeAlias = Callable[[Ints, Fit | None], Fit]  # training rows, and a fit on similar ones


def spread(errors: Floats) -> float:
    """The standard deviation between folds."""
    unit = np.abs(errors).max()
    if len(errors) < 2 or not 0 < unit < np.inf:
        return 0.0
    relative = np.std(errors / unit, ddof=1)
    return float(relative * unit) if relative > 1e-13 else 0.0  # less is rounding


def standard_error(errors: Floats) -> float:
    return float(spread(errors) / len(errors) ** 0.5)


def fold_errors(
    solve: Solver, features: Features, y: Any, folds: Iterable[Fold], metric: str
) -> tuple[Floats, Floats]:
    """Training and validation errors, each of shape (values, folds)."""
    measure, train_errors, valid_errors, fit = METRICS[metric], [], [], None
    for train, valid in folds:
        fit = solve(train, fit)
        if metric in ("mse", "rmse", "log_loss"):
            train_errors.append(fit.loss**measure.power)
        else:
            train_errors.append(_error(fit, fit.terms, y[train], measure))
        valid_errors.append(_error(fit, fit.expand(features.take(valid)), y[valid], measure))
    if fit is None:
        raise InputError("cv gave no folds. Pass a splitter, or a list of (train, valid) pairs.")
    return np.transpose(train_errors), np.transpose(valid_errors)


def _error(fit: Fit, terms: Floats, y: Any, measure: Metric) -> Floats:
    runs = blocks(len(y), fit.weights[..., 0].size)
    with np.errstate(over="ignore"):
        total = sum(measure.row_loss(y[run], fit.respond(terms[:, run])).sum(-1) for run in runs)
    error: Floats = (total / len(y)) ** measure.power
    return error


def checked_folds(cv: Any, features: Features, y: Any, degree: int) -> Iterator[Fold]:
    check_lengths(X=features, y=y)
    try:
        if hasattr(cv, "get_n_splits"):
            check_work(cv.get_n_splits(y, y), features, degree)
            cv = cv.split(y, y)
        elif hasattr(cv, "__len__"):
            check_work(len(cv), features, degree)
        for train, valid in cv:
            yield _rows(train, len(y)), _rows(valid, len(y))
    except InputError:
        raise
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(
            f"cv must be a scikit-learn splitter that suits these rows, or a list of "
            f"(train, valid) index pairs: {error}"
        ) from error


def _rows(index: Any, rows: int) -> Ints:
    found = np.asarray(index)
    if found.dtype == bool and found.shape == (rows,):
        found = np.flatnonzero(found)
    if not (found.size and found.ndim == 1 and found.dtype.kind in "iu"):
        raise InputError("Each side of a fold must be a list of one or more row positions.")
    if found.min() < 0 or found.max() >= rows:
        raise InputError(f"A fold names a row outside 0 to {rows - 1:,}. Give row positions.")
    return found.astype(np.intp, copy=False)


def check_work(folds: int, features: Features, degree: int) -> None:
    terms = count_terms(features, degree)
    if folds * len(features) * max(terms, 20) > MAX_SWEEP_CELLS:
        raise InputError(
            f"{folds:,} fits of {terms:,} terms to {len(features):,} rows are too much work. "
            "Use fewer folds, or a lower degree."
        )
