"""What may be wrong with a verdict. Each check gives a finding or stays silent."""

import pandas as pd

from ..selection.verdict import Verdict
from . import leaks, scores
from .finding import Finding

CHECKS = (
    scores.no_better_than_baseline,
    leaks.giveaway,
    leaks.duplicate_rows,
    leaks.shuffled_time,
    scores.unstable_folds,
    scores.imbalance,
)


def diagnose(verdict: Verdict, frame: pd.DataFrame) -> list[Finding]:
    """`frame` is the table that the verdict's task was made from."""
    return [finding for check in CHECKS if (finding := check(verdict, frame))]
