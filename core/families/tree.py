"""A decision tree. The deepest one, cut off at each depth, stands for all the shallower ones."""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ..arrays import Floats, Ints
from ..errors import InputError
from ..tables.encoding import Encoder
from ..tables.features import Features
from ..tables.task import Task
from ..text import _
from .family import Cost, Family, Hyperparameter, Lesson, Terms
from .path import Cut, Node, Path
from .pipelines import prepared
from .solvers import costs

LARGEST = float(np.finfo(np.float32).max)  # scikit-learn's trees work in single precision
NO_CHILD = -1

# Measured as those in solvers/costs.py were.
SETUP_SECONDS = 5e-4
ROW_SECONDS = 3e-8  # at each level, like the next three
SORT_SECONDS = 4e-9  # for each number, and each halving of the rows
CLASS_SECONDS = 1e-9  # for each number and class
INDICATOR_SECONDS = 3.5e-9
NODE_BYTES = 150  # this fold's tree, and the last one's
CLASS_BYTES = 24


def bare_tree(task: Task, depth: float) -> DecisionTreeClassifier | DecisionTreeRegressor:
    kind = DecisionTreeClassifier if task.classify else DecisionTreeRegressor
    return kind(max_depth=int(depth), random_state=0)


def estimator(task: Task, depth: float, terms: Terms) -> BaseEstimator:
    return prepared(task.features, bare_tree(task, depth))


class TreePath(Path):
    def __init__(self, training: Task, depths: Floats) -> None:
        self.encoder = Encoder(training.features)
        columns = self.encoder.matrix(training.features)
        if max(columns.max(), -columns.min()) > LARGEST:
            raise InputError(
                _("A tree cannot split numbers beyond 10³⁸. Use other units, or take logarithms.")
            )
        fitted = bare_tree(training, depths.max())
        fitted.fit(columns.astype(np.float32).T, training.y, check_input=False)
        self.tree = fitted.tree_
        self.depths = np.minimum(depths, self.tree.max_depth).astype(np.intp)
        self.node_depths = self.tree.compute_node_depths() - 1

        self.parents = np.zeros(self.tree.node_count, np.intp)
        splitting = np.flatnonzero(self.tree.children_left != NO_CHILD)
        self.parents[self.tree.children_left[splitting]] = splitting
        self.parents[self.tree.children_right[splitting]] = splitting

        if training.classify:  # answers of shape (classes, nodes), or else (nodes,)
            self.answers = np.zeros((len(training.labels), self.tree.node_count))
            self.answers[fitted.classes_] = self.tree.value[:, 0].T
        else:
            self.answers = self.tree.value[:, 0, 0]

    def predict(self, features: Features) -> Floats:
        columns = np.clip(self.encoder.matrix(features), -LARGEST, LARGEST)
        nodes = self._cut_off(self.tree.apply(columns.astype(np.float32).T))
        return np.moveaxis(self.answers.take(nodes, axis=-1), -2, 0)

    def _cut_off(self, leaves: Ints) -> Ints:
        """The nodes, of shape (depths, rows), in which rows of these leaves end at each depth."""
        ends = np.empty((len(self.depths), len(leaves)), np.intp)
        nodes = leaves
        for depth in range(self.tree.max_depth, self.depths.min() - 1, -1):
            nodes = np.where(self.node_depths[nodes] > depth, self.parents[nodes], nodes)
            ends[self.depths == depth] = nodes
        return ends

    def first_splits(self, levels: int) -> Node:
        return self._node(0, levels)

    def _node(self, node: int, levels: int) -> Node:
        rows = int(self.tree.n_node_samples[node])
        prediction = self.answers[..., node]
        if not levels or self.tree.children_left[node] == NO_CHILD:
            return Node(rows, prediction)
        low = self._node(self.tree.children_left[node], levels - 1)
        high = self._node(self.tree.children_right[node], levels - 1)
        column = self.tree.feature[node]
        indicators = self.encoder.indicators
        if column < len(indicators):
            return Node(rows, prediction, indicators[column], yes=high, no=low)
        features = self.encoder.training
        name = features.number_names[column - len(indicators)]
        cut = Cut(name, float(self.tree.threshold[node]), is_date=name in features.dates)
        return Node(rows, prediction, cut, yes=low, no=high)


def path(training: Task, depths: Floats, terms: Terms, near: Path | None) -> Path:
    return TreePath(training, depths)


def cost(task: Task, depths: Floats, terms: Terms) -> Cost:
    rows, features, classes = len(task), task.features, len(task.labels)
    halvings = np.log2(rows)
    number = SORT_SECONDS * halvings + CLASS_SECONDS * classes
    level = ROW_SECONDS + number * len(features.numbers) + INDICATOR_SECONDS * features.indicators
    seconds = SETUP_SECONDS + rows * level * min(depths.max(), halvings)
    nodes = 2 ** min(depths.max() + 1, halvings)
    memory = costs.rows_bytes(task, features.width) + costs.answers_bytes(task, len(depths))
    return Cost(float(seconds), float(memory + nodes * (NODE_BYTES + CLASS_BYTES * classes)))


def formula(depth: float) -> str:
    return rf"2^{{{int(depth)}}} = \text{{{2 ** int(depth):,}}}"


FAMILY = Family(
    name="tree",
    label=_("Decision tree"),
    rank=45,
    tasks=("number", "class"),
    setting=Hyperparameter(
        key="depth",
        label=_("depth"),
        help=_("The most questions that the tree may ask about a row. More gives a finer fit."),
        grid=np.arange(1, 21, dtype=float),
        start=3,
        simpler="lower",
    ),
    estimator=estimator,
    path=path,
    cost=cost,
    lesson=Lesson(
        title=_("Decision tree"),
        purpose=_("How many questions should a tree ask?"),
        idea=_(
            "A tree splits the training rows in two, by the question about one column that leaves "
            "the targets on each side most alike. Then it splits each side again. A row is "
            "predicted by the mean, or the classes' shares, of the group that it ends in. Each "
            "level can double the number of groups, so at this depth there are at most:"
        ),
        formula=formula,
        icon="account_tree",
    ),
)
