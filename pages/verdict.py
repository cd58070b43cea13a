"""The recommended model, what may be wrong with it, and results to take away."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.export import predictions_table, script_bundle, to_csv
from core.text import _
from ui import router
from ui.report import report
from ui.state.language import translated
from ui.views import verdict
from ui.widgets import choices, findings, formulas, messages, models, test_rows, verdicts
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

messages.heading(_("Test rows"))
test = None
with messages.input_errors():
    test = test_rows.reveal(now, found.chosen.model)


def script() -> bytes:
    compared = {str(entry.title): entry.model for entry in found.entries}
    return script_bundle(found.task, found.folds, compared, str(found.chosen.title))


def predictions() -> bytes:
    return to_csv(predictions_table(found.chosen.scored, now.rows.table.rows))


messages.heading(_("Take away"))
downloads: list[tuple[str, str, Callable[[], bytes]]] = [
    (_("Report"), "foldwise-report.html", partial(report, now, found, diagnosis, test)),
    (_("scikit-learn script and table"), "foldwise-script.zip", script),
    (_("Out-of-fold predictions"), "foldwise-predictions.csv", predictions),
]
with st.container(horizontal=True):
    for label, name, build in downloads:
        icon = ":material/download:"
        st.download_button(translated(label), build, name, icon=icon, on_click="ignore")
if found.chosen.is_own and not now.standardize:
    messages.note(
        _("scikit-learn loses digits on high powers of raw features: the script may differ.")
    )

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
