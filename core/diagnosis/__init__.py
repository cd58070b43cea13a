"""What may be wrong with a verdict. To add a check, write its function and list it in CHECKS."""

import pandas as pd

from ..selection.verdict import Verdict
from .case import Case
from .duplicates import duplicates
from .finding import Finding
from .groups import groups
from .leaks import leaks
from .missing_codes import missing_codes
from .scores import imbalance, no_signal, unstable_folds
from .time_order import time_order

CHECKS = (
    leaks,
    missing_codes,
    groups,
    time_order,
    duplicates,
    no_signal,
    unstable_folds,
    imbalance,
)

__all__ = ["CHECKS", "Finding", "diagnose"]


def diagnose(verdict: Verdict, frame: pd.DataFrame) -> list[Finding]:
    """The gravest first. `frame` is the whole table that the verdict's task was made from."""
    case = Case(verdict, frame)
    findings = [finding for check in CHECKS for finding in check(case)]
    return sorted(findings, key=_gravity, reverse=True)


def _gravity(finding: Finding) -> tuple[bool, bool, float]:
    """A leak spoils the honest score too, so it comes before that."""
    honest = finding.honest
    flattery = honest.error - honest.usual_error if honest and honest.is_clearly_worse else 0.0
    return finding.severity == "warning", finding.code == "leak", flattery
