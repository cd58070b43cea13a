"""What mistakes cost at each threshold."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats
from core.text import _, sentences
from core.wording import number, quoted, typed

from ..charts.curves import LOWEST, curves_chart
from ..charts.style import INK, TRAIN, VALID, dots, padded
from ..charts.thresholds import ScoreAxis, gains_chart, threshold_text
from ..live import Chart, Frames, Grid, Text, View, column
from .classes import baseline_name
from .matrices import matrix_grid, whole
from .question import Question

if TYPE_CHECKING:
    from core.scoring.metrics import Counts
    from core.selection.held_out import CostCurve


def view(curve: CostCurve) -> View:
    labels, at = curve.labels, curve.validation
    usual = at[curve.usual]
    recommended = threshold_text(curve.thresholds[curve.cheapest])

    def cost(counts: Counts) -> Text:
        return column(curve.costs.per_row(counts), lambda value: number(value, 3))

    sliding = [_("Slider: {threshold}", threshold=threshold_text(t)) for t in curve.thresholds]
    rows: list[tuple[Text, Counts]] = [
        (Frames(sliding), at),
        (_("Recommended: {threshold}", threshold=recommended), at[curve.cheapest]),
        (_("The usual 0.50"), usual),
        (baseline_name(labels[curve.baseline]), curve.baseline_counts),
    ]
    table = Grid(
        [
            _("On the validation rows"),
            _("False positives"),
            _("False negatives"),
            _("Cost per row"),
        ],
        [(name, [whole(own.fp), whole(own.fn), cost(own)]) for name, own in rows],
    )
    sentence = _(
        "Call a row {label} from a probability of {threshold}. On the validation rows that costs "
        "{cost} a row, against {usual} at the usual 0.50 and {baseline} for always answering "
        "{always}.",
        label=quoted(labels[1]),
        threshold=recommended,
        cost=cost(at[curve.cheapest]),
        usual=cost(usual),
        baseline=cost(curve.baseline_counts),
        always=quoted(labels[curve.baseline]),
    )
    panels = _cost_chart(curve), _gains(curve, at), matrix_grid(at.matrix, labels), table
    return View(sentence, panels, "short")


def question(curve: CostCurve) -> Question:
    """Its slider has only the round stops, since an odd one would give the answer away."""
    at = curve.validation[np.searchsorted(curve.thresholds, curve.stops)]
    asked = _(
        "A false positive costs {false_alarm}, and a false negative {miss}. Which threshold is "
        "cheapest? Drag the slider to your guess.",
        false_alarm=typed(curve.costs.false_positive),
        miss=typed(curve.costs.false_negative),
    )
    panels = _gains(curve, at), matrix_grid(at.matrix, curve.labels)
    replies = [
        _(
            "On the validation rows, your guess of {guess} costs {cost} a row, and the "
            "recommended {recommended} costs {lowest}.",
            guess=threshold_text(guess),
            cost=number(cost, 3),
            recommended=threshold_text(curve.thresholds[curve.cheapest]),
            lowest=number(curve.costs.per_row(curve.validation)[curve.cheapest], 3),
        )
        for guess, cost in zip(curve.stops, curve.costs.per_row(at), strict=True)
    ]
    return Question(View(asked, panels, "short"), replies)


def _gains(curve: CostCurve, at: Counts) -> Chart:
    return gains_chart(curve.gains, at, curve.labels[1], _("On the validation rows."))


def _cost_chart(curve: CostCurve) -> Chart:
    along = ScoreAxis(_("threshold"), curve.stops)
    scale, best = along.scale(curve.thresholds), [curve.cheapest]
    chosen_on, judged_on = map(curve.costs.per_row, (curve.training, curve.validation))
    lines: dict[str, tuple[str, Floats]] = {
        _("Training, out of fold"): (TRAIN, chosen_on),
        _("Validation"): (VALID, judged_on),
    }
    note = sentences(_("The training rows choose; the validation rows judge."), along.note)
    limits = padded([0], chosen_on, judged_on)
    chart = curves_chart(_("Expected cost"), scale, lines, _("cost per row"), limits, note)
    exact = {"x": curve.thresholds[best]}
    star = dots(_("Recommended"), scale.x[best], chosen_on[best], INK, meta=exact, **LOWEST)
    chart.traces.append(star)
    return chart
