"""The predictions page, on files as other tools write them."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

from tests.driving import App, shown
from tests.tables import classes, linear


def test_a_probability_for_each_class_gives_the_full_matrix():
    rng, labels = np.random.default_rng(0), ["ant", "bee", "big bee"]
    y, p = rng.integers(3, size=90), rng.dirichlet([1, 1, 1], 90)
    frame = pd.DataFrame(p, columns=[f"P({label})" for label in labels]).iloc[:, ::-1]
    app = App("predictions").upload(frame.assign(actual=np.array(labels)[y], fold=y % 2))
    matrix = [app.numbers(f"Actual: {label}") for label in labels]
    assert matrix == sk.confusion_matrix(y, p.argmax(axis=1)).tolist()
    assert not app.at.warning


LOGIT, TRUE = classes()["a"] * 2, (classes()["y"] == "yes").astype(int)
CHANCE = 1 / (1 + np.exp(-LOGIT))
SAME_MODEL = {
    "one for each": {"y_test": TRUE, "prob_0": 1 - CHANCE, "prob_1": CHANCE, "fold": TRUE + 1},
    "percent": {"actual": TRUE, "probability": (100 * CHANCE).map("{:.4f}%".format)},
    "logits with an outlier": {"actual": TRUE, "score": LOGIT.mask(LOGIT.max() == LOGIT, 500)},
    "true and false": {"actual": TRUE, "predicted": LOGIT >= 0},
}


@pytest.mark.parametrize("form", SAME_MODEL)
def test_predictions_open_rightly_in_any_usual_form(form):
    app = App("predictions").upload(pd.DataFrame(SAME_MODEL[form]))
    matrix = [app.numbers("Actual: 0"), app.numbers("Actual: 1")]
    assert matrix == sk.confusion_matrix(TRUE, LOGIT >= 0).tolist()


def test_grades_with_predictions_in_between_are_numbers():
    frame = pd.DataFrame({"quality": LOGIT.clip(-3, 3).round() + 6, "predicted": LOGIT + 6})
    assert App("predictions").upload(frame).numbers("predicted")[:1] == shown(
        [sk.mean_squared_error(frame["quality"], frame["predicted"])]
    )


def test_a_backward_score_is_pointed_out_and_never_flipped():
    frame = classes().assign(score=lambda f: 1 / (1 + np.exp(f["a"])))[["score", "y"]]
    auc, app = sk.roc_auc_score(frame["y"], frame["score"]), App("predictions").upload(frame)
    assert f"has AUC {auc:.3f}, worse than chance" in app.messages
    assert f"(AUC) {auc:.3f}" in app.text
    assert f"(AUC) {1 - auc:.3f}" in app.set(outside_positive="no").text
    assert not app.at.warning


def test_outside_numbers_are_scored_and_compared():
    frame = linear().assign(pred_good=lambda f: 2 * f["a"] - f["b"], pred_poor=lambda f: f["a"])
    app = App("predictions").upload(frame)
    assert app.numbers("pred_poor")[:1] == shown([sk.mean_squared_error(frame["y"], frame["a"])])
    assert '"pred_good" is clearly better' in app.tab("Intervals and comparison").text


def compared(frame):
    return App("predictions").upload(pd.DataFrame(frame)).tab("Intervals and comparison")


def test_the_comparison_opens_on_the_best_two_by_a_measure_that_laziness_cannot_win():
    rng = np.random.default_rng(0)
    y = (rng.uniform(size=2_000) < 0.03).astype(int)
    real, fair = (y ^ (rng.uniform(size=2_000) < wrong) for wrong in (0.07, 0.35))
    app = compared({"actual": y, "pred_lazy": 0, "pred_fair": fair, "pred_real": real})
    assert [app.widget(f"outside_{key}").value for key in ("measure", "first", "second")] == [
        "balanced_accuracy",
        "pred_real",
        "pred_fair",
    ]
    assert '"pred_real" is clearly better' in app.text
    assert '"pred_lazy" is clearly better' in app.set(outside_measure="accuracy").text
    assert not app.set(outside_measure="precision", outside_first="pred_lazy").unreadable()
    assert "clearly" not in app.text


def test_a_model_named_like_the_baseline_keeps_its_line_in_the_chart():
    frame = linear().assign(Baseline=lambda f: f["a"], pred_good=lambda f: 2 * f["a"] - f["b"])
    app = compared(frame).set(outside_of_2=["Baseline", "pred_good"])
    assert len(app.views[0]["charts"][0]["layout"]["yaxis"]["ticktext"]) == 3


def test_a_difference_on_four_rows_names_no_winner():
    y = np.arange(100) % 2
    app = compared({"actual": y, "pred_a": y, "pred_b": y ^ (np.arange(100) < 4)})
    assert "clearly" not in app.text
    assert "clearly" not in app.set(outside_measure="accuracy").text
    assert "0.125" in app.text


WEAK = 1 / (1 + np.exp(np.random.default_rng(1).normal(size=len(TRUE)) - 0.3 * LOGIT))


def test_the_grouping_is_shown_and_can_be_corrected():
    scores = {"rf_p_0": 1 - WEAK, "rf_p_1": WEAK, "xgb_p_0": 1 - CHANCE, "xgb_p_1": CHANCE}
    app = App("predictions").upload(pd.DataFrame({"y": TRUE, **scores}))
    assert app.widget("outside_shown").options == ["rf_p_*", "xgb_p_*"]
    assert 'xgb_p_0 for "0" and xgb_p_1 for "1"' in app.messages
    app.set(outside_column="xgb_p_0", outside_model_3="xgb_p_0")
    assert app.widget("outside_shown").options == ["rf_p_*", "xgb_p_0", "xgb_p_*"]
    auc = sk.roc_auc_score(TRUE, CHANCE)
    assert f"(AUC) {auc:.3f}" in app.set(outside_shown="xgb_p_0").text
    assert f"(AUC) {1 - auc:.3f}" in app.set(outside_class_3="1").text


def test_no_winner_is_named_until_a_doubtful_reading_is_confirmed():
    common = int(TRUE.mean() > 0.5)
    for_common = [score if common else 1 - score for score in (CHANCE, (CHANCE + 9 * WEAK) / 10)]
    actual = np.where(common == TRUE, "fraud", "legit")
    app = compared({"actual": actual, "prob_a": for_common[0], "prob_b": for_common[1]})
    assert app.at.warning
    assert "clearly" not in app.text
    assert '"prob_a" is clearly better' in app.click("Confirm").text
    assert not app.at.warning
    assert "clearly" not in app.set(outside_positive="legit").text


def test_a_column_that_only_resembles_the_truth_may_be_a_feature():
    frame = pd.DataFrame({"target": LOGIT, "last year": LOGIT + WEAK, "xgboost": LOGIT + 2 * WEAK})
    app = App("predictions").upload(frame)
    assert '"last year"' in app.at.warning[0].value
    assert "lowest" not in app.text
    assert not app.set(outside_of_0=["xgboost"]).at.warning
