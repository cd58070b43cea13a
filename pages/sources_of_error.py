"""Four experiments: luck, too few rows, bias and variance, and drift."""

import numpy as np
import streamlit as st

from core.experiments.drift import DRIFTS
from ui import cache, controls, models, router, sections, study
from ui.live.component import show
from ui.views import errors

router.ensure()


def luck() -> None:
    now = study.current()
    wide, narrow = st.columns([2, 1], gap="medium")
    with narrow:
        model = models.pick(now.task)
    view = now.resplit(seed=0).get(errors.luck, model)
    with wide:
        seed = controls.slider(
            "Seed",
            "split_seed",
            view.facts["seeds"],
            42,
            help="Each seed shuffles the rows another way.",
        )
    show(view, seed, key="luck")


def learning() -> None:
    now = study.current()
    wide, narrow = st.columns([2, 1], gap="medium")
    with narrow:
        model = models.pick(now.task)
    view = now.get(errors.learning, model)
    with wide:
        size = controls.stepped(
            "Training rows", "size", view.facts["sizes"], int(view.facts["sizes"][-1])
        )
    show(view, size, key="learning")


def bias_and_variance() -> None:
    wide, middle, narrow = st.columns([2, 1, 1], gap="medium")
    with middle:
        rows = controls.stepped(
            "Rows in each sample", "bias_rows", [15, 20, 30, 50, 100, 200], 20
        ).value
    with narrow:
        noise = controls.slider("Noise", "bias_noise", np.arange(1, 11) / 10, 0.4).value
    view = cache.shared(errors.bias_variance, rows, noise)
    with wide:
        degree = controls.slider(
            "Degree", "bias_degree", view.facts["degrees"], 1, help=models.DEGREE_HELP
        )
    show(view, degree, key="bias")
    with sections.explanation():
        st.latex(
            r"E\,(y - \hat y)^2 = \underbrace{(E\,\hat y - f)^2}_{\text{bias}^2} + \underbrace{E\,(\hat y - E\,\hat y)^2}_{\text{variance}} + \underbrace{\sigma^2}_{\text{noise}}"
        )
        st.markdown(
            "$f$ is the truth, and $E$ the mean over all the samples that might have been drawn. Only generated data has a known $f$."
        )


def drift() -> None:
    help = "How fast the data's level wanders. At 0 the rows are i.i.d.: independent, and identically distributed."
    show(
        cache.shared(errors.drift),
        controls.slider("Drift", "drift", DRIFTS, 0.2, help=help),
        key="drifting",
    )
    roles = {
        "Training rows": "set the weights.",
        "Validation rows": "choose between models. Each choice uses them up a little.",
        "Test rows": "are scored once, at the end. They speak for the future only if it resembles them.",
    }
    for column, (name, role) in zip(st.columns(3), roles.items(), strict=True):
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
