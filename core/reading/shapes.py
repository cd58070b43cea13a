"""What a cell looks like: missing, a number, a date or a word. That tells names from data."""

from enum import Enum, auto

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from .arrays import matches
from .dates import DATE
from .numbers import fitting_marks

_WORDS = ("n/a", "n.a.", "n.a", "null", "missing", "(blank)", "(null)", "<na>", "<null>")
_SPREADSHEET_ERRORS = (
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"),
    *("#ERROR!", "#NV", "#WERT!", "#N/D", "#VALEUR!", "#¡DIV/0!", "#¡VALOR!"),
)
DASHES = ("-", "–", "—", "−")

# "Na" and "Nan" are an element and a name, so those two are listed by spelling.
MARKERS = frozenset(
    {"", "?", ":", ".", "..", "...", "…", "--", "---", "\\N"}
    | {"NA", "na", "NaN", "nan", "NAN", "NaT"}
    | {case(word) for word in _WORDS for case in (str.lower, str.upper, str.title)}
    | {*_SPREADSHEET_ERRORS, *DASHES}
)
# Statistics programs put a letter after the marker to say why the value is missing: ".a", ": c".
_WITH_A_REASON = r"\.[a-zA-Z_]|: ?[a-z]{1,3}"
# These are labels among labels, and gaps among numbers or dates.
STAND_IN = rf"(?i:none|unknown|nil|undefined|tbd)|{_WITH_A_REASON}"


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
    markers = np.array([cell in MARKERS for cell in cells], bool)
    tests: dict[Shape, ArrayLike] = {
        Shape.EMPTY: [not cell for cell in cells],
        Shape.MISSING: markers | matches(array, _WITH_A_REASON),
        Shape.DATE: matches(array, DATE),
        Shape.MEASURE: numbers & matches(array, r".*\pL"),
        Shape.NUMBER: numbers,
        Shape.WORD: [True] * len(cells),
    }
    shapes = list(tests)
    return [shapes[first] for first in np.array([*tests.values()]).argmax(axis=0)]
