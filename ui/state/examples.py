"""The example tables. To add one, add an entry to EXAMPLES."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets

from core import Table, read_table
from core.families import FamilyModel, Terms
from core.families.linear import penalised_family
from core.selection.out_of_fold import out_of_fold
from core.tables import generated
from core.tables.columns import Choice
from core.tables.splits import Split
from core.tables.task import make_task

from .uploads import Source

DATA = Path(__file__).parents[2] / "data"
CHAPTER = {
    "valid_share": 33,
    "seed": 42,
    "stratify": False,
    "standardize": False,
    "scheme": "shuffled",
}


@dataclass(frozen=True)
class Example:
    name: str
    load: Callable[..., Table] | None  # None for the book's table, which is downloaded
    presets: dict[str, Any] = field(default_factory=dict)  # settings that differ from a file's
    noise: float | None = None  # a generated table's; it loads from (rows, noise)


def _tasks(
    x: list[str], y: str, class_x: list[str], classes: str, *positive: str
) -> dict[str, Any]:
    return {
        "task": "number",
        "number_target": y,
        "number_features": x,
        "class_target": classes,
        "class_features": class_x,
        "positive": positive,
    }


def _file(name: str) -> Callable[[], Table]:
    return lambda: read_table((DATA / name).read_bytes(), name)


def _diabetes() -> Table:
    frame = datasets.load_diabetes(as_frame=True, scaled=False).frame
    names = "age,sex,BMI,blood pressure,cholesterol,LDL,HDL,cholesterol / HDL,log triglycerides"
    return Table(frame.set_axis([*names.split(","), "blood sugar", "progression"], axis=1))


def _breast_cancer() -> Table:
    bunch = datasets.load_breast_cancer(as_frame=True)
    diagnosis = pd.Categorical(bunch.target_names[bunch.target].tolist())
    return Table(bunch.data.assign(diagnosis=diagnosis))


def _generated(make: Callable[[int, float], pd.DataFrame]) -> Callable[[int, float], Table]:
    return lambda rows, noise: Table(make(rows, noise))


def predictions_example() -> Source:
    """Out-of-fold predictions of a simple and a full model, for each of the NBA table's tasks."""
    nba = _file("nba.csv")()
    names, points = tuple(nba.frame), "points per game"
    frame = pd.DataFrame({"points": nba.frame[points]})
    for model, features in {"simple": ("minutes per game",), "full": names[:5]}.items():
        frame[f"{model} prediction"] = _out_of_fold(nba, Choice(points, features), 2)
    for model, features in {"simple": ("assists per game",), "full": names[:6]}.items():
        choice = Choice("position", features, classify=True, positive=("guard",))
        frame[f"{model} P(guard)"] = _out_of_fold(nba, choice, 1)[1]
    frame["position"] = pd.Categorical(np.where(nba.frame["position"] == "guard", "guard", "other"))
    return Source.of("predictions", "Predictions for NBA players", Table(frame), public=True)


def _out_of_fold(table: Table, choice: Choice, degree: int) -> np.ndarray:
    task = make_task(table, choice, Split())
    model = FamilyModel(penalised_family(task), 1.0, Terms(degree))
    scored = out_of_fold(task, model.fit, task.folds())
    return scored.predicted[..., np.argsort(scored.rows)]


ASSISTS_AND_REBOUNDS = ["assists per game", "rebounds per game"]
NOT_GUARDS = "C", "C-F", "F", "F-C", "F-G"
BILL = ["bill length (mm)", "bill depth (mm)"]
EXAMPLES = {
    "nba": Example(
        "NBA players 1994-95",
        _file("nba.csv"),
        _tasks(["minutes per game"], "points per game", ASSISTS_AND_REBOUNDS, "position", "guard"),
    ),
    "athletes": Example(
        "Athletes' height and weight",
        _file("athletes.csv"),
        _tasks(["height (cm)"], "weight (kg)", ["height (cm)", "weight (kg)"], "sex"),
    ),
    "cars": Example(
        "Auto MPG",
        _file("cars.csv"),
        _tasks(["horsepower"], "mpg", ["displacement (cu in)", "weight (lb)"], "origin"),
    ),
    "penguins": Example(
        "Palmer penguins",
        _file("penguins.csv"),
        _tasks(["flipper length (mm)"], "body mass (g)", BILL, "species") | {"task": "class"},
    ),
    "diabetes": Example("Diabetes", _diabetes, {"class_target": "progression"}),
    "cancer": Example(
        "Breast cancer",
        _breast_cancer,
        {"number_target": "mean area", "number_features": ["mean radius"]},
    ),
    "sine": Example("Generated: noisy sine", _generated(generated.noisy_sine), {"rows": 50}, 0.3),
    "moons": Example("Generated: two moons", _generated(generated.two_moons), {"rows": 200}, 0.3),
    "rare": Example(
        "Generated: rare positives", _generated(generated.rare_positives), {"rows": 1000}, 0.3
    ),
    "book": Example(
        "NBA 2019-20, as in the book",
        None,
        _tasks(["heightMeters"], "weightKilograms", ["apg", "rpg"], "pos", *NOT_GUARDS)
        | CHAPTER
        | {"ridge_degree": 9, "logistic_degree": 1},
    ),
}
