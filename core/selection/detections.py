"""What a classifier's out-of-fold predictions come to, for the class that matters most."""

from dataclasses import dataclass

import numpy as np

from ..scoring.decision import called
from .out_of_fold import OutOfFold


@dataclass(frozen=True)
class Detections:
    label: str
    present: int  # the rows of that class
    found: int
    alarms: int  # the rows that were called that class

    @property
    def false_alarms(self) -> int:
        return self.alarms - self.found


def detections(scored: OutOfFold, threshold: float | None) -> Detections:
    """Of two classes, for the positive one. Of more, for the one that is missed most often."""
    labels, y = scored.task.labels, scored.actual
    calls = called(scored.predicted, threshold)
    present = np.bincount(y, minlength=len(labels))
    found = np.bincount(y[calls == y], minlength=len(labels))
    which = 1
    if len(labels) > 2:
        which = int(np.argmin(np.where(present, found / np.maximum(present, 1), np.inf)))
    alarms = np.count_nonzero(calls == which)
    return Detections(labels[which], int(present[which]), int(found[which]), int(alarms))
