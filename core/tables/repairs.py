"""Changes to a table's rows that the user accepted from the diagnosis."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..reading import Table
from ..text import _, sentences
from ..wording import listing, quoted, typed
from .matching import find_columns
from .test_rows import take_rows


@dataclass(frozen=True)
class MissingCode:
    column: str
    value: float


@dataclass(frozen=True)
class Repairs:
    missing_codes: tuple[MissingCode, ...] = ()
    distinct_in: tuple[str, ...] = ()  # of rows that agree in all these columns, the first is kept

    @property
    def for_other_rows(self) -> "Repairs":
        """Rows to test or to predict have the same codes, but none of them is left out."""
        return Repairs(self.missing_codes)

    @property
    def description(self) -> str:
        said = []
        for value in dict.fromkeys(code.value for code in self.missing_codes):
            columns = [quoted(code.column) for code in self.missing_codes if code.value == value]
            said.append(
                _(
                    "{value} counts as missing in {columns}.",
                    value=typed(value),
                    columns=listing(columns),
                )
            )
        if self.distinct_in:
            said.append(_("Copies of earlier rows are left out."))
        return sentences(*said)


def repaired(table: Table, repairs: Repairs) -> Table:
    """A repair of a column that the table lacks does nothing."""
    frame = table.frame.copy(deep=False)
    kept = np.arange(len(frame))
    if compared := [name for name in repairs.distinct_in if name in frame]:
        kept = np.flatnonzero(~frame.duplicated(compared))
    names = find_columns([code.column for code in repairs.missing_codes], list(frame))
    for code in repairs.missing_codes:
        if code.column in names:
            column = frame[names[code.column]]
            frame[column.name] = column.mask(pd.to_numeric(column, errors="coerce") == code.value)
    table = replace(table, frame=frame)
    return table if len(kept) == len(frame) else take_rows(table, kept)
