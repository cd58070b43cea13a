"""How a two-class task's probabilities become decisions."""

from core.scoring.decision import Basis, Costs, DecisionRule
from core.text import _

from ..setting import Setting

_START = DecisionRule()
BASES: dict[Basis, str] = {
    "f1": _("The best F1"),
    "costs": _("The cost of mistakes"),
    "recall": _("A share to find"),
    "hand": _("Hand"),
}
BASIS: Setting[str] = Setting("decide_by", str, _START.basis, options=BASES)
FP_COST = Setting("fp_cost", float, _START.costs.false_positive, bounds=(0.001, 1e12))
FN_COST = Setting("fn_cost", float, _START.costs.false_negative, bounds=(0.001, 1e12))
PERCENT_TO_FIND = Setting("find_share", int, round(100 * _START.recall), bounds=(1, 100))
BY_HAND = Setting("decide_at", float, _START.threshold, bounds=(0.0, 1.0))


def costs() -> Costs:
    return Costs(FP_COST.get(), FN_COST.get())


def rule() -> DecisionRule:
    """It holds only what its basis uses, so that no other setting changes it as a cache key."""
    basis = BASIS.get()
    if basis == "costs":
        return DecisionRule("costs", costs=costs())
    if basis == "recall":
        return DecisionRule("recall", recall=PERCENT_TO_FIND.get() / 100)
    if basis == "hand":
        return DecisionRule("hand", threshold=BY_HAND.get())
    return DecisionRule()
