"""The predictions page: what it adds to the regression and class views."""

import numpy as np
import pandas as pd

from core.arrays import Floats, sample
from core.scoring.bootstrap import Bootstrap, bootstrap, label_statistics, number_statistics
from core.scoring.imported_predictions import Outside
from core.scoring.metrics import score_numbers
from core.scoring.thresholds import PROBABILITIES, calibration
from core.wording import number, share, typed

from ..charts import style
from ..charts.residuals import residual_charts
from ..charts.style import INK, UNIT, VALID, axis, dots, line
from ..live import Chart, Grid, View
from . import phrases
from .classes import Scored
from .regression import score_grid


def scored(found: Outside, name: str) -> Scored:
    values, commonest = found.predicted[name], int(np.bincount(found.y).argmax())
    return Scored(found.labels, found.y, values, found.thresholds.get(name), commonest, "rows")


def numbers(found: Outside, truth: str) -> View:
    y, drawn = found.y, sample(len(found.y), style.MAX_POINTS)
    scores = {name: score_numbers(y, values) for name, values in found.predicted.items()}
    baseline = score_numbers(y, np.full(len(y), y.mean()))
    best = min(scores, key=lambda name: scores[name].mse)
    sentence = (
        f'"{best}"{" does best. It" * (len(scores) > 1)} misses by {number(scores[best].mae)} on '
        f"average, and its MSE is {number(scores[best].mse)}, "
        f"{phrases.against(scores[best].mse, baseline.mse)}."
    )
    sides = {
        name: (style.series(k), y[drawn], values[None, drawn])
        for k, (name, values) in enumerate(found.predicted.items())
    }
    rows = {name: [score] for name, score in scores.items()}
    table = score_grid(rows | {"Baseline (the mean)": [baseline]}, f"On all {len(y):,} rows.")
    charts = residual_charts(truth, sides, style.sample_note(len(drawn), len(y)))
    return View(sentence, [*charts, table])


def calibrated(found: Outside) -> View | None:
    names = [name for name, own in found.thresholds.items() if own is PROBABILITIES]
    if not names:
        return None
    y, traces, rows, gaps = found.y, [style.guide("Perfect", [0, 1], [0, 1])], [], []
    for k, name in enumerate(names):
        said, seen, count = calibration(y, found.predicted[name])
        look = {"mode": "lines+markers", "marker": {"size": 5 + 14 * np.sqrt(count / count.max())}}
        traces.append(line(name, said, seen, style.series(k), width=1.5, **look))
        gaps.append(np.average(np.abs(said - seen), weights=count))
        rows.append((name, [share(score_numbers(y, found.predicted[name]).mse), share(gaps[-1])]))
    rows.append(("Baseline (the share of positives)", [share(y.var()), ""]))
    across = axis(f"predicted probability of {found.labels[1]}", UNIT)
    note = f"All {len(y):,} rows, in ten bins. Larger points hold more rows."
    chart = Chart("Calibration", traces, across, axis("share that really are", UNIT), note)
    note = "The gap is a point's distance from the diagonal. Lower is better for both."
    sentence = (
        f'The probabilities in "{names[0]}" differ from what happens by {gaps[0] * 100:.1f} '
        "percentage points on average."
    )
    return View(sentence, (chart, Grid(["", "Brier score", "Mean gap"], rows, note, "Scores", "")))


def resample(found: Outside, cuts: dict[str, float]) -> Bootstrap:
    """`cuts` holds the threshold of each column of scores."""
    y, classes = found.y, len(found.labels)
    if not classes:
        models = {f'"{n}"': number_statistics(y, v) for n, v in found.predicted.items()}
        baseline = number_statistics(y, np.full(len(y), y.mean()))
    else:
        models = {}
        for name, values in found.predicted.items():
            said, score = (values >= cuts[name], values) if name in cuts else (values, None)
            models[f'"{name}"'] = label_statistics(y, said, score, classes)
        always = np.full(len(y), np.bincount(y).argmax())
        baseline = label_statistics(y, always, np.zeros(len(y)) if cuts else None, classes)
    return bootstrap(models | {"Baseline": baseline}, len(y))


def intervals(
    found: Bootstrap, first: str, second: str, labels: tuple[str, ...], cuts: dict[str, float]
) -> View:
    difference = found.intervals(first, minus=second)
    lead = next(name for name in ("MSE", "AUC", "Accuracy") if name in difference.index)
    scores = max((observed.index for observed in found.observed.values()), key=len)
    show = share if labels else number

    def cells(table: pd.DataFrame) -> list[str]:
        return [
            "undefined" if np.isnan(value) else f"{show(value)} ({show(low)} to {show(high)})"
            for value, low, high in table.reindex(scores).to_numpy()
        ]

    columns = [*(cells(found.intervals(name)) for name in found.observed), cells(difference)]
    note = f"From {len(found.resampled[first]):,} resamples of the rows, the same for every model."
    if labels:
        note += f' For the class "{labels[1]}"' if len(labels) == 2 else " Macro averages"
        at = " and ".join(dict.fromkeys(typed(cut) for cut in cuts.values()))
        note += f", at threshold {at}." if cuts else "."
        note += " Undefined: nothing was predicted positive, or the column has no scores."
    rows = list(zip(scores, zip(*columns, strict=True), strict=True))
    head = ["", *found.observed, "First minus second"]
    table = Grid(head, rows, note, "Scores with 95% bootstrap intervals")

    value, low, high = difference.loc[lead]
    winner = first if (value < 0) == (lead == "MSE") else second
    clear = f"{winner} is clearly better" if low * high > 0 else "the rows cannot tell them apart"
    sentence = (
        f"By {lead}, {clear}: the {lead} of {first} minus that of {second} is {show(value)}, "
        f"with a 95% interval from {show(low)} to {show(high)}."
    )
    draws = (found.resampled[first][lead] - found.resampled[second][lead]).dropna().to_numpy()
    return View(sentence, (_histogram(draws, lead, [low, high]), table), "short")


def _histogram(draws: Floats, score: str, interval: list[float]) -> Chart:
    edges = np.linspace(*style.padded(draws, [0]), 41)
    counts = np.histogram(draws, edges)[0]
    traces = [
        style.bars("Resamples", (edges[1:] + edges[:-1]) / 2, counts, VALID),
        style.guide("No difference", [0, 0], [0, int(counts.max())], INK),
        dots("95% interval", np.array(interval), [0, 0], INK, symbol="triangle-up", size=11),
    ]
    axes = axis("first minus second", edges[[0, -1]]), axis("resamples")
    return Chart(f"Difference in {score}, resample by resample", traces, *axes)
