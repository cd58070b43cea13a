"""The predictions page: what it adds to the regression and class views."""

import numpy as np
import pandas as pd

from core.metrics import score_numbers
from core.outside import Bootstrap, Outside, bootstrap, label_statistics, number_statistics
from core.thresholds import PROBABILITIES, calibration
from core.wording import number, share

from ..charts import style
from ..charts.style import BASELINE, INK, axis, dots, line
from ..live.view import Chart, Grid, View
from . import phrases
from .classes import UNIT, Scored
from .regression import residual_charts, score_grid

BASELINE_NAME = "Baseline"


def is_probability(score: np.ndarray) -> bool:
    return bool(score.min() >= 0 and score.max() <= 1)


def scored(outside: Outside, name: str) -> Scored:
    values, commonest = outside.predicted[name], int(np.bincount(outside.y).argmax())
    if name not in outside.scores:
        return Scored(outside.labels, outside.y, None, None, values, commonest, "rows")
    thresholds = (
        PROBABILITIES
        if is_probability(values)
        else np.linspace(*style.padded(values, by=0.001), 101)
    )
    return Scored(outside.labels, outside.y, values, thresholds, None, commonest, "rows")


def numbers(outside: Outside, truth: str) -> View:
    y, drawn = outside.y, style.sample(len(outside.y))
    scores = {name: [score_numbers(y, values)] for name, values in outside.predicted.items()}
    baseline = score_numbers(y, np.full(len(y), y.mean()))
    sides = {
        name: (style.series(k), y[drawn], values[None, drawn])
        for k, (name, values) in enumerate(outside.predicted.items())
    }
    best = min(scores, key=lambda name: scores[name][0].mse)
    sentence = (
        f'"{best}"{" does best. It" * (len(scores) > 1)} misses by {number(scores[best][0].mae)} on average, '
        f"and its MSE is {number(scores[best][0].mse)}, {phrases.against(scores[best][0].mse, baseline.mse)}."
    )
    table = score_grid(
        {**scores, "Baseline (the mean of these rows)": [baseline]}, f"On all {len(y):,} rows."
    )
    return View(
        sentence, [*residual_charts(truth, sides, style.sample_note(len(drawn), len(y))), table]
    )


def calibrated(outside: Outside) -> View | None:
    names = [name for name in outside.scores if is_probability(outside.predicted[name])]
    if not names:
        return None
    y, traces, rows = (
        outside.y,
        [line("Perfect", [0, 1], [0, 1], BASELINE, width=1.5, dash="dash")],
        [],
    )
    gaps = {}
    for k, name in enumerate(names):
        said, seen, count = calibration(y, outside.predicted[name])
        gaps[name] = float(np.average(np.abs(said - seen), weights=count))
        marker = {"size": 5 + 14 * np.sqrt(count / count.max())}
        traces.append(
            line(name, said, seen, style.series(k), width=1.5, mode="lines+markers", marker=marker)
        )
        rows.append([name, share(np.mean((outside.predicted[name] - y) ** 2)), share(gaps[name])])
    rows.append(["Baseline (the share of positives)", share(y.var()), ""])
    chart = Chart(
        "Calibration",
        traces,
        style.layout(
            axis(f"predicted probability of {outside.labels[1]}", UNIT),
            axis("share that really are", UNIT),
        ),
        f"All {len(y):,} rows, in ten bins. Larger points hold more rows.",
    )
    note = "The Brier score is the MSE of the probabilities: lower is better."
    sentence = f'The probabilities in "{names[0]}" differ from what happens by {gaps[names[0]] * 100:.1f} percentage points on average.'
    return View(sentence, [chart, Grid("Scores", ["", "Brier score", "Mean gap"], rows, note, "")])


def resample(outside: Outside, indices: dict[str, int]) -> Bootstrap:
    """`indices` gives each score column's position among its thresholds."""
    y, classes = outside.y, len(outside.labels)
    if not classes:
        models = {f'"{n}"': number_statistics(y, v) for n, v in outside.predicted.items()}
        models[BASELINE_NAME] = number_statistics(y, np.full(len(y), y.mean()))
        return bootstrap(models, len(y))
    each = {name: scored(outside, name) for name in outside.predicted}
    models = {
        f'"{n}"': label_statistics(y, s.predicted(indices.get(n, 0)), classes, s.score)
        for n, s in each.items()
    }
    models[BASELINE_NAME] = label_statistics(
        y,
        np.full(len(y), np.bincount(y).argmax()),
        classes,
        np.zeros(len(y)) if outside.scores else None,
    )
    return bootstrap(models, len(y))


def intervals(found: Bootstrap, first: str, second: str, about: str) -> View:
    difference = found.intervals(first, minus=second)
    lead = next(name for name in ("MSE", "AUC", "Accuracy") if name in difference.index)
    show = number if lead == "MSE" else share

    def cells(table: pd.DataFrame) -> list[str]:
        known = table.reindex(scores)
        return [
            "undefined" if np.isnan(v) else f"{show(v)} ({show(a)} to {show(b)})"
            for v, a, b in known.to_numpy()
        ]

    scores = max((observed.index for observed in found.observed.values()), key=len)
    columns = [*(cells(found.intervals(name)) for name in found.observed), cells(difference)]
    table = Grid(
        "Scores with 95% bootstrap intervals",
        ["", *found.observed, "First minus second"],
        [list(row) for row in zip(scores, *columns, strict=True)],
        f"{about} From {len(found.resampled[first]):,} resamples of the rows, the same for every model. "
        "Undefined: nothing was predicted positive, or the column has labels and no scores.",
    )
    value, low, high = difference.loc[lead]
    winner = first if (value < 0) == (lead == "MSE") else second
    outcome = (
        f"{winner} is clearly better" if low > 0 or high < 0 else "The rows cannot tell them apart"
    )
    draws = (found.resampled[first][lead] - found.resampled[second][lead]).dropna().to_numpy()
    edges = np.linspace(*style.padded(draws, [0]), 41)
    counts = np.histogram(draws, edges)[0]
    chart = Chart(
        f"Difference in {lead}, resample by resample",
        [
            {
                "type": "bar",
                "name": "Resamples",
                "x": (edges[1:] + edges[:-1]) / 2,
                "y": counts,
                "marker": {"color": style.VALID},
            },
            line("No difference", [0, 0], [0, int(counts.max())], INK, width=1.5, dash="dash"),
            dots("", [low, high], [0, 0], INK, symbol="triangle-up", size=11),
        ],
        style.layout(axis("first minus second", edges[[0, -1]]), axis("resamples")),
        "The triangles mark the 95% interval.",
    )
    sentence = f"{outcome}: the {lead} of {first} minus that of {second} is {show(value)}, with a 95% interval from {show(low)} to {show(high)}."
    return View(sentence, [chart, table], "short")
