"""Which rows train a model, and which ones judge it."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn import model_selection as splitters

from ..arrays import Fold, Ints
from ..errors import InputError

SCHEMES = {
    "shuffled": "Shuffled",
    "stratified": "Stratified",
    "ordered": "In file order",
    "grouped": "Grouped by a column",
    "forward": "Forward in time",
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

    def scheme_for(self, *, classify: bool) -> str:
        stratified = self.scheme == "shuffled" and classify and self.stratify
        return "stratified" if stratified else self.scheme


def group_codes(frame: pd.DataFrame, split: Split) -> Ints | None:
    """Each row's group or moment, as a rank. A moment that is missing is -1."""
    if split.scheme not in ("grouped", "forward"):
        return None
    if split.column is None:
        if split.scheme == "grouped":
            raise InputError("Grouped folds need a column. Pick one on the Cross-validation page.")
        return np.arange(len(frame))
    keep_missing_apart = split.scheme == "forward"
    codes: Ints = pd.factorize(frame[split.column], True, keep_missing_apart)[0]
    return codes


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
    if groups is not None:
        forward = split.scheme == "forward"
        ranks, sizes = _ranks(groups, split, needed=k + forward)
        if not forward:
            by_group = splitters.GroupKFold(k, shuffle=True, random_state=split.seed)
            return list(by_group.split(index, groups=ranks))
        # Moments are split, not rows, so that one date never stands on both sides.
        return [
            (index[ranks < later[0]], index[(ranks >= later[0]) & (ranks <= later[-1])])
            for _, later in splitters.TimeSeriesSplit(k).split(sizes)
        ]
    if rows < k:
        raise InputError(
            f"{k} folds need at least {k} rows, and there are {rows}. Use fewer folds."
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
    _, ranks, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if len(sizes) < needed:
        source = f'"{split.column}" has' if split.column else "there are"
        raise InputError(
            f"This split needs {needed} different groups or moments, and {source} {len(sizes)}. "
            "Use fewer folds, or another column."
        )
    return ranks, sizes


def _on_both_sides(strata: Ints | None, smaller_side: int) -> Ints | None:
    """Strata that a split can honour: a class of one row goes with the commonest."""
    if strata is None:
        return None
    counts = np.bincount(strata)
    if counts.max() < 2 or np.count_nonzero(counts > 1) > smaller_side:
        return None
    return np.where(counts[strata] < 2, counts.argmax(), strata)
