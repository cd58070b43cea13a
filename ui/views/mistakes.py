"""The confusion matrix page's lessons: the accuracy trap, and the calculator."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from core.text import _, ngettext, sentences
from core.wording import share

from ..charts.curves import Scale, curves_chart
from ..charts.style import BASELINE, SERIES, UNIT
from ..live import Frames, View
from .matrices import matrix_grid, score_grid, with_reasons

if TYPE_CHECKING:
    from core.scoring.metrics import Counts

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
