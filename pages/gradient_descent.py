"""The chapter's update rules for ridge and logistic regression, step by step."""

import streamlit as st

from core.families.linear import penalised_family
from core.wording import setting
from ui import router
from ui.state.settings.lessons import RATE, STEP
from ui.state.settings.models import descent_penalty
from ui.views import descent
from ui.widgets import choices, controls, formulas, models
from ui.widgets.component import show

router.ensure()
now = choices.pick_study(two_classes=True)
task = now.task
family = penalised_family(task)

RIDGE = r"""
    J &= \frac1m \lVert Xw - y \rVert^2 + \frac{\lambda}{m} \lVert w \rVert^2 \\
    \nabla J &= \frac2m X^\top (Xw - y) + \frac{2\lambda}{m} w \\
    w &:= w - \eta \nabla J
        = w \left(1 - \frac{2\eta\lambda}{m}\right) - \frac{2\eta}{m} X^\top (Xw - y)"""
LOGISTIC = r"""
    J &= -\frac1m \sum \left[ y \log \sigma(Xw) + (1 - y) \log (1 - \sigma(Xw)) \right]
        + \frac{1}{2mC} \lVert w \rVert^2 \\
    \nabla J &= \frac1m X^\top (\sigma(Xw) - y) + \frac{1}{mC} w \\
    w &:= w - \eta \nabla J
        = w \left(1 - \frac{\eta}{mC}\right) - \frac{\eta}{m} X^\top (\sigma(Xw) - y)"""

wide, rate_column, penalty_column = st.columns([2, 1, 1], gap="medium")
with wide:
    help = "How many updates have been made since the random start."
    step = controls.slider("Step", STEP, range(descent.STEPS + 1), help=help)
with penalty_column:
    penalty = models.other_slider(now, family, descent_penalty(family)).value
with rate_column:
    gentle = now.get(descent.gentle_rate, penalty, now.standardize, kind="figures")
    help = "The length of each step, η. Too small crawls; too large overshoots."
    rate = controls.stepped("Learning rate", RATE, descent.RATES, default=gentle, help=help).value
view = now.get(descent.view, penalty, rate, now.standardize)
show(view, step)

with formulas.expander("The derivation"):
    st.markdown("Write down the loss, take its slope, and step against it:")
    formulas.aligned(LOGISTIC if task.classify else RIDGE)
    name = "C" if task.classify else r"\lambda = \alpha"
    st.markdown(
        rf"Here $m = {view.facts['rows']}$, $\eta = {formulas.tex(setting(rate))}$ and "
        rf"${name} = {formulas.tex(setting(penalty))}$. Each step first shrinks the weights a "
        r"little, then moves them downhill. The intercept is left out of $\lVert w \rVert$ and is "
        "not shrunk, which makes the answer scikit-learn's."
    )
