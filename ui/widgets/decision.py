"""Controls for the table's one decision threshold."""

import streamlit as st

from core.scoring.decision import Costs, DecisionRule
from core.text import _

from ..charts.thresholds import threshold_text
from ..state.settings import decision
from ..state.settings.decision import BASIS, BY_HAND, FN_COST, FP_COST, PERCENT_TO_FIND
from . import controls, messages

ICON = ":material/rule:"


def pick_rule(*, side_by_side: bool = True) -> None:
    left, right = st.columns([1, 2]) if side_by_side else (st.container(), st.container())
    with left:
        help = _("A row is called positive when its probability is at least the threshold.")
        basis = controls.select(_("Choose the threshold by"), BASIS, help=help)
    with right:
        if basis == "costs":
            pick_costs()
        elif basis == "recall":
            controls.number(_("Percent of the positive rows to find"), PERCENT_TO_FIND, step=5)
        elif basis == "hand":
            controls.number(_("Threshold"), BY_HAND, step=0.01, format="%g")


def pick_costs() -> Costs:
    left, right = st.columns(2)
    with left:
        controls.number(_("A false positive costs"), FP_COST, step=1.0, format="%g")
    with right:
        controls.number(_("A false negative costs"), FN_COST, step=1.0, format="%g")
    return decision.costs()


def offer_threshold(threshold: float) -> None:
    def hand_over() -> None:
        BASIS.put("hand")
        BY_HAND.put(threshold)

    text = threshold_text(threshold)
    if decision.rule() == DecisionRule("hand", threshold=threshold):
        messages.note(_("This table's decisions use threshold {threshold}.", threshold=text))
    else:
        label = _("Decide at threshold {threshold}", threshold=text)
        help = _("Use this threshold for the verdict and for predictions on this table.")
        controls.button(label, "hand_over_threshold", hand_over, icon=ICON, help=help)


def offer_costs() -> None:
    if BASIS.get() == "costs":
        messages.note(_("This table's decisions follow these costs."))
    else:
        label = _("Decide by these costs")
        help = _("The verdict's model gets its own cheapest threshold, for predictions too.")
        controls.button(label, "hand_over_costs", lambda: BASIS.put("costs"), icon=ICON, help=help)
