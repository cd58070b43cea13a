"""What the decision threshold buys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.text import _, sentences
from core.wording import percent, quoted, typed

from ..charts.calibration import calibration_chart
from ..charts.thresholds import gains_chart, threshold_text
from ..live import View

if TYPE_CHECKING:
    from core.scoring.decision import Decision


def view(decision: Decision, positive: str) -> View:
    rows = int(decision.counts.total)
    note = _("On {count:,} rows, each predicted by a fit that had not seen it.", count=rows)
    charts = [
        gains_chart(decision.curves, decision.counts, positive, note),
        calibration_chart({_("Model"): decision.calibration}, positive),
    ]
    return View(sentences(_what_it_buys(decision, positive), _reason(decision)), charts, "short")


def _what_it_buys(decision: Decision, positive: str) -> str:
    label, threshold = quoted(positive), threshold_text(decision.threshold)
    if not decision.counts.called:
        return _("At threshold {at}, no row is called {label}.", at=threshold, label=label)
    return _(
        "At threshold {at}, you call the top {called} of the rows and reach {reached} of those "
        "that are {label}.",
        at=threshold,
        called=percent(decision.share_called),
        reached=percent(decision.share_reached),
        label=label,
    )


def _reason(decision: Decision) -> str:
    rule = decision.rule
    if rule.basis == "costs":
        return _(
            "That is cheapest when a false alarm costs {false_alarm} and a miss costs {miss}.",
            false_alarm=typed(rule.costs.false_positive),
            miss=typed(rule.costs.false_negative),
        )
    if rule.basis == "recall":
        return _("Calling fewer would reach under {share}.", share=percent(rule.recall))
    if rule.basis == "hand":
        return _("The threshold was set by hand.")
    return _("That gives the best F1, which balances misses against false alarms.")
