"""A confusion matrix with its controls, for Foldwise's models and for those made elsewhere."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import streamlit as st

from core import Table
from core.arrays import Floats, Ints
from core.scoring.scored import Scored
from core.scoring.thresholds import HUNDREDTHS, starting_threshold
from core.text import _, ngettext, sentences
from core.wording import quoted, setting

from ..charts.thresholds import threshold_text
from ..live import View
from ..state.language import translated
from ..state.setting import Position, Setting
from ..state.settings.scoring import BETA, SHARES, THRESHOLD
from ..state.source import fingerprint
from ..views import classes
from . import controls, formulas, messages, rows
from .component import show

Model = TypeVar("Model", bound=Hashable)
BETAS = {beta: "∞" if np.isinf(beta) else setting(beta) for beta in BETA.steps()}


@dataclass(frozen=True)
class Answers:
    """What a model said of some rows of a table."""

    scored: Scored
    table: Table
    positions: Ints
    measured_on: str  # a sentence that says which rows these are


def pick_beta() -> float:
    help = _("How many times more recall counts than precision. 0 is precision; ∞ is recall.")
    return controls.select(_("F score's beta"), BETA, BETAS, help=help)


def _threshold_setting(scored: Scored) -> tuple[Setting[float], float]:
    """It and its start. Probabilities share one; scores on another scale each have their own."""
    start = starting_threshold(scored.y, scored.values)
    if scored.has_probabilities:
        return THRESHOLD, start
    return THRESHOLD.of(fingerprint(scored.thresholds.tobytes())), start


def threshold_of(scored: Scored) -> float:
    own, start = _threshold_setting(scored)
    return own.nearest(scored.thresholds, default=start).value


def threshold_slider(scored: Scored, stops: Floats) -> Position[float]:
    own, start = _threshold_setting(scored)
    label = _("Threshold")
    help = _("A row is called positive when its probability, or score, is at least this.")
    if np.array_equal(stops, HUNDREDTHS):
        return controls.slider(label, own, stops, default=start, help=help)
    return controls.stepped(label, own, stops, default=start, show=threshold_text, help=help)


def explore(
    pick_model: Callable[[], Model],
    ask: Callable[[Model], Answers],
    keep: Callable[[Hashable, Callable[[], View]], View],
    offer_threshold: Callable[[float], None] | None = None,
) -> None:
    columns = st.columns([3, 2.2, 1.2, 1.1], gap="medium", vertical_alignment="center")
    with columns[1]:
        model = pick_model()
    with columns[2]:
        beta = pick_beta()
    with columns[3]:
        help = _("Show shares of each actual class instead of counts.")
        shares = controls.toggle(_("Shares"), SHARES, help=help)
    answers = ask(model)
    scored = answers.scored
    with columns[0]:
        slider = threshold_slider(scored, scored.thresholds) if scored.has_scores else None
        if len(scored.labels) > 2:
            messages.note(_("A threshold needs two classes: one positive class, against the rest."))

    def draw() -> View:
        return classes.view(scored, answers.measured_on, beta=beta, shares=shares, pick=True)

    threshold = slider.value if slider else np.nan
    if picked := show(keep(("matrix", model, beta, shares), draw), slider):
        actual, predicted = map(int, picked.split(","))
        dialog = st.dialog(translated(_("The rows of this cell")), width="large")
        dialog(_list_cell)(answers, threshold, actual, predicted)
    if slider and offer_threshold:
        offer_threshold(threshold)
    with formulas.expander():
        _explain(scored, threshold, beta)


def _list_cell(answers: Answers, threshold: float, actual: int, predicted: int) -> None:
    scored = answers.scored
    own = np.flatnonzero((scored.y == actual) & (scored.predicted(threshold) == predicted))
    in_cell = ngettext(
        "{count:,} row is {actual} and was predicted {predicted}.",
        "{count:,} rows are {actual} and were predicted {predicted}.",
        len(own),
        actual=quoted(scored.labels[actual]),
        predicted=quoted(scored.labels[predicted]),
    )
    messages.note(sentences(in_cell, answers.measured_on))
    scores: dict[str, Floats] = {_("score"): scored.values[own]} if scored.has_scores else {}
    if len(own):
        rows.listed(answers.table, answers.positions[own], scores)


def _explain(scored: Scored, threshold: float, beta: float) -> None:
    if len(scored.labels) > 2:
        messages.markdown(
            _("Each row gets its likeliest class. Each class in turn is then taken as positive.")
        )
        return
    formulas.classification(scored.outcome(threshold).per_class[1], beta)
    if scored.has_scores:
        messages.markdown(
            _(
                "The **ROC curve** and the precision-recall curve show every threshold at once. "
                "**AUC** is the chance that a positive row scores above a negative one."
            )
        )
