"""Test rows: set aside before any tuning, and scored once at the end."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Fold, Ints
from ..errors import InputError
from ..reading import Table
from ..text import _, ngettext
from ..wording import listing, quoted
from .columns import Choice, class_label
from .matching import ColumnMatch, check_some_row_matches, match_table
from .splits import Split, group_codes, holdout
from .task import MIN_ROWS, Task, make_task


@dataclass(frozen=True)
class WithTestRows:
    task: Task  # the task's own rows, and then the test rows that have a target
    fold: Fold
    notes: tuple[str, ...]  # what is blank, unreadable or unseen among the test rows


def set_aside(table: Table, share: float, split: Split) -> tuple[Table, Table]:
    """The rows to work with, and the test rows. They are the same for both of a table's tasks."""
    rows = len(table.frame)
    if rows <= MIN_ROWS:
        raise InputError(
            ngettext(
                "{count} row is too few to set test rows aside.",
                "{count} rows are too few to set test rows aside.",
                rows,
            )
        )
    kept, test = holdout(rows, share, split, None, group_codes(table.frame, split))
    return take_rows(table, kept), take_rows(table, test)


def take_rows(table: Table, rows: Ints) -> Table:
    frame = table.frame.iloc[rows].reset_index(drop=True)
    return replace(table, frame=frame, rows=table.rows[rows], unread={})


def with_test_rows(
    table: Table, test: Table, choice: Choice, task: Task, *, from_file: bool
) -> WithTestRows:
    """A file that does not match the table is refused. Rows of the table itself cannot be wrong."""
    known = table.frame[[choice.target, *task.features.names]].iloc[task.positions]
    matched = match_table(known, test)
    target = matched.columns.pop(choice.target)
    if choice.classify and choice.cut is None:
        target = _match_classes(known[choice.target], test)
        if from_file:
            _check_classes(target, known[choice.target])
    scored = matched.frame[choice.target].notna().to_numpy()
    if not scored.any():
        message = _(
            "No test row has a {target}, so there is nothing to score.", target=quoted(target.name)
        )
        raise InputError(message)
    if from_file:
        for column in matched.columns.values():
            check_some_row_matches(column)

    notes = _target_notes(target, scored)
    for column in matched.columns.values():
        notes += column.notes(scored)
    if len(task.labels) == 2 and not choice.positive and choice.cut is None:
        choice = replace(choice, positive=task.labels[1:])  # more rows may not change which it is
    frame = pd.concat([known, matched.frame[scored]], ignore_index=True)
    both = make_task(Table(frame), choice, Split())
    return WithTestRows(both, (np.arange(len(task)), np.arange(len(task), len(both))), tuple(notes))


def _match_classes(known: pd.Series, test: Table) -> ColumnMatch:
    """As labels, even if they are numbers."""
    [column] = match_table(known.astype("category").to_frame(), test).columns.values()
    return column


def _check_classes(target: ColumnMatch, known: pd.Series) -> None:
    if target.strange.any():
        raise InputError(
            _(
                "The test file's {target} has classes that the table lacks: {strange}. The table's "
                "are {classes}. Write them in the same way in both.",
                target=quoted(target.name),
                strange=target.quoted_examples,
                classes=listing([quoted(class_label(label)) for label in sorted(set(known))]),
            )
        )


def _target_notes(target: ColumnMatch, scored: np.ndarray) -> list[str]:
    notes = target.notes(scored)
    if left_out := int(np.sum(~scored)):
        notes.append(
            ngettext(
                "{count:,} of the {rows:,} test rows has no {target} and is left out.",
                "{count:,} of the {rows:,} test rows have no {target} and are left out.",
                left_out,
                rows=len(scored),
                target=quoted(target.name),
            )
        )
    return notes
