"""MSE, RMSE, MAE and R², and what sets MSE and MAE apart."""

from functools import partial

import streamlit as st

from ui import router
from core.experiments.degrees import score_each_degree
from core.experiments.outlier import move_one_point
from core.families import Terms, least_squares
from core.text import _
from ui.state import costs
from ui.state.language import translated
from ui.state.settings.lessons import DISTANCE
from ui.views import outlier, regression
from ui.widgets import choices, controls, formulas, messages, models, rows, splitting
from ui.widgets.component import show
from ui.widgets.controls import Tab

router.ensure()
now = choices.pick_study(classify=False)
task = now.task

OPENING_MOVE = 10  # steps


def metrics() -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        degree = models.slider(now, least_squares.FAMILY)
    with right:
        splitting.valid_share()
    highest = models.highest_degree(now)
    cost = partial(costs.sweeping, task, least_squares.FAMILY, range(highest + 1), Terms(), fits=1)
    found = now.get(score_each_degree, highest, cost=cost)
    view = now.keep(("metrics", highest), lambda: regression.metrics(task, found))
    show(view, degree)

    valid = found.fold[1]
    with formulas.expander():
        formulas.regression(found.validation[degree.index], len(valid))
    label = translated(_("The worst validation rows"))
    worst = st.expander(label, icon=":material/table_rows:", key="worst", on_change="rerun")
    if worst.open:
        with worst:
            predicted = found.validation_predictions(task, degree.index)
            rows.worst(now.rows.table, task.positions[valid], task.y[valid], predicted)


def mse_against_mae() -> None:
    found = now.get(move_one_point)
    distance = controls.stepped(
        _("Move one point by"),
        DISTANCE,
        found.distances,
        default=float(found.distances[OPENING_MOVE]),
        help=_("How far the marked point is moved up."),
    )
    show(now.keep("outlier", lambda: outlier.view(task, found)), distance, key="outlier")
    with formulas.expander():
        messages.markdown(
            _(
                "MSE squares each error, so a point twice as far away costs four times as much, "
                "and the line that minimises MSE leans toward it. MAE counts each error once: the "
                "line that minimises it cares which side a point is on, but not how far. Prefer "
                "MSE when large misses are especially costly, and MAE when outliers may be typing "
                "errors."
            )
        )


controls.tabs(
    Tab("Metrics", _("Metrics"), metrics),
    Tab("MSE against MAE", _("MSE against MAE"), mse_against_mae),
)
