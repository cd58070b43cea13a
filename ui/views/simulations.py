"""Experiments on generated data, where the truth is known."""

import numpy as np

from core.experiments.bias_variance import BiasVariance, bias_and_variance
from core.experiments.drift import DRIFTS, FUTURE, HISTORIES, PAST, Drift, drifting_errors
from core.wording import number

from ..charts import style
from ..charts.style import BASELINE, INK, SERIES, TEST, TRAIN, VALID, axis, clipped, line, padded
from ..charts.tuning import Scale, curves_chart
from ..live import Chart, Frames, Grid, View, column

REFITS_DRAWN = 20
BIASED = "bias outweighs variance: the refits agree, but on the wrong shape"
VARIED = "variance outweighs bias: the refits are right on average, but each chases its own noise"
FLATTERED = "Shuffling flatters the model: it trains on each validation row's neighbours in time."
FAIR = "The rows are close to i.i.d., so any split tells the truth."


def bias_variance(rows: int, noise: float) -> View:
    found = bias_and_variance(rows, noise)
    total = found.bias2 + found.variance + found.noise
    parts = {
        "Bias²": (SERIES[0], found.bias2),
        "Variance": (TRAIN, found.variance),
        "Noise": (BASELINE, np.full(len(total), found.noise)),
        "Their sum": (VALID, total),
    }
    scale = Scale.even("degree", found.degrees)
    limits = padded([0, min(total.max(), max(3 * total.min(), 0.28))])
    note = "Bias is the mean fit's distance from the truth; variance is how much refits differ."
    split = curves_chart("The parts of the error", scale, parts, "MSE on new rows", limits, note)
    errors = [*(values for _, values in parts.values()), found.measured.mean(axis=0)]
    slider = column(found.degrees, "Degree {}".format), [column(e, "{:.4f}".format) for e in errors]
    baseline = "Baseline (degree 0)", [f"{e[0]:.4f}" for e in errors]
    table = Grid(["", *parts, "Measured MSE"], [slider, baseline])
    sentences = [
        f"At degree {degree}, {BIASED if biased else VARIED}. "
        f"The sum is lowest at degree {total.argmin()}."
        for degree, biased in enumerate(found.bias2 > found.variance)
    ]
    panels = _refits(found, rows), split, table
    return View(Frames(sentences), panels, facts={"degrees": found.degrees})


def _refits(found: BiasVariance, rows: int) -> Chart:
    limits, gap = (-2.0, 2.0), [(0, 0), (0, 0), (0, 1)]
    broken = np.pad(found.fits[:REFITS_DRAWN], gap, constant_values=np.nan).swapaxes(0, 1)
    x = np.tile(np.r_[found.x, np.nan], REFITS_DRAWN)
    each = Frames(clipped(broken, limits, beyond=1).reshape(len(found.degrees), -1))
    mean = Frames(clipped(found.fits.mean(axis=0), limits, beyond=1))
    traces = [
        line("One refit", x, each, style.tint(TRAIN, 0.4), width=1),
        line("Their mean", found.x, mean, SERIES[0], width=3),
        line("Truth", found.x, found.truth, INK, dash="dash", width=2),
    ]
    title = f"{REFITS_DRAWN} of {len(found.fits)} refits"
    note = f"Generated data: each refit sees {rows} fresh noisy points of a sine."
    return Chart(title, traces, axis("x", (0, 1)), axis("y", limits), note)


def drift() -> View:
    found = drifting_errors()
    shuffled, forward, test = found.errors.values()
    curves = {
        "Shuffled folds": (SERIES[0], shuffled),
        "Forward folds": (VALID, forward),
        "Test rows": (TEST, test),
    }
    scale, limits = Scale.even("drift", DRIFTS), padded([0], shuffled, forward, test)
    note = f"Mean of {HISTORIES} histories. The test rows show what really happens."
    chart = curves_chart("What each method promises", scale, curves, "MSE", limits, note)
    sentences = [
        f"At drift {d:.2f}, shuffled folds promise an MSE of {number(s, 3)} and forward folds "
        f"{number(f, 3)}; the future brings {number(t, 3)}. {FLATTERED if t > 1.15 * s else FAIR}"
        for d, s, f, t in zip(DRIFTS, shuffled, forward, test, strict=True)
    ]
    return View(Frames(sentences), [_history(found), chart])


def _history(found: Drift) -> Chart:
    time = np.arange(PAST + FUTURE)
    roles = {"Training": TRAIN, "Validation": VALID, "Test: the future": TEST}
    parts = np.split(time, [PAST - FUTURE, PAST])
    traces = [
        line(name, part, Frames(found.y[:, part]), colour, width=1.5)
        for (name, colour), part in zip(roles.items(), parts, strict=True)
    ]
    traces.append(line("Fit", time[[0, -1]], Frames(found.trend[:, [0, -1]]), INK))
    axes = axis("time", padded(time, by=0.02)), axis("y", padded(found.y))
    note = "Generated data: noise around a level that wanders. The last forward fold is shown."
    return Chart("One history", traces, *axes, note)
