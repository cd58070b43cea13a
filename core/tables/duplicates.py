"""Rows that stand on both sides of a split."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ..arrays import Fold

LEAST_SHARE = 0.02  # of the held-out rows
LEAST_COPIES = 10  # or half of them, if they are few
TIMES_CHANCE = 3


def copied_rows(columns: Iterable[np.ndarray | pd.Series], folds: Sequence[Fold]) -> int:
    """How many held-out rows have an exact copy among the training rows; 0 if too few to matter."""
    rng = np.random.default_rng(0)
    real = np.zeros(1, np.uint64)
    shuffled = np.zeros(1, np.uint64)  # columns with few values repeat by chance, this often
    for column in columns:
        cells = pd.util.hash_pandas_object(pd.Series(column), index=False).to_numpy()
        real = real * 31 + cells
        shuffled = shuffled * 31 + rng.permutation(cells)
    copies = _on_both_sides(real, folds)
    held_out = sum(len(valid) for _train, valid in folds)
    if copies < min(LEAST_COPIES, held_out / 2) or copies <= LEAST_SHARE * held_out:
        return 0
    return copies if copies > TIMES_CHANCE * _on_both_sides(shuffled, folds) else 0


def _on_both_sides(hashes: np.ndarray, folds: Sequence[Fold]) -> int:
    return sum(int(pd.Index(hashes[valid]).isin(hashes[train]).sum()) for train, valid in folds)
