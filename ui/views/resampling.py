"""How a score depends on which rows, and how many, train the model."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats
from core.scoring.losses import METRICS
from core.text import _, sentences
from core.wording import number

from ..charts import style
from ..charts.curves import Scale, error_chart
from ..charts.style import INK, VALID, axis, dots, padded
from ..live import Chart, Cursor, Frames, Grid, Text, View, column
from . import phrases

if TYPE_CHECKING:
    from core.experiments.resampling import LearningCurve, Luck
    from core.tables.task import Task

HIGHEST_ERROR = 3  # times the median, on the chart


def luck(task: Task, found: Luck) -> View:
    label, folds = METRICS[task.loss].label, task.split.folds
    seeds = np.arange(len(found.single))
    every = np.concatenate([found.single, found.folded])
    limits = padded(every.min(), min(every.max(), HIGHEST_ERROR * np.median(every)))

    def chart(name: str, errors: Floats, note: str) -> Chart:
        points = dots(name, seeds, errors, style.tint(VALID, 0.7))
        across = Scale.even(_("seed"), seeds).axis
        up = axis(_("validation {metric}", metric=label), limits)
        return Chart(name, [points], across, up, note, Cursor(seeds, [(INK, errors)]))

    single = _("One split ({share:.0%} held out)", share=task.split.valid_share)
    folded = _("Mean of {folds} folds", folds=folds)
    head = [
        _("Validation {metric}", metric=label),
        column(seeds, lambda seed: _("Seed {seed}", seed=seed)),
        _("Mean"),
        _("Luckiest"),
        _("Unluckiest"),
    ]
    rows: list[tuple[str, list[Text]]] = [
        (single, _luck_cells(found.single)),
        (folded, _luck_cells(found.folded)),
        (phrases.baseline(task), ["", number(found.baseline), "", ""]),
    ]
    sentence = _(
        "By luck alone, one split puts the {metric} anywhere from {low} to {high}. The mean of "
        "{folds} folds runs from {folded_low} to {folded_high}.",
        metric=label,
        low=number(found.single.min()),
        high=number(found.single.max()),
        folds=folds,
        folded_low=number(found.folded.min()),
        folded_high=number(found.folded.max()),
    )
    panels = (
        chart(single, found.single, _luck_note(found)),
        chart(folded, found.folded, _("The same seeds, on the same scale.")),
        Grid(head, rows),
    )
    return View(sentence, panels)


def _luck_cells(errors: Floats) -> list[Text]:
    summary = errors.mean(), errors.min(), errors.max()
    return [column(errors, number), *map(number, summary)]


def _luck_note(found: Luck) -> str:
    notes = [_("Each point is the same model on another shuffle.")]
    if found.is_cut_short:
        seeds = len(found.single)
        notes.append(
            _("To be quick, it uses {rows:,} rows and {seeds} seeds.", rows=found.rows, seeds=seeds)
        )
    if found.is_reshuffled:
        notes.append(_("Your fold scheme has no shuffle, so this experiment sets it aside."))
    return sentences(*notes)


def learning(task: Task, curve: LearningCurve) -> View:
    ticks = {size: f"{size:,}" for size in curve.sizes[::-2]}
    scale = Scale.logarithmic(_("training rows"), curve.sizes, ticks)
    folds = curve.valid.shape[1]
    note = _("Mean of {folds} folds, each scored on all its validation rows.", folds=folds)
    errors = curve.train, curve.valid
    chart = error_chart(_("Learning curve"), scale, errors, curve.baseline, task.loss, note)

    said = []
    for size, train, valid in zip(curve.sizes, *np.mean(errors, axis=2), strict=True):
        scores = _(
            "With {rows:,} training rows the {metric} is {train} in training and {valid} in "
            "validation.",
            rows=size,
            metric=METRICS[task.loss].label,
            train=number(train),
            valid=number(valid),
        )
        against = phrases.against_baseline(valid, curve.baseline)
        said.append(sentences(scores, against, _outlook(curve)))
    return View(Frames(said), [chart])


def _outlook(curve: LearningCurve) -> str:
    if curve.more_rows_help:
        return _(
            "More than {rows:,} rows would probably help: validation error is still falling "
            "there, or well above training error.",
            rows=curve.sizes[-1],
        )
    return _(
        "More than {rows:,} rows would help little: there, validation error has levelled off "
        "and is not much above training error.",
        rows=curve.sizes[-1],
    )
