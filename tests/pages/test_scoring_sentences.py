"""What the confusion matrix and predictions pages say, at every place of their sliders."""

import re
from html import unescape

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn import metrics as sk
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split

from core.scoring.decision import Costs, DecisionRule, choose_threshold
from tests.driving import App
from tests.oracles import logistic, pipeline
from ui.views import decision as decision_view

FIGURE = re.compile(r"(?<![\w.])−?\d[\d,]*(?:\.\d+)?")


def figures(text):
    """The numbers in a text, less those in quoted names."""
    found = FIGURE.findall(re.sub('"[^"]*"', "", text))
    return [float(figure.replace(",", "").replace("−", "-")) for figure in found]


def sentence(app, index=None):
    html = re.search('<p class="fw-sentence"[^>]*>(.*?)</p>', app.html(index))[1]
    return unescape(re.sub("<[^>]+>", "", html))


def places(app):
    return range(max(len(slot["frames"]) for slot in app.views[0]["slots"]))


def fraud(rows, mean_logit):
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, rows)).round(3)
    y = rng.uniform(size=rows) < expit(mean_logit + 1.2 * a - 0.5 * b)
    return pd.DataFrame({"a": a, "b": b, "fraud": y.astype(int)})


def halves(frame):
    X, y = frame[["a", "b"]], frame["fraud"]
    return train_test_split(X, y, test_size=0.33, random_state=42, stratify=y)


def on_validation_rows(frame):
    X, X_valid, y, y_valid = halves(frame)
    return y_valid.to_numpy(), pipeline(logistic(1), X).fit(X, y).predict_proba(X_valid)[:, 1]


def check_every_threshold(app, y, score):
    thresholds = []
    for index in places(app):
        threshold, *claimed = figures(sentence(app, index))
        called = score >= threshold
        missed, alarms = np.sum(y & ~called), np.sum((y == 0) & called)
        assert claimed == [missed + alarms, len(y), missed, y.sum(), alarms], threshold
        thresholds.append(threshold)
    assert len(thresholds) > 100
    assert np.all(np.diff(thresholds) > 0)
    assert not app.unreadable()


@pytest.mark.parametrize(("rows", "mean_logit"), [(300, 0), (6_000, -5.5), (3_000, 5)])
def test_the_matrix_counts_its_mistakes_at_every_threshold(rows, mean_logit):
    frame = fraud(rows, mean_logit)
    check_every_threshold(App("confusion_matrix").upload(frame), *on_validation_rows(frame))


SCORES = {
    "probabilities": expit,
    "logits with a wild one": lambda logit: np.where(logit == logit.max(), 1e6, logit),
    "points": lambda logit: (600 + 40 * logit).round(),
    "ties": lambda logit: expit(logit).round(1),
    "tiny": lambda logit: expit(2 * logit - 12),
}


@pytest.mark.parametrize("form", SCORES)
def test_imported_scores_count_their_mistakes_at_every_threshold(form):
    frame = fraud(400, -1)
    y, score = frame["fraud"].to_numpy(), SCORES[form](frame["a"].to_numpy())
    app = App("predictions").upload(pd.DataFrame({"actual": y, "score": score}))
    check_every_threshold(app, y, score)


def test_the_trap_names_the_winner_at_every_prevalence():
    app, outcomes = App("confusion_matrix", tab="The accuracy trap"), set()
    for index in places(app):
        text = sentence(app, index)
        positives, rows, lazy, real, *_ = figures(text)
        assert (lazy, real) == pytest.approx((1 - positives / rows, 0.9))
        outcome = "beats" if positives < 100 else "ties" if positives == 100 else "loses"
        assert outcome in text
        outcomes.add(outcome)
    assert len(outcomes) == 3


def test_the_calculator_sets_the_mistakes_beside_the_baseline():
    app = App("confusion_matrix", tab="Calculator")
    assert figures(sentence(app)) == pytest.approx([36, 166, 90 / 166], abs=5e-4)
    assert figures(sentence(app.set(count_TN=934))) == pytest.approx([36, 1040, 0.913], abs=5e-4)


@pytest.mark.parametrize(("rows", "mean_logit", "miss"), [(400, 0, 5), (12_000, -6, 500)])
def test_the_cost_advice_is_the_cheapest_and_the_slider_reaches_it(rows, mean_logit, miss):
    frame = fraud(rows, mean_logit)
    app = App("confusion_matrix", tab="The cost of mistakes").upload(frame).set(fn_cost=miss)
    y, p = on_validation_rows(frame)

    def cost(threshold, y=y, p=p):
        return np.mean(np.where(p >= threshold, 1 - y, miss * y))

    advised, *claimed = figures(sentence(app))
    assert claimed == pytest.approx([cost(advised), cost(0.5), 0.5, cost(0)], rel=5e-3)
    assert cost(advised) < min(cost(0), cost(2))

    X, _, y_train, _ = halves(frame)
    X, y_train = X.sort_index(), y_train.sort_index()
    folds = StratifiedKFold(5, shuffle=True, random_state=42)
    unseen = cross_val_predict(
        pipeline(logistic(1), X), X, y_train, cv=folds, method="predict_proba"
    )
    training = y_train.to_numpy(), unseen[:, 1]
    lowest = min(cost(threshold, *training) for threshold in training[1][y_train == 1])
    assert cost(advised, *training) == pytest.approx(lowest, rel=0.01)

    for index in places(app):
        row = re.search("Slider: (.*?)</tr>", app.html(index))[1]
        threshold, alarms, missed, shown = figures(re.sub("<[^>]+>", " ", row))
        assert (alarms, missed) == (np.sum(p[y == 0] >= threshold), np.sum(p[y == 1] < threshold))
        assert shown == pytest.approx(cost(threshold), rel=5e-3)
    assert app.click("Move the slider").numbers("Slider") == app.numbers("Recommended")


