"""The regression metrics page."""

from collections.abc import Mapping, Sequence

import numpy as np

from core import InputError, RegressionMetrics
from core.arrays import Floats, sample
from core.experiments.outlier import move_one_point
from core.families.solvers import fit_degrees
from core.scoring.metrics import score_numbers
from core.tables.relevance import most_telling
from core.tables.task import Task
from core.wording import number, setting, share

from ..charts import style
from ..charts.fit import fit_chart
from ..charts.residuals import residual_charts
from ..charts.scene import Scene
from ..charts.style import INK, TRAIN, VALID, axis, dots, line, padded
from ..charts.tuning import Scale, curves_chart
from ..live import Chart, Frames, Grid, Text, Trace, View, column
from . import phrases

SCORES = {"mse": number, "rmse": number, "mae": number, "r2": share}


def score_grid(rows: Mapping[str, Sequence[RegressionMetrics]], note: str = "") -> Grid:
    """Each row has one set of scores, or one for each frame."""

    def cells(frames: Sequence[RegressionMetrics]) -> list[Text]:
        return [column([getattr(f, name) for f in frames], show) for name, show in SCORES.items()]

    if any(np.isnan(frames[0].r2) for frames in rows.values()):
        note += " R² is undefined where the true values never change."
    return Grid(["", "MSE", "RMSE", "MAE", "R²"], [(n, cells(f)) for n, f in rows.items()], note)


def metrics(task: Task, top: int) -> View:
    train, valid = fold = task.holdout()
    fit = fit_degrees(task.features.take(train), task.y[train], np.arange(top + 1))
    seen = fit.expand(task.features.take(train))
    terms, y = fit.expand(task.features.take(valid)), task.y[valid]
    training = [score_numbers(task.y[train], weights @ seen) for weights in fit.weights]
    scores = [score_numbers(y, weights @ terms) for weights in fit.weights]

    drawn = sample(len(valid), style.MAX_MOVING)
    sides = {"Validation": (VALID, y[drawn], fit.respond(terms[:, drawn]))}
    note = f" Validation rows.{style.sample_note(len(drawn), len(valid))}"
    charts = residual_charts(task.target, sides, note)
    if Scene.of(task, fold).shape:
        charts.insert(0, fit_chart(task, fold, fit.predict, residuals=True))
    rows = {
        f"Training ({len(train):,} rows)": training,
        f"Validation ({len(valid):,} rows)": scores,
        "Baseline (training mean) on validation rows": scores[:1],
    }
    sentences = [
        f"At degree {degree}, predictions for the validation rows miss {task.target} by "
        f"{number(s.mae)} on average. Their MSE is {number(s.mse)}, "
        f"{phrases.against(s.mse, scores[0].mse)}."
        for degree, s in enumerate(scores)
    ]
    facts = {"scores": scores, "rows": len(valid)}
    return View(Frames(sentences), [*charts, score_grid(rows)], facts=facts)


def outlier(task: Task) -> View:
    if not len(task.features.numbers):
        raise InputError("This experiment draws a line, so it needs a numeric feature.")
    scene, (squares, absolutes) = Scene.of(most_telling(task, 1), task.holdout()), style.SERIES[:2]
    o = move_one_point(scene.task.features.numbers[0], task.y)
    ends, rest = np.array(padded(o.x)), np.arange(len(o.x)) != o.moved
    x, across = scene.shown(0, o.x), scene.shown(0, ends)

    def fitted(name: str, lines: Floats, colour: str) -> Trace:
        return line(name, across, Frames(lines[:, :1] + lines[:, 1:] * ends), colour)

    traces = [
        dots("Rows", x[rest], o.y[0, rest], TRAIN, size=7, showlegend=False),
        fitted("Least squares", o.squares, squares),
        fitted("Least absolute error", o.absolutes, absolutes),
        dots("Moved", x[[o.moved]], Frames(o.y[:, [o.moved]]), INK, size=13, showlegend=False),
    ]
    axes = scene.axis(0) | {"range": across.tolist()}, axis(task.target, padded(o.y))
    note = f"{len(o.x)} of the table's rows, so that one point can matter."
    picture = Chart("Two lines through the same rows", traces, *axes, note)

    mse, mae = o.mse / o.mse[0], o.mae / o.mae[0]
    growth = curves_chart(
        "Error of the first least-squares line",
        Scale.even("distance moved", o.distances),
        {"MSE": (squares, mse), "MAE": (absolutes, mae)},
        "times its starting value",
        padded([0], mse, mae),
        "MSE grows with the square of the distance; MAE grows in step with it.",
    )

    def slope(lines: Floats, i: int) -> str:
        return f"from {number(lines[0, 1], 3)} to {number(lines[i, 1], 3)}"

    sentences = [
        f"With one point moved by {setting(distance)}, MSE is {number(mse[i], 3)} times what it "
        f"was, and MAE {number(mae[i], 3)} times. The least-squares slope goes "
        f"{slope(o.squares, i)}; the least-absolute slope {slope(o.absolutes, i)}."
        for i, distance in enumerate(o.distances)
    ]
    return View(Frames(sentences), [picture, growth], facts={"distances": o.distances})
