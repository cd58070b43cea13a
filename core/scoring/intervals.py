"""How sure a score is: 95% intervals that hold on small counts too.

A share of rows gets SciPy's exact interval. Any other score is computed again and again with
random weights on the rows (the Bayesian bootstrap). Alone, that would be certain of 3 out of 3. So
each end of the interval is drawn with one more row, which pulls towards that end. For a share this
is the exact interval again, and for a difference in accuracy it is McNemar's exact test.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.stats import binomtest

from ..arrays import Floats, Ints

TAIL = 0.025
FEWEST_DRAWS, MOST_DRAWS = 200, 2_000
WEIGHTS_IN_ALL, WEIGHTS_AT_ONCE = 20_000_000, 1_000_000


@dataclass(frozen=True)
class Interval:
    value: float
    low: float
    high: float


UNDEFINED = Interval(np.nan, np.nan, np.nan)


def share_interval(hits: int, rows: int) -> Interval:
    """Clopper and Pearson's.

    >>> share_interval(3, 3)
    Interval(value=1.0, low=0.29..., high=1.0)
    """
    if rows == 0:
        return UNDEFINED
    low, high = binomtest(hits, rows).proportion_ci(1 - 2 * TAIL, method="exact")
    return Interval(hits / rows, float(low), float(high))


def mcnemar(only_first_right: int, only_second_right: int) -> float:
    """The exact two-sided p-value."""
    disagreements = only_first_right + only_second_right
    return float(binomtest(only_first_right, disagreements).pvalue) if disagreements else 1.0


@dataclass(frozen=True)
class Draws:
    """A score, and its draws with the extra row pulling down and up."""

    value: float
    lowered: Floats
    raised: Floats

    @classmethod
    def joined(cls, blocks: Sequence[Self]) -> Self:
        lowered = np.concatenate([block.lowered for block in blocks])
        raised = np.concatenate([block.raised for block in blocks])
        return cls(blocks[0].value, lowered, raised)

    def __sub__(self, other: "Draws") -> "Draws":
        """Both must come from the same weights, so that the difference is paired."""
        lowered, raised = self.lowered - other.raised, self.raised - other.lowered
        return Draws(self.value - other.value, lowered, raised)

    @property
    def interval(self) -> Interval:
        if np.isnan(self.value):
            return UNDEFINED
        low, high = np.quantile(self.lowered, TAIL), np.quantile(self.raised, 1 - TAIL)
        return Interval(self.value, min(float(low), self.value), max(float(high), self.value))


def mean_interval(losses: Floats) -> Interval:
    """The extra row costs nothing, or a little more than the worst so far."""
    blocks = []
    for weights, extra in random_weights(np.ones(len(losses), np.intp)):
        total = weights.sum(axis=1) + extra
        lowered = weights @ losses / total
        raised = lowered + extra * beyond(losses) / total
        blocks.append(Draws(float(losses.mean()), lowered, raised))
    return Draws.joined(blocks).interval


def beyond(sizes: Floats) -> float:
    """Nothing bounds a number, so the next row may pass the largest so far."""
    return float(sizes.max() + sizes.std())


def random_weights(
    sizes: Ints, most: int = MOST_DRAWS, width: int = 0
) -> Iterator[tuple[Floats, Floats]]:
    """Blocks of weights for groups of rows, (draws, groups), and for the extra row, (draws,).

    `width` is how many numbers the caller makes of one draw, if that is more than the groups.
    """
    rng, width = np.random.default_rng(0), max(len(sizes), width)
    draws = int(np.clip(WEIGHTS_IN_ALL // width, FEWEST_DRAWS, most))
    step = max(WEIGHTS_AT_ONCE // width, 1)
    for start in range(0, draws, step):
        block = min(step, draws - start)
        yield rng.standard_gamma(sizes, (block, len(sizes))), rng.exponential(size=block)


def membership(cell_of: Ints, cells: int) -> sparse.csr_array:
    """`weights @ membership(...)` adds up the weights in each cell."""
    rows = np.arange(len(cell_of))
    return sparse.csr_array((np.ones(len(rows)), (rows, cell_of)), shape=(len(rows), cells))
