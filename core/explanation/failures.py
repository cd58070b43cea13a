"""Where the chosen model's out-of-fold predictions go wrong."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..selection.verdict import Verdict
from ..tables.bands import bands

WORST_ROWS = 10
FEWEST_ROWS = 10  # in a band that is singled out
STANDARD_ERRORS = 3  # above the rest: the worst of ten bands is often two above by luck


@dataclass(frozen=True)
class Failures:
    """An error is the mean absolute miss of a number, or the share of wrong decisions."""

    column: str
    bands: tuple[str, ...]
    rows: Ints  # (bands,)
    errors: Floats  # (bands,)
    overall: float
    worst: int | None  # the band that is clearly worse than the other rows, if one is


def failures(verdict: Verdict, column: str) -> Failures:
    scored = verdict.chosen.scored
    if verdict.task.classify:
        losses = (verdict.called(scored.predicted) != scored.actual).astype(float)
    else:
        losses = scored.losses("mae")
    groups = bands(verdict.task.features.take(scored.rows), column)
    errors = groups.means(losses)
    clear = [
        band for band in range(len(errors)) if _is_clearly_worse(losses, groups.of_row == band)
    ]
    worst = max(clear, key=lambda band: errors[band], default=None)
    return Failures(column, groups.names, groups.rows, errors, float(losses.mean()), worst)


def worst_rows(verdict: Verdict) -> Ints:
    """Positions among the out-of-fold rows: the largest misses, or the least expected classes."""
    return np.argsort(-verdict.chosen.scored.losses(), kind="stable")[:WORST_ROWS]


def _is_clearly_worse(losses: Floats, is_inside: np.ndarray) -> bool:
    inside, outside = losses[is_inside], losses[~is_inside]
    if min(len(inside), len(outside)) < FEWEST_ROWS:
        return False
    noise = losses.std() * np.sqrt(1 / len(inside) + 1 / len(outside))
    return bool(inside.mean() - outside.mean() > STANDARD_ERRORS * noise)
