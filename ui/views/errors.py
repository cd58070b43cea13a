"""The four experiments on where error comes from."""

import numpy as np

from core.arrays import Floats
from core.experiments.bias_variance import bias_and_variance
from core.experiments.drift import DRIFTS, FUTURE, HISTORIES, PAST, drifting_errors
from core.experiments.resampling import SEEDS, learning_curve, luck_of_the_split
from core.metrics import METRICS
from core.task import Model, Task
from core.validation import baseline_predictor, out_of_fold
from core.wording import number

from ..charts import style
from ..charts.style import (
    BASELINE,
    INK,
    SERIES,
    TEST,
    TRAIN,
    VALID,
    axis,
    clipped,
    dots,
    line,
    padded,
)
from ..charts.tuning import Scale, baseline_line, error_limits, error_lines
from ..live.view import Chart, Frames, Grid, View
from . import phrases

REFITS_DRAWN = 20


def _baseline(task: Task) -> float:
    folds = task.resplit(leave_one_out=False).folds()
    return float(out_of_fold(task, folds, baseline_predictor(task)).errors().mean())


def luck(task: Task, model: Model) -> View:
    found, label = luck_of_the_split(task, model), METRICS[task.loss].label
    seeds, k = np.arange(len(found.single)), task.split.folds
    both = {
        f"One split ({task.split.valid_share:.0%} held out)": found.single,
        f"Mean of {k} folds": found.folded,
    }
    every = np.r_[found.single, found.folded]
    limits = padded(every.min(), min(every.max(), 3 * np.median(every)))
    scale = Scale.even("seed", seeds)
    note = "Each point is the same model on another shuffle."
    if len(found.task) < len(task) or len(seeds) < SEEDS:
        note += f" To keep this quick it uses {len(found.task):,} of {len(task):,} rows, and {len(seeds)} seeds."
    if found.task.scheme != task.scheme:
        note += " Your fold scheme has no shuffle, so this experiment sets it aside."
    charts = [
        Chart(
            name,
            [
                dots(
                    name, seeds, clipped(errors, limits), style.tint(VALID, 0.7), meta={"y": errors}
                ),
                style.rider(seeds, clipped(errors, limits)),
            ],
            style.layout(scale.axis, axis(f"validation {label}", limits)),
            text,
        )
        for (name, errors), text in zip(
            both.items(), (note, "The same seeds, on the same scale."), strict=True
        )
    ]
    rows = [
        [name, Frames(map(number, e)), *map(number, (e.mean(), e.min(), e.max()))]
        for name, e in both.items()
    ]
    rows.append([phrases.baseline(task), "", number(_baseline(found.task)), "", ""])
    sentence = (
        f"By luck alone, one split puts the {label} anywhere from {number(found.single.min())} to {number(found.single.max())}. "
        f"The mean of {k} folds runs from {number(found.folded.min())} to {number(found.folded.max())}."
    )
    table = Grid(
        "",
        [
            f"Validation {label}",
            Frames(f"Seed {s}" for s in seeds),
            "Mean",
            "Luckiest",
            "Unluckiest",
        ],
        rows,
    )
    return View(sentence, [*charts, table], facts={"seeds": seeds})


def learning(task: Task, model: Model) -> View:
    curve, label, baseline = learning_curve(task, model), METRICS[task.loss].label, _baseline(task)
    train, valid = curve.train.mean(axis=1), curve.valid.mean(axis=1)
    x, limits = np.log10(curve.sizes), error_limits(train, valid, baseline)
    ticks = slice(None, None, -2)
    scale = Scale(
        curve.sizes.astype(float),
        x,
        axis(
            "training rows",
            padded(x, by=0.03),
            tickvals=x[ticks],
            ticktext=[f"{n:,}" for n in curve.sizes[ticks]],
        ),
    )
    chart = Chart(
        "Learning curve",
        [
            *baseline_line(x, baseline, limits),
            *error_lines(scale, {"Training": (TRAIN, train), "Validation": (VALID, valid)}, limits),
        ],
        style.layout(scale.axis, axis(label, limits)),
        f"Mean of {curve.valid.shape[1]} folds, each scored on all its validation rows.",
    )
    outlook = (
        "More rows would probably help: with all of them, validation error is still falling or well above training error."
        if curve.more_rows_help
        else "More rows would help little: the curves have all but met. To do better, change the model or the features."
    )
    sentences = [
        f"With {n:,} training rows the {label} is {number(t)} in training and {number(v)} in validation, {phrases.against(v, baseline)}. {outlook}"
        for n, t, v in zip(curve.sizes, train, valid, strict=True)
    ]
    return View(Frames(sentences), [chart], facts={"sizes": curve.sizes})


