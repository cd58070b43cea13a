"""The sweeps against scikit-learn, by CPU time, on the same folds and threads.

Each peer runs at its default tolerances. A sweep's time counts only after its errors agree with
a converged refit.
"""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn import linear_model
from sklearn.base import BaseEstimator, clone
from sklearn.compose import make_column_transformer
from sklearn.metrics import get_scorer
from sklearn.model_selection import KFold, LeaveOneOut, StratifiedKFold, validation_curve
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import core
from core.arrays import Fold
from core.families import FAMILIES, Terms
from core.tables.given import given_task

from .shapes import CATEGORY_COLUMNS, Shape
from .timing import Row, cpu_seconds, duration, fastest

MOST_PEER_ROWS = 100_000
fastest_on_cpu = partial(fastest, timer=cpu_seconds, patience=0.5)


@dataclass(frozen=True)
class Race:
    sweep: Callable[..., core.Sweep]
    setting: str  # the parameter of the peer's pipeline
    values: np.ndarray
    goal: str
    shapes: list[Shape]
    for_numbers: BaseEstimator | None = None
    for_classes: BaseEstimator | None = None
    converged: dict[str, object] | None = None  # the parameters that make the peer exact
    scaled: bool = True
    checked: tuple[float, ...] = (0, 0.5, 1)  # how far along the values the errors are compared


def boosted_trees(y: list[float] | list[str]) -> BaseEstimator:
    return FAMILIES["boosting"].estimator(given_task([0, 1, 2], y, None), 1, Terms())[-1]


RACES = [
    Race(
        core.degree_sweep,
        "polynomialfeatures__degree",
        np.arange(1, 14),
        "40x",
        [
            *(Shape(rows, 1) for rows in (500, 40_000, 100_000, 1_000_000)),
            Shape(100, 1, leave_one_out=True),
        ],
        for_numbers=linear_model.LinearRegression(),
        converged={"tol": 1e-15},
    ),
    Race(
        core.ridge_sweep,
        "model__alpha",
        np.logspace(-3, 9, 61),
        "50x",
        [
            *(Shape(rows) for rows in (500, 100_000, 1_000_000)),
            Shape(30, leave_one_out=True),
            Shape(300, 1_000),
            Shape(5_000, 8, degree=3),
            Shape(5_000, 5, categories=200),
        ],
        for_numbers=linear_model.Ridge(),
        converged={"solver": "svd"},
    ),
    Race(
        core.lasso_sweep,
        "model__alpha",
        np.logspace(-4, 0, 41),
        "20x",
        [Shape(500), Shape(100_000), Shape(300, 1_000), Shape(2_000, 8, degree=3)],
        for_numbers=linear_model.Lasso(),
        converged={"tol": 1e-12, "max_iter": 1_000_000},
        checked=(0.5, 0.75, 1),  # coordinate descent takes minutes to converge on a wide table
    ),
    Race(
        core.logistic_sweep,
        "model__C",
        np.logspace(-4, 4, 41),
        "10x",
        [
            *(Shape(rows, classes=2) for rows in (500, 100_000)),
            Shape(300, 1_000, classes=2),
            Shape(5_000, classes=10),
            Shape(5_000, 8, classes=2, degree=3),
            Shape(10_000, 5, classes=2, categories=200),
        ],
        for_classes=linear_model.LogisticRegression(),
        converged={"solver": "newton-cg", "tol": 1e-12, "max_iter": 999},
    ),
    Race(
        core.neighbors_sweep,
        "model__n_neighbors",
        np.arange(1, 51),
        "30x",
        [Shape(500), Shape(3_000, classes=3), Shape(12_000, 2)],
        for_numbers=KNeighborsRegressor(),
        for_classes=KNeighborsClassifier(),
    ),
    Race(
        core.tree_sweep,
        "model__max_depth",
        np.arange(1, 21),
        "8x",
        [Shape(500), Shape(10_000, 10, classes=3), Shape(30_000, 3)],
        for_numbers=DecisionTreeRegressor(random_state=0),
        for_classes=DecisionTreeClassifier(random_state=0),
        scaled=False,
        checked=(0, 0.05),  # further down, equally good splits tie
    ),
    Race(
        core.boosting_sweep,
        "model__max_iter",
        np.arange(4, 101, 4),
        "10x",
        [Shape(500, 10), Shape(10_000, 10, classes=2)],
        for_numbers=boosted_trees([0.5, 1.5, 2.5]),
        for_classes=boosted_trees(["a", "b", "a"]),
        scaled=False,
    ),
]


