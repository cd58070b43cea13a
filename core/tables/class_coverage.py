"""Classes that the folds cannot both train on and test. Each check gives a sentence, or none."""

from contextlib import suppress

import numpy as np

from ..errors import InputError
from ..wording import listing
from .task import Task


def rare_classes(task: Task) -> str:
    if not task.classify:
        return ""
    counts = np.bincount(task.y, minlength=len(task.labels))
    folds = 2 if task.split.leave_one_out else task.split.folds
    rare = [f'"{name}" ({n})' for name, n in zip(task.labels, counts, strict=True) if n < folds]
    if not rare:
        return ""
    return (
        f"Classes with fewer rows than the {folds} folds: {listing(rare)}. Some folds never test "
        "them. Use fewer folds, or join classes by picking positive ones."
    )


def unseen_classes(task: Task) -> str:
    """Folds that follow the file's order, the time or a group can hold a whole class back."""
    if not task.classify or task.scheme in ("shuffled", "stratified"):
        return ""
    unseen = np.zeros(len(task.labels), bool)
    with suppress(InputError):  # too few groups for folds: the pages that need them say so
        for fold in task.k_folds(task.split.folds):
            train, valid = (np.bincount(task.y[rows], minlength=len(unseen)) for rows in fold)
            unseen |= (valid > 0) & (train == 0)
    if not unseen.any():
        return ""
    names = listing([f'"{task.labels[k]}"' for k in np.flatnonzero(unseen)])
    return (
        f"Some folds are tested on a class that they never trained on: {names}. That alone makes "
        "the errors large. Split by another column, or choose stratified folds."
    )
