"""The example tables. To add one, add an entry to EXAMPLES."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets

from core import Table, read_table
from core.families import FamilyModel, Terms, logistic, ridge
from core.families.linear import penalised_family
from core.selection.out_of_fold import out_of_fold
from core.tables import generated
from core.tables.columns import Choice
from core.tables.splits import Split
from core.tables.task import make_task
from core.text import _

from .choices import Values
from .project_file import Project
from .settings import models, splitting
from .settings.generated import ROWS
from .settings.task import AGAINST_THE_REST, FEATURES, KIND, POSITIVE, TARGET
from .source import Source

DATA = Path(__file__).parents[2] / "data"
BOOK_COLUMNS = ("heightMeters", "weightKilograms", "apg", "rpg", "pos")
CHAPTER = dict(
    [
        splitting.VALID_SHARE.entry(33),
        splitting.SEED.entry(42),
        splitting.STRATIFY.entry(False),
        splitting.STANDARDIZE.entry(False),
        splitting.SCHEME.entry("shuffled"),
    ]
)


@dataclass(frozen=True)
class Example:
    name: str
    load: Callable[..., Table] | None  # None for the book's table, which is downloaded
    presets: Values = field(default_factory=dict)  # in the form of a table's saved choices
    generated: bool = False  # whether it loads from (rows, noise)
    project: Project | None = None  # a course's


def _number(target: str, *features: str) -> Values:
    """The task of predicting a number, which the table opens on."""
    return dict(
        [KIND.entry("number"), TARGET["number"].entry(target), FEATURES["number"].entry(features)]
    )


def _classes(target: str, *features: str, positive: tuple[str, ...] = ()) -> Values:
    return dict(
        [TARGET["class"].entry(target), FEATURES["class"].entry(features), POSITIVE.entry(positive)]
    )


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


def _generated(name: str, make: Callable[[int, float], pd.DataFrame], rows: int) -> Example:
    return Example(name, lambda *size: Table(make(*size)), dict([ROWS.entry(rows)]), generated=True)


def chapters_settings(source: Source) -> Values:
    """On the book's own table, wherever it came from, the chapter's two tasks as well."""
    is_the_books = all(name in source.columns for name in BOOK_COLUMNS)
    return EXAMPLES["book"].presets if is_the_books else CHAPTER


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
    return Source.of("predictions", _("Predictions for NBA players"), Table(frame), public=True)


def _out_of_fold(table: Table, choice: Choice, degree: int) -> np.ndarray:
    task = make_task(table, choice, Split())
    model = FamilyModel(penalised_family(task), 1.0, Terms(degree))
    scored = out_of_fold(task, model.fit, task.folds())
    return scored.predicted[..., np.argsort(scored.rows)]


EXAMPLES = {
    "nba": Example(
        _("NBA players 1994-95"),
        _file("nba.csv"),
        _number("points per game", "minutes per game")
        | _classes("position", "assists per game", "rebounds per game", positive=("guard",)),
    ),
    "athletes": Example(
        _("Athletes' height and weight"),
        _file("athletes.csv"),
        _number("weight (kg)", "height (cm)")
        | _classes("sex", "height (cm)", "weight (kg)", positive=("male",)),
    ),
    "cars": Example(
        _("Auto MPG"),
        _file("cars.csv"),
        _number("mpg", "horsepower")
        | _classes("origin", "displacement (cu in)", "weight (lb)")
        | dict([AGAINST_THE_REST.entry("Japan")]),
    ),
    "penguins": Example(
        _("Palmer penguins"),
        _file("penguins.csv"),
        _number("body mass (g)", "flipper length (mm)")
        | _classes("species", "bill length (mm)", "bill depth (mm)")
        | dict([KIND.entry("class"), AGAINST_THE_REST.entry("Gentoo")]),
    ),
    "diabetes": Example(_("Diabetes"), _diabetes, dict([TARGET["class"].entry("progression")])),
    "cancer": Example(
        _("Breast cancer"),
        _breast_cancer,
        _number("mean area", "mean radius") | dict([KIND.entry("class")]),
    ),
    "sine": _generated(_("Generated: noisy sine"), generated.noisy_sine, rows=50),
    "moons": _generated(_("Generated: two moons"), generated.two_moons, rows=200),
    "rare": _generated(_("Generated: rare positives"), generated.rare_positives, rows=1000),
    "book": Example(
        _("NBA 2019-20, as in the book"),
        None,
        _number("weightKilograms", "heightMeters")
        | _classes("pos", "apg", "rpg", positive=("C", "C-F", "F", "F-C", "F-G"))
        | CHAPTER
        | dict([models.degree(ridge.FAMILY).entry(9), models.degree(logistic.FAMILY).entry(1)]),
    ),
}
