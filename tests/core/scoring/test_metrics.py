import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import metrics as sk

from core import InputError, classification_metrics, regression_metrics
from core.scoring.metrics import Counts, confusion_matrix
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
        y, p, beta=beta, labels=labels, average="macro", zero_division=np.nan if positive else 0
    )
    assert_allclose([m.precision, m.recall, m.f_beta], expected[:3])


@pytest.mark.filterwarnings("ignore:A single label was found", "ignore:y_pred contains classes")
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(1, 4)), min_size=1))
def test_averages_are_those_of_the_classification_report(pairs):
    y, p = np.transpose(pairs)
    counts = Counts.per_class(confusion_matrix(y, p, 6))  # the class 5 is in neither
    report = sk.classification_report(y, p, output_dict=True, zero_division=0)
    own = {"precision": counts.precision, "recall": counts.recall, "f1-score": counts.f_beta()}
    for name, scores in own.items():
        assert counts.macro_average(scores) == pytest.approx(report["macro avg"][name])
        assert counts.weighted_average(scores) == pytest.approx(report["weighted avg"][name])
    assert counts.balanced_accuracy == pytest.approx(sk.balanced_accuracy_score(y, p))


def test_ignoring_a_class_is_not_rewarded():
    y = list("aaaabbbbcc")
    tries, ignores = list("aaabbbbacc"), list("aaaabbbbab")
    assert classification_metrics(y, ignores).precision == pytest.approx((0.8 + 0.8 + 0) / 3)
    assert classification_metrics(y, tries).precision > classification_metrics(y, ignores).precision
    assert np.isnan(classification_metrics(y, ignores, positive="c").precision)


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


@given(st.floats())
def test_numbers_are_never_shown_as_code(value):
    assert not any(part in number(value) for part in ("nan", "inf", "e+", "e-"))
