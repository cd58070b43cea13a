"""A table and a choice of columns, made ready to fit and to split."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, as_classes, as_numbers
from ..errors import InputError
from ..families.solvers import Fit, fit_degrees, fit_logistic, fit_ridge
from ..reading import Table
from ..scoring.losses import metric_names
from ..selection.folds import Fold
from ..selection.sweeps import Sweep, check_classes, logistic_sweep, ridge_sweep
from ..wording import setting, typed
from .columns import Choice, class_label
from .features import Features, as_features
from .splits import Split, group_codes, holdout, k_folds

MIN_ROWS = 6


@dataclass(frozen=True)
class Model:
    degree: int
    penalty: float  # alpha, or C for classes


@dataclass(frozen=True, eq=False)
class Task:
    target: str
    features: Features
    y: Any  # numbers, or positions in `labels`
    labels: tuple[str, ...]  # empty for numbers; of two, the second is the positive class
    positions: Ints  # of the rows in the table
    groups: Ints | None
    split: Split
    standardize: bool = True
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.y)

    @property
    def classify(self) -> bool:
        return bool(self.labels)

    @property
    def loss(self) -> str:
        """The name of the metric that the model minimises."""
        return metric_names(for_classes=self.classify)[0]

    @property
    def estimator_kind(self) -> str:
        """How the names of scikit-learn's estimators for this task end."""
        return "Classifier" if self.classify else "Regressor"

    @property
    def plain(self) -> Model:
        """The linear model, as scikit-learn fits it by default."""
        return Model(1, 1.0 if self.classify else 0.0)

    @property
    def penalty_name(self) -> str:
        return "C" if self.classify else "alpha"

    def describe(self, model: Model) -> str:
        penalty = f"{self.penalty_name} {setting(model.penalty)}"
        return f"degree {model.degree}, {penalty if model.penalty else 'no penalty'}"

    @property
    def scheme(self) -> str:
        return self.split.scheme_for(classify=self.classify)

    @property
    def most_folds(self) -> int:
        """One for each row, group or later moment."""
        units = len(self) if self.groups is None else np.count_nonzero(np.bincount(self.groups))
        return max(int(units) - (self.scheme == "forward"), 2)

    def take(self, rows: Ints) -> "Task":
        return replace(
            self,
            features=self.features.take(rows),
            y=self.y[rows],
            positions=self.positions[rows],
            groups=None if self.groups is None else self.groups[rows],
        )

    def resplit(self, **changes: Any) -> "Task":
        return replace(self, split=replace(self.split, **changes))

    def holdout(self) -> Fold:
        """The training and validation rows."""
        strata = self._strata() if self.classify and self.split.stratify else None
        return holdout(len(self), self.split.valid_share, self.split, strata, self.groups)

    def folds(self) -> list[Fold]:
        if self.split.leave_one_out:
            index = np.arange(len(self))
            return [(np.delete(index, row), index[[row]]) for row in index]
        return self.k_folds(self.split.folds)

    def k_folds(self, k: int) -> list[Fold]:
        """Folds by the task's scheme: `k` of them, or as many as the rows allow."""
        task = self.resplit(folds=min(k, self.most_folds))
        strata = task._strata() if self.scheme == "stratified" else None
        return k_folds(len(self), task.split, strata, self.groups)

    def _strata(self) -> Any:
        """Classes, or for numbers up to ten bands of equal size."""
        if self.classify:
            return self.y
        bands = np.clip(len(self) // self.split.folds, 1, 10)
        return np.argsort(np.argsort(self.y, kind="stable")) * bands // len(self)

    def fit(
        self, rows: Ints, degree: int, penalties: Sequence[float] | Floats, near: Fit | None = None
    ) -> Fit:
        features, y = self.features.take(rows), self.y[rows]
        if not self.classify:
            return fit_ridge(features, y, penalties, degree=degree, standardize=self.standardize)
        return fit_logistic(
            features,
            y,
            penalties,
            classes=len(self.labels),
            degree=degree,
            standardize=self.standardize,
            near=near,
        )

    def fit_degrees(self, rows: Ints, degrees: Ints) -> Fit:
        return fit_degrees(self.features.take(rows), self.y[rows], degrees)

    def sweep(
        self, degree: int, penalties: Sequence[float] | Floats, folds: list[Fold], metric: str = ""
    ) -> Sweep:
        return (logistic_sweep if self.classify else ridge_sweep)(
            self.features,
            self.y,
            penalties,
            cv=folds,
            degree=degree,
            standardize=self.standardize,
            metric=metric or self.loss,
        )

    def baseline(self, train: Ints, rows: int) -> Floats:
        """Predictions that ignore the features: the training mean, or the classes' shares."""
        if not self.classify:
            return np.full(rows, self.y[train].mean())
        shares = np.bincount(self.y[train], minlength=len(self.labels)) / len(train)
        return np.repeat(shares[:, None], rows, axis=1)


def make_task(table: Table, choice: Choice, split: Split, *, standardize: bool = True) -> Task:
    frame, notes = table.frame, []
    features = [name for name in choice.features if name != choice.target]
    if not features:
        raise InputError(f'Pick at least one feature to predict "{choice.target}" from.')
    known = frame[choice.target].notna().to_numpy()
    if gaps := int(np.sum(~known)):
        notes.append(f'{gaps:,} of {len(frame):,} rows have no "{choice.target}" and are left out.')
    groups = group_codes(frame, split)
    if groups is not None and (gaps := int(np.sum(known & (groups < 0)))):
        notes.append(f'{gaps:,} rows have no "{split.column}" to order them by and are left out.')
        known = known & (groups >= 0)
    positions = np.flatnonzero(known)
    if len(positions) < MIN_ROWS:
        raise InputError(
            f'Only {len(positions)} rows have a "{choice.target}". Training and validating need at '
            f"least {MIN_ROWS}: pick another target, or add rows."
        )

    keep = slice(None) if known.all() else positions
    y, labels = read_target(frame[choice.target].iloc[keep], choice)
    return Task(
        target=choice.target,
        features=as_features(frame[features].iloc[keep], pool=True),
        y=y,
        labels=labels,
        positions=positions,
        groups=None if groups is None else groups[keep],
        split=split,
        standardize=standardize,
        notes=tuple(notes),
    )


def read_target(column: pd.Series, choice: Choice) -> tuple[Any, tuple[str, ...]]:
    name = f'"{choice.target}"'
    if not choice.classify:
        y = as_numbers(column, name)
        if y.min() == y.max():
            raise InputError(f"{name} never changes, so there is nothing to predict. Pick another.")
        return y, ()
    if choice.cut is not None:
        above, cut = as_numbers(column, name) > choice.cut, typed(choice.cut)
        if above.all() or not above.any():
            raise InputError(f"Every {name} lies on one side of {cut}. Move the cut.")
        return above.astype(np.intp), (f"{cut} or less", f"above {cut}")

    codes, found = as_classes(column, name)
    labels = tuple(class_label(label) for label in found)
    if not choice.positive:
        check_classes(labels, name)
        return codes, labels
    positive = np.isin(labels, choice.positive)
    if positive.all() or not positive.any():
        raise InputError(f"Pick some of the classes of {name} as positive, but not all of them.")
    others, chosen = np.array(labels)[~positive].tolist(), np.array(labels)[positive].tolist()
    names = _group_name(others, "other classes"), _group_name(chosen, "positive classes")
    return positive[codes].astype(np.intp), names


def _group_name(labels: list[str], otherwise: str) -> str:
    return " or ".join(labels) if len(labels) <= 3 else otherwise
