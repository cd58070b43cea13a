"""MSE, RMSE, MAE and R², and what sets MSE and MAE apart."""

import streamlit as st

from core.task import Model
from core.validation import model_predictor
from ui import controls, formulas, models, router, sections, study
from ui.live.component import show
from ui.views import regression

router.ensure()
now = study.current(classify=False)


def metrics() -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        degree, top = models.degree_slider(now.task)
    with right:
        sections.valid_share()
    view = now.get(regression.metrics, top)
    show(view, degree)
    with sections.explanation():
        formulas.regression(view.facts["scores"][degree.index], view.facts["rows"])
    worst = st.expander(
        "The worst validation rows", icon=":material/table_rows:", key="worst", on_change="rerun"
    )
    if worst.open:
        with worst, st.spinner("Finding them"):
            task, (train, valid) = now.task, now.task.holdout()
            predicted = model_predictor(task, Model(degree.value, 0))(train, valid)
            sections.worst_rows(now.rows.table, task.positions[valid], task.y[valid], predicted)


def outlier() -> None:
    view = now.get(regression.outlier)
    distances = view.facts["distances"]
    help = "How far the marked point is moved up, in the target's units."
    show(
        view,
        controls.stepped(
            "Move one point by", "distance", distances, float(distances[10]), help=help
        ),
        key="outlier",
    )
    with sections.explanation():
        st.markdown(
            "MSE squares each error, so a point twice as far away costs four times as much, and the "
            "line that minimises MSE leans toward it. MAE counts each error once: the line that "
            "minimises it cares which side a point is on, but not how far. Prefer MSE when large "
            "misses are especially costly, and MAE when outliers are more likely to be typing errors."
        )


controls.tabs("regression_metrics", {"Metrics": metrics, "MSE against MAE": outlier})
