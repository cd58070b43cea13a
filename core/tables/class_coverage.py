"""Classes that the folds cannot both train on and test. Each check gives a sentence, or none."""

from contextlib import suppress

import numpy as np

from ..errors import InputError
from ..text import _
from ..wording import listing, quoted
from .task import Task


def rare_classes(task: Task) -> str:
    if not task.classify:
        return ""
    counts = np.bincount(task.y, minlength=len(task.labels))
    folds = 2 if task.split.leave_one_out else task.split.folds
    rare = [
        # Translators: a class, and how many rows it has.
        _("{label} ({rows})", label=quoted(label), rows=int(rows))
        for label, rows in zip(task.labels, counts, strict=True)
        if rows < folds
    ]
    if not rare:
        return ""
    return _(
        "Classes with fewer rows than the {folds} folds: {classes}. Some folds never test them. "
        "Use fewer folds, or join classes by picking positive ones.",
        folds=folds,
        classes=listing(rare),
    )


def unseen_classes(task: Task) -> str:
    """Folds that follow the file's order, the time or a group can hold a whole class back."""
    if not task.classify or task.scheme in ("shuffled", "stratified"):
        return ""
    unseen: set[int] = set()
    with suppress(InputError):  # too few groups for folds: the pages that need them say so
        for train, valid in task.k_folds(task.split.folds):
            unseen.update(np.setdiff1d(task.y[valid], task.y[train]).tolist())
    if not unseen:
        return ""
    return _(
        "Some folds are tested on a class that they never trained on: {classes}. That alone makes "
        "the errors large. Split by another column, or choose stratified folds.",
        classes=listing([quoted(task.labels[code]) for code in sorted(unseen)]),
    )
