"""A confusion matrix with its controls, for Foldwise's models and for those made elsewhere."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
import streamlit as st

from core import Table
from core.arrays import Floats, Ints
from core.scoring.thresholds import PROBABILITIES
from core.wording import setting, typed

from ..live import View
from ..state.setting import Position, Setting
from ..state.settings.scoring import BETA, CELL, SHARES, THRESHOLD
from ..state.source import fingerprint
from ..views import classes
from ..views.classes import Scored
from . import controls, formulas, messages, rows
from .component import show

BETAS = {b: setting(b) for b in BETA.steps()} | {np.inf: "∞"}


def beta() -> float:
    help = "How many times more recall counts than precision. 0 is precision; ∞ is recall."
    return controls.select("F score's beta", BETA, BETAS, help=help)


def _threshold_setting(thresholds: Floats) -> Setting[float]:
    """Probabilities share one setting. Scores on another scale each have their own."""
    if thresholds is PROBABILITIES:
        return THRESHOLD
    return THRESHOLD.of(fingerprint(thresholds.tobytes()))


def threshold_position(thresholds: Floats) -> Position[float]:
    middle = float(thresholds[len(thresholds) // 2])
    return _threshold_setting(thresholds).nearest(thresholds, default=middle)


def threshold(thresholds: Floats = PROBABILITIES) -> Position[float]:
    own, at = _threshold_setting(thresholds), threshold_position(thresholds).value
    help = "A row is called positive when its probability, or score, is at least this."
    if thresholds is PROBABILITIES:
        return controls.slider("Threshold", own, thresholds, default=at, help=help)
    return controls.stepped("Threshold", own, thresholds, default=at, show=typed, help=help)


def explore(
    table: Table,
    pick_model: Callable[[], Hashable],
    predict: Callable[[Any], tuple[Scored, Ints]],
    keep: Callable[[Hashable, Callable[[], View]], View],
) -> None:
    """`predict` gives the picked model's scored rows, and their positions in the table."""
    columns = st.columns([3, 2.2, 1.2, 1.1], gap="medium", vertical_alignment="center")
    with columns[1]:
        model = pick_model()
    with columns[2]:
        weight = beta()
    with columns[3]:
        help = "Show shares of each actual class instead of counts."
        shares = controls.toggle("Shares", SHARES, help=help)
    scored, positions = predict(model)
    with columns[0]:
        slider = None if scored.thresholds is None else threshold(scored.thresholds)
        if len(scored.labels) > 2:
            st.caption("A threshold needs two classes: one positive class, against the rest.")

    view = keep((model, weight, shares), lambda: classes.view(scored, weight, shares))
    index = slider.index if slider else 0
    if picked := show(view, slider):
        actual, predicted = map(int, picked.split(","))
        CELL.put((scored.labels, actual, predicted))
    _rows_of_the_cell(table, positions, scored, index)
    with formulas.expander():
        if counts := view.facts.get("counts"):
            formulas.classification(counts[index], weight)
        st.markdown(
            "The **ROC curve** and the precision-recall curve show every threshold at once. "
            "**AUC** is the chance that a positive row scores above a negative one."
            if len(scored.labels) == 2
            else "Each row gets its likeliest class. Each class in turn is then taken as positive."
        )


def _rows_of_the_cell(table: Table, positions: Ints, scored: Scored, index: int) -> None:
    labels, actual, predicted = CELL.get()
    if labels == scored.labels:
        own = np.flatnonzero((scored.y == actual) & (scored.predicted(index) == predicted))
        messages.note(
            f'{len(own):,} {scored.rows} are "{labels[actual]}" '
            f'and were predicted "{labels[predicted]}".'
        )
        scores = {} if scored.thresholds is None else {"score": scored.values[own]}
        rows.listed(table, positions[own], scores)
