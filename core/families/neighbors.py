"""k nearest neighbours. One search for the largest k holds the answer for every smaller one."""

from dataclasses import replace

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler

from ..arrays import Floats, Ints
from ..tables.encoding import Encoder, standardize_rows
from ..tables.features import Features
from ..tables.task import Task
from ..text import _
from .family import Cost, Family, Hyperparameter, Lesson, Terms
from .path import RUN_ROWS, Path, Refitted
from .pipelines import prepared
from .solvers import costs
from .solvers.nearest import TREE_COLUMNS, FullSearch, TreeSearch, suits_a_tree

FARTHEST = 1e100  # standard deviations; the square of a distance must stay finite

# Measured as those in solvers/costs.py were. The seconds are for each row that is looked up.
TREE_SECONDS = 8e-7
TREE_NEIGHBOUR_SECONDS = 4.5e-8
TREE_GROWTH = 1.4  # with each column
PAIR_SECONDS = 3e-10  # for each training row
HEAP_SECONDS = 1.2e-9  # the same, in scikit-learn's search
PRODUCT_SECONDS = 3.5e-11  # for each training row and column
SORT_SECONDS = 4e-9  # for each candidate that is sorted
ANSWER_SECONDS = 2e-9
PIPELINE_SECONDS = 7e-3  # once for a fit
COPIES = 4  # of the encoded rows
NEIGHBOUR_BYTES = 16


def estimator(task: Task, k: float, terms: Terms) -> BaseEstimator:
    kind = KNeighborsClassifier if task.classify else KNeighborsRegressor
    algorithm = "kd_tree" if task.features.width <= TREE_COLUMNS else "brute"
    nearest = kind(min(int(k), len(task)), algorithm=algorithm)
    return prepared(task.features, nearest, StandardScaler())


class NeighborsPath(Path):
    """A k beyond the number of training rows takes them all."""

    def __init__(self, training: Task, ks: Floats) -> None:
        self.y = training.y
        self.classes = len(training.labels)
        self.ks = np.minimum(ks, len(training)).astype(np.intp)
        self.encoder = Encoder(training.features)
        self.numbers = slice(len(self.encoder.indicators), None)
        self.mean, self.divisor = standardize_rows(
            self.encoder.matrix(training.features)[self.numbers]
        )
        points = self.points(training.features)
        search = TreeSearch if suits_a_tree(*points.shape) else FullSearch
        self.nearest = search(points, int(self.ks.max()))

    def points(self, features: Features) -> Floats:
        """Of shape (rows, columns), with the numbers standardised."""
        columns = self.encoder.matrix(features)
        columns[self.numbers] -= self.mean
        columns[self.numbers] /= self.divisor
        return np.clip(columns, -FARTHEST, FARTHEST, out=columns).T

    def predict(self, features: Features) -> Floats:
        answers = self.y[self.nearest(self.points(features))]
        if self.classes:
            return _shares(answers.T, self.ks, self.classes)
        means: Floats = np.cumsum(answers, axis=1)[:, self.ks - 1] / self.ks
        return means.T


def _shares(answers: Ints, ks: Ints, classes: int) -> Floats:
    """Each class's share of the first k answers, from answers of shape (neighbours, rows)."""
    rows = np.arange(answers.shape[1])
    votes = np.zeros((classes, len(rows)))
    shares = np.empty((len(ks), *votes.shape))
    for k, answer in enumerate(answers, 1):
        votes[answer, rows] += 1
        shares[ks == k] = votes / k
    return shares


def path(training: Task, ks: Floats, terms: Terms, near: Path | None) -> Path:
    if len(ks) == 1:  # one model breaks ties as its estimator, and so its exported script, does
        return Refitted(training, [estimator(training, ks[0], terms)])
    return NeighborsPath(training, ks)


def cost(task: Task, ks: Floats, terms: Terms) -> Cost:
    """Every row is looked up, since the training error is wanted too."""
    rows, width = len(task), task.features.width
    k = min(float(ks.max()), rows)
    alone = len(ks) == 1
    if suits_a_tree(rows, width) or (alone and width <= TREE_COLUMNS):
        search = (TREE_SECONDS + TREE_NEIGHBOUR_SECONDS * k) * TREE_GROWTH**width
    elif alone:
        search = rows * (HEAP_SECONDS + PRODUCT_SECONDS * width)
    else:
        search = rows * (PAIR_SECONDS + PRODUCT_SECONDS * width) + SORT_SECONDS * (rows * k) ** 0.5
    answers = ANSWER_SECONDS * len(ks) * task.outputs
    setup = PIPELINE_SECONDS if alone else costs.SETUP_SECONDS
    memory = costs.rows_bytes(task, COPIES * width) + costs.answers_bytes(task, len(ks))
    memory += NEIGHBOUR_BYTES * min(rows, RUN_ROWS) * k
    return Cost(setup + rows * (search + answers), memory)


def within_training_rows(k: Hyperparameter, task: Task) -> Hyperparameter:
    parts = task.split.folds + 1 if task.scheme == "forward" else 2
    grid = k.grid[k.grid <= max(len(task) // parts, 2)]
    return replace(k, grid=grid, start=min(k.start, grid[-1]))


def formula(k: float) -> str:
    return rf"\hat y(x) = \frac{{1}}{{k}} \sum_{{i \in N_k(x)}} y_i, \qquad k = {int(k)}"


FAMILY = Family(
    name="neighbors",
    label=_("Nearest neighbours"),
    rank=50,
    tasks=("number", "class"),
    setting=Hyperparameter(
        key="k",
        label=_("k"),
        help=_("How many of the nearest training rows are asked. More gives a smoother fit."),
        grid=np.r_[1:20, 20:50:2, 50:101:5].astype(float),
        start=5,
        simpler="higher",
        scale="log",
        adapt=within_training_rows,
    ),
    estimator=estimator,
    path=path,
    cost=cost,
    lesson=Lesson(
        title=_("Nearest neighbours"),
        purpose=_("How many similar rows should a prediction ask?"),
        idea=_(
            "To predict a row $x$, find the $k$ training rows $N_k(x)$ that are nearest to it, and "
            "take the mean of their targets, or each class's share of them. Numbers are "
            "standardised first, so that no column counts for more because of its units. A "
            "training row is its own nearest neighbour, so a small $k$ flatters the training error."
        ),
        formula=formula,
        icon="scatter_plot",
    ),
)
