import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk

from core.scoring import class_intervals
from core.scoring.class_intervals import ClassIntervals
from core.scoring.comparison import BASELINE, compare, ranked, shared_measures, with_intervals
from core.scoring.imported_predictions import Predictions
from core.scoring.intervals import share_interval
from core.scoring.number_intervals import NumberIntervals

Y, NOISE = np.random.default_rng(0).normal(size=(2, 400))
TRIALS = 200
COVERAGE = 0.92  # two standard errors of that many trials below 95%


@pytest.fixture
def fewer_draws(monkeypatch):
    monkeypatch.setattr(class_intervals, "MOST_MATRIX_DRAWS", 1_000)


def intervals_of(y, scoring=(), **models):
    labels = tuple(map(str, range(y.max() + 1)))
    found = Predictions(y, np.arange(len(y)), models, labels, scoring)
    return with_intervals(found, dict.fromkeys(scoring, 0.5))


def holds(interval, truth):
    return np.isnan(interval.value) or interval.low <= truth <= interval.high


def label_scores(y, said):
    average = {"average": "binary" if y.max() == 1 else "macro", "zero_division": 0}
    precision, recall, f1, _ = sk.precision_recall_fscore_support(y, said, **average)
    return {
        "balanced_accuracy": sk.balanced_accuracy_score(y, said),
        "accuracy": sk.accuracy_score(y, said),
        "precision": precision,
        "recall": recall,
        "f1": f1,
    }


def draw_labels(rng, rows, shares):
    y = rng.choice(len(shares), rows, p=shares)
    guesses = rng.integers(len(shares), size=(2, rows))
    luck = rng.uniform(size=rows)  # shared, so that the two models err on the same rows
    return y, {"a": np.where(luck < 0.9, y, guesses[0]), "b": np.where(luck < 0.8, y, guesses[1])}


@pytest.mark.parametrize("shares", [(0.7, 0.3), (0.5, 0.4, 0.1)])
def test_the_scores_are_scikit_learns(shares):
    y, said = draw_labels(np.random.default_rng(0), 200, shares)
    found = intervals_of(y, **said)
    for measure, expected in label_scores(y, said["a"]).items():
        assert found.interval(measure, "a").value == pytest.approx(expected)


def test_three_of_three_is_not_certain():
    y = np.repeat([1, 0], [3, 97])
    found = intervals_of(y, ("a",), a=y * 0.8 + 0.1)
    exact = 0.025 ** (1 / 3)
    assert found.interval("recall", "a").low == pytest.approx(exact)
    assert found.interval("precision", "a").low == pytest.approx(exact)
    assert found.interval("auc", "a").low == pytest.approx(exact, abs=0.04)
    assert found.interval("f1", "a").low == pytest.approx(2 * exact / (1 + exact), abs=0.02)
    assert all(found.interval(measure, "a").low < 0.97 for measure in found.measures("a"))


@pytest.mark.parametrize("rows", [3, 10, 60])
def test_the_interval_of_a_share_covers_at_every_true_share(rows):
    intervals = [share_interval(hits, rows) for hits in range(rows + 1)]
    for truth in np.linspace(0.01, 0.99, 50):
        chances = stats.binom.pmf(range(rows + 1), rows, truth)
        assert chances @ [holds(interval, truth) for interval in intervals] >= 0.95


@pytest.mark.parametrize(
    ("only_a", "only_b"), [(0, 0), (4, 0), (5, 0), (6, 0), (7, 1), (9, 1), (15, 6), (4, 16)]
)
def test_a_difference_in_accuracy_follows_mcnemar(only_a, only_b):
    y, row = np.arange(100) % 2, np.arange(100)
    found = intervals_of(y, a=y ^ (row < only_b), b=y ^ (row >= 100 - only_a))
    p_value = min(1, 2 * stats.binom.cdf(min(only_a, only_b), only_a + only_b, 0.5))
    result = compare(found, "accuracy", "a", "b")
    assert result.p_value == pytest.approx(p_value)
    assert holds(result.difference, 0) == (p_value >= 0.05)
    assert result.winner == (None if p_value >= 0.05 else "a" if only_a > only_b else "b")


