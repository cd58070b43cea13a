"""Folds: how many, how they are dealt, and what each one scores."""

import streamlit as st

from core.scoring.losses import METRICS
from core.selection.budget import LEAVE_ONE_OUT_ROWS, PAGE_SECONDS, allows_leave_one_out
from ui import router
from ui.state.settings.splitting import FOLDS, LEAVE_ONE_OUT
from ui.views import folds
from ui.widgets import choices, controls, formulas, models, splitting
from ui.widgets.component import show

router.ensure()

WIDTHS = [2.4, 2, 1.4]
wide, scheme_column, by_column = st.columns(WIDTHS, gap="medium")
switch, model_column, metric_column = st.columns(WIDTHS, gap="medium", vertical_alignment="bottom")
with scheme_column:
    splitting.scheme()
with by_column:
    splitting.scheme_column()
now = choices.pick_study()
if now.rows.test and not now.rows.test_file:
    scheme_column.caption("A change to or from grouped or forward folds deals new test rows.")
task, singly = now.task, now.split.leave_one_out
with model_column:
    model = models.pick(now)
with metric_column:
    metric = models.metric(task)
with switch:
    help = f"One fold for each row: up to {LEAVE_ONE_OUT_ROWS:,} rows, without groups or time."
    refused = not allows_leave_one_out(task)
    controls.toggle("Leave one out", LEAVE_ONE_OUT, help=help, disabled=refused)

each = model.cost(task).seconds
affordable = max(5, task.split.folds, int((4 * PAGE_SECONDS / each) ** 0.5))
counts = [int(k) for k in FOLDS.steps() if k <= min(affordable, task.most_folds)]
with wide:
    help = "How many parts the rows are cut into. Each part validates once."
    slider = controls.slider("Folds", FOLDS, counts, help=help, disabled=singly)
    if counts[-1] < FOLDS.steps()[-1]:
        why = "more would take too long" if counts[-1] == affordable else "the rows allow no more"
        st.caption(f"The folds stop at {counts[-1]}: {why}.")


def scores(k: int) -> folds.Scores:
    return now.resplit(folds=k).get(folds.scores, model, kind="figures")


waiting = [k for k in counts if not now.resplit(folds=k).has(folds.scores, model, kind="figures")]
if singly or each * sum(waiting) > 0.6:  # the chosen number of folds need not wait for the others
    show(folds.view(task, [scores(task.split.folds)], metric))
    if not singly:
        bar = st.progress(0.0)
        for k in counts:
            bar.progress((k / counts[-1]) ** 2, f"Preparing the slider: {k} folds")
            scores(k)
        st.rerun()
else:
    whatever_the_folds, key = now.resplit(folds=0), (model, metric, counts[-1])
    view = whatever_the_folds.keep(key, lambda: folds.view(task, [*map(scores, counts)], metric))
    show(view, slider)

with formulas.expander():
    formulas.mean_of_folds(METRICS[metric].label, scores(task.split.folds).errors[metric])
