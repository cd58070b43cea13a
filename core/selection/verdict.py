"""A recommended model, honestly scored beside its rivals on the same folds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from threadpoolctl import threadpool_limits

from ..arrays import Floats, Fold
from ..errors import InputError
from ..families import Cost, FamilyModel, Model, Path, Terms
from ..families.baseline import Baseline
from ..families.linear import penalised_family, plain_model
from ..families.path import Refitted
from ..families.pipelines import prepared
from ..families.solvers.basis import count_terms
from ..limits import Limits
from ..tables.task import Task
from .budget import top_degree
from .cross_validation import Fitter
from .out_of_fold import OutOfFold, out_of_fold
from .search import Search, search, searched_penalties

RECOMMENDED, BASELINE, PLAIN, TREES = "Recommended", "Baseline", "Plain linear", "Boosted trees"
INNER_FOLDS = 5
MAX_SECONDS = 180.0


@dataclass(frozen=True)
class Verdict:
    task: Task
    folds: list[Fold]
    search: Search
    picks: tuple[FamilyModel, ...]  # what the same search chose inside each fold's training rows
    rivals: dict[str, Model]  # the models with fixed settings
    scored: dict[str, OutOfFold]
    skipped: tuple[str, ...]

    def errors(self, name: str) -> Floats:
        return self.scored[name].errors()

    def beats_baseline(self, name: str = RECOMMENDED) -> bool:
        return self.scored[name].beats(self.scored[BASELINE], by=0.01)

    @cached_property
    def plain_wins(self) -> bool:
        """The simpler model gets the benefit of the doubt: one wild fold is enough to prefer it."""
        plain, ours, baseline = (self.errors(n).mean() for n in (PLAIN, RECOMMENDED, BASELINE))
        return bool(plain < min(0.8 * ours, ours - 0.01 * baseline)) and self.beats_baseline(PLAIN)

    @property
    def advised(self) -> tuple[Model, OutOfFold]:
        """The model to test and to take away, and its predictions."""
        if self.plain_wins:
            return self.rivals[PLAIN], self.scored[PLAIN]
        return self.search.recommended, self.scored[RECOMMENDED]

    @property
    def trees_win(self) -> bool:
        return TREES in self.scored and self.scored[TREES].beats(self.scored[RECOMMENDED], by=0.05)


def decide(
    task: Task,
    own: Mapping[str, Model] | None = None,
    limits: Limits = Limits(),  # noqa: B008 (it is frozen)
    progress: Callable[[float, str], object] = lambda *_: None,
    *,
    standardize: bool = True,
) -> Verdict:
    """Search, then score the search itself by nested cross-validation. `own` adds named rivals."""
    skipped = []
    if task.split.leave_one_out:
        task = task.resplit(leave_one_out=False, folds=min(10, len(task)))
        skipped.append(
            f"Leave-one-out is too much work to nest, so {task.split.folds} folds stand in."
        )
    folds, inner = task.folds(), min(task.split.folds, INNER_FOLDS)
    fits, values = len(folds) * (1 + inner), searched_penalties(task, standardize=standardize)
    family = penalised_family(task)
    if fits * family.cost(task, values, Terms()).seconds > MAX_SECONDS:
        raise InputError(
            "The search would take many minutes. Use fewer folds or fewer features"
            f"{', or pick a positive class' * (len(task.labels) > 2)}."
        )
    wanted = 10 if len(task.features.names) == 1 else 3
    top = top_degree(task, family, Terms(wanted, standardize), limits, fits=fits, values=values)
    if top.reason:
        skipped.append(f"Degrees above {top.degree} were skipped. {top.reason}")

    picks: list[FamilyModel] = []
    highest = Terms(top.degree, standardize)

    def searched(training: Task, _: Path | None) -> Path:
        fold = len(picks) + 1
        progress(0.8 * fold / (len(folds) + 1), f"Searching inside fold {fold}")
        picks.append(search(training, highest, training.k_folds(inner)).recommended)
        return picks[-1].fit(training)

    progress(0, "Searching degree and penalty")
    found = search(task, highest, folds)
    rivals: dict[str, Model] = {BASELINE: Baseline()}
    rivals |= {PLAIN: plain_model(task, standardize=standardize), **(own or {})}

    trees = len(folds) * (len(task.labels) if len(task.labels) > 2 else 1)
    if trees * (len(task) + 2_000) * count_terms(task.features, 1) > 150_000_000:
        skipped.append("The boosted trees were skipped: they are too much work at this size.")
    elif not 1e-30 < np.ptp(task.y) < 1e30:  # they keep their residuals in single precision
        skipped.append("The boosted trees were skipped: the target's scale is beyond them.")
    else:
        rivals[TREES] = BoostedTrees(len(task))
    fitters: dict[str, Fitter] = {RECOMMENDED: searched}
    fitters |= {name: model.fit for name, model in rivals.items()}
    scored = {name: out_of_fold(task, fit, folds) for name, fit in fitters.items()}
    return Verdict(task, folds, found, tuple(picks), rivals, scored, tuple(skipped))


@dataclass(frozen=True)
class BoostedTrees:
    """Shallow trees and small steps, so that the yardstick does not overfit a small table."""

    rows: int
    label: str = TREES

    def fit(self, training: Task, _: Path | None = None) -> Path:
        with threadpool_limits(1, "openmp"):  # leave the other cores to the other users
            return Refitted(training, [self.estimator(training)])

    def estimator(self, task: Task) -> BaseEstimator:
        grower = HistGradientBoostingClassifier if task.classify else HistGradientBoostingRegressor
        trees = grower(
            learning_rate=0.06,
            max_depth=4 if self.rows < 10_000 else 8,
            min_samples_leaf=int(np.clip(self.rows // 25, 2, 20)),
            l2_regularization=1.0,
            early_stopping=False,
            random_state=0,
        )
        return prepared(task.features, trees)

    def cost(self, task: Task) -> Cost:
        cells = (len(task) + 2_000) * count_terms(task.features, 1)
        return Cost(seconds=1e-6 * cells, bytes=24 * cells)
