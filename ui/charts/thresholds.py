"""A score for the positive class: where the threshold cuts the rows, and curves over all cuts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats, Ints, sample
from core.text import _, sentences
from core.wording import quoted, share, typed

from ..live import Chart, Cursor, Frames, Trace
from . import style
from .curves import Scale
from .style import INK, UNIT, VALID, axis, line

if TYPE_CHECKING:
    from core.scoring.metrics import Counts
    from core.scoring.scored import Scored
    from core.scoring.thresholds import Curves

RIGHT, WRONG = style.TEST, style.SERIES[2]
CURVE_POINTS = 400
DOTS_OF_A_CLASS = 200
STRETCHED_TICKS = np.array([0.00001, 0.001, 0.03, 0.5, 0.97, 0.999, 0.99999])
MARGIN, NAME_GAP = 0.09, 0.015  # shares of the axis: beside the scores, and from the cut to a name


def threshold_text(threshold: float) -> str:
    """Hundredths keep both their digits, so that the text holds still during a drag."""
    if 0 <= threshold <= 1 and threshold == round(threshold, 2):
        return f"{threshold:.2f}"
    return np.format_float_positional(threshold) if 0 < threshold < 1 else typed(threshold)


@dataclass(frozen=True)
class ScoreAxis:
    """Even, unless probabilities crowd at an end and the slider has fine steps there."""

    title: str
    stops: Floats

    @property
    def is_even(self) -> bool:
        steps = np.diff(self.stops)
        return bool(np.allclose(steps, steps[0], rtol=1e-3, atol=0))

    @property
    def note(self) -> str:
        return "" if self.is_even else _("The axis is stretched near 0 and 1.")

    def place(self, scores: Floats) -> Floats:
        if self.is_even:
            return np.clip(scores, self.stops[0], self.stops[-1])
        # On a scale of log odds, 0 and 1 stand a little beyond the stops next to them.
        probabilities = np.clip(scores, self.stops[1] / 2, (1 + self.stops[-2]) / 2)
        log_odds: Floats = np.log10(probabilities / (1 - probabilities))
        return log_odds

    def scale(self, thresholds: Floats) -> Scale:
        along = axis(self.title, style.padded(self.place(self.stops), by=MARGIN))
        if not self.is_even:
            ticks = STRETCHED_TICKS[np.isin(STRETCHED_TICKS, self.stops)]
            names = [threshold_text(tick) for tick in ticks]
            along |= {"tickvals": self.place(ticks), "ticktext": names, "tickangle": 0}
        return Scale(thresholds, self.place(thresholds), along)


def cut_rows(scored: Scored, thresholds: Floats) -> Chart:
    """The rows as dots, in four cells that lie as those of the confusion matrix do."""
    positive = quoted(scored.labels[1])
    if scored.has_probabilities:
        title = _("predicted probability of {label}", label=positive)
    else:
        title = _("score for {label}", label=positive)
    along = ScoreAxis(title, scored.thresholds)
    scale = along.scale(thresholds)
    drawn = [_some_of(np.flatnonzero(scored.y == actual)) for actual in (0, 1)]
    traces = [_dots(scored, actual, rows, along) for actual, rows in enumerate(drawn)]
    traces += _cells(scale.x, *scale.axis["range"])
    shown = sum(map(len, drawn))
    is_beyond = (scored.values < along.stops[0]) | (scored.values > along.stops[-1])
    note = sentences(
        _("Each dot is a row. Those right of the line are called {label}.", label=positive),
        style.sample_note(shown, len(scored.y)),
        _("Scores beyond the axis stop at its end.") if is_beyond.any() else "",
        along.note,
    )
    classes = style.label_axis(_("actual"), scored.labels) | {"range": [1.5, -0.5]}
    heading = _("Where the threshold cuts the rows")
    return Chart(heading, traces, scale.axis, classes, note, Cursor(scale.x))


def _some_of(rows: Ints) -> Ints:
    return rows[sample(len(rows), DOTS_OF_A_CLASS)]


def _dots(scored: Scored, actual: int, rows: Ints, along: ScoreAxis) -> Trace:
    scores, label = scored.values[rows], scored.labels[actual]
    heights = actual + np.random.default_rng(0).uniform(-0.2, 0.42, len(rows))
    colour = style.tint(style.SERIES[0] if actual else style.BASELINE, 0.75)
    exact = {"x": scores, "y": [label] * len(rows)}
    return style.dots(label, along.place(scores), heights, colour, meta=exact, showlegend=False)


def _cells(cuts: Floats, left: float, right: float) -> list[Trace]:
    """The right cells as one shape, the wrong ones as another, and their names beside the cut."""
    lefts = np.column_stack([np.full(len(cuts), left), cuts])
    rights = np.column_stack([cuts, np.full(len(cuts), right)])
    traces = []
    for colour, actual in ((RIGHT, np.array([0, 1])), (WRONG, np.array([1, 0]))):
        x, y = style.boxes(lefts, rights, actual - 0.5, actual + 0.5)
        traces.append(style.area("", Frames(x), y, style.tint(colour, 0.14)))
    gap = NAME_GAP * (right - left)
    across = Frames(cuts[:, None] + gap * np.array([-1, 1, -1, 1]))
    # Translators: true negative, false positive, false negative and true positive, in short.
    names = [_("TN"), _("FP"), _("FN"), _("TP")]
    words = style.words(across, [-0.35, -0.35, 0.65, 0.65], names)
    sides = ["middle left", "middle right", "middle left", "middle right"]
    return [*traces, words | {"textfont": {"size": 12}, "textposition": sides}]


def along_the_curve(found: Curves) -> Counts:
    """Few enough cuts to draw, spread evenly along it: a rare class rises in few thresholds."""
    counts = found.counts
    travelled = np.nan_to_num(counts.recall) + np.nan_to_num(1 - counts.specificity)
    if len(travelled) <= CURVE_POINTS:
        return counts
    places = np.searchsorted(travelled, np.linspace(0, travelled[-1], CURVE_POINTS))
    return counts[np.unique(places)]


def roc_chart(found: Curves, at: Counts) -> Chart:
    drawn = along_the_curve(found)
    traces = [
        style.guide(_("Chance"), [0, 1], [0, 1]),
        line(_("Model"), 1 - drawn.specificity, drawn.recall, VALID),
    ]
    axes = axis(_("false positive rate"), UNIT), axis(_("recall"), UNIT)
    note = _("Area under it (AUC) {auc}; chance gives 0.5.", auc=share(found.auc))
    rider = Cursor(1 - at.specificity, [(INK, at.recall)], has_line=False)
    return Chart(_("ROC curve"), traces, *axes, note, rider)


def precision_chart(found: Curves, at: Counts) -> Chart:
    drawn = along_the_curve(found)
    traces = [
        style.guide(_("Chance"), [0, 1], [found.share_positive] * 2),
        line(_("Model"), drawn.recall, drawn.precision, VALID),
    ]
    note = _(
        "Average precision {model}; chance gives {chance}.",
        model=share(found.average_precision),
        chance=share(found.share_positive),
    )
    axes = axis(_("recall"), UNIT), axis(_("precision"), UNIT)
    rider = Cursor(at.recall, [(INK, at.precision)], has_line=False)
    return Chart(_("Precision against recall"), traces, *axes, note, rider)


def gains_chart(found: Curves, at: Counts, positive: str, note: str = "") -> Chart:
    """`at` holds the counts at one threshold, or at each of a slider's."""
    drawn = along_the_curve(found)
    traces = [
        style.guide(_("Chance"), [0, 1], [0, 1]),
        line(_("Model"), drawn.share_called, drawn.recall, VALID),
    ]
    across = axis(_("share of rows called, likeliest first"), UNIT, tickformat=".0%")
    up = axis(_("share of {label} reached", label=quoted(positive)), UNIT, tickformat=".0%")
    reached = np.nan_to_num(np.atleast_1d(at.recall))
    cursor = Cursor(np.atleast_1d(at.share_called), [(VALID, reached)])
    return Chart(_("Gains"), traces, across, up, note, cursor)
