"""A typical row of a table, for the user to change."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import commonest_first, sample
from ..errors import InputError
from ..reading import Table
from ..selection.out_of_fold import OutOfFold
from ..tables.bands import bands, value_text
from ..tables.features import Features
from ..text import _
from ..wording import quoted

Value = float | str  # a number, a label, or a date as ISO text
BLANK = ""
MOST_LABELS = 200
ENOUGH_ROWS = 2_000


@dataclass(frozen=True)
class Field:
    column: str
    typical: Value  # the median, or the commonest label
    is_date: bool = False
    labels: tuple[str, ...] = ()  # the commonest first, and BLANK
    step: float = 1.0  # a round part of a number's spread

    def allows(self, value: Value) -> bool:
        """A column may have been read as another type since the value was given."""
        if self.labels:
            return value in self.labels
        return value == BLANK or isinstance(value, str) == self.is_date


def fields(scored: OutOfFold) -> list[Field]:
    """One for each feature. Those that go most with the model's predictions come first."""
    features, some = scored.task.features, sample(len(scored.rows), ENOUGH_ROWS)
    rows, outputs = features.take(scored.rows[some]), np.atleast_2d(scored.predicted)[:, some]

    def explained(name: str) -> float:
        groups = bands(rows, name)
        return float(sum(groups.rows @ (groups.means(each) - each.mean()) ** 2 for each in outputs))

    return [_field(features, name) for name in sorted(features.names, key=explained, reverse=True)]


def one_row(row: list[Field], changes: Mapping[str, Value]) -> Table:
    cells = {field.column: _cell(field, changes.get(field.column, field.typical)) for field in row}
    return Table(pd.DataFrame(cells))


def _field(features: Features, name: str) -> Field:
    values = features.column(name)
    if name in features.category_names:
        labels = (*features.levels_of(name)[:-1], BLANK)
        common = [labels[code] for code in commonest_first(features.counts_of(name))[:MOST_LABELS]]
        return Field(name, common[0], labels=tuple(dict.fromkeys([*common, BLANK])))
    is_date = name in features.dates
    if np.isnan(values).all():
        return Field(name, BLANK, is_date)
    median = float(np.nanquantile(values, 0.5, method="lower"))
    if is_date:
        return Field(name, value_text(median, is_date=True), is_date)
    step = 10 ** np.floor(np.log10(np.nanstd(values) or 1))
    is_whole = not np.any(values[~np.isnan(values)] % 1)
    return Field(name, median, step=float(max(step, 1) if is_whole else step))


def _cell(field: Field, value: Value) -> pd.Series:
    if field.labels:
        return pd.Series([None if value == BLANK else value], dtype="category")
    if not field.is_date:
        return pd.Series([value if isinstance(value, float) else np.nan])
    try:
        return pd.to_datetime(pd.Series([str(value).strip()]), format="ISO8601")
    except ValueError as error:
        message = _(
            "{column} needs a date such as 2024-12-31, or 2024-12-31 18:30.",
            column=quoted(field.column),
        )
        raise InputError(message) from error
