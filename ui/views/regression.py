"""How far predicted numbers are from the truth, whoever predicted them."""

from collections.abc import Sequence
from dataclasses import astuple

import numpy as np

from core import InputError, RegressionMetrics
from core.arrays import Floats
from core.experiments.outlier import move_one_point
from core.metrics import score_numbers
from core.task import Task
from core.wording import number, setting, share

from ..charts import style
from ..charts.fit import Scene, against_actual, fit_chart
from ..charts.style import BASELINE, INK, TRAIN, VALID, axis, clipped, dots, line, padded
from ..charts.tuning import Scale, error_lines
from ..live.view import Chart, Frames, Grid, View
from . import phrases


def score_grid(rows: dict[str, Sequence[RegressionMetrics]], note: str = "") -> Grid:
    """Each row has one set of scores, or one for each frame."""
    formats = (number, number, number, share)
    body = [
        [
            name,
            *(
                Frames(map(f, v)) if len(v) > 1 else f(v[0])
                for f, v in zip(formats, zip(*map(astuple, scores), strict=True), strict=True)
            ),
        ]
        for name, scores in rows.items()
    ]
    if any(np.isnan(scores[0].r2) for scores in rows.values()):
        note += " R² is undefined where the true values never change."
    return Grid("", ["", "MSE", "RMSE", "MAE", "R²"], body, note)


def residual_charts(
    target: str, sides: dict[str, tuple[str, Floats, Floats]], note: str
) -> list[Chart]:
    """`sides` gives each series' colour, true values, and predictions of shape (frames, rows)."""
    across = padded(*(y for _, y, _ in sides.values()), by=0.1)
    # Sized for the better frames, so that one wild fit does not flatten the rest.
    reach = max(np.quantile(np.abs(y - p).max(axis=1), 0.3) for _, y, p in sides.values())
    up = padded([-reach, reach], by=0.1) if reach > 1e-9 * (across[1] - across[0]) else (-1.0, 1.0)
    traces = [line("", across, [0, 0], BASELINE, width=1.5, dash="dash")] + [
        dots(
            name,
            Frames(clipped(p, across)),
            Frames(clipped(y - p, up)),
            style.tint(colour, 0.8),
            meta={"x": Frames(p), "y": Frames(y - p)},
        )
        for name, (colour, y, p) in sides.items()
    ]
    residuals = Chart(
        "Residuals against predicted",
        traces,
        style.layout(axis(f"predicted {target}", across), axis("actual − predicted", up)),
        f"A curve or a funnel is something that the model misses.{note}",
    )
    return [against_actual(target, sides, note), residuals]


def metrics(task: Task, top: int) -> View:
    train, valid = fold = task.holdout()
    fit = task.fit_degrees(train, np.arange(top + 1))
    terms, y = fit.expand(task.features.take(valid)), task.y[valid]
    training = [score_numbers(task.y[train], weights @ fit.terms) for weights in fit.weights]
    scores = [score_numbers(y, weights @ terms) for weights in fit.weights]

    drawn = style.sample(len(valid), 200)
    sides = {"Validation": (VALID, y[drawn], fit.respond(terms[:, drawn]))}
    charts = residual_charts(task.target, sides, style.sample_note(len(drawn), len(valid)))
    if (scene := Scene.of(task, fold)).shape:
        charts.insert(0, fit_chart(scene, fit.predict, residuals=True))
    rows = {
        f"Training ({len(train):,} rows)": training,
        f"Validation ({len(valid):,} rows)": scores,
        "Baseline (training mean) on validation rows": scores[:1],
    }
    sentences = [
        f"At degree {degree}, predictions for the validation rows miss {task.target} by {number(s.mae)} on "
        f"average. Their MSE is {number(s.mse)}, {phrases.against(s.mse, scores[0].mse)}."
        for degree, s in enumerate(scores)
    ]
    return View(
        Frames(sentences), [*charts, score_grid(rows)], facts={"scores": scores, "rows": len(valid)}
    )


def outlier(task: Task) -> View:
    if not len(task.features.numbers):
        raise InputError("This experiment draws a line, so it needs a numeric feature.")
    o, feature = move_one_point(task.features.numbers[0], task.y), task.features.number_names[0]
    across, rest = np.array(padded(o.x)), np.arange(len(o.x)) != o.moved

    def fitted(name: str, lines: Floats, colour: str) -> style.Trace:
        return line(name, across, Frames(lines[:, :1] + lines[:, 1:] * across), colour)

    squares, absolutes = style.SERIES[:2]
    picture = Chart(
        "Two lines through the same rows",
        [
            dots("", o.x[rest], o.y[0, rest], TRAIN, size=7),
            fitted("Least squares", o.squares, squares),
            fitted("Least absolute error", o.absolutes, absolutes),
            style.rider(np.full(len(o.y), o.x[o.moved]), o.y[:, o.moved], INK, 13),
        ],
        style.layout(axis(feature, across), axis(task.target, padded(o.y))),
        f"{len(o.x)} of the table's rows, so that one point can matter.",
    )
    if o.mae[0] < 1e-9 * np.ptp(o.y[0]):
        raise InputError(
            "These rows lie exactly on a line, so there is no error to multiply. Add noise, or pick another feature."
        )
    mse, mae = o.mse / o.mse[0], o.mae / o.mae[0]
    scale, limits = Scale.even("distance moved", o.distances), padded([0], mse, mae)
    growth = Chart(
        "Error of the first least-squares line",
        error_lines(scale, {"MSE": (squares, mse), "MAE": (absolutes, mae)}, limits),
        style.layout(scale.axis, axis("times its starting value", limits)),
        "MSE grows with the square of the distance; MAE grows in step with it.",
    )
    sentences = [
        f"With one point moved by {setting(d)}, MSE is {number(a, 3)} times what it was, and MAE {number(b, 3)} times. "
        f"The least-squares slope goes from {number(o.squares[0, 1], 3)} to {number(s[1], 3)}; "
        f"the least-absolute slope from {number(o.absolutes[0, 1], 3)} to {number(t[1], 3)}."
        for d, a, b, s, t in zip(o.distances, mse, mae, o.squares, o.absolutes, strict=True)
    ]
    return View(Frames(sentences), [picture, growth], facts={"distances": o.distances})
