"""A table and a choice of columns, as the rows that models are fitted to and scored on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Fold, Ints, Targets, as_numbers
from ..errors import InputError
from ..reading import Table
from ..text import _, ngettext
from ..wording import quoted
from .classes import read_classes
from .columns import Choice, TaskKind
from .features import Features, as_features
from .splits import Split, group_codes, holdout, k_folds, leave_out

MIN_ROWS = 6
MOST_STRATA = 10  # of a number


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
    def metric(self) -> str:
        """The name of the one that a verdict reports. RMSE is in the target's own units."""
        return "log_loss" if self.classify else "rmse"

    @property
    def outputs(self) -> int:
        """How many numbers a model predicts for a row."""
        return max(len(self.labels), 1)

    @property
    def scheme(self) -> str:
        return self.split.scheme_for(classify=self.classify)

    @property
    def most_folds(self) -> int:
        """One for each row, group or later moment."""
        units = len(self) if self.groups is None else np.count_nonzero(np.bincount(self.groups))
        if self.scheme == "forward":
            units -= 1  # the earliest only ever trains
        return max(int(units), 2)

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
        """Classes, or for numbers a few bands of equal size."""
        if self.classify:
            return self.y
        bands = np.clip(len(self) // self.split.folds, 1, MOST_STRATA)
        return np.argsort(np.argsort(self.y, kind="stable")) * bands // len(self)


def make_task(table: Table, choice: Choice, split: Split) -> Task:
    frame, target = table.frame, quoted(choice.target)
    features = [name for name in choice.features if name != choice.target]
    if not features:
        raise InputError(_("Pick at least one feature to predict {target} from.", target=target))
    has_target = frame[choice.target].notna().to_numpy()
    groups = group_codes(frame, split)
    known = has_target if groups is None else has_target & (groups >= 0)
    positions = np.flatnonzero(known)
    if len(positions) < MIN_ROWS:
        raise InputError(
            ngettext(
                "Only {count} row has a {target}. Training and validating need at least {fewest}: "
                "pick another target, or add rows.",
                "Only {count} rows have a {target}. Training and validating need at least "
                "{fewest}: pick another target, or add rows.",
                len(positions),
                target=target,
                fewest=MIN_ROWS,
            )
        )

    keep = slice(None) if known.all() else positions
    y, labels = _read_target(frame[choice.target].iloc[keep], choice)
    return Task(
        target=choice.target,
        features=as_features(frame[features].iloc[keep], pool=True),
        y=y,
        labels=labels,
        positions=positions,
        groups=None if groups is None else groups[keep],
        split=split,
        notes=tuple(_notes(target, split, has_target, len(positions))),
    )


def _read_target(column: pd.Series, choice: Choice) -> tuple[Targets, tuple[str, ...]]:
    if choice.classify:
        return read_classes(column, choice)
    name = quoted(choice.target)
    y = as_numbers(column, name)
    if y.min() == y.max():
        message = _(
            "{target} never changes, so there is nothing to predict. Pick another.", target=name
        )
        raise InputError(message)
    return y, ()


def _notes(target: str, split: Split, has_target: np.ndarray, kept: int) -> Iterator[str]:
    if without_target := int(np.sum(~has_target)):
        yield ngettext(
            "{count:,} of {rows:,} rows has no {target} and is left out.",
            "{count:,} of {rows:,} rows have no {target} and are left out.",
            without_target,
            rows=len(has_target),
            target=target,
        )
    if without_time := int(has_target.sum()) - kept:
        yield ngettext(
            "{count:,} row has no {column} to order it by and is left out.",
            "{count:,} rows have no {column} to order them by and are left out.",
            without_time,
            column=quoted(split.column or ""),
        )
    if split.by_file_order:
        yield _(
            "No column is taken as the time. The folds follow the file's order, and run forward in "
            "time only if its first row is the earliest."
        )
