import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, softmax

from core import InputError
from core.scoring import guesses
from core.scoring.grouping import Role, group_columns
from core.scoring.imported_predictions import Reading, read_predictions
from core.tables.columns import describe_columns
from tests.tables import table_of

RNG = np.random.default_rng(0)
Y, NOISE, OTHER = RNG.normal(size=(3, 400))
TRUE = (Y > 0.3).astype(int)
GOOD, POOR = expit(3 * Y + NOISE).round(4), expit(Y + 2 * OTHER).round(4)
PETS, PET = ("cat", "dog", "fox"), RNG.integers(3, size=400)
SHARP, BLUNT = (softmax(k * np.eye(3)[PET] + RNG.normal(size=(400, 3)), 1).round(4) for k in (3, 1))


def described(frame):
    frame = table_of(pd.DataFrame(frame)).frame
    return frame, describe_columns(frame)


def opened(frame, **chosen):
    """The reading, the predictions and the doubts, with every choice not given left to a guess."""
    frame, columns = described(frame)
    truth = guesses.guess_truth(frame, columns)
    true = columns[truth.value]
    names = chosen.get("names") or guesses.guess_predictions(frame, columns, true.name)
    classify = guesses.guess_classes(true, [columns[name] for name in names])
    roles, positive, doubts = {}, None, [truth.doubt]
    if classify:
        grouping = group_columns(frame, columns, true.name, names)
        roles = grouping.roles | chosen.get("roles", {})
        doubts += grouping.doubts
        if guesses.needs_positive_class(true, [columns[name] for name in names], grouping):
            guess = guesses.guess_positive(frame, true, grouping)
            positive = guess.value
            doubts.append(guess.doubt)
    positive = chosen.get("positive", positive)
    reading = Reading(true.name, tuple(names), classify, tuple(roles.items()), positive)
    found = read_predictions(frame, columns, reading)
    return reading, found, [doubt for doubt in (*doubts, *found.doubts) if doubt]


def test_scores_are_for_the_stated_class_and_labels_match_in_any_case():
    frame = {"y": list("fmfmfm"), "guess": list("FMMMFM"), "score": [0.9, 0.1, 0.4, None, 0.8, 0.3]}
    found = opened(frame, names=["guess", "score"], positive="f")[1]
    assert (found.labels, found.scoring) == (("m", "f"), ("score",))
    assert found.y.tolist() == [1, 0, 1, 1, 0]
    assert found.by_model["guess"].tolist() == [1, 0, 0, 1, 0]


def test_labels_that_never_match_are_refused():
    with pytest.raises(InputError, match="shares no label"):
        opened({"y": list("abab"), "guess": list("xyxy")}, names=["guess"])


@pytest.mark.parametrize(
    ("truth", "prediction", "others"),
    [
        ("mpg", ".fitted", {"wt": 3 + Y, ".resid": NOISE}),
        ("obs", "pred", {"Resample": ["Fold1", "Fold2"] * 200}),
        ("score", "predicted_score", {"hours": 5 + Y}),
        ("price", "pred", {"obs": [1, 2, 3, 4] * 100}),
        ("forest_cover", "XGBRegressor", {"hours": 5 + Y}),
    ],
)
def test_the_truth_is_found_in_the_exports_of_other_tools(truth, prediction, others):
    reading, _, doubts = opened({truth: 50 + 5 * Y + NOISE, prediction: 50 + 5 * Y, **others})
    assert (reading.truth, reading.names, doubts) == (truth, (prediction,), [])


@pytest.mark.parametrize("models", [("pred", "pred_rf"), ("random_forest", "xgboost")])
@pytest.mark.parametrize("step", [1, -1])
def test_a_second_model_is_not_taken_for_the_truth(models, step):
    price = 50 + 5 * Y
    frame = pd.DataFrame({"price": price + NOISE, models[0]: price, models[1]: price - NOISE})
    reading, _, doubts = opened(frame.iloc[:, ::step])
    assert (reading.truth, reading.names, doubts) == ("price", models[::step], [])


def test_a_flag_is_not_taken_for_the_truth():
    reading = opened({"sex": ["f", "m"] * 200, "price": 50 + 5 * Y, "predicted": 90 + NOISE})[0]
    assert (reading.truth, reading.names) == ("price", ("predicted",))


