"""The accuracy trap: the rarer the positives, the better doing nothing looks."""

import numpy as np

from ..arrays import Ints
from ..metrics import Counts

ROWS = 10_000
POSITIVES = 10 * np.array(
    [500, 400, 300, 250, 200, 150, 100, 70, 50, 30, 20, 15, 10, 7, 5, 3, 2, 1]
)


def expected_counts(positives: Ints, *, recall: float, specificity: float) -> Counts:
    tp, tn = np.rint(recall * positives), np.rint(specificity * (ROWS - positives))
    return Counts(*(v.astype(int) for v in (tn, ROWS - positives - tn, positives - tp, tp)))
