"""A forest of extremely randomised trees, whose errors are unlike those of boosting."""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor
from sklearn.preprocessing import MinMaxScaler

from ..arrays import Floats
from ..tables.task import Task
from ..text import _
from .family import Cost, Family, Hyperparameter, Terms
from .path import Path, Refitted
from .pipelines import prepared

TREES = 60

# For one tree, fitted to timings on one core.
TREE_SECONDS = 6e-4
ROW_SECONDS = 5e-8  # at each level of the tree
CELL_SECONDS = 3e-9  # likewise
NODE_BYTES = 64  # beside its values


def estimator(task: Task, leaf_rows: float, terms: Terms) -> BaseEstimator:
    grower = ExtraTreesClassifier if task.classify else ExtraTreesRegressor
    forest = grower(TREES, min_samples_leaf=int(leaf_rows), max_features=0.5, random_state=0)
    # The trees work in single precision, which cannot hold every column's own values.
    return prepared(task.features, forest, MinMaxScaler(clip=True))


def path(training: Task, leaf_rows: Floats, terms: Terms, near: Path | None) -> Path:
    return Refitted(training, [estimator(training, rows, terms) for rows in leaf_rows])


def cost(task: Task, leaf_rows: Floats, terms: Terms) -> Cost:
    rows, columns = len(task), task.features.width
    tree = TREE_SECONDS + rows * np.log2(rows) * (ROW_SECONDS + CELL_SECONDS * columns)
    nodes = TREES * np.sum(2 * rows / leaf_rows)
    memory = nodes * (NODE_BYTES + 8 * task.outputs) + 20 * rows * columns
    return Cost(float(TREES * tree * len(leaf_rows)), float(memory))


FAMILY = Family(
    name="forest",
    label=_("Forest"),
    rank=90,
    tasks=("number", "class"),
    setting=Hyperparameter(
        key="leaf_rows",
        label=_("leaf size"),
        help=_("The fewest rows that a leaf may hold. Larger leaves give a smoother fit."),
        grid=np.array([1.0, 2, 5, 10, 20]),
        start=1,
        simpler="higher",
    ),
    estimator=estimator,
    path=path,
    cost=cost,
)
