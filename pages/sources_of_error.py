"""Four experiments: luck, too few rows, bias and variance, and drift."""

import numpy as np
import streamlit as st

from core.experiments.drift import DRIFTS
from ui import router
from ui.live.component import show
from ui.state import cache, study
from ui.views import resampling, simulations
from ui.widgets import controls, formulas, models

router.ensure()
ROLES = {
    "Training rows": "set the weights.",
    "Validation rows": "choose between models. Each choice uses them up a little.",
    "Test rows": "are scored once, at the end. They speak for a future that resembles them.",
}


def luck() -> None:
    now, (wide, narrow) = study.current(), st.columns([2, 1], gap="medium")
    with narrow:
        model = models.pick(now)
    view = now.resplit(seed=0).get(resampling.luck, model)
    with wide:
        help = "Each seed shuffles the rows another way."
        seed = controls.slider("Seed", "split_seed", view.facts["seeds"], 42, help=help)
    show(view, seed, key="luck")


def learning() -> None:
    now, (wide, narrow) = study.current(), st.columns([2, 1], gap="medium")
    with narrow:
        model = models.pick(now)
    view = now.get(resampling.learning, model)
    with wide:
        sizes = view.facts["sizes"]
        size = controls.stepped("Training rows", "size", sizes, int(sizes[-1]))
    show(view, size, key="learning")


def bias_and_variance() -> None:
    wide, middle, narrow = st.columns([2, 1, 1], gap="medium")
    with middle:
        rows = controls.stepped("Rows in each sample", "bias_rows", [15, 20, 30, 50, 100, 200], 20)
    with narrow:
        noise = controls.slider("Noise", "bias_noise", np.arange(1, 11) / 10, 0.4)
    view = cache.shared(simulations.bias_variance, rows.value, noise.value)
    with wide:
        degrees = view.facts["degrees"]
        degree = controls.slider("Degree", "bias_degree", degrees, 1, help=models.DEGREE_HELP)
    show(view, degree, key="bias")
    with formulas.expander():
        formulas.bias_and_variance()


def drift() -> None:
    help = "How fast the level wanders. At 0, rows are i.i.d.: independent, and alike in kind."
    speed = controls.slider("Drift", "drift", DRIFTS, 0.2, help=help)
    show(cache.shared(simulations.drift), speed, key="drifting")
    for column, (name, role) in zip(st.columns(3), ROLES.items(), strict=True):
        column.markdown(f"**{name}** {role}")


controls.tabs(
    "sources_of_error",
    {
        "The luck of the split": luck,
        "More rows": learning,
        "Bias and variance": bias_and_variance,
        "Drift": drift,
    },
)
