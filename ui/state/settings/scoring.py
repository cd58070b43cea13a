"""Thresholds, costs, the calculator, and predictions that were made elsewhere."""

import math

from ..setting import Setting

THRESHOLD = Setting("threshold", float, 0.5)  # scores that are no probabilities each get a variant
BETA = Setting("beta", float, 1.0, options=(0.0, 0.25, 0.5, 1.0, 2.0, 4.0, math.inf))
SHARES = Setting("shares", bool, False)
# The matrix's labels, and the actual and the predicted class of the cell that was clicked.
CELL = Setting("cell", tuple[tuple[str, ...], int, int], ((), 0, 0), linked=False)
PREVALENCE = Setting("prevalence", float, 0.001)
FP_COST = Setting("fp_cost", float, 1.0, bounds=(0.001, 1e12))
FN_COST = Setting("fn_cost", float, 5.0, bounds=(0.001, 1e12))
COUNTS = {  # they start at the chapter's
    cell: Setting(f"count_{cell}", int, start, bounds=(0, 10**12))
    for cell, start in {"TN": 60, "FP": 16, "FN": 20, "TP": 70}.items()
}

TRUTH = Setting("outside_truth", str, "")
PREDICTIONS = Setting("outside_of", tuple[str, ...], ())  # a variant for each column of true values
ARE_CLASSES = Setting("outside_classes", bool, False)
POSITIVE = Setting("outside_positive", str, "")
SHOWN_MODEL = Setting("outside_shown", str, "")
FIRST_MODEL = Setting("outside_first", str, "")
SECOND_MODEL = Setting("outside_second", str, "")
