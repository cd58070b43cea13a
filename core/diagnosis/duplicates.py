"""One case that was entered twice, and so stands on both sides of a fold."""

from collections.abc import Iterator

import pandas as pd
from scipy.special import comb

from ..tables.columns import ID_NAME, Column
from ..tables.duplicates import copied_rows
from ..text import _
from .case import Case
from .finding import DropCopies, Finding, Severity

MANY = 0.05  # of the validation rows; fewer can hardly move the score
IMPLAUSIBLE = 1e-3  # pairs of rows that would agree by chance, in the whole table


def duplicates(case: Case) -> Iterator[Finding]:
    """Rows whose names or remarks differ are different cases, however alike their features."""
    frame, folds = case.frame, case.verdict.folds
    compared = [name for name, column in case.columns.items() if not _is_key(column)]
    copies = copied_rows((frame[name] for name in compared), folds) if compared else 0
    if copies and len(compared) < len(case.columns) and _could_be_alike(frame[compared]):
        compared = list(frame)
        copies = copied_rows((frame[name] for name in compared), folds)
    if not copies:
        return
    rows = len(case.verdict.baseline.scored.rows)
    said = _(
        "{copies:,} of {rows:,} validation rows have an exact copy among the training rows of "
        "their fold, which flatters flexible models.",
        copies=copies,
        rows=rows,
    )
    next_step = _("If they are the same case entered twice, leave the copies out.")
    remedies = (DropCopies(tuple(compared)),)
    severity: Severity = "warning" if copies >= MANY * rows else "advice"
    yield Finding("duplicates", severity, (), said, next_step, remedies)


def _is_key(column: Column) -> bool:
    """A copy may have been given a new one."""
    if column.kind == "text":
        return bool(ID_NAME.search(column.name))
    return column.kind == "number" and bool(column.unusable) and not column.values


def _could_be_alike(frame: pd.DataFrame) -> bool:
    """Whether rows say so little that two cases, such as relatives, may well agree in all of it."""
    distinct = frame.drop_duplicates()
    pairs = comb(len(distinct), 2) + 1
    alike_by_chance = float(pairs)
    for name in distinct:
        agreeing = comb(distinct[name].value_counts(dropna=False).to_numpy(), 2).sum()
        alike_by_chance *= (agreeing + 1) / pairs
    return bool(alike_by_chance > IMPLAUSIBLE)
