"""Which mistakes a classifier makes, whoever built it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats
from core.text import _, ngettext, sentences
from core.wording import quoted, share

from ..charts import style
from ..charts.style import VALID, axis
from ..charts.thresholds import cut_rows, precision_chart, roc_chart, threshold_text
from ..live import Chart, Frames, Grid, View
from .matrices import f_name, matrix_grid, score_grid

if TYPE_CHECKING:
    from core.scoring.metrics import Counts
    from core.scoring.scored import Scored


def view(
    scored: Scored,
    measured_on: str,
    *,
    beta: float = 1.0,
    shares: bool = False,
    pick: bool = False,
    thresholds: Floats | None = None,
) -> View:
    """`measured_on` is a sentence that says which rows these are.

    Scores get a frame for each of `thresholds`, which are the slider's unless they are given.
    """
    labels = scored.labels
    if len(labels) > 2:
        grid = matrix_grid(scored.outcome().matrix, labels, shares=shares, pick=pick)
        panels = grid, _recall_chart(scored), _class_grid(scored, beta, measured_on)
        return View(_many_classes(scored), panels, "short")

    if thresholds is None:
        thresholds = scored.thresholds if scored.has_scores else np.ones(1)
    counts = scored.counts_at(thresholds)
    rows = {
        _("Model"): counts,
        baseline_name(labels[scored.commonest]): scored.baseline.per_class[1],
    }
    note = sentences(_("For the class {label}.", label=quoted(labels[1])), measured_on)
    grid = matrix_grid(counts.matrix, labels, shares=shares, pick=pick)
    table = score_grid(rows, beta, note)
    if not scored.has_scores:
        return View(_two_classes(counts[0], labels[1]), (grid, table), "short")
    said = [_two_classes(counts[k], labels[1], at) for k, at in enumerate(thresholds)]
    found = scored.curves()
    has_both = 0 < found.share_positive < 1
    charts = [roc_chart(found, counts), precision_chart(found, counts)] if has_both else []
    return View(Frames(said), [cut_rows(scored, thresholds), grid, *charts, table], "threshold")


def baseline_name(label: str) -> str:
    return _("Baseline (always {label})", label=quoted(label))


def _two_classes(counts: Counts, positive: str, threshold: float | None = None) -> str:
    wrong, rows = int(counts.mistakes), int(counts.total)
    if threshold is None:
        opening = _("The model gets {wrong:,} of {rows:,} rows wrong.", wrong=wrong, rows=rows)
    else:
        opening = _(
            "At threshold {threshold}, the model gets {wrong:,} of {rows:,} rows wrong.",
            threshold=threshold_text(threshold),
            wrong=wrong,
            rows=rows,
        )
    kinds = ngettext(
        "It misses {missed:,} of the {positives:,} in {label}, and raises {count:,} false alarm.",
        "It misses {missed:,} of the {positives:,} in {label}, and raises {count:,} false alarms.",
        int(counts.fp),
        missed=int(counts.fn),
        positives=int(counts.positives),
        label=quoted(positive),
    )
    return sentences(opening, kinds)


def _many_classes(scored: Scored) -> str:
    outcome = scored.outcome()
    wrong = outcome.mistakes
    overall = _(
        "The model gets {wrong:,} of {rows:,} rows wrong: accuracy {accuracy}, "
        "against the baseline's {baseline}.",
        wrong=int(wrong.sum()),
        rows=len(scored.y),
        accuracy=share(outcome.accuracy),
        baseline=share(scored.baseline.accuracy),
    )
    if not wrong.any():
        return overall
    actual, predicted = (scored.labels[k] for k in np.unravel_index(wrong.argmax(), wrong.shape))
    commonest = _(
        "Most often it takes {actual} for {predicted}.",
        actual=quoted(actual),
        predicted=quoted(predicted),
    )
    return sentences(overall, commonest)


def _recall_chart(scored: Scored) -> Chart:
    bars = style.bars(_("Recall"), scored.labels, scored.outcome().per_class.recall, VALID)
    axes = style.label_axis("", scored.labels), axis(_("recall"), (0, 1.02))
    return Chart(_("Recall of each class"), [bars], *axes)


def _class_grid(scored: Scored, beta: float, measured_on: str) -> Grid:
    outcome = scored.outcome()
    model, baseline = outcome.per_class, scored.baseline.per_class

    def cells(counts: Counts, summary: Callable[[Floats], Floats], rows: str = "") -> list[str]:
        scores = counts.precision, counts.recall, counts.f_beta(beta)
        return [*(share(float(summary(own))) for own in scores), rows]

    rows = [
        (label, cells(model[k], np.asarray, f"{model.positives[k]:,}"))
        for k, label in enumerate(scored.labels)
    ]
    micro = [share(outcome.accuracy)] * 3
    always = quoted(scored.labels[scored.commonest])
    rows += [
        (_("Macro average (classes count equally)"), cells(model, model.macro_average)),
        (_("Weighted average (by rows)"), cells(model, model.weighted_average)),
        (_("Micro average (equals accuracy)"), [*micro, f"{len(scored.y):,}"]),
        (
            _("Baseline (always {label}), macro average", label=always),
            cells(baseline, baseline.macro_average),
        ),
    ]
    reason = _(
        "A class that is never predicted has no precision, and one that never occurs has no "
        "recall. The averages count these as 0, and leave out a class that does neither."
    )
    is_undefined = np.isnan(model.precision + model.recall).any()
    note = sentences(measured_on, reason if is_undefined else "")
    return Grid(["", _("Precision"), _("Recall"), f_name(beta), _("Rows")], rows, note)
