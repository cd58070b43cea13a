import csv
import io
import re
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import mean_squared_error

from core import read_table
from core.export import out_of_fold_table, script_bundle, to_csv
from core.export.spreadsheet import GUARD
from core.families import FAMILIES, FamilyModel, Terms
from core.limits import Limits
from core.selection.verdict import decide
from core.tables.columns import Choice
from core.tables.splits import Split
from core.tables.task import make_task
from tests.tables import DATA, HOSTILE, classes, hostile, linear, task_of


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def with_a_class_of_one():
    frame = classes(80)
    frame.loc[0, "y"] = "once"
    return frame


def seasonal():
    times = pd.Timestamp("2021-01-01") + pd.to_timedelta(np.arange(150) * 126, "h")
    frame = linear(150).assign(y=lambda f: np.exp(f["y"] / 2 + (times.hour == 6)).round())
    return frame.assign(b=times)


def model(family, degree, value, standardize=True):
    return FamilyModel(FAMILIES[family], value, Terms(degree, standardize))


NBA = pd.read_csv(DATA / "nba.csv")[["minutes per game", "points per game"]]
CASES = {
    "numbers": (hostile("number"), {}, model("ridge", 2, 0.0)),
    "two classes": (hostile("two"), {"classify": True}, model("logistic", 2, 10.0)),
    "three classes": (hostile("three"), {"classify": True}, model("logistic", 2, 0.1)),
    "forward": (
        hostile("number"),
        {"scheme": "forward", "column": HOSTILE[3]},
        model("ridge", 0, 0.0),
    ),
    "logs and date parts": (seasonal(), {}, model("ridge", 1, 1.0)),
    "classes that sort otherwise as text": (
        linear(90).assign(y=lambda f: pd.qcut(f["y"], 3, [2, 10, 11])),
        {"classify": True},
        model("logistic", 1, 1.0),
    ),
    "raw": (linear(), {}, model("ridge", 3, 100.0, False)),
    "degree 12": (NBA, {}, model("ridge", 12, 0.0)),
    "categories alone": (hostile("number").iloc[:, [2, 5]], {}, model("ridge", 1, 4.0)),
    "a class of one": (with_a_class_of_one(), {"classify": True}, model("logistic", 1, 0.1)),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_the_script_prints_the_verdicts_numbers(case, tmp_path):
    frame, options, own = CASES[case]
    verdict = decide(task_of(frame, folds=3, **options))
    verdict = verdict.including({own: verdict.score(own, Limits())})
    entries = verdict.entries
    assert entries[-1].is_own
    data = script_bundle(verdict)
    with zipfile.ZipFile(io.BytesIO(data)) as bundle:
        bundle.extractall(tmp_path)
    run = subprocess.run(
        [sys.executable, "-I", tmp_path / "reproduce.py"], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert "Pandas" not in run.stderr  # no deprecated call
    printed = {line.rsplit(":", 1)[0]: float(line.split()[-1]) for line in run.stdout.splitlines()}
    assert printed == pytest.approx({entry.title: entry.error for entry in entries}, rel=2e-6)
    header = cells((tmp_path / "table.csv").read_bytes())[0]
    assert not any(name.startswith("=") for name in header)


@given(st.text(st.sampled_from("=+-@'\t\r\n \",a1é＝"), min_size=1))
def test_no_text_can_become_a_formula_and_none_is_lost(text):
    data = to_csv(pd.DataFrame({text: [text], "n": [-1.5]}))
    (name, _), (cell, number) = cells(data)
    assert data.startswith(b"\xef\xbb\xbf")
    assert (name, re.sub(GUARD, r"\1", cell), number) == (cell, text, "-1.5")
    assert not cell.lstrip().startswith(tuple("=+-@"))


def test_predictions_carry_their_source_rows():
    frame = linear(40)
    frame.loc[2, "y"] = None
    table = read_table(b"A title\n\n" + frame.to_csv(index=False).encode(), "table.csv")
    verdict = decide(make_task(table, Choice("y", ("a", "b")), Split()))
    found = out_of_fold_table(verdict, table, [])
    assert found["source row"].tolist() == [4, 5, *range(7, 44)]
    assert_allclose(found["actual"], frame["y"].dropna())
    by_fold = [mean_squared_error(f["actual"], f["predicted"]) for _, f in found.groupby("fold")]
    assert_allclose(by_fold, verdict.chosen.scored.errors())
