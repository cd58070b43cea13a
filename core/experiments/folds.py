"""Cross-validation laid open: where each fold lies among the rows, its fit and its scores."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Fold, Ints
from ..families import Model, Path
from ..families.baseline import BASELINE
from ..scoring.losses import metric_names
from ..selection.cross_validation import fitted_folds, spread
from ..selection.out_of_fold import out_of_fold
from ..tables.task import Task

MOST_SHOWN = 30  # folds; leave-one-out has more


@dataclass(frozen=True)
class Errors:
    """By one metric."""

    folds: Floats
    spread: float
    baselines: Floats  # in each fold

    @property
    def mean(self) -> float:
        return float(self.folds.mean())

    @property
    def baseline(self) -> float:
        return float(self.baselines.mean())


@dataclass(frozen=True)
class Layout:
    """The folds that are shown, with the rows in time order or else sorted by their fold."""

    folds: Ints  # their positions among all the folds
    training: Ints  # (folds, 2): the first training row, and one past the last
    validation: Ints  # the same. These rows follow one another, and none of them trains


@dataclass(frozen=True, eq=False)
class FoldScores:
    count: int
    errors: dict[str, Errors]  # by metric
    r2: float | None
    is_r2_pooled: bool
    layout: Layout


@dataclass(frozen=True)
class FoldFit:
    fold: Fold
    path: Path


def score_folds(task: Task, model: Model) -> FoldScores:
    folds = task.folds()
    scored = out_of_fold(task, model.fit, folds)
    baseline = out_of_fold(task, BASELINE.fit, folds)
    errors = {}
    for metric in metric_names(for_classes=task.classify):
        each = scored.errors(metric)
        errors[metric] = Errors(each, spread(each), baseline.errors(metric))
    r2, is_pooled = (None, False) if task.classify else scored.r2()
    return FoldScores(len(folds), errors, r2, is_pooled, _layout(task, folds))


def fit_shown_folds(task: Task, model: Model) -> list[FoldFit]:
    folds = task.folds()
    shown = [folds[position] for position in _shown(len(folds))]
    paths = (path for _training, path, _valid in fitted_folds(task, model.fit, shown))
    return [FoldFit(fold, path) for fold, path in zip(shown, paths, strict=True)]


def _shown(count: int) -> Ints:
    return np.linspace(0, count - 1, min(count, MOST_SHOWN)).round().astype(np.intp)


def _layout(task: Task, folds: list[Fold]) -> Layout:
    if task.scheme == "forward" and task.groups is not None:
        order = np.argsort(task.groups, kind="stable")
    else:
        order = np.concatenate([valid for _train, valid in folds])
    places = np.argsort(order)

    def span(rows: Ints) -> tuple[int, int]:
        return places[rows].min(), places[rows].max() + 1

    shown = _shown(len(folds))
    training = np.array([span(folds[position][0]) for position in shown])
    validation = np.array([span(folds[position][1]) for position in shown])
    return Layout(shown, training, validation)
