"""Which model is measured, and by which error. A family's sliders come from its record."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.families import FAMILIES, Family, Hyperparameter
from core.families.linear import PENALISED
from core.limits import MAX_DEGREE
from core.scoring.losses import metric_names

from ..setting import Setting

PLAIN, VERDICT = "plain", "verdict"  # in the Model list, beside the names of the families

MODEL = Setting("model", str, PLAIN, options=[PLAIN, *FAMILIES, VERDICT])
METRIC = Setting("metric", str, "mse", options=metric_names(for_classes=False))
CLASS_METRIC = Setting("class_metric", str, "log_loss", options=metric_names(for_classes=True))


@cache
def complexity(family: Family) -> Setting[float]:
    """The family's live slider."""
    own = family.setting
    return Setting(own.key, float, own.start, options=steps(own, own.grid))


def steps(own: Hyperparameter, values: ArrayLike) -> list[float]:
    """Whole numbers on an even scale are ints, which a slider shows without decimals."""
    grid: list[float] = np.asarray(values, dtype=float).tolist()
    if own.scale == "linear" and all(float(value).is_integer() for value in grid):
        return [int(value) for value in grid]
    return grid


@cache
def degree(family: Family) -> Setting[int]:
    """The second slider of a polynomial family."""
    return Setting(f"{family.name}_degree", int, 1, bounds=(1, MAX_DEGREE))


@cache
def descent_penalty(family: Family) -> Setting[float]:
    """Gradient descent has a penalty of its own, on the family's grid."""
    own = complexity(family)
    return Setting(f"descent_{own.key}", float, own.default, options=own.options)


def of_families() -> Iterator[Setting[Any]]:
    for family in FAMILIES.values():
        yield complexity(family)
        if family.has_degree:
            yield degree(family)
    yield from map(descent_penalty, PENALISED.values())
