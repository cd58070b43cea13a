"""Each fault is found, with its columns, and healthy tables raise no alarm."""

from functools import cache
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.model_selection import GroupKFold, TimeSeriesSplit

from core import recommend
from core.diagnosis import CHECKS, diagnose
from core.diagnosis.finding import ChangeFolds, DropColumns
from core.selection.candidates import candidates
from core.selection.out_of_fold import out_of_fold
from core.selection.verdict import decide
from tests.tables import DATA, classes, linear, table_of, task_of

ROWS = 240


def noise(seed, rows=ROWS):
    return np.random.default_rng(100 + seed).normal(size=rows)


def pick(values, seed=0, rows=ROWS):
    return np.random.default_rng(200 + seed).choice(values, rows)


def numbers(**more):
    return linear(ROWS).assign(**more)


def leavers(**more):
    return classes(ROWS, share=0.3).assign(**more)


def amounts(**more):
    columns = {name: np.exp(3 + noise(seed) / 2).round(1) for seed, name in enumerate("pqrs")}
    return pd.DataFrame(columns).assign(**more)


def left(frame):
    return frame["y"] == "yes"


def patients(key="patient", ids=lambda n: 500 + 3 * n, effect=3):
    """Thirty of them, each with a height and a level of their own."""
    who = np.arange(ROWS) % 30
    own = {key: [ids(n) for n in who], "height": noise(1, 30)[who].round(2)}
    return numbers(**own, y=lambda f: f["y"] + effect * noise(2, 30)[who])


def shops(time):
    """Sorted by shop and then by time, and each wanders off on its own."""
    walks = noise(3).reshape(4, -1).cumsum(axis=1).ravel()
    frame = numbers(branch_of=np.repeat(list("wxyz"), 60), when=np.tile(time, 4))
    return frame.assign(y=frame["y"] + 2 * walks)


