"""What a cell looks like, which is enough to tell a row of names from a row of data."""

from enum import Enum, auto

import numpy as np
import pyarrow as pa

from .arrays import matches
from .dates import DATE
from .missing import MARKERS
from .numbers import AMOUNT


class Shape(Enum):
    WORD = auto()
    NUMBER = auto()
    DATE = auto()
    MISSING = auto()
    EMPTY = auto()


def shapes_of(cells: list[str]) -> list[Shape]:
    """
    >>> [shape.name for shape in shapes_of(["age", "$1,200", "3 May 2021", "n/a", ""])]
    ['WORD', 'NUMBER', 'DATE', 'MISSING', 'EMPTY']
    """
    array = pa.array(cells, pa.string())
    tests = {
        Shape.EMPTY: [not cell for cell in cells],
        Shape.MISSING: [cell in MARKERS for cell in cells],
        Shape.DATE: matches(array, DATE),
        Shape.NUMBER: matches(array, AMOUNT),
    }
    shapes = [*tests, Shape.WORD]
    first = np.argmax([*tests.values(), [True] * len(cells)], axis=0)
    return [shapes[index] for index in first]
