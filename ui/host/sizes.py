"""How many bytes an object keeps alive."""

import gc
import sys
from collections.abc import Sequence
from types import FunctionType, ModuleType
from typing import TypeAlias

import numpy as np
import pandas as pd

Blocks: TypeAlias = dict[int, int]  # bytes by id, so that what two objects share counts once

LARGE_BYTES = 50_000  # smaller parts are counted together
MOST_ITEMS = 50  # of a longer list, a sample stands for all
TREE_NODE_BYTES = 64  # beside its values


def blocks(value: object) -> Blocks:
    large: Blocks = {}
    small = 0.0
    seen: set[int] = set()
    pending: list[tuple[object, float]] = [(value, 1)]  # each with how many it stands for
    while pending:
        part, copies = pending.pop()
        if id(part) in seen or isinstance(part, type | ModuleType | FunctionType):
            continue
        seen.add(id(part))
        size = round(copies * _own_bytes(part))
        if size >= LARGE_BYTES:
            large[id(part)] = size
        else:
            small += size
        inner = _inner(part)
        sample = inner[:: len(inner) // MOST_ITEMS + 1] if isinstance(part, list | tuple) else inner
        pending += [(each, copies * len(inner) / len(sample)) for each in sample]
    large[id(value)] = large.get(id(value), 0) + round(small)
    return large


def _own_bytes(part: object) -> int:
    if type(part).__module__ == "sklearn.tree._tree":  # it allocates out of Python's sight
        values: np.ndarray = getattr(part, "value", np.empty(0))
        return TREE_NODE_BYTES * len(values) + values.nbytes
    return sys.getsizeof(part)


def _inner(part: object) -> Sequence[object]:
    if isinstance(part, np.ndarray):
        return [part.base]
    if isinstance(part, pd.DataFrame | pd.Series | pd.Index):  # their own size counts everything
        return []
    return part if isinstance(part, list | tuple) else gc.get_referents(part)
