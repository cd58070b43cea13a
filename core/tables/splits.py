"""Which rows train a model, and which ones judge it."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn import model_selection as splitters

from ..arrays import Fold, Ints
from ..errors import InputError
from ..reading import kind_of
from ..text import _
from ..wording import quoted
from .columns import Column
from .periods import period_ranks

STAND_IN_FOLDS = 10  # for leave-one-out, where that is too much work
SCHEMES = {
    "shuffled": _("Shuffled"),
    "stratified": _("Stratified"),
    "ordered": _("In file order"),
    "grouped": _("Grouped by a column"),
    "forward": _("Forward in time"),
}


@dataclass(frozen=True)
class Split:
    scheme: str = "shuffled"
    column: str | None = None  # names the groups, or the time; without one, time is file order
    folds: int = 5
    leave_one_out: bool = False
    valid_share: float = 0.33
    seed: int = 42
    stratify: bool = True  # shuffled splits of classes keep the classes' shares

    @property
    def by_file_order(self) -> bool:
        """Whether the order of the rows stands in for time."""
        return self.scheme == "forward" and self.column is None

    def scheme_for(self, *, classify: bool) -> str:
        stratified = self.scheme == "shuffled" and classify and self.stratify
        return "stratified" if stratified else self.scheme


def time_options(columns: dict[str, Column]) -> list[str]:
    """The columns that time can run by, the likeliest first. "" stands for the file's order."""
    times = [column for column in columns.values() if column.is_time]
    times.sort(key=lambda column: (column.kind != "date", column.kind == "number"))
    numbers = [c.name for c in columns.values() if c.kind == "number" and not c.is_time]
    return [*(column.name for column in times), "", *numbers]


def group_options(columns: dict[str, Column], target: str | None) -> list[str]:
    """The columns that can name groups, the likeliest first."""

    def unlikely(column: Column) -> tuple[bool, ...]:
        too_few = 0 < len(column.values) < Split.folds
        labels = column.kind == "category" and not column.is_time
        return column.name == target, too_few, not labels, not column.values

    return [column.name for column in sorted(columns.values(), key=unlikely)]


def group_codes(frame: pd.DataFrame, split: Split) -> Ints | None:
    """Each row's group or moment, as a rank. A moment that is missing is -1."""
    if split.scheme not in ("grouped", "forward"):
        return None
    if split.by_file_order:
        return np.arange(len(frame))
    if split.column is None:
        raise InputError(_("Grouped folds need a column. Pick one on the Cross-validation page."))
    if split.scheme == "forward":
        return moments(frame[split.column])
    codes: Ints = pd.factorize(frame[split.column], sort=True, use_na_sentinel=False)[0]
    return codes


def moments(column: pd.Series) -> Ints:
    """Each row's rank in time, or -1 where it has none."""
    codes: Ints
    codes, found = pd.factorize(column, sort=True)
    if kind_of(column) in ("number", "date"):
        return codes
    ranks = period_ranks([str(label) for label in found])
    return codes if ranks is None else np.append(ranks, -1)[codes]


def holdout(
    rows: int, share: float, split: Split, strata: Ints | None, groups: Ints | None
) -> Fold:
    """Hold back `share` of the rows or, where there are groups or moments, about that share."""
    if groups is None:
        held = int(np.clip(np.ceil(share * rows), 1, rows - 1))
        train, valid = splitters.train_test_split(
            np.arange(rows),
            test_size=held,
            random_state=split.seed,
            stratify=_on_both_sides(strata, min(held, rows - held)),
        )
        return np.sort(train), np.sort(valid)
    ranks, sizes = _ranks(groups, split, needed=2)
    order = np.arange(len(sizes))[::-1]
    if split.scheme == "grouped":
        order = np.random.default_rng(split.seed).permutation(order)
    taken = 1 + np.abs(np.cumsum(sizes[order])[:-1] - share * rows).argmin()
    is_held = np.isin(ranks, order[:taken])
    return np.flatnonzero(~is_held), np.flatnonzero(is_held)


def k_folds(rows: int, split: Split, strata: Ints | None, groups: Ints | None) -> list[Fold]:
    k, index = split.folds, np.arange(rows)
    if groups is not None and split.scheme == "forward":
        ranks, sizes = _ranks(groups, split, needed=k + 1)
        # Moments are split, not rows, so that one date never stands on both sides.
        return [
            (index[ranks < later[0]], index[(ranks >= later[0]) & (ranks <= later[-1])])
            for _earlier, later in splitters.TimeSeriesSplit(k).split(sizes)
        ]
    if groups is not None:
        ranks, sizes = _ranks(groups, split, needed=k)
        by_group = splitters.GroupKFold(k, shuffle=True, random_state=split.seed)
        return list(by_group.split(index, groups=ranks))
    if rows < k:
        raise InputError(
            _(
                "{folds} folds need at least {folds} rows, and there are {rows}. Use fewer folds.",
                folds=k,
                rows=rows,
            )
        )
    if split.scheme == "ordered":
        return list(splitters.KFold(k).split(index))
    if strata is None or np.bincount(strata).max() < k:
        return list(splitters.KFold(k, shuffle=True, random_state=split.seed).split(index))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # the pages name it
        stratified = splitters.StratifiedKFold(k, shuffle=True, random_state=split.seed)
        return list(stratified.split(index, strata))


def leave_out(rows: int, each_of: Iterable[int]) -> Iterator[Fold]:
    """One fold for each of these rows, trained on all the others."""
    index = np.arange(rows)
    return ((np.delete(index, row), index[[row]]) for row in each_of)


def _ranks(groups: Ints, split: Split, *, needed: int) -> tuple[Ints, Ints]:
    _found, ranks, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if len(sizes) >= needed:
        return ranks, sizes
    raise InputError(
        _(
            "This split needs {needed} different groups or moments, and {source} has {found}. "
            "Use fewer folds, or another column.",
            needed=needed,
            source=quoted(split.column) if split.column else _("the table"),
            found=len(sizes),
        )
    )


def _on_both_sides(strata: Ints | None, smaller_side: int) -> Ints | None:
    """Strata that a split can honour: a class of one row goes with the commonest."""
    if strata is None:
        return None
    counts = np.bincount(strata)
    if counts.max() < 2 or np.count_nonzero(counts > 1) > smaller_side:
        return None
    return np.where(counts[strata] < 2, counts.argmax(), strata)
