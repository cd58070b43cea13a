"""Phrases that several views share."""

from core.tables.task import Task

SCHEMES = {"ordered": "file-order", "forward": "forward-in-time"}


def folds(task: Task) -> str:
    if task.split.leave_one_out:
        return f"{len(task):,} leave-one-out folds"
    return f"{task.split.folds} {SCHEMES.get(task.scheme, task.scheme)} folds of {len(task):,} rows"


def baseline(task: Task) -> str:
    return f"Baseline ({'class shares' if task.classify else 'the mean'})"


def against(error: float, baseline: float) -> str:
    """An error, set against the baseline's."""
    if error > 3 * baseline:
        return "far worse than the baseline"
    change = error / baseline - 1 if baseline else 0
    if abs(change) < 0.005:
        return "no better than the baseline"
    size = "over 99%" if change < -0.99 else f"{abs(change):.0%}"
    return f"{size} {'above' if change > 0 else 'below'} the baseline's"
