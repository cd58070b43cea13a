"""A family in one file gets its page, its sweep and its exported script, with no other edit."""

import io
import re
import subprocess
import sys
from dataclasses import replace
from zipfile import ZipFile

import pandas as pd
import pytest
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.tree import DecisionTreeRegressor

from core import families
from core.export.script import script_bundle
from core.families import FamilyModel
from core.limits import Limits
from core.selection.verdict import decide
from tests.driving import App, shown
from tests.tables import DATA, task_of
from ui import navigation

TOY = '''
"""A tree whose setting is the size of its leaves."""

import numpy as np
from sklearn.tree import DecisionTreeRegressor

from .family import Cost, Family, Hyperparameter, Lesson
from .path import Refitted
from .pipelines import prepared


def estimator(task, rows, terms):
    return prepared(task.features, DecisionTreeRegressor(min_samples_leaf=int(rows)))


def path(training, sizes, terms, near):
    return Refitted(training, [estimator(training, rows, terms) for rows in sizes])


FAMILY = Family(
    name="toy",
    label="Leafy tree",
    rank=60,
    tasks=("number",),
    setting=Hyperparameter("leaf", "leaf size", "", np.arange(5.0, 65, 5), 10, "higher"),
    estimator=estimator,
    path=path,
    cost=lambda task, sizes, terms: Cost(0.01, 1e6),
    lesson=Lesson("Leaves", "How large should a leaf be?", "Large leaves are smooth."),
)
'''
NBA = pd.read_csv(DATA / "nba.csv")[["minutes per game", "points per game"]]
X, Y, CV = NBA.iloc[:, :1], NBA.iloc[:, 1], KFold(5, shuffle=True, random_state=42)


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """The file is found as one in core/families is."""
    (tmp_path / "toy.py").write_text(TOY)
    monkeypatch.setattr(families, "__path__", [*families.__path__, str(tmp_path)])
    monkeypatch.setitem(families.FAMILIES, "toy", families.find_families()["toy"])
    yield families.FAMILIES["toy"]
    del sys.modules["core.families.toy"], families.toy


def error_at(leaf):
    model = DecisionTreeRegressor(min_samples_leaf=leaf)
    return -cross_val_score(model, X, Y, cv=CV, scoring="neg_mean_squared_error").mean()


@pytest.mark.slow
def test_it_gets_a_live_page_in_the_navigation(toy):
    tune = next(group for group in navigation.groups() if group.title == "Tune")
    assert "Leaves" in [page.title for page in tune.pages]
    app = App()
    assert "toy" in [link.proto.page for link in app.at.get("page_link")]
    app.go("toy").set(leaf=20)
    assert app.numbers("Slider: leaf size = 20")[1:2] == shown([error_at(20)])
    assert "leaf size = 60" in app.html(index=11)
    assert "20" in app.at.query_params["leaf"]
    assert app.go("cross_validation").set(model="toy").numbers("Mean")[:1] == shown([error_at(20)])


@pytest.mark.slow
def test_it_gets_a_script(toy, tmp_path):
    task, model = task_of(NBA), FamilyModel(toy, 20)
    verdict = decide(task)
    entry = verdict.including({model: verdict.score(model, Limits())}).entries[-1]
    bundle = script_bundle(replace(verdict, entries=(entry,), chosen=entry))
    ZipFile(io.BytesIO(bundle)).extractall(tmp_path / "export")
    run = [sys.executable, "reproduce.py"]
    printed = subprocess.check_output(run, cwd=tmp_path / "export", text=True)
    errors = [float(number) for number in re.findall(r"\d+\.\d+", printed)]
    predicted = cross_val_predict(DecisionTreeRegressor(min_samples_leaf=20), X, Y, cv=CV)
    assert errors == pytest.approx([((predicted - Y) ** 2).mean() ** 0.5])
