import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_predict, train_test_split

from core import InputError, Table, read_table
from core.families import Terms
from core.families.linear import penalised_family, plain_model
from core.limits import Limits
from core.selection.budget import allows_leave_one_out, top_degree
from core.selection.out_of_fold import out_of_fold
from core.selection.refusals import check_task
from core.selection.sweeps import sweep
from core.tables.class_coverage import rare_classes
from core.tables.classes import default_cut
from core.tables.columns import Choice, default_features, describe_columns
from core.tables.relevance import most_telling
from core.tables.splits import SCHEMES, Split
from core.tables.targets import default_kind, default_target
from core.tables.task import make_task
from core.tables.test_rows import set_aside
from tests.oracles import ridge
from tests.tables import classes, linear, table_of, task_of


def defaults(frame):
    columns = describe_columns(table_of(frame).frame)
    number, label = (default_target(columns, kind) for kind in ("number", "class"))
    return number, label, default_features(columns, number)


def test_identifiers_text_and_constants_are_neither_targets_nor_features():
    rows = range(200)
    frame = linear().assign(
        kind=["p", "q"] * 100,
        customerId=[7 * i + 900 for i in rows],
        n=[i + 1 for i in rows],
        remark=[f"remark {i}" for i in rows],
        fixed=3,
    )
    assert defaults(frame) == ("y", "kind", ("a", "b", "kind"))


@pytest.mark.parametrize(
    ("values", "feature"),
    [
        (range(1001, 1061), False),
        (np.delete(np.arange(5000, 5062), [3, 40])[::-1], False),
        (np.delete(np.arange(1, 71), np.s_[::7]), True),
        (range(500, 560), True),
        (range(1960, 2020), True),
        (range(140, 200), True),
        (range(0, 600, 10), True),
    ],
)
def test_serial_numbers_are_no_features_but_years_and_measures_are(values, feature):
    assert ("n" in defaults(linear(60).assign(n=values)[["n", "a", "y"]])[2]) == feature


def test_the_index_that_pandas_saves_is_no_feature():
    frame = read_table(linear().query("a > 0").to_csv().encode(), "table.csv").frame
    assert default_features(describe_columns(frame), "y") == ("a", "b")


@pytest.mark.parametrize(
    ("last", "targets"),
    [([0, 1], ("y", "z")), ([3, 4, 5, 6], ("z", "z")), ([0.5, 1.25, 7, 9], ("z", "z"))],
)
def test_the_last_column_goes_to_the_task_that_fits_it(last, targets):
    frame = linear().assign(z=np.resize(last, 200))
    assert defaults(frame)[:2] == targets


def test_a_nearly_empty_last_column_does_not_decide_the_kind_of_task():
    columns = describe_columns(linear().assign(late=[1.5, 2.5] + [np.nan] * 198))
    assert default_kind(columns) == "number"
    assert default_kind(describe_columns(table_of(classes()).frame)) == "class"


