"""The chapter's update rules for ridge and logistic regression, step by step."""

import streamlit as st

from core.wording import setting
from ui import controls, formulas, models, router, sections, study
from ui.live.component import show
from ui.views import descent

router.ensure()
now = study.current(two_classes=True)
task = now.task

wide, rate_column, penalty_column = st.columns([2, 1, 1], gap="medium")
with wide:
    step = controls.slider(
        "Step",
        "step",
        range(descent.STEPS + 1),
        3,
        help="How many updates have been made since the random start.",
    )
with penalty_column:
    penalty = models.penalty_slider(task, "descent_C" if task.classify else "descent_alpha").value
with rate_column:
    safe = now.get(descent.safe_rate, penalty, kind="figures")
    gentle = max(
        (rate for rate in descent.RATES if rate < safe / (2 if task.classify else 8)),
        default=descent.RATES[0],
    )
    rate = controls.stepped(
        "Learning rate",
        "rate",
        descent.RATES,
        gentle,
        help="The length of each step, η. Too small crawls; too large overshoots.",
    ).value
view = now.get(descent.view, penalty, rate)
show(view, step)

with sections.explanation("The derivation"):
    if task.classify:
        loss = r"-\frac1m \sum \left[ y \log \sigma(Xw) + (1 - y) \log (1 - \sigma(Xw)) \right] + \frac{1}{2mC} \lVert w \rVert^2"
        slope = r"\frac1m X^\top (\sigma(Xw) - y) + \frac{1}{mC} w"
        update = r"w \left(1 - \frac{\eta}{mC}\right) - \frac{\eta}{m} X^\top (\sigma(Xw) - y)"
    else:
        loss = r"\frac1m \lVert Xw - y \rVert^2 + \frac{\lambda}{m} \lVert w \rVert^2"
        slope = r"\frac2m X^\top (Xw - y) + \frac{2\lambda}{m} w"
        update = r"w \left(1 - \frac{2\eta\lambda}{m}\right) - \frac{2\eta}{m} X^\top (Xw - y)"
    st.markdown("Write down the loss, take its slope, and step against it:")
    st.latex(
        rf"\begin{{aligned}} J &= {loss} \\ \nabla J &= {slope} \\ w &:= w - \eta \nabla J = {update} \end{{aligned}}"
    )
    name = "C" if task.classify else r"\lambda = \alpha"
    st.markdown(
        f"Here $m = {view.facts['rows']}$, $\\eta = {formulas.tex(setting(rate))}$ and ${name} = {formulas.tex(setting(penalty))}$. "
        "Each step first shrinks the weights a little, then moves them downhill. The intercept is "
        "left out of $\\lVert w \\rVert$ and is not shrunk, which makes the answer scikit-learn's."
    )
