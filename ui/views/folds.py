"""The cross-validation page: all the folds at once, and one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from core.scoring.losses import METRICS
from core.text import _, comma_separated, ngettext, sentences
from core.wording import number, share

from ..charts.fit import fit_chart
from ..charts.folds import errors_chart, one_error_chart, one_stripe_chart, stripes_chart
from ..live import Axis, Chart, Frames, Grid, Text, View, at, column
from . import phrases

if TYPE_CHECKING:
    from core.experiments.folds import Errors, FoldFit, FoldScores
    from core.tables.task import Task


def all_folds(task: Task, frames: Sequence[FoldScores], metric: str) -> View:
    """One frame for each number of folds."""
    label = METRICS[metric].label
    errors = [scores.errors[metric] for scores in frames]
    said = Frames(_summary(task, each, label) for each in errors)
    charts = [stripes_chart(task, frames), errors_chart(errors, label)]
    return View(said, [*charts, _table(task, frames, _each_fold(task, errors))], "short")


def _summary(task: Task, errors: Errors, label: str) -> str:
    return sentences(
        _(
            "Over {folds}, the validation {metric} averages {error}.",
            folds=phrases.folds(task.resplit(folds=len(errors.folds))),
            metric=label,
            error=number(errors.mean),
        ),
        phrases.against_baseline(errors.mean, errors.baseline),
        _(
            "The folds run from {lowest} to {highest}.",
            lowest=number(errors.folds.min()),
            highest=number(errors.folds.max()),
        ),
    )


def _each_fold(task: Task, frames: Sequence[Errors]) -> Text:
    if not task.split.leave_one_out:
        lists = (comma_separated(map(number, errors.folds)) for errors in frames)
        return Frames(_("Each fold: {errors}", errors=errors) for errors in lists)
    return "" if task.classify else _("With one row in each fold, the mean RMSE equals the MAE.")


def _table(task: Task, frames: Sequence[FoldScores], note: Text) -> Grid:
    head: list[Text] = [_("On the validation rows")]
    means, spreads, baselines = [], [], []
    for metric in frames[0].errors:
        errors = [scores.errors[metric] for scores in frames]
        head.append(METRICS[metric].label)
        means.append(column([each.mean for each in errors], number))
        spreads.append(column([each.spread for each in errors], number))
        baselines.append(column([each.baseline for each in errors], number))
    if not task.classify:
        pooled = _("{metric} (pooled: small folds)", metric=_("R²"))
        head.append(Frames(pooled if scores.is_r2_pooled else _("R²") for scores in frames))
        means.append(column([scores.r2 for scores in frames], share))
        spreads.append("")
        baselines.append("")
    rows = [
        (_("Mean of the folds"), means),
        (_("Spread"), spreads),
        (phrases.baseline(task), baselines),
    ]
    return Grid(head, rows, note)


def fold_by_fold(task: Task, scores: FoldScores, fits: Sequence[FoldFit], metric: str) -> View:
    """One frame for each fold that is shown."""
    label, errors, shown = METRICS[metric].label, scores.errors[metric], scores.layout.folds
    said = Frames(
        _one_fold(position, fit, errors, label) for position, fit in zip(shown, fits, strict=True)
    )
    picture = _as_frames([fit_chart(task, fit.fold, fit.path.predict) for fit in fits])
    return View(
        said, [picture, one_stripe_chart(task, scores), one_error_chart(errors, shown, label)]
    )


def _one_fold(position: int, fit: FoldFit, errors: Errors, label: str) -> str:
    train, valid = fit.fold
    error = errors.folds[position]
    scored = ngettext(
        "Fold {fold:,} of {folds:,} holds out {count:,} row. Fitted to {training:,} others, the "
        "model's {metric} on it is {error}.",
        "Fold {fold:,} of {folds:,} holds out {count:,} rows. Fitted to {training:,} others, the "
        "model's {metric} on them is {error}.",
        len(valid),
        fold=position + 1,
        folds=len(errors.folds),
        training=len(train),
        metric=label,
        error=number(error),
    )
    return sentences(
        scored,
        phrases.against_baseline(error, errors.baselines[position]),
        _("The mean of all folds is {error}.", error=number(errors.mean)),
    )


def _as_frames(charts: Sequence[Chart]) -> Chart:
    """Charts of one frame, with like traces, as the frames of one chart that holds them all."""
    traces = []
    for alike in zip(*(at(chart.traces, 0) for chart in charts), strict=True):
        traces.append(alike[0] | {key: Frames(trace[key] for trace in alike) for key in "xy"})
    note = charts[-1].note
    if any(chart.note != note for chart in charts):
        note = sentences(note, _("That is in the last fold."))
    return replace(
        charts[0],
        traces=traces,
        x=_widest([chart.x for chart in charts]),
        y=_widest([chart.y for chart in charts]),
        note=note,
    )


def _widest(axes: Sequence[Axis]) -> Axis:
    limits = np.array([axis["range"] for axis in axes])
    return axes[0] | {"range": [limits.min(), limits.max()]}
