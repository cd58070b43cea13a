"""What a cell looks like, which is enough to tell a row of names from a row of data."""

from enum import Enum, auto

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from .arrays import matches
from .dates import DATE
from .missing import MARKERS
from .numbers import fitting_marks


class Shape(Enum):
    WORD = auto()
    NUMBER = auto()
    MEASURE = auto()  # 12 kg, but also 1st
    DATE = auto()
    MISSING = auto()
    EMPTY = auto()


def shapes_of(cells: list[str]) -> list[Shape]:
    """
    >>> [shape.name for shape in shapes_of(["age", "$1,200", "3 May 2021", "n/a", ""])]
    ['WORD', 'NUMBER', 'DATE', 'MISSING', 'EMPTY']
    """
    array = pa.array(cells, pa.string())
    numbers = np.logical_or(*fitting_marks(array).values())
    tests: dict[Shape, ArrayLike] = {
        Shape.EMPTY: [not cell for cell in cells],
        Shape.MISSING: [cell in MARKERS for cell in cells],
        Shape.DATE: matches(array, DATE),
        Shape.MEASURE: numbers & matches(array, r".*\pL"),
        Shape.NUMBER: numbers,
        Shape.WORD: [True] * len(cells),
    }
    shapes = list(tests)
    return [shapes[first] for first in np.array([*tests.values()]).argmax(axis=0)]
