"""Lasso: least squares with a penalty on the weights' sizes, which sets some of them to zero."""

from dataclasses import replace

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import Lasso

from ..arrays import Floats
from ..tables.task import Task
from ..text import _
from ..wording import setting
from . import least_squares
from .family import Cost, Family, Hyperparameter, Lesson, Terms, decades
from .path import Path
from .pipelines import polynomial
from .solvers import costs, fit_lasso

DECADES = 5  # that the grid spans
START_SHARE = 0.03  # of the target's standard deviation


def estimator(task: Task, alpha: float, terms: Terms) -> BaseEstimator:
    if not alpha or not terms.degree:
        return least_squares.estimator(task, terms.degree, terms)
    converged = Lasso(alpha, precompute=True, tol=1e-10, max_iter=1_000_000)
    return polynomial(task.features, converged, Terms(terms.degree))


def path(training: Task, alphas: Floats, terms: Terms, near: Path | None) -> Path:
    return fit_lasso(training.features, training.y, alphas, degree=terms.degree)


def cost(task: Task, alphas: Floats, terms: Terms) -> Cost:
    plain = costs.least_squares(task, terms.degree, 1)
    if not alphas.any():
        return plain
    penalised = costs.lasso(task, terms.degree, len(alphas), alphas[alphas > 0].min())
    return penalised if alphas.all() else costs.in_turn(penalised, plain)


def in_target_units(alpha: Hyperparameter, task: Task) -> Hyperparameter:
    """Alpha has the target's units, and at its standard deviation every weight is zero."""
    deviation = float(task.y.std()) or 1.0
    top = int(np.ceil(np.log10(deviation)))
    grid = decades(top - DECADES, top)
    start = grid[np.searchsorted(grid, START_SHARE * deviation)]
    return replace(alpha, grid=grid, start=float(start))


def formula(alpha: float) -> str:
    loss = r"\frac{1}{2n} \sum (y - \hat y)^2 + \alpha \sum_{j \ge 1} |w_j|"
    return rf"{loss}, \qquad \alpha = \text{{{setting(alpha)}}}"


FAMILY = Family(
    name="lasso",
    label=_("Lasso"),
    rank=30,
    tasks=("number",),
    setting=Hyperparameter(
        key="lasso_alpha",
        label=_("alpha"),
        help=_("The penalty on the weights. More sets more of them to exactly zero."),
        grid=decades(-DECADES, 0),
        start=0.04,
        simpler="higher",
        scale="log",
        adapt=in_target_units,
    ),
    estimator=estimator,
    path=path,
    cost=cost,
    lesson=Lesson(
        title=_("Lasso"),
        purpose=_("Which columns does the model really need?"),
        idea=_(
            "Lasso minimises the squared errors of the $n$ rows, plus a price on the absolute size "
            "of the weights $w$. A term that does not earn its price gets a weight of exactly "
            "zero. The terms are always standardised, so that the price does not depend on their "
            "units. Of two columns that say the same thing, lasso tends to keep only one."
        ),
        formula=formula,
        icon="filter_alt",
    ),
    polynomial=True,
)
