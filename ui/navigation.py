"""The pages, in their groups. A family that has a lesson gets its page from its record."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import streamlit as st

from core.families import FAMILIES, Family
from core.text import _

from .state.language import translated
from .widgets import tuning

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Page:
    name: str  # of its script in pages/, and its path in a link
    title: str
    icon: str  # a Material Symbols name
    purpose: str
    family: Family | None = None

    def for_streamlit(self) -> st.Page:
        script = f"pages/{self.name}.py"
        has_script = (ROOT / script).exists()
        return st.Page(
            partial(tuning.page, self.family) if self.family and not has_script else script,
            title=translated(self.title),
            icon=f":material/{self.icon}:",
            url_path=self.name,
            default=self is START,
        )


@dataclass(frozen=True)
class Group:
    title: str
    pages: list[Page]


START = Page(
    "start",
    _("Start"),
    "home",
    _("How good is a model, and how complex should it be? Drag to see."),
)
DATA = Page("data", _("Data"), "table", _("Check what was read, and set how the rows are split."))
MEASURE = [
    Page(
        "regression_metrics",
        _("Regression metrics"),
        "straighten",
        _("How far off are predictions?"),
    ),
    Page(
        "confusion_matrix",
        _("Confusion matrix"),
        "grid_view",
        _("Which mistakes does a model make?"),
    ),
    Page(
        "predictions",
        _("Your predictions"),
        "upload_file",
        _("How good is a model built elsewhere?"),
    ),
]
VALIDATE = [
    Page(
        "cross_validation",
        _("Cross-validation"),
        "view_week",
        _("Every row takes a turn as judge."),
    ),
    Page("sources_of_error", _("Sources of error"), "scatter_plot", _("Why does a score move?")),
]
DESCENT = Page(
    "gradient_descent", _("Gradient descent"), "steps", _("Watch the weights find the fit.")
)
DECIDE = [
    Page("verdict", _("Verdict"), "gavel", _("Which model should you use, and how good is it?")),
    Page("explain", _("Explain"), "insights", _("What does it lean on, and where does it fail?")),
    Page("predict", _("Predict"), "online_prediction", _("What does it say of new rows?")),
]


def groups() -> list[Group]:
    """The first has no title: its pages stand alone in the bar."""
    families = [
        Page(family.name, lesson.title, lesson.icon, lesson.purpose, family)
        for family in FAMILIES.values()
        if (lesson := family.lesson)
    ]
    return [
        Group("", [START, DATA]),
        Group(_("Measure"), MEASURE),
        Group(_("Validate"), VALIDATE),
        Group(_("Tune"), [*families, DESCENT]),
        Group(_("Decide"), DECIDE),
    ]


def pages() -> dict[str, Page]:
    return {page.name: page for group in groups() for page in group.pages}
