import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from core import InputError, classification_metrics, regression_metrics
from core.scoring.thresholds import calibration, cheapest, cost_per_row, counts_at, curves
from core.wording import number

CHAPTER = np.repeat([0, 0, 1, 1], [60, 16, 20, 70]), np.repeat([0, 1, 0, 1], [60, 16, 20, 70])
PAIRS = st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcd")), min_size=1)


def test_regression_metrics_agree_with_scikit_learn_and_ignore_the_index():
    y, p = np.random.default_rng(0).normal(5, size=(2, 40))
    m = regression_metrics(pd.Series(y, index=range(40, 0, -1)), pd.DataFrame(p))
    scores = sk.mean_squared_error, sk.root_mean_squared_error, sk.mean_absolute_error, sk.r2_score
    assert_allclose([m.mse, m.rmse, m.mae, m.r2], [score(y, p) for score in scores])


def test_r2_of_a_constant_is_undefined():
    assert np.isnan(regression_metrics([0.1] * 3, [0.1, 0.2, 0.3]).r2)


def test_the_chapters_matrix_without_its_swap():
    m = classification_metrics(*CHAPTER, positive=1)
    assert m.matrix.tolist() == [[60, 16], [20, 70]]
    assert_allclose([m.precision, m.recall], [70 / 86, 70 / 90])
    assert_allclose([m.accuracy, m.f_beta], [0.7831, 0.7955], atol=5e-5)


@pytest.mark.parametrize(("beta", "expected"), [(0, 70 / 86), (np.inf, 70 / 90), (1e200, 70 / 90)])
def test_f_beta_runs_from_precision_to_recall(beta, expected):
    assert classification_metrics(*CHAPTER, positive=1, beta=beta).f_beta == pytest.approx(expected)


def test_one_positive_in_a_thousand():
    m = classification_metrics([0] * 999 + [1], [0] * 1000, positive=1)
    assert (m.accuracy, m.recall, m.f_beta) == (0.999, 0, 0)
    assert np.isnan(m.precision)


@pytest.mark.filterwarnings("ignore:A single label was found")
@given(PAIRS, st.sampled_from([None, "a", "z"]), st.sampled_from([0.5, 1, 3]))
def test_any_labels_agree_with_scikit_learn(pairs, positive, beta):
    y, p = map(list, zip(*pairs, strict=True))
    m = classification_metrics(y, p, positive=positive, beta=beta)
    assert list(m.labels) == sorted({*y, *p, positive} - {None})
    assert m.matrix.tolist() == sk.confusion_matrix(y, p, labels=m.labels).tolist()
    labels = [positive] if positive else m.labels
    expected = sk.precision_recall_fscore_support(
        y, p, beta=beta, labels=labels, average="macro", zero_division=np.nan
    )
    assert_allclose([m.precision, m.recall, m.f_beta], expected[:3])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: regression_metrics([1, 2], [1]), "lengths"),
        (lambda: regression_metrics([], []), "empty"),
        (lambda: regression_metrics([1, np.nan], [1, 2]), "missing"),
        (lambda: regression_metrics([1, 2], [1, np.inf]), "infinite"),
        (lambda: regression_metrics([[1, 2], [3, 4]], [1, 2]), "one column"),
        (lambda: classification_metrics([0, 1], ["0", "1"]), "mix text and numbers"),
        (lambda: classification_metrics([0, 1], [0, 1], beta=-1), "beta"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@given(st.integers(0, 99), st.sampled_from([1, 2, 9]))
def test_thresholds_and_curves_agree_with_scikit_learn(seed, decimals):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(60) < 20).astype(int)
    score = (0.7 * rng.uniform(size=60) + 0.3 * y).round(decimals)
    found, c = curves(y, score), counts_at(y, score, np.array([0.4]))[0]
    assert [c.tn, c.fp, c.fn, c.tp] == sk.confusion_matrix(y, score >= 0.4).ravel().tolist()
    assert found.auc == pytest.approx(sk.roc_auc_score(y, score))
    assert found.average_precision == pytest.approx(sk.average_precision_score(y, score))
    assert_allclose(calibration(y, score)[1::-1], calibration_curve(y, score, n_bins=10))


def test_the_cheapest_threshold_of_true_probabilities_is_the_cost_ratio():
    rng, thresholds = np.random.default_rng(0), np.arange(21) / 20
    p = rng.uniform(size=200_000)
    counts = counts_at((rng.uniform(size=len(p)) < p).astype(int), p, thresholds)
    assert thresholds[cheapest(cost_per_row(counts, false_positive=1, false_negative=4))] == 0.2


@given(st.floats())
def test_numbers_are_never_shown_as_code(value):
    assert not any(part in number(value) for part in ("nan", "inf", "e+", "e-"))
