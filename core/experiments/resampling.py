"""How a score depends on which rows, and how many, happen to train the model."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints
from ..errors import InputError
from ..families import Cost, Model, Path
from ..selection.budget import PAGE_SECONDS
from ..selection.cross_validation import fold_errors, standard_error
from ..selection.out_of_fold import baseline_error, out_of_fold
from ..selection.sampling import sampled
from ..tables.task import Task
from ..text import _

FEWEST_SEEDS, SEEDS = 5, 200
LUCK_ROWS = 2_000
DEAL_SECONDS = 8e-4  # for scikit-learn to deal one seed's split and folds
FALL = 0.05  # of the validation error, since half the rows, for it to count as still falling
GAP = 0.85  # a training error under this share of the validation error is well below it
POINTS = 14  # on a learning curve
FEWEST_ROWS, GROWTH = 5, 500  # at the start of a learning curve, and how many times more at its end


@dataclass(frozen=True, eq=False)
class Luck:
    rows: int  # that were used
    single: Floats  # (seeds,) the error on one validation split
    folded: Floats  # (seeds,) the mean over k folds
    baseline: float
    is_cut_short: bool  # to fewer rows or seeds
    is_reshuffled: bool  # the task's own scheme has no luck in it


def luck_cost(task: Task, model: Model) -> Cost:
    fit = model.cost(sampled(task, LUCK_ROWS))
    return Cost(_seeds(task, fit) * _seed_seconds(task, fit), fit.bytes)


def _seed_seconds(task: Task, fit: Cost) -> float:
    return DEAL_SECONDS + (task.split.folds + 1) * fit.seconds


def _seeds(task: Task, fit: Cost) -> int:
    return int(np.clip(PAGE_SECONDS / _seed_seconds(task, fit), FEWEST_SEEDS, SEEDS))


def luck_of_the_split(task: Task, model: Model) -> Luck:
    task = task.resplit(leave_one_out=False)
    is_reshuffled = task.scheme in ("ordered", "forward")
    if is_reshuffled:
        task = replace(task.resplit(scheme="shuffled"), groups=None)
    is_sampled = len(task) > LUCK_ROWS
    task = sampled(task, LUCK_ROWS)
    errors = []
    last: Path | None = None

    def fit(training: Task, _near: Path | None) -> Path:
        nonlocal last  # a head start from one seed to the next too
        last = model.fit(training, last)
        return last

    for seed in range(_seeds(task, model.cost(task))):
        seeded = task.resplit(seed=seed)
        both = out_of_fold(task, fit, [seeded.holdout(), *seeded.folds()]).errors()
        errors.append((both[0], both[1:].mean()))
    single, folded = np.transpose(errors)
    is_cut_short = is_sampled or len(errors) < SEEDS
    baseline = baseline_error(task, task.folds())
    return Luck(len(task), single, folded, baseline, is_cut_short, is_reshuffled)


@dataclass(frozen=True, eq=False)
class LearningCurve:
    sizes: Ints
    train: Floats  # (sizes, folds)
    valid: Floats
    baseline: float  # on the same folds

    @property
    def more_rows_help(self) -> bool:
        """Whether validation error still stands well above training error, or is still falling."""
        half = np.abs(self.sizes - self.sizes[-1] / 2).argmin()
        fall = self.valid[half] - self.valid[-1]
        last = self.valid[-1].mean()
        falling = fall.mean() > max(FALL * last, 2 * standard_error(fall))
        gap = self.train[-1].mean() < GAP * last
        return bool((falling or gap) and last > 1e-6 * self.baseline)


def learning_curve(task: Task, model: Model) -> LearningCurve:
    """Fit to ever more of each fold's training rows, and score on all its validation rows."""
    folds = task.k_folds(task.split.folds)
    if task.scheme == "forward":  # the early folds have too few rows to grow
        folds = folds[len(folds) // 2 :]
    rng = np.random.default_rng(task.split.seed)
    folds = [(_arrival_order(task, rng.permutation(train)), valid) for train, valid in folds]
    most = min(len(train) for train, _valid in folds)
    least = max(FEWEST_ROWS, 2 * len(task.labels))
    if most < least + 2:
        raise InputError(
            _("A learning curve needs at least {rows} training rows in each fold.", rows=least + 2)
        )
    spaced = np.geomspace(max(least, most // GROWTH), most, POINTS)
    sizes = np.unique(spaced.round().astype(np.intp))

    def afresh(training: Task, _near: Path | None) -> Path:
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