def test_four_rows_in_a_hundred_decide_nothing_by_any_measure():
    y = np.arange(100) % 2
    found = intervals_of(y, a=y, b=y ^ (np.arange(100) < 4))
    assert not any(compare(found, measure, "a", "b").winner for measure in shared_measures(found))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "shares"), [(15, (0.5, 0.5)), (100, (0.95, 0.05)), (60, (0.6, 0.3, 0.1))]
)
def test_intervals_for_labels_cover_the_truth(rows, shares, fewer_draws):
    rng = np.random.default_rng(0)
    y, said = draw_labels(rng, 300_000, shares)
    a, b = (label_scores(y, own) for own in said.values())
    covered = []
    for _ in range(TRIALS):
        y, said = draw_labels(rng, rows, shares)
        found = ClassIntervals(y, len(shares), said, {})
        own = [holds(found.interval(m, "a"), a[m]) for m in a]
        covered.append(own + [holds(found.difference(m, "a", "b"), a[m] - b[m]) for m in a])
    assert np.mean(covered, axis=0).min() >= COVERAGE


@pytest.mark.slow
@pytest.mark.parametrize(("positives", "negatives"), [(4, 60), (100, 100)])
def test_intervals_for_auc_cover_the_truth(positives, negatives, fewer_draws):
    rng, y = np.random.default_rng(0), np.repeat([1, 0], [positives, negatives])
    a, b = stats.norm.cdf(np.array([2.5, 1.5]) / np.sqrt(2))
    covered = []
    for _ in range(TRIALS):
        noise = rng.normal(size=len(y))
        found = ClassIntervals(y, 2, {"a": y}, {"a": 2.5 * y + noise, "b": 1.5 * y + noise})
        own, gap = found.interval("auc", "a"), found.difference("auc", "a", "b")
        covered.append([holds(own, a), holds(gap, a - b)])
    assert np.mean(covered, axis=0).min() >= COVERAGE


@pytest.mark.parametrize("rows", [15, 100])
def test_intervals_for_numbers_cover_the_truth(rows):
    rng, mae, covered = np.random.default_rng(0), np.sqrt(2 / np.pi), []
    for _ in range(TRIALS):
        y, one, other = rng.normal(size=(3, rows))
        found = NumberIntervals(3 * y, {"a": 3 * y + one, "b": 3 * y + 2 * other})
        truths = {"mse": (1, -3), "rmse": (1, -1), "mae": (mae, -mae), "r2": (8 / 9, 1 / 3)}
        covered.append(
            [holds(found.interval(m, "a"), own) for m, (own, _) in truths.items()]
            + [holds(found.difference(m, "a", "b"), gap) for m, (_, gap) in truths.items()]
        )
    assert np.mean(covered, axis=0).min() >= COVERAGE


def test_on_many_rows_the_intervals_are_no_wider_than_theory_says():
    y, said = draw_labels(np.random.default_rng(0), 20_000, (0.7, 0.3))
    gap = intervals_of(y, **said).difference("accuracy", "a", "b")
    by_row = (said["a"] == y).astype(int) - (said["b"] == y)
    assert (gap.high - gap.low) / 2 == pytest.approx(1.96 * stats.sem(by_row), rel=0.05)
    y, noise = np.random.default_rng(0).normal(size=(2, 10_000))
    mse = NumberIntervals(y, {"a": y + noise}).interval("mse", "a")
    assert (mse.high - mse.low) / 2 == pytest.approx(1.96 * stats.sem(noise**2), rel=0.1)


def test_pairing_sees_a_small_steady_gap_but_not_on_four_rows():
    def result(rows):
        models = {"a": (Y + NOISE)[:rows], "b": (Y + 1.02 * NOISE)[:rows]}
        return compare(NumberIntervals(Y[:rows], models), "mse", "b", "a")

    assert (result(400).winner, result(4).winner) == ("a", None)


@pytest.mark.parametrize("share_positive", [0.03, 0.97])
def test_a_model_with_one_answer_never_wins_by_default(share_positive):
    rng = np.random.default_rng(0)
    y = (rng.uniform(size=2_000) < share_positive).astype(int)
    real, poor = (y ^ (rng.uniform(size=2_000) < wrong) for wrong in (0.07, 0.3))
    found = intervals_of(y, lazy=np.full(2_000, round(share_positive)), poor=poor, real=real)
    measure = shared_measures(found)[0]
    assert ranked(found, measure) == ["real", "poor", "lazy", BASELINE]
    assert compare(found, measure, "lazy", "real").winner == "real"
    assert compare(found, "accuracy", "lazy", "real").winner == "lazy"
    assert compare(found, measure, "lazy", "real", in_doubt=True).winner is None


def test_auc_decides_only_when_every_model_has_scores():
    y, score = (Y > 0).astype(int), stats.norm.cdf(Y + NOISE)
    found = intervals_of(y, ("a",), a=score)
    assert shared_measures(found)[0] == "auc"
    assert found.interval("auc", "a").value == pytest.approx(sk.roc_auc_score(y, score))
    assert "auc" not in shared_measures(intervals_of(y, ("a",), a=score, b=y))
