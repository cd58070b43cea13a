"""Gradient-boosted trees. A fit of many rounds holds the model of every earlier round."""

from typing import TypeAlias

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from threadpoolctl import ThreadpoolController

from ..arrays import Floats
from ..errors import InputError
from ..tables.encoding import Encoder
from ..tables.features import Features
from ..tables.task import Task
from ..text import _
from .family import Cost, Family, Hyperparameter, Lesson, Terms
from .path import Path, for_every_class
from .pipelines import prepared
from .solvers import costs

Trees: TypeAlias = HistGradientBoostingClassifier | HistGradientBoostingRegressor

OPENMP = ThreadpoolController().select(user_api="openmp")  # finding it takes 10 ms, so only once
LEARNING_RATE = 0.08
DEPTH = 5
LEAF_ROWS = 8
SINGLE_PRECISION = 1e-30, 1e30  # the ranges of a target whose errors the trees can hold
ROUNDS = np.r_[1:10, 10:30:2, 30:100:5, 100:200:10, 200:401:20].astype(float)

# For one tree, fitted to timings on one core.
TREE_SECONDS = 4e-4
COLUMN_SECONDS = 1.2e-5  # to scan its histograms
ROW_SECONDS = 6e-8
CELL_SECONDS = 2e-9
HISTOGRAM_BYTES = 70_000  # for each column
TREE_BYTES = 6_000


def can_hold(task: Task) -> bool:
    smallest, largest = SINGLE_PRECISION
    return bool(smallest < np.ptp(task.y) < largest or not np.ptp(task.y))


def _trees(task: Task, rounds: float) -> Trees:
    if not can_hold(task):
        raise InputError(_("The target is too large or too small for boosting. Use other units."))
    grower = HistGradientBoostingClassifier if task.classify else HistGradientBoostingRegressor
    return grower(
        learning_rate=LEARNING_RATE,
        max_iter=int(rounds),
        max_depth=DEPTH,
        min_samples_leaf=LEAF_ROWS,
        l2_regularization=1.0,
        max_features=0.4,
        early_stopping=False,
        random_state=0,
    )


class Stages(Path):
    def __init__(self, training: Task, rounds: Floats) -> None:
        self.rounds, self.classes = rounds, len(training.labels)
        self.encoder = Encoder(training.features)
        # Watching for a stop that never comes records the training loss, and changes no tree.
        self.trees = _trees(training, rounds.max()).set_params(
            early_stopping=True, validation_fraction=None, n_iter_no_change=int(rounds.max()) + 1
        )
        with OPENMP.limit(limits=1):  # leave the other cores to other users
            self.trees.fit(self.encoder.matrix(training.features).T, training.y)

    def predict(self, features: Features) -> Floats:
        rows = np.ascontiguousarray(self.encoder.matrix(features).T)
        staged = self.trees.staged_predict_proba if self.classes else self.trees.staged_predict
        wanted = set(self.rounds.tolist())
        with OPENMP.limit(limits=1):
            kept = {done: stage.T for done, stage in enumerate(staged(rows), 1) if done in wanted}
        predicted = np.array([kept[int(rounds)] for rounds in self.rounds])
        if not self.classes:
            return predicted
        seen = self.trees.classes_
        if len(seen) == 1:  # scikit-learn gives a second column even so
            predicted = np.ones_like(predicted[:, :1])
        return for_every_class(predicted, seen, self.classes)

    def training_loss(self) -> Floats:
        losses: Floats = -self.trees.train_score_[self.rounds.astype(np.intp)]
        return losses if self.classes else 2 * losses  # scikit-learn halves the squared error


def estimator(task: Task, rounds: float, terms: Terms) -> BaseEstimator:
    return prepared(task.features, _trees(task, rounds))


def path(training: Task, rounds: Floats, terms: Terms, near: Path | None) -> Path:
    return Stages(training, rounds)


def cost(task: Task, rounds: Floats, terms: Terms) -> Cost:
    rows, columns = len(task), task.features.width
    trees = float(rounds.max()) * (len(task.labels) if len(task.labels) > 2 else 1)
    tree = TREE_SECONDS + COLUMN_SECONDS * columns + rows * (ROW_SECONDS + CELL_SECONDS * columns)
    arrays = costs.rows_bytes(task, columns) + costs.answers_bytes(task, len(rounds))
    return Cost(trees * tree, arrays + HISTOGRAM_BYTES * columns + TREE_BYTES * trees)


def formula(rounds: float) -> str:
    return rf"F(x) = F_0 + {LEARNING_RATE} \sum_{{m=1}}^{{{int(rounds)}}} h_m(x)"


FAMILY = Family(
    name="boosting",
    label=_("Boosted trees"),
    rank=80,
    tasks=("number", "class"),
    setting=Hyperparameter(
        key="rounds",
        label=_("rounds"),
        help=_("How many small trees are added up. Each corrects the ones before it."),
        grid=ROUNDS,
        start=50,
        simpler="lower",
        scale="log",
        stops_early=True,
    ),
    estimator=estimator,
    path=path,
    cost=cost,
    lesson=Lesson(
        title=_("Boosting"),
        purpose=_("When should you stop adding trees?"),
        idea=_(
            "Boosting starts from the baseline $F_0$. Each round fits a small tree $h_m$ to the "
            "errors that are left, and adds a little of it. For classes, the sum $F$ is a score "
            "that becomes a probability. The training error keeps falling, so stop where the "
            "validation error does not."
        ),
        formula=formula,
        icon="stacked_line_chart",
    ),
)
