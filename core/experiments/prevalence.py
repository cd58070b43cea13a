"""The accuracy trap: the rarer the positives, the better doing nothing looks."""

import numpy as np

from ..arrays import Ints
from ..scoring.metrics import Counts

ROWS = 10_000
POSITIVES = 10 * np.array([1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 400, 500])


def expected_counts(positives: Ints, *, recall: float, specificity: float) -> Counts:
    tp, tn = np.rint(recall * positives), np.rint(specificity * (ROWS - positives))
    return Counts(*(v.astype(int) for v in (tn, ROWS - positives - tn, positives - tp, tp)))
