"""The conformal intervals of a cross-validated model."""

import numpy as np

from ..errors import InputError
from ..selection.out_of_fold import OutOfFold
from ..text import _
from .conformal import ConformalIntervals

USUAL_COVERAGE = 0.9


def calibrate(scored: OutOfFold) -> ConformalIntervals:
    """With the rows in the table's order, as an exported script has them."""
    order = np.argsort(scored.rows, kind="stable")
    rows = scored.task.take(scored.rows[order])
    return ConformalIntervals().fit(rows.features.frame(), rows.y, scored.predicted[order])


def most_coverage(scored: OutOfFold) -> float:
    """A new row's miss is the largest of all once in every (rows + 1) times."""
    return len(scored.rows) / (len(scored.rows) + 1)


def check_coverage(scored: OutOfFold, coverage: float) -> None:
    if not 0 < coverage < 1:
        raise InputError(_("coverage must lie between 0 and 1, not {value}.", value=coverage))
    if coverage > most_coverage(scored):
        raise InputError(
            _(
                "{rows:,} validation rows are too few for a coverage of {value}. Ask for less, "
                "or add rows.",
                rows=len(scored.rows),
                value=coverage,
            )
        )
