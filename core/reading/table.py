"""What reading a file gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..text import _

# Translators: the types that a column can have.
KIND_NAMES = {
    "number": _("number"),
    "category": _("category"),
    "date": _("date"),
    "text": _("text"),
}
KINDS = tuple(KIND_NAMES)


@dataclass(frozen=True)
class Format:
    """The settings that a file was read with, whether detected or chosen."""

    encoding: str | None = None  # None for a workbook, as is the separator
    encoding_guessed: bool = False
    separator: str | None = None
    decimal: str = "."
    header_row: int = 1  # 0 when no row holds the names
    first_data_row: int = 2
    day_first: bool = False
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # the notes that only the user can settle


@dataclass(frozen=True, eq=False)
class Table:
    """A typed frame, what was assumed to get it, and each row's number in its source."""

    frame: pd.DataFrame
    notes: tuple[str, ...] = ()
    rows: np.ndarray = field(default_factory=lambda: np.empty(0, dtype=np.int64))
    format: Format = Format()
    # By column and row position, the text that became missing because it is no number or date.
    unread: Mapping[str, pd.Series] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not len(self.rows):
            object.__setattr__(self, "rows", np.arange(len(self.frame)) + 2)


def kind_of(series: pd.Series) -> str:
    """Say which of KINDS a column is.

    >>> kind_of(pd.Series([1.5, 2.0])), kind_of(pd.Series(["a", "b"], dtype="category"))
    ('number', 'category')
    """
    if isinstance(series.dtype, pd.CategoricalDtype) or pd.api.types.is_bool_dtype(series):
        return "category"
    if pd.api.types.is_datetime64_any_dtype(series):
        return "date"
    return "number" if pd.api.types.is_numeric_dtype(series) else "text"
