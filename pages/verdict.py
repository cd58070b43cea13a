"""The recommended model, what may be wrong with it, and results to take away."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.diagnosis import Finding, diagnose
from core.export import predictions_table, script_bundle, to_csv
from core.selection.verdict import Verdict, decide
from ui import router
from ui.host import memory
from ui.live import View
from ui.report import report
from ui.views import verdict
from ui.widgets import choices, formulas, messages, models, test_rows
from ui.widgets.component import show

router.ensure()
now = choices.pick_study().resplit(valid_share=0)  # the verdict uses folds alone
own, waiting = models.own_models(now), st.empty()


def judge() -> tuple[Verdict, View, list[Finding]]:
    found = decide(now.task, own, memory.limits(), waiting.progress, standardize=now.standardize)
    return found, verdict.view(found), diagnose(found, now.rows.table.frame)


def script() -> bytes:
    return script_bundle(found.task, found.folds, {"Advised": advised, **found.rivals}, "Advised")


def predictions() -> bytes:
    return to_csv(predictions_table(out_of_fold, now.rows.table.rows))


found, view, findings = now.keep(("verdict", *own.values()), judge)
advised, out_of_fold = found.advised
waiting.empty()
show(view)

st.subheader("Diagnosis", anchor=False)
for finding in findings:
    say = messages.warning if finding.severity == "warning" else messages.info
    say(f"{finding.sentence} {finding.next_step}")
if not findings:
    st.success("Every check passed.", icon=":material/check_circle:")

st.subheader("Test rows", anchor=False)
test = None
with messages.input_errors():
    test = test_rows.reveal(now, advised)

st.subheader("Take away", anchor=False)
downloads: dict[str, tuple[str, Callable[[], bytes]]] = {
    "Report": ("foldwise-report.html", partial(report, now, found, findings, test)),
    "scikit-learn script and table": ("foldwise-script.zip", script),
    "Out-of-fold predictions": ("foldwise-predictions.csv", predictions),
}
with st.container(horizontal=True):
    for label, (name, build) in downloads.items():
        st.download_button(label, build, name, icon=":material/download:", on_click="ignore")
if not now.standardize:
    st.caption("scikit-learn loses digits on high powers of raw features: the script may differ.")

with formulas.expander():
    st.markdown("""
The search cross-validates every degree with every penalty. It recommends the lowest degree whose
best error is within one standard error of the overall best, with that degree's best penalty.

The winner of a search owes part of its score to luck, so that score is not the one reported. In
**nested cross-validation** each fold runs the whole search again without its validation rows, and
the pick is scored on them.

**Boosted trees** can follow any shape. If they do no better, a more complex model is unlikely to.
""")
