"""How a score depends on which rows, and how many, happen to train the model."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints, sample
from ..errors import InputError
from ..families import Model, Path
from ..selection.budget import PAGE_SECONDS
from ..selection.cross_validation import fold_errors, standard_error
from ..selection.out_of_fold import baseline_error, out_of_fold
from ..tables.task import Task

SEEDS = 200
LUCK_ROWS = 2_000


@dataclass(frozen=True)
class Luck:
    task: Task  # as it was used: shuffled, and cut down if it was large
    single: Floats  # (seeds,) the error on one validation split
    folded: Floats  # (seeds,) the mean over k folds


def luck_of_the_split(task: Task, model: Model) -> Luck:
    task = task.resplit(leave_one_out=False)
    if task.scheme in ("ordered", "forward"):  # neither has any luck in it
        task = replace(task.resplit(scheme="shuffled"), groups=None)
    task = task.take(sample(len(task), LUCK_ROWS))
    each = (task.split.folds + 1) * model.cost(task).seconds
    errors = []
    last: Path | None = None

    def fit(training: Task, _: Path | None) -> Path:
        nonlocal last  # a head start from one seed to the next too
        last = model.fit(training, last)
        return last

    for seed in range(int(np.clip(PAGE_SECONDS / each, 5, SEEDS))):
        seeded = task.resplit(seed=seed)
        both = out_of_fold(task, fit, [seeded.holdout(), *seeded.folds()]).errors()
        errors.append((both[0], both[1:].mean()))
    return Luck(task, *np.transpose(errors))


@dataclass(frozen=True)
class LearningCurve:
    sizes: Ints
    train: Floats  # (sizes, folds)
    valid: Floats
    baseline: float  # on the same folds

    @property
    def more_rows_help(self) -> bool:
        """Whether validation error still stands well above training error, or is still falling."""
        half = np.abs(self.sizes - self.sizes[-1] / 2).argmin()
        fall, last = self.valid[half] - self.valid[-1], self.valid[-1].mean()
        falling = fall.mean() > max(0.05 * last, 2 * standard_error(fall))
        gap = self.train[-1].mean() < 0.85 * last
        return bool((falling or gap) and last > 1e-6 * self.baseline)


def learning_curve(task: Task, model: Model, points: int = 14) -> LearningCurve:
    """Fit to ever more of each fold's training rows, and score on all its validation rows."""
    folds = task.k_folds(task.split.folds)
    if task.scheme == "forward":  # the early folds have too few rows to grow
        folds = folds[len(folds) // 2 :]
    rng = np.random.default_rng(task.split.seed)
    folds = [(_arrival_order(task, rng.permutation(train)), valid) for train, valid in folds]
    most, least = min(len(train) for train, _ in folds), max(5, 2 * len(task.labels))
    if most < least + 2:
        raise InputError(f"A learning curve needs at least {least + 2} training rows in each fold.")
    sizes = np.unique(np.geomspace(max(least, most // 500), most, points).round().astype(np.intp))

    def afresh(training: Task, _: Path | None) -> Path:
        return model.fit(training)

    grown = [(train[:size], valid) for size in sizes for train, valid in folds]
    errors = fold_errors(task, afresh, grown, task.loss)
    train, valid = np.reshape(errors, (2, len(sizes), len(folds)))
    return LearningCurve(sizes, train, valid, baseline_error(task, folds))


def _arrival_order(task: Task, rows: Ints) -> Ints:
    """One row of each class comes first, so that even the smallest sample has them all."""
    if not task.classify:
        return rows
    firsts = np.unique(task.y[rows], return_index=True)[1]
    return np.r_[rows[firsts], np.delete(rows, firsts)]
