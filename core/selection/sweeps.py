"""Training and validation error for every value of a setting, in every fold."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.model_selection import LeaveOneOut

from ..arrays import Floats, Ints, as_classes, as_numbers, check_lengths
from ..errors import InputError
from ..families.solvers import Fit, fit_degrees, fit_logistic, fit_ridge
from ..families.solvers.leave_one_out import leave_one_out
from ..limits import MAX_CLASSES, MAX_DEGREE
from ..scoring.losses import METRICS, metric_names
from ..tables.features import Features, as_features
from .folds import Solver, check_work, checked_folds, fold_errors, standard_error


@dataclass(frozen=True)
class Sweep:
    """`train` and `valid` hold errors, lower being better, in the shape (values, folds)."""

    values: Floats
    train: Floats
    valid: Floats
    metric: str
    simpler: int = -1  # the direction, along `values`, in which models get simpler

    @property
    def best(self) -> int:
        """The position of the lowest mean validation error."""
        return self._simplest_below(self._margin(0))

    @property
    def good_enough(self) -> float:
        """The lowest mean validation error plus its standard error."""
        return self._margin(standard_error(self.valid[self.best]))

    @property
    def simplest(self) -> int:
        """The position of the simplest model that is good enough."""
        return self._simplest_below(self.good_enough)

    def _margin(self, margin: float) -> float:
        """Errors that differ by rounding alone are ties."""
        lowest = self.valid.mean(axis=1).min()
        return float(lowest + margin + 1e-9 * lowest + 1e-20 * self.train.max())

    def _simplest_below(self, error: float) -> int:
        close = np.flatnonzero(self.valid.mean(axis=1) <= error)
        return int(close[np.argmax(self.simpler * self.values[close])])


def degree_sweep(X: Any, y: Any, degrees: Any, *, cv: Any, metric: str = "mse") -> Sweep:
    """Cross-validate polynomial least squares at each degree.

    >>> x = np.arange(8.0)
    >>> sweep = degree_sweep(x, x**2, [0, 1, 2, 3], cv=[([0, 2, 4, 6, 7], [1, 3, 5])])
    >>> sweep.valid.shape, int(sweep.values[sweep.best])
    ((4, 1), 2)
    """
    values = _degrees(degrees)
    features, target = as_features(X), as_numbers(y, "y")
    _check_metric(metric, for_classes=False)

    def solve(rows: Ints, _: Fit | None) -> Fit:
        return fit_degrees(features.take(rows), target[rows], values)

    # The closed form holds where no median or category depends on the row left out.
    fixed = not features.gaps and not len(features.codes)
    if isinstance(cv, LeaveOneOut) and fixed and metric != "mae" and len(target) > 2:
        return Sweep(values, *_closed_form(features, target, values, metric, solve), metric)
    folds = checked_folds(cv, features, target, int(values.max()))
    return Sweep(values, *fold_errors(solve, features, target, folds, metric), metric)


def ridge_sweep(
    X: Any,
    y: Any,
    alphas: Any,
    *,
    cv: Any,
    degree: int = 1,
    standardize: bool = True,
    metric: str = "mse",
) -> Sweep:
    """Cross-validate ridge regression at each alpha. alpha = 0 is least squares."""
    values, (degree,) = as_numbers(_listed(alphas), "alphas"), _degrees([degree]).tolist()
    if values.min() < 0:
        raise InputError(f"Each alpha must be 0 or more, not {values.min():g}.")
    features, target = as_features(X), as_numbers(y, "y")
    _check_metric(metric, for_classes=False)

    def solve(rows: Ints, _: Fit | None) -> Fit:
        return fit_ridge(
            features.take(rows), target[rows], values, degree=degree, standardize=standardize
        )

    folds = checked_folds(cv, features, target, degree)
    return Sweep(values, *fold_errors(solve, features, target, folds, metric), metric, simpler=1)


def logistic_sweep(
    X: Any,
    y: Any,
    Cs: Any,
    *,
    cv: Any,
    degree: int = 1,
    standardize: bool = True,
    metric: str = "log_loss",
) -> Sweep:
    """Cross-validate L2 logistic regression, multinomial beyond two classes, at each C."""
    values, (degree,) = as_numbers(_listed(Cs), "Cs"), _degrees([degree]).tolist()
    if values.min() <= 0:
        raise InputError(f"Each C must be above 0, not {values.min():g}.")
    features, (target, labels) = as_features(X), as_classes(y, "y")
    check_classes(labels, "y")
    _check_metric(metric, for_classes=True)

    def solve(rows: Ints, near: Fit | None) -> Fit:
        return fit_logistic(
            features.take(rows),
            target[rows],
            values,
            classes=len(labels),
            degree=degree,
            standardize=standardize,
            near=near,
        )

    folds = checked_folds(cv, features, target, degree)
    return Sweep(values, *fold_errors(solve, features, target, folds, metric), metric)


def check_classes(labels: tuple[Any, ...], name: str) -> None:
    if len(labels) == 1:
        raise InputError(
            f'{name} has only one class, "{labels[0]}". Classifying needs two or more.'
        )
    if len(labels) > MAX_CLASSES:
        raise InputError(
            f"{name} has {len(labels):,} classes; the limit is {MAX_CLASSES}. "
            "Group them, or predict it as a number."
        )


def _closed_form(
    features: Features, y: Floats, degrees: Ints, metric: str, solve: Solver
) -> tuple[Floats, Floats]:
    check_lengths(X=features, y=y)
    train, valid, unsure = leave_one_out(features, y, degrees)
    if unsure.size:
        check_work(len(unsure), features, int(degrees.max()))
        folds = ((np.delete(np.arange(len(y)), row), np.array([row])) for row in unsure)
        train[:, unsure], valid[:, unsure] = fold_errors(solve, features, y, folds, "mse")
    return train ** METRICS[metric].power, valid ** METRICS[metric].power


def _listed(values: Any) -> Any:
    return list(values) if isinstance(values, Iterator) else values


def _degrees(degrees: Any) -> Any:
    values = as_numbers(_listed(degrees), "degrees")
    if (wrong := values[(values < 0) | (values > MAX_DEGREE) | (values % 1 != 0)]).size:
        raise InputError(f"A degree is a whole number from 0 to {MAX_DEGREE}, not {wrong[0]:g}.")
    return values.astype(np.intp)


def _check_metric(metric: str, *, for_classes: bool) -> None:
    if metric not in (allowed := metric_names(for_classes=for_classes)):
        raise InputError(f"metric must be one of {', '.join(allowed)}, not {metric!r}.")
