"""A table and a choice of columns, as the rows that models are fitted to and scored on."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Fold, Ints, Targets, as_classes, as_numbers
from ..errors import InputError
from ..limits import MAX_CLASSES
from ..reading import Table
from ..text import _
from ..wording import typed
from .columns import Choice, class_label
from .columns import TaskKind as TaskKind
from .features import Features, as_features
from .positive_class import default_positive
from .splits import Split, group_codes, holdout, k_folds, leave_out

MIN_ROWS = 6


@dataclass(frozen=True, eq=False)
class Task:
    target: str
    features: Features
    y: Targets
    labels: tuple[str, ...]  # empty for numbers; of two, the second is the positive class
    positions: Ints  # of the rows in the table
    groups: Ints | None
    split: Split
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.y)

    @property
    def classify(self) -> bool:
        return bool(self.labels)

    @property
    def kind(self) -> TaskKind:
        return "class" if self.classify else "number"

    @property
    def loss(self) -> str:
        """The name of the metric that solvers minimise."""
        return "log_loss" if self.classify else "mse"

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
            return list(leave_out(len(self), range(len(self))))
        return self.k_folds(self.split.folds)

    def k_folds(self, k: int) -> list[Fold]:
        """Folds by the task's scheme: `k` of them, or as many as the rows allow."""
        task = self.resplit(folds=min(k, self.most_folds))
        strata = task._strata() if self.scheme == "stratified" else None
        return k_folds(len(self), task.split, strata, self.groups)

    def _strata(self) -> Ints:
        """Classes, or for numbers up to ten bands of equal size."""
        if self.classify:
            return self.y
        bands = np.clip(len(self) // self.split.folds, 1, 10)
        return np.argsort(np.argsort(self.y, kind="stable")) * bands // len(self)


def make_task(table: Table, choice: Choice, split: Split) -> Task:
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
        if len(labels) > 2:
            return codes, labels
    wanted = choice.positive or default_positive(labels, np.bincount(codes).tolist())
    positive = np.isin(labels, wanted)
    if positive.all() or not positive.any():
        raise InputError(f"Pick some of the classes of {name} as positive, but not all of them.")
    others, chosen = np.array(labels)[~positive].tolist(), np.array(labels)[positive].tolist()
    names = _group_name(others, "other classes"), _group_name(chosen, "positive classes")
    return positive[codes].astype(np.intp), names


def check_classes(labels: tuple[str, ...], name: str) -> None:
    if len(labels) == 1:
        raise InputError(
            _(
                '{name} has only one class, "{label}". Classifying needs two or more.',
                name=name,
                label=labels[0],
            )
        )
    if len(labels) > MAX_CLASSES:
        raise InputError(
            _(
                "{name} has {classes:,} classes; the limit is {most}. "
                "Group them, or predict it as a number.",
                name=name,
                classes=len(labels),
                most=MAX_CLASSES,
            )
        )


def _group_name(labels: list[str], otherwise: str) -> str:
    return " or ".join(labels) if len(labels) <= 3 else otherwise
