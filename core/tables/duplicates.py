"""Rows that stand on both sides of a split."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Fold


def copied_rows(columns: Iterable[Any], folds: Sequence[Fold]) -> int:
    """How many held-out rows have an exact copy among the training rows; 0 if too few to matter."""
    rng, real, by_chance = np.random.default_rng(0), np.zeros(1, np.uint64), np.zeros(1, np.uint64)
    for column in columns:
        cells = pd.util.hash_pandas_object(pd.Series(column), index=False).to_numpy()
        real, by_chance = real * 31 + cells, by_chance * 31 + rng.permutation(cells)
    # Columns with few values repeat by chance; shuffling each one shows how often.
    copies, expected = (
        sum(int(pd.Index(rows[valid]).isin(rows[train]).sum()) for train, valid in folds)
        for rows in (real, by_chance)
    )
    held_out = sum(len(valid) for _, valid in folds)
    return copies if copies > max(0.02 * held_out, 3 * expected, 4) else 0
