"""The accuracy trap: the rarer the positives, the better doing nothing looks."""

import numpy as np

from ..arrays import Ints
from ..scoring.metrics import Counts

ROWS = 10_000
POSITIVES = 10 * np.array([1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 400, 500])


def expected_counts(positives: Ints, *, recall: float, specificity: float) -> Counts:
    negatives = ROWS - positives
    tp = np.rint(recall * positives).astype(int)
    tn = np.rint(specificity * negatives).astype(int)
    return Counts(tn=tn, fp=negatives - tn, fn=positives - tp, tp=tp)
