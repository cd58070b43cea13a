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
