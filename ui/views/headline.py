"""The verdict in sentences: which model, what to expect of it, and what a simpler one costs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from core.text import _, ngettext, sentences
from core.wording import number, quoted

from ..charts.thresholds import threshold_text
from . import phrases

if TYPE_CHECKING:
    from core.diagnosis import Finding
    from core.selection.detections import Detections
    from core.selection.verdict import Verdict

DIGITS = 3  # an estimate has no more


def headline(verdict: Verdict, table: str, findings: Sequence[Finding] = ()) -> str:
    """A warning among the findings comes first, and then nothing is advised."""
    names = {
        "model": quoted(verdict.chosen.model.label),
        "target": quoted(verdict.task.target),
        "table": quoted(table),
    }
    warning = next((found for found in findings if found.severity == "warning"), None)
    others = _alternatives(verdict)
    if warning and warning.honest and warning.honest.is_clearly_worse:
        subject = _("That is for {model}, predicting {target} in {table}.", **names)
        way_out = _("The comparison below is flattered too, until you change the folds.")
        return sentences(warning.sentence, subject, others, way_out)
    if warning:
        subject = _("With that in mind, here is how {model} predicts {target} in {table}.", **names)
        return sentences(warning.sentence, subject, expectation(verdict), others)
    if verdict.chosen is verdict.recommended:
        subject = _("Use {model} to predict {target} in {table}.", **names)
    else:
        subject = _("You chose {model} to predict {target} in {table}.", **names)
    return sentences(subject, expectation(verdict), others)


def expectation(verdict: Verdict) -> str:
    expected = verdict.expected
    score = _(
        "Expect {metric} {error} (95% interval {low} to {high}).",
        metric=verdict.chosen.scored.metric.label,
        error=number(expected.value),
        low=number(expected.low, DIGITS),
        high=number(expected.high, DIGITS),
    )
    against = phrases.against_baseline(expected.value, verdict.baseline.error)
    if verdict.task.classify:
        return sentences(_detected(verdict), score, against)
    miss = number(float(f"{verdict.typical_miss:.{DIGITS}g}"), DIGITS)
    return sentences(_("On new rows it is typically off by {miss}.", miss=miss), score, against)


def _detected(verdict: Verdict) -> str:
    scored = verdict.chosen.scored
    if verdict.threshold is None:
        right = _("It names the right class for {share:.0%} of unseen rows.", share=scored.accuracy)
        return sentences(right, _counted(verdict.detections))
    return at_threshold(verdict.detections, verdict.threshold)


def at_threshold(counts: Detections, threshold: float) -> str:
    at = _("It decides at threshold {at}.", at=threshold_text(threshold))
    return sentences(_counted(counts), at)


def _counted(counts: Detections) -> str:
    values = {"label": quoted(counts.label), "found": counts.found, "present": counts.present}
    if not counts.alarms:
        return _("It never answers {label}.", **values)
    return ngettext(
        "It finds {found:,} of {present:,} {label}, and {count:,} of its {alarms:,} alarms is "
        "false.",
        "It finds {found:,} of {present:,} {label}, and {count:,} of its {alarms:,} alarms are "
        "false.",
        counts.false_alarms,
        alarms=counts.alarms,
        **values,
    )


def _alternatives(verdict: Verdict) -> str:
    if verdict.chosen is verdict.recommended:
        return _price_of_simplicity(verdict)
    instead = _("The search recommends {model}.", model=quoted(verdict.recommended.model.label))
    return sentences(instead, _price_of_simplicity(verdict))


def _price_of_simplicity(verdict: Verdict) -> str:
    ours, simple = verdict.recommended, verdict.best_simple
    if ours.simple or ours is verdict.baseline:
        return _("Nothing more complex is better beyond noise.")
    values = {"model": quoted(simple.model.label), "metric": ours.scored.metric.label}
    if simple.error > 2 * ours.error:
        return _("The best simple model, {model}, has over twice the {metric}.", **values)
    return _(
        "The best simple model, {model}, would add {share:.1%} to the {metric}.",
        share=simple.error / ours.error - 1,
        **values,
    )
