import numpy as np
import pytest

from core.tables.columns import describe_columns
from core.tables.periods import period_ranks
from core.tables.splits import time_options
from tests.tables import linear, table_of, task_of


@pytest.mark.parametrize(
    "rising",
    [
        ["2021Q4", "2022Q1", "2022Q2"],
        ["Q4 2021", "Q1 2022", "Q2 2022"],
        ["Q4-21", "Q1-22", "Q2-22"],
        ["4Q21", "1Q22", "2Q22"],
        ["FY21 Q4", "FY22 Q1", "FY22 Q2"],
        ["H2 2021", "H1 2022", "H2 2022"],
        ["2021-W52", "2022-W2", "2022-W10"],
        ["2021M12", "2022M2", "2022M10"],
        ["Dec-21", "Feb-22", "Apr-22"],
        ["January", "February", "April"],
        ["Fall 2021", "Spring 2022", "Summer 2022"],
        ["2019/20", "2020/21", "2021/22"],
        ["wave 2", "wave 9", "wave 10"],
        ["2021年第四季", "2022年第一季", "2022年第二季"],
        ["2021-12-31", "2022-01-02", "2022-02-01"],
        ["31/12/2021", "02/01/2022", "01/02/2022"],
        ["12/31/2021", "01/30/2022", "02/01/2022"],
    ],
)
def test_periods_are_ranked_by_time_and_not_by_spelling(rising):
    assert period_ranks([rising[2], rising[0], rising[1]]).tolist() == [2, 0, 1]


@pytest.mark.parametrize(
    "labels",
    [["S1", "S2"], ["P2001", "P2002"], ["north", "south"], ["May", "Anna"], ["1-5", "6-10"]],
)
def test_other_labels_are_no_periods(labels):
    assert period_ranks(labels) is None


def test_quarters_are_offered_as_time_and_the_folds_follow_them():
    time = np.random.default_rng(0).permutation(200) % 12
    frame = linear()
    frame.insert(0, "quarter", [f"Q{t % 4 + 1} {2020 + t // 4}" for t in time])
    assert time_options(describe_columns(table_of(frame).frame))[:2] == ["quarter", ""]
    task = task_of(frame, scheme="forward", column="quarter")
    assert all(time[train].max() < time[valid].min() for train, valid in task.folds())
    assert not task.notes


def test_file_order_is_named_when_it_stands_in_for_time():
    [note] = task_of(linear(), scheme="forward").notes
    assert "file's order" in note
