import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from core.scoring.calibration import calibration
from core.scoring.decision import Costs, DecisionRule, choose_threshold
from core.scoring.thresholds import HUNDREDTHS, counts_at, curves, round_thresholds

ROWS = st.lists(st.tuples(st.integers(0, 1), st.floats(0, 1)), min_size=1, max_size=25)


def true_probabilities(rows, mean_logit):
    rng = np.random.default_rng(0)
    p = 1 / (1 + np.exp(-rng.normal(mean_logit, 1.5, rows)))
    return (rng.uniform(size=rows) < p).astype(int), p


def every_way_to_call(rows):
    y, p = (np.array(values) for values in zip(*rows, strict=True))
    return y, p, [p >= threshold for threshold in (*p, np.inf)]


@given(st.integers(0, 99), st.sampled_from([1, 2, 9]))
def test_thresholds_and_curves_agree_with_scikit_learn(seed, decimals):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(60) < 20).astype(int)
    score = (0.7 * rng.uniform(size=60) + 0.3 * y).round(decimals)
    found, counts = curves(y, score), counts_at(y, score, np.array([0.4]))[0]
    assert counts.matrix.tolist() == sk.confusion_matrix(y, score >= 0.4).tolist()
    assert found.auc == pytest.approx(sk.roc_auc_score(y, score))
    assert found.average_precision == pytest.approx(sk.average_precision_score(y, score))
    assert_allclose(found.counts.share_called, [np.mean(score >= t) for t in found.thresholds])


def test_calibration_agrees_with_scikit_learn():
    y, p = true_probabilities(500, 0)
    found = calibration(y, p)
    assert_allclose([found.seen, found.said], calibration_curve(y, p, n_bins=10))
    assert found.brier == pytest.approx(sk.brier_score_loss(y, p))
    assert found.baseline_brier == pytest.approx(sk.brier_score_loss(y, np.full(500, y.mean())))


def test_a_rare_class_still_fills_the_bins():
    y, p = true_probabilities(20_000, -6)
    found = calibration(y, p)
    assert (len(found.rows), found.rows.sum()) == (10, 20_000)
    assert found.gap < 0.002 < calibration(y, p / 4).gap


@pytest.mark.parametrize("side", [-1, 1])
def test_the_slider_gets_finer_steps_only_at_a_crowded_end(side):
    assert_allclose(round_thresholds(*true_probabilities(5_000, 0)), HUNDREDTHS)
    extra = np.setdiff1d(round_thresholds(*true_probabilities(20_000, 6 * side)), HUNDREDTHS)
    assert (0.003 if side < 0 else 0.997) in extra
    assert np.all(np.sign(extra - 0.5) == side)


@given(ROWS, st.sampled_from([0.01, 1, 5, 500]))
def test_no_threshold_is_cheaper(rows, miss):
    y, p, ways = every_way_to_call(rows)
    decision = choose_threshold(y, p, DecisionRule("costs", Costs(1, miss)))

    def cost(called):
        return np.sum(called & (y == 0)) + miss * np.sum(~called & (y == 1))

    assert cost(p >= decision.threshold) == pytest.approx(min(map(cost, ways)))


@given(ROWS)
def test_by_default_no_threshold_has_a_better_f1(rows):
    y, p, ways = every_way_to_call([*rows, (1, 0.3)])

    def f1(called):
        return 2 * np.sum(called & y) / (called.sum() + y.sum())

    threshold = choose_threshold(y, p, DecisionRule()).threshold
    assert f1(p >= threshold) == pytest.approx(max(map(f1, ways)))


@given(ROWS, st.sampled_from([0.1, 0.6, 1.0]))
def test_a_share_is_found_with_the_fewest_calls(rows, wanted):
    y, p, ways = every_way_to_call([*rows, (1, 0.3)])
    decision = choose_threshold(y, p, DecisionRule("recall", recall=wanted))
    assert decision.share_reached == (p >= decision.threshold)[y == 1].mean() >= wanted
    assert decision.share_called == min(w.mean() for w in ways if w[y == 1].mean() >= wanted)


def test_a_threshold_set_by_hand_stays():
    y, p = true_probabilities(300, -1)
    decision = choose_threshold(y, p, DecisionRule("hand", threshold=0.123))
    assert (decision.threshold, decision.share_called) == (0.123, np.mean(p >= 0.123))


@pytest.mark.parametrize(("mean_logit", "miss"), [(0, 4), (-6, 500)])
def test_the_cheapest_threshold_of_true_probabilities_is_the_cost_ratio(mean_logit, miss):
    y, p = true_probabilities(400_000, mean_logit)
    decision = choose_threshold(y, p, DecisionRule("costs", Costs(1, miss)))
    assert decision.threshold == pytest.approx(1 / (1 + miss), rel=0.25)
