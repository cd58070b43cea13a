"""How a score depends on which rows, and how many, train the model."""

import numpy as np

from core.arrays import Floats
from core.experiments.resampling import SEEDS, learning_curve, luck_of_the_split
from core.families import Model
from core.scoring.losses import METRICS
from core.selection.out_of_fold import baseline_error
from core.tables.task import Task
from core.wording import number

from ..charts import style
from ..charts.style import VALID, axis, clipped, dots, padded
from ..charts.tuning import Scale, error_chart
from ..live import Chart, Cursor, Frames, Grid, Text, View, column
from . import phrases


def luck(task: Task, model: Model) -> View:
    found, label = luck_of_the_split(task, model), METRICS[task.loss].label
    seeds, k = np.arange(len(found.single)), task.split.folds
    every = np.r_[found.single, found.folded]
    limits = padded(every.min(), min(every.max(), 3 * np.median(every)))

    def chart(name: str, errors: Floats, note: str) -> Chart:
        held = clipped(errors, limits)
        points = dots(name, seeds, held, style.tint(VALID, 0.7), meta={"y": errors})
        axes = Scale.even("seed", seeds).axis, axis(f"validation {label}", limits)
        return Chart(name, [points], *axes, note, Cursor(seeds, [("inherit", held)]))

    def cells(errors: Floats) -> list[Text]:
        return [column(errors, number), *map(number, (errors.mean(), errors.min(), errors.max()))]

    note = "Each point is the same model on another shuffle."
    if len(found.task) < len(task) or len(seeds) < SEEDS:
        note += f" To be quick, it uses {len(found.task):,} rows and {len(seeds)} seeds."
    if found.task.scheme != task.scheme:
        note += " Your fold scheme has no shuffle, so this experiment sets it aside."
    single, folded = f"One split ({task.split.valid_share:.0%} held out)", f"Mean of {k} folds"
    charts = [
        chart(single, found.single, note),
        chart(folded, found.folded, "The same seeds, on the same scale."),
    ]
    baseline = baseline_error(found.task, found.task.folds())
    table = Grid(
        [f"Validation {label}", column(seeds, "Seed {}".format), "Mean", "Luckiest", "Unluckiest"],
        [
            (single, cells(found.single)),
            (folded, cells(found.folded)),
            (phrases.baseline(task), ["", number(baseline), "", ""]),
        ],
    )
    one, many = (f"from {number(e.min())} to {number(e.max())}" for e in np.split(every, 2))
    sentence = (
        f"By luck alone, one split puts the {label} anywhere {one}. "
        f"The mean of {k} folds runs {many}."
    )
    return View(sentence, [*charts, table], facts={"seeds": seeds})


def learning(task: Task, model: Model) -> View:
    curve = learning_curve(task, model)
    baseline, most = curve.baseline, f"{curve.sizes[-1]:,} rows"
    ticks = {size: f"{size:,}" for size in curve.sizes[::-2]}
    scale = Scale.logarithmic("training rows", curve.sizes, ticks)
    note = f"Mean of {curve.valid.shape[1]} folds, each scored on all its validation rows."
    errors = curve.train, curve.valid
    chart = error_chart("Learning curve", scale, errors, baseline, task.loss, note)
    outlook = (
        f"More than {most} would probably help: validation error is still falling there, or well "
        "above training."
        if curve.more_rows_help
        else f"More than {most} would help little: there the curves have all but met."
    )
    sentences = [
        f"With {size:,} training rows the {METRICS[task.loss].label} is {number(train)} in "
        f"training and {number(valid)} in validation, {phrases.against(valid, baseline)}. {outlook}"
        for size, train, valid in zip(curve.sizes, *np.mean(errors, axis=2), strict=True)
    ]
    return View(Frames(sentences), [chart], facts={"sizes": curve.sizes})