def pipeline(race: Race, shape: Shape, model: BaseEstimator) -> Pipeline:
    """The shortest scikit-learn pipeline that is the same model."""
    steps = [StandardScaler()] if race.scaled else []
    if race.sweep is core.degree_sweep or shape.degree > 1:
        steps += [PolynomialFeatures(shape.degree, include_bias=False), StandardScaler()]
    if shape.categories:
        one_hot = OneHotEncoder(sparse_output=False), CATEGORY_COLUMNS
        steps = [make_column_transformer(one_hot, remainder=make_pipeline(*steps))]
    named_steps = make_pipeline(*steps).steps if steps else []
    return Pipeline([*named_steps, ("model", clone(model))])


def special_peers(race: Race, shape: Shape, folds: list[Fold]) -> list[BaseEstimator]:
    """scikit-learn's own quick searches over the same values."""
    if race.sweep is core.ridge_sweep:
        return [linear_model.RidgeCV(race.values)]
    if race.sweep is core.lasso_sweep:
        return [linear_model.LassoCV(alphas=race.values, cv=folds)]
    if race.sweep is not core.logistic_sweep:
        return []
    solvers = ["lbfgs", "newton-cholesky"] if shape.features < 500 else ["lbfgs"]
    search = partial(linear_model.LogisticRegressionCV, scoring="neg_log_loss", refit=False)
    return [search(Cs=race.values, cv=folds, solver=solver) for solver in solvers]


def compare(race: Race, shape: Shape) -> Row:
    X, y = shape.table()
    model = race.for_classes if shape.classes else race.for_numbers
    scoring = "neg_log_loss" if shape.classes else "neg_mean_squared_error"
    splitter = (StratifiedKFold if shape.classes else KFold)(5, shuffle=True, random_state=0)
    folds = list((LeaveOneOut() if shape.leave_one_out else splitter).split(X, y))
    sweep = partial(
        race.sweep, X, y, race.values, cv=LeaveOneOut() if shape.leave_one_out else folds
    )
    if shape.degree > 1:
        sweep = partial(sweep, degree=shape.degree)

    errors = sweep().valid[:, -1]
    train, valid = folds[-1]
    exact = pipeline(race, shape, clone(model).set_params(**race.converged or {}))
    for share in race.checked:
        position = round(share * (len(race.values) - 1))
        exact.set_params(**{race.setting: race.values[position]})
        exact.fit(X.take(train, axis=0), y[train])
        expected = -get_scorer(scoring)(exact, X.take(valid, axis=0), y[valid])
        np.testing.assert_allclose(errors[position], expected, rtol=1e-5)

    ours = fastest_on_cpu(sweep)
    what = f"`{race.sweep.__name__}`, {shape}"
    if shape.rows > MOST_PEER_ROWS:
        return what, duration(ours), f"10x the time of {MOST_PEER_ROWS:,} rows"
    curve = partial(validation_curve, pipeline(race, shape, model), X, y, cv=folds, scoring=scoring)
    theirs = fastest_on_cpu(partial(curve, param_name=race.setting, param_range=race.values))
    measured = f"{duration(ours)}: {theirs / ours:.0f}x `validation_curve`"
    if peers := special_peers(race, shape, folds):
        best = min(fastest_on_cpu(partial(pipeline(race, shape, peer).fit, X, y)) for peer in peers)
        measured += f", {best / ours:.1f}x `{type(peers[0]).__name__}`"
    return what, measured, f"{race.goal}, 2x" if race.sweep is core.logistic_sweep else race.goal


def rows() -> Iterator[Row]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the peers do not always converge at their defaults
        for race in RACES:
            for shape in race.shapes:
                yield compare(race, shape)
