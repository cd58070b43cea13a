"""Parts of a page that more than one page shows."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core import Table
from core.arrays import Floats, Ints
from core.splits import SCHEMES
from core.wording import setting

from . import controls, formulas, messages, models, settings, study
from .controls import Position
from .live.component import show
from .live.view import View
from .views import tuning
from .views.classes import Scored
from .views.tuning import Tuning

BETAS = [0.0, 0.25, 0.5, 1.0, 2.0, 4.0, np.inf]
LISTED_ROWS, LISTED_COLUMNS = 100, 60


def explanation(label: str = "How this works") -> Any:
    return st.expander(label, icon=":material/function:")


def tuning_tabs(page: str, found: Tuning, slider: Position[Any]) -> None:
    controls.tabs(
        page,
        {
            "Live": lambda: show(found.view, slider),
            "Side by side": lambda: show(found.nine, key="nine"),
        },
    )


def penalty_page(page: str, *, classify: bool, explain: Callable[[float], None]) -> None:
    """Ridge and logistic regression are the same picture with another model."""
    now = study.current(classify=classify)
    wide, middle, narrow = st.columns([3, 2, 1], gap="medium")
    with wide:
        penalty = models.penalty_slider(now.task)
    with middle:
        degree = models.penalised_degree(now.task)
    with narrow:
        metric = models.metric(now.task)
    found = now.get(tuning.penalties, degree, metric)
    tuning_tabs(page, found, penalty)
    with explanation():
        explain(penalty.value)
        formulas.one_standard_error(found.sweep)


def valid_share() -> None:
    help = "The share of rows that is held back from training, to judge the model."
    controls.slider(
        "Validation share", "valid_share", study.VALID_SHARES, 33, format="%d%%", help=help
    )


def scheme_picker() -> None:
    classify = study.likely_kind() == "class"

    def store(scheme: str) -> None:
        # For classes, "stratified" is the shuffled scheme with the Data page's switch on.
        if classify and scheme in ("shuffled", "stratified"):
            settings.put("stratify", scheme == "stratified")
            scheme = "shuffled"
        settings.put("scheme", scheme)

    help = (
        "How rows are dealt into folds, on every page. Stratified folds each get the same mix of "
        "the target. Grouped folds keep a group's rows together. Forward folds train on the past alone."
    )
    controls.select(
        "Scheme",
        "scheme",
        SCHEMES,
        "shuffled",
        value=study.split().scheme_for(classify=classify),
        store=store,
        help=help,
    )


def matrix_columns() -> Any:
    """For the threshold, the model, beta and the switch to shares."""
    return st.columns([3, 2.2, 1.2, 1.1], gap="medium", vertical_alignment="center")


def beta() -> float:
    help = "How many times more recall counts than precision in the F score. 0 is precision; ∞ is recall."
    names = {b: "∞" if np.isinf(b) else setting(b) for b in BETAS}
    return controls.select("F score's beta", "beta", names, 1.0, help=help)


def threshold() -> Position[float]:
    help = "A row is called positive when its predicted probability is at least this."
    return controls.slider("Threshold", "threshold", np.arange(101) / 100, 0.5, help=help)


def shares() -> bool:
    return controls.toggle(
        "Shares", "shares", False, help="Show shares of each actual class instead of counts."
    )


def list_rows(table: Table, positions: Ints, first: dict[str, Any]) -> None:
    """Rows of the user's table, behind the columns in `first`."""
    frame = table.frame.iloc[positions[:LISTED_ROWS], :LISTED_COLUMNS].reset_index(drop=True)
    lead = {"source row": table.rows[positions]} | first
    for name, values in reversed(lead.items()):
        while name in frame:
            name += " "
        frame.insert(0, name, values[:LISTED_ROWS])
    st.dataframe(frame, hide_index=True, placeholder="")


def worst_rows(table: Table, positions: Ints, y: Floats, predicted: Floats) -> None:
    worst = pd.Series(np.abs(y - predicted)).nlargest(10).index.to_numpy()
    list_rows(
        table,
        positions[worst],
        {"actual": y[worst], "predicted": predicted[worst], "residual": (y - predicted)[worst]},
    )


def mistakes(
    view: View,
    scored: Scored,
    slider: Position[Any] | None,
    beta: float,
    table: Table,
    positions: Ints,
) -> None:
    """A confusion matrix, the rows of the cell that was clicked, and the formulas."""
    index = slider.index if slider else 0
    if picked := show(view, slider):
        settings.put("cell", (scored.labels, *map(int, picked.split(","))))
    labels, actual, predicted = settings.get("cell", (tuple[str, ...](), 0, 0))
    if labels == scored.labels:
        rows = np.flatnonzero((scored.y == actual) & (scored.predicted(index) == predicted))
        shown = f" The first {LISTED_ROWS} are listed." * (len(rows) > LISTED_ROWS)
        messages.note(
            f'{len(rows):,} {scored.rows} are "{labels[actual]}" and were predicted "{labels[predicted]}".{shown}'
        )
        list_rows(
            table, positions[rows], {} if scored.score is None else {"score": scored.score[rows]}
        )
    with explanation():
        if counts := view.facts.get("counts"):
            formulas.classification(counts[index], beta)
        st.markdown(
            "The **ROC curve** and the precision-recall curve show every threshold at once. **AUC** is the chance that "
            "a positive row scores above a negative one."
            if len(scored.labels) == 2
            else "Each class in turn is taken as positive. For a threshold and its curves, pick a positive class."
        )