def bias_variance(rows: int, noise: float) -> View:
    found = bias_and_variance(rows, noise)
    up, total = (-2.0, 2.0), found.bias2 + found.variance + found.noise
    refits = np.pad(found.fits[:REFITS_DRAWN], [(0, 0), (0, 0), (0, 1)], constant_values=np.nan)
    picture = Chart(
        f"{REFITS_DRAWN} of {len(found.fits)} refits",
        [
            line(
                "One refit",
                np.tile(np.r_[found.x, np.nan], REFITS_DRAWN),
                Frames(clipped(refits, up, beyond=1).swapaxes(0, 1).reshape(len(total), -1)),
                style.tint(TRAIN, 0.4),
                width=1,
            ),
            line(
                "Their mean",
                found.x,
                Frames(clipped(found.fits.mean(axis=0), up, beyond=1)),
                SERIES[0],
                width=3,
            ),
            line("Truth", found.x, found.truth, INK, dash="dash", width=2),
        ],
        style.layout(axis("x", (0, 1)), axis("y", up)),
        f"Generated data: each refit sees {rows} fresh noisy points of a sine.",
    )
    scale, limits = (
        Scale.even("degree", found.degrees),
        padded([0, min(total.max(), max(3 * total.min(), 0.28))]),
    )
    parts: dict[str, tuple[str, Floats]] = {
        "Bias²": (SERIES[0], found.bias2),
        "Variance": (TRAIN, found.variance),
        "Noise": (BASELINE, np.full(len(total), found.noise)),
        "Their sum": (VALID, total),
    }
    split = Chart(
        "The parts of the error",
        error_lines(scale, parts, limits),
        style.layout(scale.axis, axis("MSE on new rows", limits)),
        "Bias is the mean fit's distance from the truth; variance is how much refits differ.",
    )
    columns = [*(values for _, values in parts.values()), found.measured.mean(axis=0)]
    table = Grid(
        "",
        ["", *parts, "Measured MSE"],
        [
            [
                Frames(f"Degree {d}" for d in found.degrees),
                *(Frames(f"{v:.4f}" for v in c) for c in columns),
            ],
            ["Baseline (degree 0)", *(f"{c[0]:.4f}" for c in columns)],
        ],
    )
    sentences = [
        f"At degree {d}, {'bias outweighs variance: the refits agree, but on the wrong shape' if b > v else 'variance outweighs bias: the refits are right on average, but each chases its own noise'}. "
        f"The sum is lowest at degree {total.argmin()}."
        for d, b, v in zip(found.degrees, found.bias2, found.variance, strict=True)
    ]
    return View(Frames(sentences), [picture, split, table], facts={"degrees": found.degrees})


def drift() -> View:
    found, time = drifting_errors(), np.arange(PAST + FUTURE)
    roles = {
        "Training": (TRAIN, slice(PAST - FUTURE)),
        "Validation": (VALID, slice(PAST - FUTURE, PAST)),
        "Test: the future": (TEST, slice(PAST, None)),
    }
    picture = Chart(
        "One history",
        [
            *(
                dots(name, time[part], Frames(found.y[:, part]), colour, size=5)
                for name, (colour, part) in roles.items()
            ),
            line("Fit", time[[0, -1]], Frames(found.trend[:, [0, -1]]), INK),
        ],
        style.layout(axis("time", padded(time, by=0.02)), axis("y", padded(found.y))),
        "Generated data: noise around a level that wanders. The last forward fold is shown.",
    )
    shuffled, forward, test = found.errors.values()
    scale, limits = Scale.even("drift", DRIFTS), padded([0], *found.errors.values())
    curves = {
        "Shuffled folds": (SERIES[0], shuffled),
        "Forward folds": (VALID, forward),
        "Test rows": (TEST, test),
    }
    chart = Chart(
        "What each method promises",
        error_lines(scale, curves, limits),
        style.layout(scale.axis, axis("MSE", limits)),
        f"Mean of {HISTORIES} histories. The test rows show what really happens.",
    )
    sentences = [
        f"At drift {d:.2f}, shuffled folds promise an MSE of {number(s, 3)} and forward folds {number(f, 3)}; the future brings {number(t, 3)}. "
        + (
            "Shuffling flatters the model, since it trains on each validation row's neighbours in time."
            if t > 1.15 * s
            else "The rows are close to i.i.d., so any split tells the truth."
        )
        for d, s, f, t in zip(DRIFTS, shuffled, forward, test, strict=True)
    ]
    return View(Frames(sentences), [picture, chart])
