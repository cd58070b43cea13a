"""The chapter's update rules for ridge and logistic regression, step by step."""

import streamlit as st

from ui import router
from core.experiments.descent import RATES, STEPS, opening_rate, run
from core.families.linear import penalised_family
from core.text import _
from ui.state.settings.lessons import RATE, STEP
from ui.state.settings.models import descent_penalty
from ui.views import descent
from ui.widgets import choices, controls, formulas, messages
from ui.widgets.component import show

router.ensure()
now = choices.pick_study(two_classes=True)
task = now.task
family = penalised_family(task)

if task.classify:
    penalty_label = _("Penalty C")
    names = _(
        "The chapter's α is the learning rate: how far each step goes. C is the penalty on large "
        "weights, and a smaller C is a stronger one. The chapter writes it as 1 / (2λ)."
    )
else:
    penalty_label = _("Penalty λ")
    names = _(
        "The chapter's α is the learning rate: how far each step goes. Its λ is the penalty on "
        "large weights, which scikit-learn and the Ridge page call alpha."
    )

step_column, rate_column, penalty_column = st.columns([3, 2, 2], gap="medium")
with step_column:
    help = _("How many updates have been made since the random start.")
    step = controls.slider(_("Step"), STEP, range(STEPS + 1), help=help)
with rate_column:
    help = _("The chapter's α: how far each step goes. Too small crawls; too large overshoots.")
    gentle = now.get(opening_rate, now.standardize)
    rate = controls.stepped(_("Learning rate α"), RATE, RATES, default=gentle, help=help).value
with penalty_column:
    penalty = controls.stepped(penalty_label, descent_penalty(family), help=names).value

found = now.get(run, penalty, rate, now.standardize)
show(now.keep(("descent", penalty, rate), lambda: descent.view(task, found)), step)
messages.note(names)
with formulas.expander(_("The derivation")):
    formulas.descent(found.rows, rate, penalty, classify=task.classify)
