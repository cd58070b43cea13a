import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics as sk

from core import InputError
from core.scoring.bootstrap import bootstrap, label_statistics, number_statistics
from core.scoring.guesses import guess_positive, guess_predictions, guess_truth
from core.scoring.imported_predictions import read_outside
from core.tables.columns import describe_columns
from tests.tables import table_of

RNG = np.random.default_rng(0)
Y, NOISE = RNG.normal(size=(2, 400))
DRAWN = np.bincount(RNG.integers(400, size=400), minlength=400).astype(float)


def read(frame, names, **options):
    frame = table_of(pd.DataFrame(frame)).frame
    return read_outside(frame, describe_columns(frame), "y", names, classify=True, **options)


def test_a_resample_scores_like_its_rows():
    p, y = Y + NOISE, (Y > 0.5).astype(int)
    scores = sk.mean_squared_error, sk.root_mean_squared_error, sk.mean_absolute_error, sk.r2_score
    found = number_statistics(Y, p)(DRAWN)
    assert_allclose([*found.values()], [score(Y, p, sample_weight=DRAWN) for score in scores])
    scores = sk.accuracy_score, sk.precision_score, sk.recall_score, sk.f1_score
    expected = [score(y, p > 0, sample_weight=DRAWN) for score in scores]
    found = label_statistics(y, (p > 0).astype(int), p.round(1), 2)(DRAWN)
    assert_allclose(
        [*found.values()], [*expected, sk.roc_auc_score(y, p.round(1), sample_weight=DRAWN)]
    )


def test_intervals_match_theory_and_pairing_sees_a_small_steady_gap():
    found = bootstrap(
        {"a": number_statistics(Y, Y + NOISE), "b": number_statistics(Y, Y + 1.02 * NOISE)}, 400
    )
    value, low, high = found.intervals("a").loc["MSE"]
    assert (high - low) / 2 == pytest.approx(1.96 * np.std(NOISE**2) / 20, rel=0.1)
    assert low < value < found.intervals("b").loc["MSE", "value"] < high
    assert found.intervals("a", minus="b").loc["MSE", "high"] < 0


def test_scores_are_for_the_stated_class_and_labels_match_in_any_case():
    frame = {"y": list("fmfmfm"), "guess": list("FMMMFM"), "score": [0.9, 0.1, 0.4, None, 0.8, 0.3]}
    found = read(frame, ["guess", "score"], positive="f")
    assert (found.labels, tuple(found.thresholds)) == (("m", "f"), ("score",))
    assert (found.y.tolist(), found.predicted["guess"].tolist()) == (
        [1, 0, 1, 1, 0],
        [1, 0, 0, 1, 0],
    )


def test_labels_that_never_match_are_refused():
    with pytest.raises(InputError, match="shares no label"):
        read({"y": list("abab"), "guess": list("xyxy")}, ["guess"])


def guessed(frame):
    frame = table_of(frame).frame
    truth = guess_truth(columns := describe_columns(frame), frame)
    return truth, guess_predictions(columns, truth)


@pytest.mark.parametrize(
    ("truth", "prediction", "others"),
    [
        ("mpg", ".fitted", {"wt": 3 + Y, ".resid": NOISE}),
        ("obs", "pred", {"Resample": ["Fold1", "Fold2"] * 200}),
        ("score", "predicted_score", {"hours": 5 + Y}),
        ("price", "pred", {"obs": [1, 2, 3, 4] * 100}),
    ],
)
def test_the_truth_is_found_in_the_exports_of_other_tools(truth, prediction, others):
    frame = pd.DataFrame({truth: 50 + 5 * Y + NOISE, prediction: 50 + 5 * Y, **others})
    assert guessed(frame) == (truth, [prediction])


def test_neither_a_second_model_nor_a_flag_is_taken_for_the_truth():
    price = 50 + 5 * Y
    pair = pd.DataFrame({"price": price + NOISE, "pred": price, "pred_rf": price - NOISE})
    poor = pd.DataFrame({"sex": ["f", "m"] * 200, "price": price, "predicted": 90 + NOISE})
    assert guessed(pair) == ("price", ["pred", "pred_rf"])
    assert guessed(poor) == ("price", ["predicted"])


def test_columns_and_class_are_guessed_from_names():
    frame = pd.DataFrame(
        {
            ".pred_female": [0.9, 0.2, 0.6] * 4,
            "sex": ["female", "male", "male"] * 4,
            "age": range(30, 42),
        }
    )
    assert guessed(frame[["age", ".pred_female", "sex"]]) == ("sex", [".pred_female"])
    assert guess_positive([".pred_female"], ["female", "male"]) == "female"
    assert guess_positive(["p_no_churn"], ["Churn", "No churn", "Other"]) == "No churn"