def test_a_guess_at_the_cheapest_threshold_is_told_its_cost():
    frame = fraud(400, 0)
    app = App("confusion_matrix", tab="The cost of mistakes", answers="hidden").upload(frame)
    assert "ecommended" not in app.text
    assert len(places(app)) == 101
    y, p = on_validation_rows(frame)
    reply = app.set(threshold=0.7).click("Reveal").at.info[0].value
    guess, cost, advised, lowest = figures(reply)
    assert (guess, advised) == (0.7, figures(sentence(app))[0])
    expected = [np.mean(np.where(p >= at, 1 - y, 5 * y)) for at in (guess, advised)]
    assert [cost, lowest] == pytest.approx(expected, rel=5e-3)


def test_a_class_that_is_never_predicted_counts_against_the_model():
    rng = np.random.default_rng(0)
    y = rng.choice(["cat", "dog", "fox"], 300, p=[0.5, 0.35, 0.15])
    said = np.where(y == "fox", "dog", np.where(rng.uniform(size=300) < 0.9, y, "cat"))
    app = App("predictions").upload(pd.DataFrame({"true": y, "predicted": said}))
    report = sk.classification_report(y, said, output_dict=True, zero_division=0)
    for row, key in {"Macro": "macro avg", "Weighted": "weighted avg"}.items():
        assert app.numbers(row) == pytest.approx([*report[key].values()][:3], abs=5e-4)
    assert app.row("fox")[0] == "undefined"
    expected = [np.sum(y != said), 300, report["accuracy"], np.mean(y == "cat")]
    assert figures(sentence(app)) == pytest.approx(expected, abs=5e-4)
    assert re.findall('"(.*?)"', sentence(app)) == ["fox", "dog"]


def test_the_comparison_and_the_calibration_state_their_figures():
    frame = fraud(500, -1)
    y, good, poor = frame["fraud"], expit(1.2 * frame["a"] - 1), expit(-frame["b"])
    app = App("predictions").upload(pd.DataFrame({"y": y, "prob_poor": poor, "prob_good": good}))
    gap, _, low, high = figures(sentence(app.tab("Intervals and comparison")))
    assert gap == pytest.approx(sk.roc_auc_score(y, good) - sk.roc_auc_score(y, poor), abs=5e-4)
    assert 0 < low < gap < high
    assert re.findall('"(.*?)"', sentence(app)) == ["prob_good", "prob_good", "prob_poor"]

    def points_off(p):
        bins = pd.DataFrame({"off": p - y}).groupby((p * 10).astype(int))["off"]
        return 100 * bins.sum().abs().sum() / len(y)

    expected = [points_off(good), points_off(poor)]
    assert figures(sentence(app.tab("Calibration"))) == pytest.approx(expected, rel=0.05)


def test_the_miss_of_numbers_stands_beside_the_baselines():
    frame = fraud(200, 0)
    y = 50 + 5 * frame["a"]
    models = {"xgboost": y + 2 * frame["b"], "random_forest": y + frame["b"]}
    text = sentence(App("predictions").upload(pd.DataFrame({"price": y, **models})))
    assert re.findall('"(.*?)"', text) == ["random_forest", "random_forest", "price"]
    expected = [frame["b"].abs().mean(), (y - y.mean()).abs().mean()]
    assert figures(text) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    "rule",
    [
        DecisionRule(),
        DecisionRule("costs", Costs(1, 200)),
        DecisionRule("recall", recall=0.6),
        *(DecisionRule("hand", threshold=threshold) for threshold in (0, 0.001, 0.3)),
    ],
)
def test_what_a_decision_buys(rule):
    frame = fraud(5_000, -4)
    y, p = frame["fraud"].to_numpy(), expit(-4 + 1.2 * frame["a"].to_numpy())
    view = decision_view.view(choose_threshold(y, p, rule), "fraud")
    threshold, called, reached, *_ = figures(view.sentence)
    shares = np.mean(p >= threshold), np.mean(p[y == 1] >= threshold)
    assert (called, reached) == pytest.approx(100 * np.array(shares), abs=0.5)
    assert (0 < called < 100) == (0 < shares[0] < 1)
    assert len(view.charts) == 2
    assert view.json("en")
