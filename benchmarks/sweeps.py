"""The sweeps against scikit-learn, on the same folds and threads.

Each peer runs at its default tolerances. A sweep's time counts only after its errors agree with
a converged refit.
"""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.linear_model import (
    LinearRegression,
    LogisticRegression,
    LogisticRegressionCV,
    Ridge,
    RidgeCV,
)
from sklearn.metrics import get_scorer
from sklearn.model_selection import KFold, LeaveOneOut, StratifiedKFold, validation_curve
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

from core import Sweep, degree_sweep, logistic_sweep, ridge_sweep

from .timing import Row, duration, fastest

DEGREES, ALPHAS, CS = np.arange(1, 14), np.logspace(-3, 9, 61), np.logspace(-4, 4, 41)
GOALS = {"degree": "20x", "ridge": "50x", "logistic": "10x"}


@dataclass(frozen=True)
class Shape:
    model: str
    rows: int
    features: int = 20
    degree: int = 1
    classes: int = 2
    categories: int = 0
    leave_one_out: bool = False

    def __str__(self) -> str:
        extras = [f"degree {self.degree}"] * (self.degree > 1)
        extras += [f"{self.classes} classes"] * (self.classes > 2)
        extras += [f"{self.categories} categories"] * (self.categories > 0)
        extras += ["leave-one-out"] * self.leave_one_out
        return ", ".join([f"`{self.model}_sweep`", f"{self.rows:,} x {self.features}", *extras])


SHAPES = [
    *(Shape("degree", rows, 1) for rows in (500, 100_000, 1_000_000)),
    *(Shape(model, rows) for model in ("ridge", "logistic") for rows in (500, 100_000, 1_000_000)),
    Shape("degree", 200, 1, leave_one_out=True),
    Shape("ridge", 60, leave_one_out=True),
    Shape("ridge", 300, 1_000),
    Shape("ridge", 5_000, 8, degree=3),
    Shape("ridge", 10_000, 5, categories=200),
    Shape("logistic", 300, 1_000),
    Shape("logistic", 5_000, classes=10),
    Shape("logistic", 5_000, 8, degree=3),
    Shape("logistic", 10_000, 5, categories=200),
]


def table(shape: Shape) -> tuple[Any, Any]:
    """Correlated features of unequal scale, and a noisy target."""
    rng = np.random.default_rng(shape.rows + shape.features)
    X = rng.normal(size=(shape.rows, shape.features)) + 0.7 * rng.normal(size=(shape.rows, 1))
    signal = X @ rng.normal(size=(shape.features, shape.classes)) / shape.features**0.5
    X = X * rng.uniform(1, 50, shape.features) + 100
    if shape.categories:
        codes = rng.integers(shape.categories // 10, size=(10, shape.rows))
        signal += 0.05 * codes[0, :, None] * np.arange(shape.classes)
        X = pd.DataFrame(X).rename(columns=str)
        X = X.assign(**{f"c{i}": pd.Categorical(column) for i, column in enumerate(codes)})
    if shape.model == "logistic":
        return X, np.argmax(1.5 * signal + rng.gumbel(size=signal.shape), axis=1)
    return X, signal[:, 1] + np.sin(2 * signal[:, 0]) + rng.normal(size=shape.rows)


def pipeline(shape: Shape, model: Any) -> Pipeline:
    """The shortest scikit-learn pipeline that is the same model."""
    steps = [StandardScaler()]
    if shape.model == "degree" or shape.degree > 1:
        steps += [PolynomialFeatures(shape.degree, include_bias=False), StandardScaler()]
    if shape.categories:
        one_hot = OneHotEncoder(sparse_output=False), [f"c{i}" for i in range(10)]
        steps = [make_column_transformer(one_hot, remainder=make_pipeline(*steps))]
    return make_pipeline(*steps, model)


def special_peers(shape: Shape, folds: list[Any]) -> tuple[str, list[Any]]:
    if shape.model == "ridge":
        return "RidgeCV", [RidgeCV(ALPHAS)]
    search = partial(LogisticRegressionCV, Cs=CS, cv=folds, scoring="neg_log_loss", refit=False)
    solvers = ["lbfgs", "newton-cholesky"][: 1 + (shape.features < 500)]
    return "LogisticRegressionCV", [search(solver=solver) for solver in solvers]


def compare(shape: Shape) -> Iterator[Row]:
    X, y = table(shape)
    classes = shape.model == "logistic"
    splitter = (StratifiedKFold if classes else KFold)(5, shuffle=True, random_state=0)
    folds = list((LeaveOneOut() if shape.leave_one_out else splitter).split(X, y))
    cv = LeaveOneOut() if shape.leave_one_out else folds
    scoring = "neg_log_loss" if classes else "neg_mean_squared_error"
    sweep: Callable[[], Sweep]
    sweep, setting, values, default, converged = {
        "degree": (
            partial(degree_sweep, X, y, DEGREES, cv=cv),
            *("polynomialfeatures__degree", DEGREES),
            *(LinearRegression(), LinearRegression(tol=1e-15)),
        ),
        "ridge": (
            partial(ridge_sweep, X, y, ALPHAS, cv=cv, degree=shape.degree),
            *("ridge__alpha", ALPHAS),
            *(Ridge(), Ridge(solver="svd")),
        ),
        "logistic": (
            partial(logistic_sweep, X, y, CS, cv=cv, degree=shape.degree),
            *("logisticregression__C", CS),
            *(
                LogisticRegression(),
                LogisticRegression(solver="newton-cg", tol=1e-12, max_iter=999),
            ),
        ),
    }[shape.model]

    result, (train, valid) = sweep(), folds[-1]
    take = X.iloc if shape.categories else X
    for position in (0, len(values) // 2, -1):
        model = pipeline(shape, converged).set_params(**{setting: values[position]})
        expected = -get_scorer(scoring)(model.fit(take[train], y[train]), take[valid], y[valid])
        np.testing.assert_allclose(result.valid[position, -1], expected, rtol=1e-5)

    ours = fastest(sweep)
    if shape.rows > 100_000:
        yield str(shape), duration(ours), "10x the time of 100,000 rows"
        return
    peer = partial(validation_curve, pipeline(shape, default), X, y, cv=folds, scoring=scoring)
    ratio = fastest(partial(peer, param_name=setting, param_range=values)) / ours
    measured, goal = f"{duration(ours)}: {ratio:.0f}x `validation_curve`", GOALS[shape.model]
    if shape.model != "degree":
        name, peers = special_peers(shape, folds)
        best = min(fastest(partial(pipeline(shape, peer).fit, X, y)) for peer in peers)
        measured += f", {best / ours:.1f}x `{name}`"
        goal += ", 2x" if classes or shape.rows >= 100_000 else ""
    yield str(shape), measured, goal


def rows() -> Iterator[Row]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the peers do not always converge at their defaults
        for shape in SHAPES:
            yield from compare(shape)
