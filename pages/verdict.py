"""The recommended model, what may be wrong with it, and results to take away."""

from functools import partial

import streamlit as st

from ui import router
from core.text import _
from ui.report import report
from ui.state import language
from ui.views import decision as decision_views
from ui.views import verdict
from ui.widgets import (
    choices,
    decision,
    findings,
    formulas,
    messages,
    models,
    past_verdicts,
    take_away,
    test_score,
    verdicts,
)
from ui.widgets.component import show

router.ensure()
now = choices.pick_study().resplit(valid_share=0)  # the verdict uses folds alone
with st.container():
    found = verdicts.current(now, models.own_models(now).values(), watched=True)
    diagnosis = verdicts.findings(now, found)
show(verdict.view(found, now.source.name, diagnosis))
verdicts.chooser(found)

messages.heading(_("Diagnosis"))
findings.show(now, diagnosis)

if found.decision:
    messages.heading(_("Decision threshold"))
    decision.pick_rule()
    show(decision_views.view(found.decision, found.task.labels[1]), key="decision")

messages.heading(_("Test rows"))
test = None
with messages.input_errors():
    test = test_score.reveal(now, found)

messages.heading(_("Take away"))
take_away.downloads(now, found, partial(report, now, found, diagnosis, test, language.tag()))
past_verdicts.show(found)

with formulas.expander():
    messages.markdown(
        _(
            "The search cross-validates each kind of model on the same folds, and keeps its best "
            "setting. A **blend** averages several of them, since unlike models make unlike "
            "mistakes. The recommendation is the first row, from simple to complex, that is "
            "within one standard error of the best when the two are compared row by row."
        )
    )
    messages.markdown(
        _(
            "The winner of a search owes part of its score to luck. To measure that part, the "
            "choice is made again on resamples of the validation rows, and judged each time on "
            'the rows left out. The **error to expect** has it added back. "Typically off by" '
            "is the mean absolute error, corrected alike."
        )
    )
    messages.markdown(
        _(
            "A predicted number never strays further beyond the training values than their range "
            "is wide, and is never negative unless one of them was."
        )
    )
