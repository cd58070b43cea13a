"""Ridge regression: least squares with a penalty on the squared weights."""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import Ridge

from ..arrays import Floats
from ..tables.task import Task
from ..text import _
from ..wording import setting
from . import least_squares
from .family import Cost, Family, Hyperparameter, Lesson, Terms, decades
from .path import Path
from .pipelines import polynomial
from .solvers import costs, fit_ridge


def estimator(task: Task, alpha: float, terms: Terms) -> BaseEstimator:
    if not alpha or not terms.degree:
        return least_squares.estimator(task, terms.degree, terms)
    return polynomial(task.features, Ridge(alpha, solver="svd"), terms)


def path(training: Task, alphas: Floats, terms: Terms, near: Path | None) -> Path:
    return fit_ridge(
        training.features, training.y, alphas, degree=terms.degree, standardize=terms.standardize
    )


def cost(task: Task, alphas: Floats, terms: Terms) -> Cost:
    penalised = costs.ridge(task, terms.degree, len(alphas))
    if alphas.all():
        return penalised
    plain = costs.least_squares(task, terms.degree, 1)
    return costs.in_turn(penalised, plain) if alphas.any() else plain


def formula(alpha: float) -> str:
    loss = r"\sum (y - \hat y)^2 + \alpha \sum_{j \ge 1} w_j^2"
    return rf"{loss}, \qquad \alpha = \text{{{setting(alpha)}}}"


FAMILY = Family(
    name="ridge",
    label=_("Ridge regression"),
    rank=20,
    tasks=("number",),
    setting=Hyperparameter(
        key="alpha",
        label=_("alpha"),
        help=_(
            "The penalty on large weights. 0 is plain least squares; more gives a smoother fit."
        ),
        grid=np.r_[0, decades(-6, 9)],
        start=1.0,
        simpler="higher",
        scale="log",
    ),
    estimator=estimator,
    path=path,
    cost=cost,
    lesson=Lesson(
        title=_("Ridge"),
        purpose=_("Tame a flexible model with a penalty on large weights."),
        idea=_(
            "Ridge minimises the squared errors, plus a price on the size of the weights $w$. "
            r"The intercept $w_0$ goes free, so a huge $\alpha$ leaves the mean."
        ),
        formula=formula,
        icon="compress",
    ),
    polynomial=True,
)
