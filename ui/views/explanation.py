"""What the chosen model leans on, and where it fails."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.text import _, ngettext, sentences
from core.wording import listing, number, percent, quoted

from ..charts.explanation import dependence_chart, drawn_outputs, failure_chart, importance_chart
from ..live import View

if TYPE_CHECKING:
    from core.explanation.dependence import Dependence
    from core.explanation.failures import Failures
    from core.explanation.importance import Importance
    from core.explanation.unseen import Unseen
    from core.tables.task import Task

NAMED = 3  # columns
DIGITS = 3
NOT_CAUSE = _(
    "None of this shows cause: it says what the model leans on, not what would happen if you "
    "changed a column in the world."
)


def view(unseen: Unseen, importance: Importance, dependence: Dependence) -> View:
    task = unseen.task
    charts = [
        importance_chart(importance, _measured_on(unseen, importance)),
        dependence_chart(dependence, task),
    ]
    return View(sentences(_what_matters(importance), _how_it_moves(dependence, task)), charts)


def caveats(importance: Importance) -> str:
    pairs = [
        # Translators: two columns that are correlated.
        _("{column} with {other}", column=quoted(column), other=quoted(other))
        for column, other in importance.correlated
    ]
    if not pairs:
        return NOT_CAUSE
    shared = _(
        "Correlated columns share their importance, so read these together: {pairs}.",
        pairs=listing(pairs),
    )
    return sentences(shared, NOT_CAUSE)


def failures(found: Failures, task: Task) -> View:
    return View(_where_it_fails(found, task), [failure_chart(found, task)], "short")


def _what_matters(importance: Importance) -> str:
    names = [quoted(column) for column in importance.clear[:NAMED]]
    if not names:
        return _("No column clearly helps the model on unseen rows.")
    return _("The model leans most on {columns}.", columns=listing(names))


def _measured_on(unseen: Unseen, importance: Importance) -> str:
    notes: list[str] = [
        _(
            "The spread is one standard deviation over {count} shuffles.",
            count=importance.rises.shape[1],
        )
    ]
    if unseen.rows == unseen.every_row:
        notes.append(_("Both charts use all {rows:,} rows, each unseen.", rows=unseen.rows))
    else:
        notes.append(
            _(
                "To be quick, both charts use {rows:,} of the {every:,} unseen rows.",
                rows=unseen.rows,
                every=unseen.every_row,
            )
        )
    if len(unseen.folds) < unseen.every_fold:
        folds = {"used": len(unseen.folds), "every": unseen.every_fold}
        notes.append(_("They are from {used} of the {every} folds.", **folds))
    if unseen.sampled_training:
        rows = unseen.sampled_training
        notes.append(_("The fit behind them learnt from a random {rows:,} rows.", rows=rows))
    if weaker := len(importance.columns) - len(importance.leading):
        notes.append(
            ngettext(
                "{count:,} weaker column is left out.",
                "{count:,} weaker columns are left out.",
                weaker,
            )
        )
    return sentences(*notes)


def _how_it_moves(found: Dependence, task: Task) -> str:
    """Of several classes, for the one whose probability moves most."""
    output = max(drawn_outputs(task), key=lambda output: np.ptp(found.average[output]))
    curve = found.average[output]
    lowest, highest = int(curve.argmin()), int(curve.argmax())
    low, high = (_amount(curve[point], task) for point in (lowest, highest))
    column = quoted(found.column)
    if low == high:
        return _("The mean prediction hardly moves with {column}.", column=column)
    values = {"column": column, "low": low, "high": high}
    values |= {"low_at": found.point_names[lowest], "high_at": found.point_names[highest]}
    if task.classify:
        return _(
            "The mean probability of {label} is highest ({high}) where {column} is {high_at}, and "
            "lowest ({low}) where it is {low_at}.",
            label=quoted(task.labels[output]),
            **values,
        )
    return _(
        "The mean prediction is highest ({high}) where {column} is {high_at}, and lowest ({low}) "
        "where it is {low_at}.",
        **values,
    )


def _where_it_fails(found: Failures, task: Task) -> str:
    column = quoted(found.column)
    if found.worst is None:
        return _(
            "No part of {column} with enough rows to judge does clearly worse than the rest.",
            column=column,
        )
    values = {"column": column, "band": quoted(found.bands[found.worst])}
    values["error"] = _amount(found.errors[found.worst], task)
    values["overall"] = _amount(found.overall, task)
    if task.classify:
        return _(
            "Where {column} is {band}, {error} of the decisions are wrong, against {overall} over "
            "all rows.",
            **values,
        )
    return _(
        "Where {column} is {band}, it is typically off by {error}, against {overall} over all "
        "rows.",
        **values,
    )


def _amount(value: float, task: Task) -> str:
    return percent(value) if task.classify else number(value, DIGITS)
