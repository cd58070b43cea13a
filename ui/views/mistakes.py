"""The confusion matrix page's lessons: the accuracy trap, the calculator, and costs."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from core.arrays import Floats
from core.text import _, ngettext, sentences
from core.wording import number, quoted, share

from ..charts.style import BASELINE, INK, SERIES, TRAIN, UNIT, VALID, dots, padded
from ..charts.thresholds import ScoreAxis, gains_chart, threshold_text
from ..charts.tuning import LOWEST, Scale, curves_chart
from ..live import Chart, Frames, Grid, Text, View, column
from .classes import baseline_name
from .matrices import matrix_grid, score_grid, whole, with_reasons

if TYPE_CHECKING:
    from core.scoring.metrics import Counts
    from core.selection.held_out import CostCurve

NO_AND_YES = (_("no"), _("yes"))


def one_in(prevalence: float) -> str:
    return _("{count} in 1,000", count=round(prevalence * 1000))


def accuracy_trap(lazy: Counts, real: Counts) -> View:
    """Always answering "no" against a real test, as the positives grow commoner."""
    prevalences = lazy.positives / lazy.total
    ticks = {0.001: "0.1%", 0.01: "1%", 0.1: "10%", 0.5: "50%"}
    scale = Scale.logarithmic(_("share of rows that are positive"), prevalences, ticks)
    always_no: str = _('Always "no"')
    accuracy = {always_no: (BASELINE, lazy.accuracy), _("A real test"): (SERIES[0], real.accuracy)}
    recall = {always_no: (BASELINE, lazy.recall), _("A real test"): (SERIES[0], real.recall)}
    rows = {always_no: lazy, _("A real test (right 9 times in 10)"): real}
    note = _('For the class "yes", among {count:,} made-up rows.', count=int(lazy.total[0]))
    panels = (
        replace(matrix_grid(lazy.matrix, NO_AND_YES), title=_('Always answering "no"')),
        curves_chart(_("Accuracy is fooled"), scale, accuracy, _("accuracy"), UNIT),
        curves_chart(_("Recall is not"), scale, recall, _("recall"), UNIT),
        score_grid(rows, 1, note),
    )
    return View(Frames(map(_trapped, prevalences, lazy.accuracy, real.accuracy)), panels, "short")


def _trapped(prevalence: float, lazy: float, real: float) -> str:
    opening = ngettext(
        'When {count} row in 1,000 is positive, always answering "no" has accuracy {accuracy} '
        "and finds nothing.",
        'When {count} rows in 1,000 are positive, always answering "no" has accuracy {accuracy} '
        "and finds nothing.",
        round(prevalence * 1000),
        accuracy=share(lazy),
    )
    if lazy > real:
        outcome = _("That beats the {real} of a test that finds 9 in 10.", real=share(real))
    elif lazy < real:
        outcome = _("That loses to the {real} of a test that finds 9 in 10.", real=share(real))
    else:
        outcome = _("That ties with the {real} of a test that finds 9 in 10.", real=share(real))
    return sentences(opening, outcome)


def calculator(counts: Counts) -> View:
    sentence = _(
        "The model gets {wrong:,} of {rows:,} rows wrong. Always answering the commoner class "
        "would have accuracy {accuracy}.",
        wrong=int(counts.mistakes),
        rows=int(counts.total),
        accuracy=share(float(counts.baseline_accuracy)),
    )
    if not counts.total:
        sentence = _("With no rows, every score is undefined.")
    note = with_reasons(_('The scores are for the class "yes".'), counts)
    return View(sentence, [replace(matrix_grid(counts.matrix, NO_AND_YES), note=note)])


def costs(curve: CostCurve) -> View:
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
    gains = gains_chart(curve.gains, at, labels[1], _("On the validation rows."))
    panels = _cost_chart(curve), gains, matrix_grid(at.matrix, labels), table
    return View(sentence, panels, "short")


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