@pytest.mark.parametrize("classify", [False, True])
def test_the_most_telling_feature_is_neither_noise_nor_a_flag(classify):
    frame = classes() if classify else linear()
    frame.insert(0, "flag", frame["y"].rank() // 101)
    frame.insert(0, "noise", linear(seed=5)["a"].mask(frame.index < 9))
    task = task_of(frame, classify=classify)
    assert most_telling(task, 2).features.number_names == ("a", "b")


def test_the_most_telling_feature_is_found_when_the_classes_take_turns():
    rng, y = np.random.default_rng(0), np.arange(4_000) % 2
    frame = pd.DataFrame(rng.normal(size=(4_000, 8))).add_prefix("noise")
    frame = frame.assign(telling=y + rng.normal(size=4_000), y=np.where(y, "after", "before"))
    assert most_telling(task_of(frame, classify=True), 1).features.number_names == ("telling",)


def test_a_counting_x_is_still_a_feature_of_a_two_column_table():
    assert defaults(pd.DataFrame({"x": range(1, 51), "y": np.sqrt(range(50))}))[2] == ("x",)


def test_rows_without_a_target_are_left_out_and_counted():
    frame = linear()
    frame.loc[[3, 7], "y"] = np.nan
    task = task_of(frame)
    assert task.notes == ('2 of 200 rows have no "y" and are left out.',)
    assert_allclose(task.y, frame["y"].dropna())
    assert 3 not in task.positions


def test_the_target_is_never_a_feature():
    task = make_task(Table(linear()), Choice("y", ("a", "y")), Split())
    assert task.features.number_names == ("a",)


def test_classes_can_be_joined_or_cut_from_a_number():
    frame = linear(12).assign(y=list("cabd") * 3)
    joined = task_of(frame, classify=True, positive=("a", "c"))
    assert (joined.labels, joined.y[:4].tolist()) == (("b or d", "a or c"), [1, 1, 0, 0])
    cut = make_task(Table(frame.assign(y=range(12))), Choice("y", ("a",), True, cut=9), Split())
    assert (cut.labels, cut.y.sum()) == (("9 or less", "above 9"), 2)
    assert default_cut(pd.Series([1, 2, 5, 5, 5])) == 2


def test_numeric_labels_are_in_numeric_order():
    assert task_of(linear(12).assign(y=[10, 2, 1] * 4), classify=True).labels == ("1", "2", "10")


@pytest.mark.parametrize(
    ("frame", "options", "cause"),
    [
        (linear(2), {}, "Only 2 rows"),
        (linear().assign(y=1), {}, "never changes"),
        (linear().assign(y="one"), {"classify": True}, "only one class"),
        (linear().assign(y=np.arange(200) % 60), {"classify": True}, "60 classes"),
        (linear().assign(a=lambda f: f["a"] * 1e300), {}, '"a" are too large'),
        (classes(), {"classify": True, "positive": ("yes", "no")}, "not all"),
    ],
)
def test_impossible_tasks_name_their_cause(frame, options, cause):
    with pytest.raises(InputError, match=cause):
        task_of(frame, **options)


def test_splits_are_scikit_learns():
    numbers, labels = task_of(linear()), task_of(classes(share=0.2), classify=True)
    for task, splitter, strata in [(numbers, KFold, None), (labels, StratifiedKFold, labels.y)]:
        _, valid = train_test_split(range(200), test_size=0.33, random_state=42, stratify=strata)
        assert task.holdout()[1].tolist() == sorted(valid)
        expected = splitter(5, shuffle=True, random_state=42).split(task.y, task.y)
        assert [v.tolist() for _, v in task.folds()] == [v.tolist() for _, v in expected]


@given(st.sampled_from(list(SCHEMES)), st.integers(2, 8), st.integers(0, 99), st.booleans())
def test_no_scheme_leaks_or_drops_a_fold(scheme, k, seed, classify):
    frame = (classes if classify else linear)(60, seed)
    frame.insert(0, "g", groups := np.random.default_rng(seed).permutation(60) % 13)
    task = task_of(frame, classify=classify, scheme=scheme, column="g", folds=k, seed=seed)
    kept, test = set_aside(Table(frame), 0.2, task.split)
    folds = task.folds()
    assert len(folds) == k
    for train, valid in [*folds, task.holdout(), (kept.rows - 2, test.rows - 2)]:
        assert len(train)
        assert len(valid)
        assert not set(train) & set(valid)
        if scheme == "grouped":
            assert not set(groups[train]) & set(groups[valid])
        if scheme == "forward":
            assert groups[train].max() < groups[valid].min()
    if scheme != "forward":
        assert sorted(np.concatenate([valid for _, valid in folds])) == list(range(60))


def test_a_rare_class_is_named_and_every_fold_still_scores():
    frame = classes()
    frame.loc[0, "y"], frame.loc[1:3, "y"] = "once", "thrice"
    task = task_of(frame, classify=True)
    assert '"once" (1) and "thrice" (3)' in rare_classes(task)
    assert np.isfinite(
        sweep(task, penalised_family(task), np.ones(1), folds=[*task.folds(), task.holdout()]).valid
    ).all()


@pytest.mark.parametrize("classify", [False, True])
def test_a_sorted_file_scores_like_a_shuffled_one(classify):
    frame = classes(600) if classify else linear(600)
    tasks = [task_of(f, classify=classify) for f in (frame, frame.sort_values("y"))]
    mixed, ordered = (
        sweep(task, penalised_family(task), np.ones(1)).valid.mean() for task in tasks
    )
    assert ordered == pytest.approx(mixed, rel=0.03)


def test_small_folds_pool_their_r2():
    frame = linear(30)
    task = task_of(frame, leave_one_out=True)
    r2, pooled = out_of_fold(task, plain_model(task).fit, task.folds()).r2()
    predicted = cross_val_predict(ridge(0), frame[["a", "b"]], frame["y"], cv=30)
    assert pooled
    assert r2 == pytest.approx(r2_score(frame["y"], predicted))


def test_large_jobs_are_reduced_or_refused():
    wide = task_of(pd.DataFrame(np.random.default_rng(0).normal(size=(3_000, 21))).add_prefix("x"))
    top = top_degree(wide, penalised_family(wide), Terms(15), Limits(), fits=6, values=np.ones(1))
    assert (top.degree, "1,771 terms" in top.reason) == (2, True)
    assert not allows_leave_one_out(wide)
    with pytest.raises(InputError, match="fewer features"):
        check_task(wide, Limits(cells=10_000))
