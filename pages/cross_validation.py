"""Folds: how many, how they are dealt, and what each one scores."""

import streamlit as st

from core.budget import LEAVE_ONE_OUT_ROWS, PAGE_SECONDS, allows_leave_one_out, fit_seconds
from core.metrics import METRICS
from ui import controls, formulas, models, router, sections, settings, study
from ui.live.component import show
from ui.views import folds

router.ensure()

wide, scheme_column, by_column = st.columns([3, 1.5, 1.5], gap="medium")
with scheme_column:
    sections.scheme_picker()
with by_column:
    scheme, options = study.split().scheme, study.split_columns()
    if scheme in ("grouped", "forward"):
        label = "Group by" if scheme == "grouped" else "Time runs by"
        controls.select(
            label, f"{scheme}_by", {name: name or "File order" for name in options}, options[0]
        )
now = study.current()
task = now.task

switch, model_column, metric_column = st.columns(
    [3, 2, 1], gap="medium", vertical_alignment="bottom"
)
with model_column:
    model = models.pick(task)
with metric_column:
    metric = models.metric(task)
with switch:
    allowed = allows_leave_one_out(task)
    help = f"One fold for each row. It is offered for up to {LEAVE_ONE_OUT_ROWS:,} rows and a quick model, without groups or time."
    controls.toggle("Leave one out", "leave_one_out", False, help=help, disabled=not allowed)

each = fit_seconds(task, model.degree)
counts = [
    k
    for k in study.FOLDS
    if k <= task.most_folds
    and (k <= max(5, task.split.folds) or each * k * k / 2 < 2 * PAGE_SECONDS)
]
with wide:
    slider = controls.slider(
        "Folds",
        "folds",
        counts,
        5,
        help="How many parts the rows are cut into. Each part validates once.",
        disabled=task.split.leave_one_out,
    )
    if counts[-1] < study.FOLDS[-1]:
        reason = (
            "there are no more rows, groups or moments"
            if counts[-1] == task.most_folds
            else "more would take too long at this size"
        )
        st.caption(f"The folds stop at {counts[-1]}: {reason}.")


def scores(k: int) -> folds.Scores:
    return now.resplit(folds=k).get(folds.scores, model, kind="figures")


anyhow = now.resplit(folds=0)  # the view covers every number of folds
ready = settings.get("folds_ready", None) == anyhow.key(model)
if task.split.leave_one_out or not (ready or each * sum(counts) < 0.6):
    # The other numbers of folds take a while, so the chosen one is drawn first.
    show(folds.view(task, [scores(task.split.folds)], metric))
    if not task.split.leave_one_out:
        bar = st.progress(0.0)
        for k in counts:
            bar.progress((k / counts[-1]) ** 2, f"Preparing the slider: {k} folds")
            scores(k)
        settings.put("folds_ready", anyhow.key(model))
        st.rerun()
else:
    show(
        anyhow.keep(
            (model, metric, counts[-1]),
            lambda: folds.view(task, [scores(k) for k in counts], metric),
        ),
        slider,
    )

with sections.explanation():
    errors = scores(task.split.folds).errors[metric]
    formulas.mean_of_folds(METRICS[metric].label, errors)