def relatives(**more):
    frame = numbers(
        a=lambda f: f["a"].round(1), b=lambda f: f["b"].round(), y=lambda f: f["y"].round()
    )
    return frame.iloc[np.arange(ROWS) // 2].reset_index(drop=True).assign(**more)


DAYS = pd.date_range("2020", periods=ROWS)
FORTNIGHTS = pd.date_range("2020", periods=ROWS, freq="14D")
FAULTY = {  # the code first; the frame, and the columns to be named
    "leak filled for one class": (leavers(fee=lambda f: f["a"].where(left(f))), {"fee"}),
    "leak zero for one class": (leavers(fee=lambda f: (9 + noise(1)) * left(f)), {"fee"}),
    "leak reason": (leavers(why=lambda f: pd.Series(pick(list("uvw"))).where(left(f))), {"why"}),
    "leak near copy": (leavers(shut=lambda f: left(f) ^ (f.index % 30 == 0)), {"shut"}),
    "leak twice": (leavers(shut=left, fee=lambda f: f["a"].where(left(f))), {"shut", "fee"}),
    "leak of a number": (numbers(twin=lambda f: np.exp(f["y"]) + noise(1) / 999), {"twin"}),
    "leak sum": (amounts(y=lambda f: f["p"] + f["q"] + f["s"]), {"p", "q", "s"}),
    "leak difference with slips": (
        amounts(y=lambda f: f["p"] - f["q"] + 50 * (f.index % 40 == 0)),
        {"p", "q"},
    ),
    "leak ratio": (amounts(y=lambda f: (100 * f["p"] / f["q"] ** 2).round(2)), {"p", "q"}),
    "leak mixed": (amounts(y=lambda f: f["p"] * f["q"] + 9 * f["r"]), {"p", "q", "r"}),
    "leak too good": (
        amounts(y=lambda f: np.where(f["p"] + f["q"] > 44, "pass", "fail")),
        {"p", "q"},
    ),
    "leak date of leaving": (
        leavers(left_on=lambda f: pd.Series(DAYS[np.argsort(noise(1))]).where(left(f))),
        {"left_on"},
    ),
    "missing_code high": (numbers(a=lambda f: f["a"].mask(f.index < 6, 9999)), {"a"}),
    "missing_code in the target": (numbers(y=lambda f: f["y"].mask(f.index < 6, -200)), {"y"}),
    "groups by identifier": (patients("subject_id"), {"subject_id"}),
    "groups by code": (patients("who", "K{:02}".format), {"who"}),
    "time by shop": (shops(DAYS[:60]), {"when"}),
    "time in quarters": (shops([f"Q{t % 4 + 1} {2000 + t // 4}" for t in range(60)]), {"when"}),
    "time newest first": (numbers(day=DAYS[::-1]), {"day"}),
    "time in no order": (
        numbers(day=DAYS, y=lambda f: f["y"] + (f.index / 60) ** 2).sample(frac=1, random_state=0),
        {"day"},
    ),
    "duplicates": (pd.concat([linear(), linear()[:30]]), set()),
    "duplicates with new keys": (pd.concat([linear(), linear()[:30]]).assign(id=range(230)), set()),
    "no_signal": (numbers(y=noise(5)), set()),
    "no_signal from a wild target": (numbers(y=lambda f: f["y"].mask(f.index == 0, 1e7)), {"y"}),
    "unstable": (numbers(y=lambda f: f["y"].mask(f.index == 0, 60)), set()),
    "imbalance": (classes(share=0.1), {"y"}),
}
HEALTHY = {
    "linear": numbers(),
    "strong signal": linear(ROWS, noise=0.4).assign(c=noise(1)),
    "classes": leavers(),
    "iris": datasets.load_iris(as_frame=True).frame.rename(columns={"target": "y"}),
    "penguins": pd.read_csv(DATA / "penguins.csv").rename(columns={"species": "y"}),
    "athletes": pd.read_csv(DATA / "athletes.csv").rename(columns={"sex": "y"}),
    "sorted by target": numbers().sort_values("y"),
    "geographic order": numbers(y=lambda f: f["y"] + noise(1).cumsum() / 4),
    "sorted by month, whatever the year": numbers(
        day=FORTNIGHTS, month=FORTNIGHTS.month_name()
    ).iloc[np.lexsort([noise(1), FORTNIGHTS.month])],
    "dates that say nothing": numbers(day=DAYS[np.argsort(noise(1))]),
    "repeats by chance": linear(400).round(),
    "namesakes": relatives(guest=[f"guest number {i}" for i in range(ROWS)]),
    "relatives with numbers": relatives(guest_id=range(ROWS)),
    "patients who do not differ": patients("patient_id", effect=0),
    "districts": numbers(
        district=pick(list("uvwxyz")), y=lambda f: f["y"] + 4 * (f["district"] > "w")
    ),
    "heavy tail with much noise": numbers(y=lambda f: np.exp(1.5 * f["a"] + noise(1))),
    "heavy tail": numbers(y=lambda f: np.exp(f["a"] + f["b"] + noise(1) / 4)),
}


def line_and_forest(task):
    """A fraction of the search's time, with a model that can exploit each fault."""
    line, *_others, forest = candidates(task)
    return [line, forest]


@cache
def findings(case):
    frame = FAULTY[case][0] if case in FAULTY else HEALTHY[case]
    frame = table_of(frame).frame
    with patch("core.selection.search.candidates", line_and_forest):
        return recommend(frame.drop(columns="y"), frame["y"]).findings


@pytest.mark.parametrize("case", FAULTY)
def test_each_fault_is_found_with_its_columns(case):
    found = [finding for finding in findings(case) if finding.code == case.split()[0]]
    assert found
    assert {name for finding in found for name in finding.columns} == FAULTY[case][1]


@pytest.mark.parametrize("case", HEALTHY)
def test_healthy_tables_get_no_warning(case):
    assert [finding.sentence for finding in findings(case) if finding.severity == "warning"] == []


@pytest.mark.slow
def test_dates_that_say_nothing_are_not_blamed_for_what_fewer_training_rows_cost():
    for seed in range(3):
        day = DAYS[np.argsort(noise(seed, 120))]
        frame = pd.DataFrame({"day": day, "dose": 2 * noise(5, 120), "age": 9 + noise(6, 120)})
        y = np.sin(frame["dose"]) * frame["age"] + noise(7, 120) / 5
        assert "time" not in {finding.code for finding in recommend(frame, y).findings}


def test_every_check_has_a_case():
    assert len({case.split()[0] for case in FAULTY}) == len(CHECKS)


def test_the_column_that_is_named_after_the_target_is_the_first_to_drop():
    frame = amounts(price=lambda f: f["p"] * f["q"]).rename(columns={"q": "price per m2"})
    [leak] = [f for f in recommend(frame, frame.pop("price")).findings if f.code == "leak"]
    assert leak.remedies[0] == DropColumns(("price per m2",))


@pytest.mark.slow
def test_the_honest_score_is_that_of_the_remedy_and_comes_first(monkeypatch):
    monkeypatch.setattr("core.diagnosis.honest_score.TIME_SHARE", 9)
    frame = patients("who", "K{:02}".format).assign(a=lambda f: f["a"].mask(f.index < 4, 999))
    frame["y"] = frame.pop("y")
    verdict = decide(task_of(frame))
    first = diagnose(verdict, table_of(frame).frame)[0]
    assert first.remedies == (ChangeFolds("grouped", "who"),)
    splitter = GroupKFold(5, shuffle=True, random_state=42)
    folds = list(splitter.split(frame, groups=frame["who"]))
    honest = out_of_fold(verdict.task, verdict.chosen.model.fit, folds).error()
    assert (first.honest.error, first.honest.usual_error) == pytest.approx(
        (honest, verdict.chosen.error)
    )


@pytest.mark.slow
def test_a_callers_own_honest_folds_silence_the_warning():
    frame = patients("subject_id")
    folds = list(GroupKFold(5).split(frame, groups=frame["subject_id"]))
    assert "groups" not in {f.code for f in recommend(frame, frame.pop("y"), cv=folds).findings}
    frame = numbers(day=DAYS)
    found = recommend(frame, frame.pop("y"), cv=TimeSeriesSplit(4)).findings
    assert "time" not in {finding.code for finding in found}


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "columns"), [(40, 100), (400, 3)])
def test_pure_noise_has_no_signal(rows, columns):
    flagged = 0
    for seed in range(20):
        random = np.random.default_rng(seed)
        y = random.normal(size=rows)
        found = recommend(random.normal(size=(rows, columns)), y > 0 if seed % 2 else y)
        flagged += [f.code for f in found.findings if f.severity == "warning"] == ["no_signal"]
    assert flagged >= 19
