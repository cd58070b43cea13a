"""The verdict, as a sentence, a heat map and a comparison."""

import numpy as np

from core.diagnosis import clearly_lower
from core.metrics import METRICS
from core.sweeps import spread
from core.verdict import BASELINE, RECOMMENDED, TREES, Verdict
from core.wording import model_name, number, penalty_name, share

from ..charts import style
from ..charts.style import INK, VALID, axis, clipped, dots, padded
from ..charts.tuning import Scale
from ..live.view import Chart, Grid, View
from . import phrases


def view(verdict: Verdict) -> View:
    task, label = verdict.task, METRICS[verdict.task.loss].label
    errors, baseline = verdict.errors(RECOMMENDED), verdict.errors(BASELINE)
    family = "logistic" if task.classify else "ridge"
    model = (
        f"{family} regression of {model_name(verdict.search.recommended, classify=task.classify)}"
    )
    if not clearly_lower(errors, baseline, by=0.01):
        sentence = (
            f"No model here is better than the baseline. The search's pick, {model}, has {label} "
            f"{number(errors.mean())} on new rows, against {number(baseline.mean())} without any features."
        )
    else:
        sentence = f"Use {model}. On new rows expect {label} {number(errors.mean())}, {phrases.against(errors.mean(), baseline.mean())}."
        if TREES in verdict.scored:
            beaten = clearly_lower(verdict.errors(TREES), errors, by=0.05)
            sentence += (
                " Boosted trees do clearly better."
                if beaten
                else " Boosted trees are not clearly better, so a linear family is enough."
            )
    return View(sentence, [_heat_map(verdict), _comparison(verdict), _table(verdict)], "short")


def _heat_map(verdict: Verdict) -> Chart:
    found, label = verdict.search, METRICS[verdict.task.loss].label
    errors, degrees = found.errors, np.arange(len(found.sweeps)) + 1
    scale = Scale.powers(penalty_name(classify=verdict.task.classify), found.sweeps[0].values)
    # Colour is spent near the best, where the choice is made.
    top = (
        errors.min()
        + max(0.3 * min(errors.min(), verdict.errors(BASELINE).mean()), 1e-3 * np.ptp(errors[0]))
        or 1
    )
    heat = {
        "type": "heatmap",
        "name": f"validation {label}",
        "x": scale.x,
        "y": degrees,
        "z": np.minimum(errors, top),
        "text": [[number(error) for error in row] for row in errors],
        "hovertemplate": "%{text}<extra></extra>",
        "meta": {"x": scale.values, "z": errors},
        "colorscale": [[0, style.tint(VALID, 0.95)], [1, style.tint(VALID, 0.08)]],
        "colorbar": {
            "thickness": 10,
            "outlinewidth": 0,
            "title": {"text": label, "side": "right"},
            **style.NUMBERS,
        },
        "ygap": 2,
        "showlegend": False,
    }
    marks = [
        dots(
            name,
            [np.log10(m.penalty)],
            [m.degree],
            INK,
            symbol=symbol,
            size=size,
            meta={"x": [m.penalty]},
        )
        for name, m, symbol, size in [
            ("Lowest", found.best, "star", 10),
            ("Recommended", found.recommended, "circle-open", 19),
        ]
    ]
    return Chart(
        "The search",
        [heat, *marks],
        style.layout(
            scale.axis | {"showgrid": False},
            axis("degree", (0.5, len(degrees) + 0.5), dtick=1, showgrid=False),
        ),
        " ".join(["Stronger colour is lower validation error.", *verdict.skipped]),
    )


def _comparison(verdict: Verdict) -> Chart:
    names = list(verdict.scored)[::-1]
    errors = np.array([verdict.errors(name) for name in names])
    limits = padded(errors.min(), min(errors.max(), 1.5 * verdict.errors(BASELINE).max()))
    each = np.repeat(names, errors.shape[1])
    traces = [
        dots(
            "Each fold",
            clipped(errors.ravel(), limits),
            each,
            style.tint(VALID, 0.7),
            size=8,
            meta={"x": errors.ravel()},
        ),
        dots(
            "Mean",
            clipped(errors.mean(axis=1), limits),
            names,
            INK,
            symbol="line-ns-open",
            size=18,
            meta={"x": errors.mean(axis=1)},
        ),
    ]
    across = axis(f"validation {METRICS[verdict.task.loss].label}", limits)
    return Chart(
        "The same folds for every model",
        traces,
        style.layout(across, axis("", type="category")),
        "Further left is better."
        + " Wild folds stop at the edge." * bool(errors.max() > limits[1]),
    )


def _table(verdict: Verdict) -> Grid:
    task, rows = verdict.task, []
    for name, scored in verdict.scored.items():
        model = verdict.search.recommended if name == RECOMMENDED else verdict.rivals.get(name)
        title = f"{name}: {model_name(model, classify=task.classify)}" if model else name
        errors = scored.errors()
        second = (
            share(1 - scored.errors("error_rate").mean())
            if task.classify
            else share(scored.r2()[0])
        )
        rows.append(
            [
                phrases.baseline(task) if name == BASELINE else title,
                number(errors.mean()),
                number(spread(errors)),
                second,
            ]
        )
    head = [
        "",
        METRICS[task.loss].label,
        "Spread between folds",
        "Accuracy" if task.classify else "R²",
    ]
    note = f"Validation rows of {phrases.folds(task)}. The recommendation's score is nested: each fold repeats the whole search on its own training rows."
    return Grid("", head, rows, note)
