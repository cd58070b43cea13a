"""Logistic regression with a penalty on the squared weights; multinomial beyond two classes."""

from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression

from ..arrays import Floats
from ..tables.task import Task
from ..text import _
from ..wording import setting
from .family import Cost, Family, Hyperparameter, Lesson, Terms, decades
from .path import Path
from .pipelines import polynomial
from .solvers import costs, fit_logistic


def converged(C: float) -> LogisticRegression:
    return LogisticRegression(C=C, solver="newton-cg", tol=1e-11, max_iter=10_000)


def estimator(task: Task, C: float, terms: Terms) -> BaseEstimator:
    return polynomial(task.features, converged(C), terms)


def path(training: Task, Cs: Floats, terms: Terms, near: Path | None) -> Path:
    return fit_logistic(
        training.features,
        training.y,
        Cs,
        classes=len(training.labels),
        degree=terms.degree,
        standardize=terms.standardize,
        near=near,
    )


def cost(task: Task, Cs: Floats, terms: Terms) -> Cost:
    return costs.logistic(task, terms.degree, len(Cs))


def formula(C: float) -> str:
    loss = r"-\sum \log p(y) + \frac{1}{2C} \sum_{j \ge 1} w_j^2"
    return rf"{loss}, \qquad C = \text{{{setting(C)}}}"


FAMILY = Family(
    name="logistic",
    label=_("Logistic regression"),
    rank=40,
    tasks=("class",),
    setting=Hyperparameter(
        key="C",
        label=_("C"),
        help=_("The inverse of the penalty on large weights. A small C gives a smoother boundary."),
        grid=decades(-4, 4),
        start=1.0,
        simpler="lower",
        scale="log",
    ),
    estimator=estimator,
    path=path,
    cost=cost,
    lesson=Lesson(
        title=_("Logistic regression"),
        purpose=_("How tightly should a boundary fit?"),
        idea=_(
            "The fit minimises the log loss, plus a price on the size of the weights $w$. $p(y)$ "
            "is the probability that it gives a row's true class. The intercept $w_0$ goes free, "
            r"so a tiny $C$ leaves the classes' shares. In the book's terms, $C = 1 / (2\lambda)$."
        ),
        formula=formula,
        icon="category",
    ),
    polynomial=True,
)