def test_without_a_telling_name_the_truth_is_in_doubt():
    price = 50 + 5 * Y
    frame = {"rooms": 4 + OTHER, "price": price, "ours": price + NOISE, "theirs": price + OTHER}
    reading, _, doubts = opened(frame)
    assert (reading.truth, reading.names, len(doubts)) == ("price", ("ours", "theirs"), 1)


def test_a_lone_score_names_the_positive_class():
    sex = np.where(TRUE, "male", "female")
    reading = opened({"age": 30 + OTHER, ".pred_female": 1 - GOOD, "sex": sex})[0]
    assert (reading.truth, reading.names, reading.positive) == ("sex", (".pred_female",), "female")


TWO_MODELS = {
    "predict_proba": ["rf_proba_0", "rf_proba_1", "xgb_proba_0", "xgb_proba_1"],
    "no separator": ["m1_p0", "m1_p1", "m2_p0", "m2_p1"],
    "class first": ["prob_0_model_1", "prob_1_model_1", "prob_0_model_2", "prob_1_model_2"],
    "true and false": ["aProbFalse", "aProbTrue", "bProbFalse", "bProbTrue"],
}


@pytest.mark.parametrize("form", TWO_MODELS)
@pytest.mark.parametrize("order", [(0, 1, 2, 3), (1, 0, 3, 2), (0, 2, 1, 3), (1, 3), (0, 2)])
def test_each_models_probabilities_are_one_model(form, order):
    scores = list(zip(TWO_MODELS[form], [1 - GOOD, GOOD, 1 - POOR, POOR], strict=True))
    _, found, doubts = opened({"y_true": TRUE, **dict(scores[i] for i in order)})
    assert (found.labels, doubts) == (("0", "1"), [])
    assert_allclose(list(found.by_model.values()), [GOOD, POOR], atol=1e-9)


@pytest.mark.parametrize("labels", [(0, 1), (1, 2)])
@pytest.mark.parametrize("stem", ["model_", "prob_"])
def test_numbered_models_are_not_classes(labels, stem):
    true = np.take(labels, TRUE)
    said = [np.take(labels, score > 0.5) for score in (GOOD, POOR)]
    for first, second in (said, (GOOD, POOR)):
        found = opened({"actual": true, f"{stem}1": first, f"{stem}2": second})[1]
        assert list(found.by_model) == [f"{stem}1", f"{stem}2"]
    assert_allclose(list(found.by_model.values()), [GOOD, POOR])


@pytest.mark.parametrize("whole", [1, 100])
@pytest.mark.parametrize("labels", [PETS, (0, 1, 2)])
def test_two_models_of_three_classes(whole, labels):
    frame = {"true": np.take(labels, PET)}
    for model, p in {"rf": BLUNT, "xgb": SHARP}.items():
        frame |= {f"{model}_prob_{labels[k]}": whole * p[:, k] for k in (2, 0, 1)}
    _, found, doubts = opened(frame)
    assert (list(found.by_model), doubts) == (["rf_prob_*", "xgb_prob_*"], [])
    assert_allclose(list(found.by_model.values()), [BLUNT.argmax(1), SHARP.argmax(1)])
    one_class = opened(frame, positive=str(labels[1]))[1]
    assert_allclose(one_class.by_model["xgb_prob_*"], SHARP[:, 1])


def test_a_class_that_the_rows_lack_stays_in_its_model():
    frame = pd.DataFrame(SHARP, columns=[f"P_{pet}" for pet in PETS]).assign(y=np.take(PETS, PET))
    found = opened(frame[PET < 2])[1]
    assert found.labels == PETS
    assert_allclose(found.by_model["P_*"], SHARP[PET < 2].argmax(1))


def test_probabilities_that_name_no_class_are_read_in_order_and_in_doubt():
    frame = pd.DataFrame(SHARP, columns=["p0", "p1", "p2"]).assign(y=np.take(PETS, PET))
    _, found, doubts = opened(frame)
    assert len(doubts) == 1
    assert_allclose(found.by_model["p*"], SHARP.argmax(1))
    swapped = {"p0": Role("p*", "dog"), "p1": Role("p*", "cat")}
    corrected = opened(frame, roles=swapped)[1]
    assert_allclose(corrected.by_model["p*"], SHARP[:, [1, 0, 2]].argmax(1))
    with pytest.raises(InputError, match="two columns"):
        opened(frame, roles={"p0": Role("p*", "dog")})


