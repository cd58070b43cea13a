"""Four experiments: luck, too few rows, bias and variance, and drift."""

import streamlit as st

from core.text import _
from ui import router
from ui.state import cache
from ui.state.settings import lessons
from ui.views import resampling, simulations
from ui.widgets import choices, controls, formulas, models
from ui.widgets.component import show
from ui.widgets.controls import Tab

router.ensure()
ROLES = {
    "Training rows": "set the weights.",
    "Validation rows": "choose between models. Each choice uses them up a little.",
    "Test rows": "are scored once, at the end. They speak for a future that resembles them.",
}


def luck() -> None:
    now, (wide, narrow) = choices.pick_study(), st.columns([2, 1], gap="medium")
    with narrow:
        model = models.pick(now)
    view = now.resplit(seed=0).get(resampling.luck, model)
    with wide:
        help = "Each seed shuffles the rows another way."
        seed = controls.slider("Seed", lessons.SPLIT_SEED, view.facts["seeds"], help=help)
    show(view, seed, key="luck")


def learning() -> None:
    now, (wide, narrow) = choices.pick_study(), st.columns([2, 1], gap="medium")
    with narrow:
        model = models.pick(now)
    view = now.get(resampling.learning, model)
    with wide:
        sizes = view.facts["sizes"]
        size = controls.stepped(
            "Training rows", lessons.TRAINING_ROWS, sizes, default=int(sizes[-1])
        )
    show(view, size, key="learning")


def bias_and_variance() -> None:
    wide, middle, narrow = st.columns([2, 1, 1], gap="medium")
    with middle:
        rows = controls.stepped("Rows in each sample", lessons.BIAS_ROWS)
    with narrow:
        noise = controls.slider("Noise", lessons.BIAS_NOISE)
    view = cache.shared(simulations.bias_variance, rows.value, noise.value)
    with wide:
        degrees = view.facts["degrees"]
        degree = controls.slider("Degree", lessons.BIAS_DEGREE, degrees, help=models.DEGREE_HELP)
    show(view, degree, key="bias")
    with formulas.expander():
        formulas.bias_and_variance()


def drift() -> None:
    help = "How fast the level wanders. At 0, rows are i.i.d.: independent, and alike in kind."
    speed = controls.slider("Drift", lessons.DRIFT, help=help)
    show(cache.shared(simulations.drift), speed, key="drifting")
    for column, (name, role) in zip(st.columns(3), ROLES.items(), strict=True):
        column.markdown(f"**{name}** {role}")


controls.tabs(
    Tab("The luck of the split", _("The luck of the split"), luck),
    Tab("More rows", _("More rows"), learning),
    Tab("Bias and variance", _("Bias and variance"), bias_and_variance),
    Tab("Drift", _("Drift"), drift),
)
