"""MSE, RMSE, MAE and R², and what sets MSE and MAE apart."""

import streamlit as st

from core.families import FamilyModel, least_squares
from core.selection.out_of_fold import out_of_fold
from core.text import _
from ui import router
from ui.state.settings.lessons import DISTANCE
from ui.views import regression
from ui.widgets import choices, controls, formulas, models, rows, splitting
from ui.widgets.component import show
from ui.widgets.controls import Tab

router.ensure()
now = choices.pick_study(classify=False)


def metrics() -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        degree = models.slider(now, least_squares.FAMILY)
    with right:
        splitting.valid_share()
    view = now.get(regression.metrics, models.highest_degree(now))
    show(view, degree)
    with formulas.expander():
        scores = view.facts["scores"][degree.index]
        formulas.regression(scores, view.facts["rows"], "validation rows")
    label, icon = "The worst validation rows", ":material/table_rows:"
    if (worst := st.expander(label, icon=icon, key="worst", on_change="rerun")).open:
        with worst, st.spinner("Finding them"):
            task, (train, valid) = now.task, now.task.holdout()
            model = FamilyModel(least_squares.FAMILY, degree.value)
            predicted = out_of_fold(task, model.fit, [(train, valid)]).predicted
            rows.worst(now.rows.table, task.positions[valid], task.y[valid], predicted)


def outlier() -> None:
    view = now.get(regression.outlier)
    steps, help = view.facts["distances"], "How far the marked point is moved up."
    distance = controls.stepped(
        "Move one point by", DISTANCE, steps, default=float(steps[10]), help=help
    )
    show(view, distance, key="outlier")
    with formulas.expander():
        st.markdown(
            "MSE squares each error, so a point twice as far away costs four times as much, and "
            "the line that minimises MSE leans toward it. MAE counts each error once: the line "
            "that minimises it cares which side a point is on, but not how far. Prefer MSE when "
            "large misses are especially costly, and MAE when outliers may be typing errors."
        )


controls.tabs(
    Tab("Metrics", _("Metrics"), metrics), Tab("MSE against MAE", _("MSE against MAE"), outlier)
)
