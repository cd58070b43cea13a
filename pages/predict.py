"""The chosen model's predictions for a file of new rows, or for one row that can be edited."""

from functools import partial

import streamlit as st

from ui import router
from core.prediction.typical import fields
from core.text import _
from ui.views import new_rows as views
from ui.widgets import (
    choices,
    decision,
    formulas,
    messages,
    models,
    new_rows,
    typical_row,
    verdicts,
)
from ui.widgets.component import show

router.ensure()
now = choices.pick_study().resplit(valid_share=0)
found = verdicts.in_use(now, models.own_models(now).values())
predictor = verdicts.predictor(now, found)

left, right = st.columns([2, 3], gap="large")
with left:
    file = new_rows.chooser(now)
    if found.decision:
        decision.pick_rule(side_by_side=False)
    elif not now.task.classify:
        new_rows.pick_coverage(found)
    if file:
        predictions = new_rows.predict(now, found, predictor, file)
    else:
        describe = partial(fields, found.chosen.scored)
        row = typical_row.edit(now.keep(("fields", found.chosen.model), describe))
        predictions = predictor.predict(now.rows.table.frame, row)
with right:
    show(views.view(found, predictions, new_rows.coverage(found)))
with left if file else right:
    new_rows.say_what_is_unlike(predictions.unlike)
if file:
    new_rows.offer(found, predictions, file)

with formulas.expander():
    messages.markdown(
        _(
            "The verdict's chosen model is fitted to every row but the test rows. A file of new "
            "rows is read like the table, and needs each feature as a column, in any order or "
            "letter case. Its other columns, such as identifiers, come back in the download."
        )
    )
    if not now.task.classify:
        messages.markdown(
            _(
                "The intervals are **conformal**. A small forest learns from the out-of-fold "
                "misses which rows are harder to predict. Its guess at a row's miss is then "
                "stretched until the intervals hold the chosen share of the known values."
            )
        )
