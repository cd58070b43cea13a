"""Polynomial least squares, whose setting is the degree."""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression

from ..arrays import Floats, Ints
from ..tables.task import Task
from ..text import _
from .family import Cost, Family, Hyperparameter, Lesson, Terms
from .path import Path
from .pipelines import polynomial
from .solvers import costs, fit_degrees
from .solvers.leave_one_out import leave_one_out

SPELT_OUT = 4  # the highest degree whose formula shows every term
# LinearRegression's default tol drops small singular values, and with them the true minimum. But
# indicators add up to the intercept exactly, and the finest would take their rounding for signal.
TOL = 1e-12
ONE_FEATURE_TOL = 1e-15


def estimator(task: Task, value: float, terms: Terms) -> BaseEstimator:
    features = task.features
    degree = int(value)
    if not degree:
        return DummyRegressor()
    if len(features.numbers) != 1 or len(features.codes):
        return polynomial(features, LinearRegression(tol=TOL), Terms(degree))
    distinct = pd.Series(features.numbers[0]).nunique()
    capped = int(np.clip(distinct - 1, 1, degree))
    return polynomial(features, LinearRegression(tol=ONE_FEATURE_TOL), Terms(capped))


def path(training: Task, degrees: Floats, terms: Terms, near: Path | None) -> Path:
    return fit_degrees(training.features, training.y, degrees.astype(np.intp))


def cost(task: Task, degrees: Floats, terms: Terms) -> Cost:
    return costs.least_squares(task, int(degrees.max()), len(degrees))


def without_refitting(task: Task, degrees: Floats) -> tuple[Floats, Floats, Ints]:
    return leave_one_out(task.features, task.y, degrees.astype(np.intp))


def formula(value: float) -> str:
    degree = int(value)
    powers = [f"w_{{{power}}} x^{{{power}}}" for power in range(2, degree + 1)]
    terms = ["w_0", "w_1 x", *powers][: degree + 1]
    if degree > SPELT_OUT:
        terms[3:-1] = [r"\dots"]
    return r"\hat y = " + " + ".join(terms)


FAMILY = Family(
    name="polynomial_degree",
    label=_("Least squares"),
    rank=10,
    tasks=("number",),
    setting=Hyperparameter(
        key="degree",
        label=_("degree"),
        help=_("The highest power of the features: 0 is the mean, 1 a line, and more can bend."),
        grid=np.arange(16, dtype=float),
        start=1,
        simpler="lower",
        is_degree=True,
    ),
    estimator=estimator,
    path=path,
    cost=cost,
    lesson=Lesson(
        title=_("Polynomial degree"),
        purpose=_("How much should the fit bend?"),
        idea=_("The weights $w$ minimise the training MSE. Products of features are terms too."),
        formula=formula,
        icon="show_chart",
    ),
    polynomial=True,
    leave_one_out=without_refitting,
)
