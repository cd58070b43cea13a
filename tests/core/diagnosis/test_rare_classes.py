"""The checks fit the model again, to rows that may lack a rare class."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core import Table
from core.diagnosis import diagnose
from core.diagnosis.case import Case
from tests.tables import classes
from tests.verdicts import model, verdict_of

LOGISTIC = model("logistic", 1)


@pytest.mark.parametrize(("first_positive", "is_scored"), [(60, True), (215, False)])
def test_a_class_that_starts_late_does_not_stop_the_check_of_time(first_positive, is_scored):
    frame = classes(240)
    frame.loc[:first_positive, "y"] = "no"
    frame.insert(0, "day", pd.date_range("2020-01-01", periods=240))
    verdict = verdict_of(Table(frame), LOGISTIC)
    verdict = replace(verdict, entries=verdict.entries * 100)  # a search that affords every fold
    [finding] = [each for each in diagnose(verdict, frame) if each.code == "time"]
    assert (finding.honest is not None) == is_scored


def test_the_sample_of_a_long_table_keeps_a_rare_class():
    frame = classes(50_000).assign(y=np.where(np.arange(50_000) < 5, "yes", "no"))
    sample = Case(verdict_of(Table(frame), LOGISTIC), frame).sample
    assert np.bincount(sample.y).tolist() == [4_995, 5]
