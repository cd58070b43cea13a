import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import roc_auc_score, root_mean_squared_error
from sklearn.model_selection import cross_val_predict

from core.families import FAMILIES, FamilyModel
from core.families.baseline import BASELINE
from core.families.guarded import Guarded
from core.limits import Limits
from core.selection.out_of_fold import out_of_fold
from core.selection.search import search
from core.selection.verdict import decide
from tests.tables import classes, linear, task_of


def noise(rows, columns, seed):
    values = np.random.default_rng(seed).normal(size=(rows, columns + 1))
    return pd.DataFrame(values).add_prefix("x")


def steps(rows=300):
    """A line and a step: each kind of model follows one of them better."""
    return linear(rows, noise=0.5).assign(y=lambda f: f["y"] + 4 * np.sign(np.sin(3 * f["b"])))


@pytest.fixture(scope="module")
def stepped():
    return decide(task_of(steps(), folds=3))


def test_each_row_shows_the_error_of_its_own_estimator(stepped):
    X, y = stepped.task.features.frame(), stepped.task.y
    assert stepped.entries[-1].key == "blend"
    for entry in stepped.entries:
        predicted = cross_val_predict(entry.model.estimator(stepped.task), X, y, cv=stepped.folds)
        assert entry.error == pytest.approx(root_mean_squared_error(y, predicted), rel=1e-6)


def test_a_complex_model_is_recommended_where_it_is_clearly_better(stepped):
    assert not stepped.recommended.simple
    assert stepped.best_simple.error > 1.5 * stepped.recommended.error
    assert stepped.has_signal


def test_the_error_to_expect_is_above_the_winners_own_and_inside_its_interval(stepped):
    expected = stepped.expected
    assert expected.low < stepped.recommended.error < expected.value < expected.high


def test_any_row_can_be_chosen_and_an_unknown_one_leaves_the_recommendation(stepped):
    flat = FamilyModel(FAMILIES["ridge"], 1e9)
    wider = stepped.including({flat: stepped.score(flat, Limits())})
    expected = wider.choosing("own_ridge").expected
    assert expected.value == pytest.approx(stepped.baseline.error, rel=1e-4)
    assert wider.choosing("gone").chosen is wider.recommended is stepped.recommended
    assert len({entry.model for entry in wider.entries}) == len(wider.entries)


@pytest.mark.parametrize(("power", "key"), [(1, "ridge_1"), (2, "ridge_2")])
def test_the_simplest_true_model_is_recommended(power, key):
    frame = linear(150).assign(y=lambda f: f["y"] + f["a"] ** power)
    assert decide(task_of(frame, folds=3)).recommended.key == key


def test_a_target_that_multiplies_is_logged():
    frame = linear(200, noise=0.1).assign(y=lambda f: np.exp(f["y"] / 2))
    assert decide(task_of(frame, folds=3)).recommended.key == "ridge_1_logged"


def test_a_weekly_pattern_is_found_in_a_date():
    days = pd.date_range("2022-01-01", periods=200)
    frame = pd.DataFrame({"day": days, "y": 5.0 * (days.day_of_week > 4) + linear()["a"] / 2})
    verdict = decide(task_of(frame, scheme="forward", folds=3))
    assert verdict.recommended.key == "ridge_1_dated"
    assert verdict.expected.value < 0.7


def test_auc_compares_rows_within_a_fold_so_the_baseline_has_a_half():
    task = task_of(classes(103, share=0.2), classify=True, scheme="ordered")
    assert out_of_fold(task, BASELINE.fit, task.folds()).auc == 0.5
    task = task_of(classes(100), classify=True)
    scored = out_of_fold(task, FamilyModel(FAMILIES["logistic"], 1).fit, task.folds()[:1])
    assert scored.auc == pytest.approx(roc_auc_score(scored.actual, scored.predicted[1]))


def test_grouped_folds_give_no_credit_for_memorising_groups():
    frame = pd.concat([noise(40, 5, 0)] * 5).reset_index(names="group")
    grouped, shuffled = (
        decide(task_of(frame, scheme=scheme, column="group", folds=3))
        for scheme in ("grouped", "shuffled")
    )
    assert (grouped.has_signal, shuffled.has_signal) == (False, True)


def test_results_come_one_at_a_time_and_the_search_can_stop_between_fits(monkeypatch):
    task, fits = task_of(classes(), classify=True), []
    path = Guarded.path
    monkeypatch.setattr(Guarded, "path", lambda *given: fits.append(1) or path(*given))
    seen = []
    for progress in search(task, task.folds(), Limits()):
        seen.append((progress.share, len(fits)))
        if len(progress.entries) == 2:
            break
    shares, counts = np.transpose(seen)
    assert_allclose(counts, [0, 1, 2, 3, 4, 5, 5])
    assert np.all(np.diff(shares) >= 0)
    assert 0 < shares[-1] < 1


def test_what_does_not_fit_the_memory_is_skipped_and_named():
    verdict = decide(task_of(linear(2_000), folds=2), Limits(cells=100_000))
    assert "Forest" in verdict.skipped
    assert not {entry.title for entry in verdict.entries} & set(verdict.skipped)
    assert verdict.recommended.key == "ridge_1"


def test_a_users_model_that_is_too_much_work_is_named_and_not_scored(stepped):
    model = FamilyModel(FAMILIES["forest"], 1)
    wider = stepped.including({model: stepped.score(model, Limits(cells=100))})
    assert (wider.entries, wider.skipped) == (stepped.entries, ("Yours: Forest",))


def test_a_wide_table_with_few_real_features_gets_the_lasso():
    frame = noise(60, 150, 0).assign(x150=lambda f: 3 * f["x0"] - 2 * f["x1"] + f["x150"] / 2)
    verdict = decide(task_of(frame, folds=3))
    assert verdict.recommended.key == "lasso_1"


def test_ten_folds_stand_in_for_leave_one_out():
    verdict = decide(task_of(linear(30), leave_one_out=True))
    assert (len(verdict.folds), verdict.stands_in) == (10, True)


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "columns"), [(40, 100), (400, 3)])
def test_noise_has_no_signal_and_the_search_claims_no_gain_on_it(rows, columns):
    verdicts = [decide(task_of(noise(rows, columns, seed))) for seed in range(20)]
    assert sum(verdict.has_signal for verdict in verdicts) <= 1
    assert np.mean([v.expected.value / v.baseline.error for v in verdicts]) > 0.99
