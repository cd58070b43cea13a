"""The confusion matrix: its threshold, the accuracy trap and the calculator."""

import math

from ..setting import Setting

THRESHOLD = Setting("threshold", float, 0.5)  # scores that are no probabilities each get a variant
BETA = Setting("beta", float, 1.0, options=(0.0, 0.25, 0.5, 1.0, 2.0, 4.0, math.inf))
SHARES = Setting("shares", bool, False)
PREVALENCE = Setting("prevalence", float, 0.001)
COUNTS = {  # they start at the chapter's
    cell: Setting(f"count_{cell}", int, start, bounds=(0, 10**12))
    for cell, start in {"TN": 60, "FP": 16, "FN": 20, "TP": 70}.items()
}
