"""Phrases that several views share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.text import _

if TYPE_CHECKING:
    from core.tables.task import Task

FAR_WORSE, SAME = 3, 0.005  # as a multiple of the baseline's error, and as a share of it


def folds(task: Task) -> str:
    """A noun phrase, such as "5 shuffled folds of 269 rows"."""
    rows, count = len(task), task.split.folds
    if task.split.leave_one_out:
        return _("{rows:,} leave-one-out folds", rows=rows)
    match task.scheme:
        case "shuffled":
            return _("{folds} shuffled folds of {rows:,} rows", folds=count, rows=rows)
        case "stratified":
            return _("{folds} stratified folds of {rows:,} rows", folds=count, rows=rows)
        case "grouped":
            return _("{folds} grouped folds of {rows:,} rows", folds=count, rows=rows)
        case "forward" if task.split.column:
            return _("{folds} forward-in-time folds of {rows:,} rows", folds=count, rows=rows)
        case "forward":
            return _(
                "{folds} folds of {rows:,} rows, with file order taken as time",
                folds=count,
                rows=rows,
            )
        case _:
            return _("{folds} file-order folds of {rows:,} rows", folds=count, rows=rows)


def baseline(task: Task) -> str:
    return _("Baseline (class shares)") if task.classify else _("Baseline (the mean)")


def against_baseline(error: float, baseline: float) -> str:
    """A whole sentence, to follow one that gives the error."""
    if error > FAR_WORSE * baseline:
        return _("That is far worse than the baseline.")
    change = error / baseline - 1 if baseline else 0
    if abs(change) < SAME:
        return _("That is no better than the baseline.")
    if change > 0:
        return _("That is {share:.0%} above the baseline's.", share=change)
    if change < -0.99:
        return _("That is over 99% below the baseline's.")
    return _("That is {share:.0%} below the baseline's.", share=-change)