def test_two_logits_count_by_their_gap():
    found = opened({"label": TRUE, "logit_0": NOISE - 2 * Y, "logit_1": NOISE + 2 * Y})[1]
    assert_allclose(found.by_model["logit_*"], 4 * Y)


def test_scores_that_rise_with_the_commoner_class_are_read_so_and_in_doubt():
    frame = {"actual": np.where(TRUE, "legit", "fraud"), "prob_a": 1 - GOOD, "prob_b": 1 - POOR}
    reading, found, doubts = opened(frame)
    assert (reading.positive, found.scoring, len(doubts)) == ("fraud", ("prob_a", "prob_b"), 1)


def test_one_backward_model_is_a_doubt_and_a_useless_one_is_not():
    assert len(opened({"actual": TRUE, "prob_a": 1 - GOOD, "prob_b": POOR})[2]) == 1
    assert not opened({"actual": TRUE, "prob_a": expit(NOISE), "prob_b": expit(-NOISE) / 2})[2]


FLAG = RNG.integers(2, size=400)


@pytest.mark.parametrize(
    ("frame", "models"),
    [
        ({"churn": TRUE, "churn_prob": GOOD, "senior": (Y > 1) * 1}, ["churn_prob"]),
        ({"survived": TRUE, "prob": GOOD, "flag": FLAG}, ["prob"]),
        ({"left": TRUE, "pred": (GOOD > 0.5) * 1, "flag": FLAG}, ["pred"]),
        ({"left": TRUE, "logistic": GOOD, "forest": POOR, "age": 40 + Y}, ["logistic", "forest"]),
        ({"pet": PET, "knn": SHARP.argmax(1), "tree": BLUNT.argmax(1)}, ["knn", "tree"]),
        ({"actual": 0 * TRUE, "prob": GOOD}, ["prob"]),
        ({"truth": np.where(TRUE, "A", "B"), "prob_a": GOOD, "prob_b": POOR}, ["prob_a", "prob_b"]),
    ],
)
def test_the_first_column_is_found_to_be_the_truth(frame, models):
    reading, found, doubts = opened(frame)
    assert (reading.truth, list(found.by_model), doubts) == (next(iter(frame)), models, [])


def test_two_columns_that_both_resemble_the_predictions_leave_a_doubt():
    price = 50 + 5 * Y
    reading, _, doubts = opened({"price": price, "ours": price + NOISE, "xgboost": price + OTHER})
    assert (reading.truth, reading.names, len(doubts)) == ("price", ("ours", "xgboost"), 1)


def test_an_ordinary_table_gets_no_predictions():
    features = {f"x{k}": values for k, values in enumerate(RNG.normal(size=(4, 400)))}
    frame, columns = described({**features, "last year": Y + NOISE / 2, "target": Y})
    assert guesses.guess_predictions(frame, columns, "target") == []


def test_a_label_that_is_only_ever_predicted_is_a_mistake():
    found = opened({"truth": np.take(PETS, PET % 2), "pred": np.take(PETS, PET)})[1]
    assert (found.labels, np.sum(found.y != found.by_model["pred"])) == (PETS, np.sum(PET == 2))


def test_one_class_without_a_column_gets_the_rest_of_the_probability():
    found = opened({"truth": np.take(PETS, PET), "p_cat": SHARP[:, 0], "p_dog": SHARP[:, 1]})[1]
    assert_allclose(found.by_model["p_*"], SHARP.argmax(1))


@pytest.mark.parametrize("other", ["gbm", "ours"])
def test_a_model_of_any_name_is_known_by_its_column_for_each_class(other):
    frame = {"truth": np.where(TRUE, "spam", "ham"), "mine_ham": 1 - GOOD, "mine_spam": GOOD}
    frame |= {f"{other}_ham": 1 - POOR, f"{other}_spam": POOR}
    reading, found, _doubts = opened(frame)
    assert list(found.by_model) == ["mine_*", f"{other}_*"]
    assert not guesses.doubt_about(reading.names, described(frame)[1], "truth")


def test_numbered_features_are_not_one_for_each_class():
    frame, columns = described({"x_0": POOR, "x_1": expit(OTHER), "x_2": expit(NOISE), "y": TRUE})
    assert not {"x_1", "x_2"} & set(guesses.guess_predictions(frame, columns, "y"))
