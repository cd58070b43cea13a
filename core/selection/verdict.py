"""A recommended model, honestly scored beside its rivals on the same folds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from ..arrays import Floats, Ints
from ..errors import InputError
from ..families.solvers.basis import count_terms
from ..limits import Limits
from ..tables.features import Encoder
from ..tables.task import Model, Task
from .budget import fit_seconds, top_degree
from .folds import Fold
from .search import Search, search, searched_penalties
from .validation import OutOfFold, Predictor, baseline_predictor, model_predictor, out_of_fold

RECOMMENDED, BASELINE, PLAIN, TREES = "Recommended", "Baseline", "Plain linear", "Boosted trees"
INNER_FOLDS = 5
MAX_SECONDS = 180.0


@dataclass(frozen=True)
class Verdict:
    task: Task
    folds: list[Fold]
    search: Search
    picks: tuple[Model, ...]  # what the same search chose inside each fold's training rows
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
) -> Verdict:
    """Search, then score the search itself by nested cross-validation. `own` adds named rivals."""
    skipped = []
    if task.split.leave_one_out:
        task = task.resplit(leave_one_out=False, folds=min(10, len(task)))
        skipped.append(
            f"Leave-one-out is too much work to nest, so {task.split.folds} folds stand in."
        )
    folds, inner = task.folds(), min(task.split.folds, INNER_FOLDS)
    fits, values = len(folds) * (1 + inner), len(searched_penalties(task))
    if fits * fit_seconds(task, 1, values) > MAX_SECONDS:
        raise InputError(
            "The search would take many minutes. Use fewer folds or fewer features"
            f"{', or pick a positive class' * (len(task.labels) > 2)}."
        )
    wanted = 10 if len(task.features.names) == 1 else 3
    top = top_degree(task, wanted, limits, fits=fits, values=values)
    if top.reason:
        skipped.append(f"Degrees above {top.degree} were skipped: {top.reason}.")

    picks: list[Model] = []

    def searched(train: Ints, rows: Ints) -> Floats:
        fold, part = len(picks) + 1, task.take(train)
        progress(0.8 * fold / (len(folds) + 1), f"Searching inside fold {fold}")
        picks.append(search(part, top.degree, part.k_folds(inner)).recommended)
        return model_predictor(task, picks[-1])(train, rows)

    progress(0, "Searching degree and penalty")
    found = search(task, top.degree, folds)
    rivals = {PLAIN: task.plain, **(own or {})}
    predictors = {RECOMMENDED: searched, BASELINE: baseline_predictor(task)}
    predictors |= {name: model_predictor(task, model) for name, model in rivals.items()}
    scored = {name: out_of_fold(task, folds, predict) for name, predict in predictors.items()}

    trees = len(folds) * (len(task.labels) if len(task.labels) > 2 else 1)
    if trees * (len(task) + 2_000) * count_terms(task.features, 1) > 150_000_000:
        skipped.append("The boosted trees were skipped: they are too much work at this size.")
    elif not 1e-30 < np.ptp(task.y) < 1e30:  # they keep their residuals in single precision
        skipped.append("The boosted trees were skipped: the target's scale is beyond them.")
    else:
        progress(0.8, "Growing boosted trees")
        scored[TREES] = out_of_fold(task, folds, _tree_predictor(task))
    return Verdict(task, folds, found, tuple(picks), rivals, scored, tuple(skipped))


def tree_settings(task: Task) -> dict[str, Any]:
    """Shallow trees and small steps, so that the yardstick does not overfit a small table."""
    return {
        "learning_rate": 0.06,
        "max_depth": 4 if len(task) < 10_000 else 8,
        "min_samples_leaf": int(np.clip(len(task) // 25, 2, 20)),
        "l2_regularization": 1.0,
        "early_stopping": False,
        "random_state": 0,
    }


def _tree_predictor(task: Task) -> Predictor:
    from sklearn import ensemble  # slow to import, and only the verdict needs it

    grower = getattr(ensemble, f"HistGradientBoosting{task.estimator_kind}")

    def encoded(encoder: Encoder, rows: Ints) -> Floats:
        columns = np.zeros((len(encoder.names) + len(task.features.numbers), len(rows)))
        encoder.encode(task.features.take(rows), *np.split(columns, [len(encoder.names)]))
        return columns.T

    def predict(train: Ints, rows: Ints) -> Any:
        encoder = Encoder.fit(task.features.take(train))
        trees = grower(**tree_settings(task))
        with threadpool_limits(1, "openmp"):  # leave the other cores to the other users
            trees.fit(encoded(encoder, train), task.y[train])
            if not task.classify:
                return trees.predict(encoded(encoder, rows))
            probabilities = np.zeros((len(task.labels), len(rows)))
            probabilities[trees.classes_] = trees.predict_proba(encoded(encoder, rows)).T
        return probabilities

    return predict
