"""Test rows: set aside before any tuning, and scored once at the end."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Fold, Ints
from ..errors import InputError
from ..reading import Table, kind_of
from ..wording import listing
from .columns import Choice, class_label, label_key
from .splits import Split, group_codes, holdout
from .task import MIN_ROWS, Task, make_task


def set_aside(table: Table, share: float, split: Split) -> tuple[Table, Table]:
    """The rows to work with, and the test rows. They are the same for both of a table's tasks."""
    if len(table.frame) <= MIN_ROWS:
        raise InputError(f"{len(table.frame)} rows are too few to set test rows aside.")
    kept, test = holdout(len(table.frame), share, split, None, group_codes(table.frame, split))
    return _take(table, kept), _take(table, test)


def _take(table: Table, rows: Ints) -> Table:
    frame = table.frame.iloc[rows].reset_index(drop=True)
    return replace(table, frame=frame, rows=table.rows[rows])


def with_test_rows(table: Table, test: Table, choice: Choice, task: Task) -> tuple[Task, Fold]:
    """The task over both tables, and the split into its own rows and the test rows."""
    needed = dict.fromkeys([choice.target, *choice.features])
    if absent := [f'"{name}"' for name in needed if name not in test.frame]:
        raise InputError(f"The test file has no column {listing(absent)}. Add it to the file.")
    own = table.frame.iloc[task.positions]
    frame = pd.DataFrame({name: _joined(name, own[name], test.frame[name]) for name in needed})
    both = make_task(Table(frame), choice, Split())
    if len(both) == len(task):
        raise InputError(f'No test row has a "{choice.target}", so there is nothing to score.')
    return both, (np.arange(len(task)), np.arange(len(task), len(both)))


def _joined(name: str, own: pd.Series, other: pd.Series) -> pd.Series:
    if other.isna().all():
        return own.reset_index(drop=True).reindex(range(len(own) + len(other)))
    if kind_of(own) in ("category", "text"):
        # Each file was read alone, so one label may be spelt two ways, or read as a number.
        spelling = {label_key(str(label)): label for label in own.dropna().unique()}
        texts = other.dropna().astype(object).map(class_label)
        other = texts.map(lambda text: spelling.get(label_key(text), text)).reindex(other.index)
        own, other = own.astype(object), other.astype(object)
    elif kind_of(own) != kind_of(other):
        raise InputError(
            f'"{name}" is a {kind_of(own)} column in the table but a {kind_of(other)} column in '
            "the test file. Write it the same way in both."
        )
    return pd.concat([own, other], ignore_index=True)
