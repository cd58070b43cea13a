"""The verdict, as a sentence, a heat map and a comparison."""

from typing import Any

import numpy as np

from core.arrays import Fold
from core.families import FamilyModel, Model
from core.families.baseline import Baseline
from core.scoring.losses import METRICS, metric_names
from core.selection.cross_validation import spread
from core.selection.out_of_fold import out_of_fold
from core.selection.verdict import BASELINE, PLAIN, RECOMMENDED, TREES, Verdict
from core.tables.task import Task
from core.wording import number, share

from ..charts import style
from ..charts.style import INK, VALID, axis, clipped, dots, padded
from ..charts.tuning import ADVISED, LOWEST, Scale
from ..live import Chart, Grid, Trace, View
from . import phrases


def view(verdict: Verdict) -> View:
    panels = _heat_map(verdict), _comparison(verdict), _table(verdict)
    return View(_sentence(verdict), panels, "short")


def _sentence(verdict: Verdict) -> str:
    task = verdict.task
    error, baseline = (verdict.errors(name).mean() for name in (RECOMMENDED, BASELINE))
    model = verdict.search.recommended.label
    score = f"{METRICS[task.loss].label} {number(error)}"
    if verdict.plain_wins:
        plain = verdict.errors(PLAIN).mean()
        return (
            f"Prefer the plain linear model: its {METRICS[task.loss].label} is {number(plain)}, "
            f"{phrases.against(plain, baseline)}. The search's pick, {model}, has {score}."
        )
    if verdict.beats_baseline():
        said = f"Use {model}. On new rows expect {score}, {phrases.against(error, baseline)}."
    else:
        said = (
            f"The search's pick is no better than the baseline, beyond luck: {model} has {score} "
            f"on new rows, against {number(baseline)} without any features."
        )
    if verdict.trees_win:
        return f"{said} Boosted trees do clearly better."
    if TREES not in verdict.scored or not verdict.beats_baseline():
        return said
    if (trees := verdict.errors(TREES).mean()) < 0.9 * error:
        return f"{said} Boosted trees reach {number(trees)}, but that gain may be luck."
    return f"{said} Boosted trees do little or no better, so a linear family is enough."


def _title(verdict: Verdict, name: str) -> str:
    return "The search's pick" if name == RECOMMENDED and verdict.plain_wins else name


def _heat_map(verdict: Verdict) -> Chart:
    found, label = verdict.search, METRICS[verdict.task.loss].label
    errors, degrees = found.errors, np.arange(len(found.sweeps)) + 1
    scale = Scale.powers(found.family.setting.label, found.sweeps[0].values)
    # Colour is spent near the best, where the choice is made.
    room = max(0.3 * min(errors.min(), verdict.errors(BASELINE).mean()), 1e-3 * np.ptp(errors[0]))
    title = {"text": label, "side": "right"}
    heat = {
        "type": "heatmap",
        "name": f"validation {label}",
        "x": scale.x,
        "y": degrees,
        "z": np.minimum(errors, errors.min() + room or 1),
        "text": [[number(error) for error in row] for row in errors],
        "hovertemplate": "%{text}<extra></extra>",
        "meta": {"x": scale.values, "z": errors},
        "colorscale": [[0, style.tint(VALID, 0.95)], [1, style.tint(VALID, 0.08)]],
        "colorbar": {"thickness": 10, "outlinewidth": 0, "title": title, **style.NUMBERS},
        "ygap": 2,
        "showlegend": False,
    }

    def mark(name: str, model: FamilyModel, look: dict[str, Any]) -> Trace:
        x, exact = [np.log10(model.value)], {"x": [model.value]}
        return dots(name, x, [model.terms.degree], INK, meta=exact, **look)

    pick = mark(_title(verdict, RECOMMENDED), found.recommended, ADVISED)
    marks = mark("Lowest", found.best, LOWEST), pick
    up = axis("degree", (0.5, len(degrees) + 0.5), dtick=1, showgrid=False)
    note = " ".join(["Stronger colour is lower validation error.", *verdict.skipped])
    return Chart("The search", [heat, *marks], scale.axis | {"showgrid": False}, up, note)


def _comparison(verdict: Verdict) -> Chart:
    names = [_title(verdict, name) for name in reversed(verdict.scored)]
    errors = np.array([verdict.errors(name) for name in reversed(verdict.scored)])
    limits = padded(errors.min(), min(errors.max(), 1.5 * verdict.errors(BASELINE).max()))

    def points(name: str, x: Any, y: Any, colour: str, **look: Any) -> Trace:
        return dots(name, clipped(x, limits), y, colour, meta={"x": x}, **look)

    each = np.repeat(names, errors.shape[1])
    traces = [
        points("Each fold", errors.ravel(), each, style.tint(VALID, 0.7), size=8),
        points("Mean", errors.mean(axis=1), names, INK, symbol="line-ns-open", size=18),
    ]
    across = axis(f"validation {METRICS[verdict.task.loss].label}", limits)
    note = "Further left is better."
    note += " Wild folds stop at the edge." * bool(errors.max() > limits[1])
    return Chart("The same folds for every model", traces, across, axis("", type="category"), note)


def _table(verdict: Verdict) -> Grid:
    task, rows = verdict.task, []
    models: dict[str, Model] = {RECOMMENDED: verdict.search.recommended, **verdict.rivals}
    titles = {n: f"{_title(verdict, n)}: {model.label}" for n, model in models.items()}
    titles |= {BASELINE: phrases.baseline(task), TREES: TREES}
    for name, scored in verdict.scored.items():
        errors = scored.errors()
        second = 1 - scored.errors("error_rate").mean() if task.classify else scored.r2()[0]
        cells = [number(errors.mean()), number(spread(errors)), share(second)]
        rows.append((titles.get(name, name), cells))
    head = [METRICS[task.loss].label, "Spread between folds", "Accuracy" if task.classify else "R²"]
    note = (
        f"Validation rows of {phrases.folds(task)}. The search's score is nested: each "
        "fold repeats the whole search on its own training rows."
    )
    return Grid(["", *head], rows, note)


def test_score(task: Task, fold: Fold, model: Model) -> View:
    names = metric_names(for_classes=task.classify)

    def errors(scoring: Model) -> list[float]:
        scored = out_of_fold(task, scoring.fit, [fold])
        return [scored.errors(name)[0] for name in names]

    ours, baseline = errors(model), errors(Baseline())
    rows = [
        (f"{RECOMMENDED}: {model.label}", [*map(number, ours)]),
        (phrases.baseline(task), [*map(number, baseline)]),
    ]
    sentence = (
        f"Fitted to all {len(fold[0]):,} other rows, the model has {METRICS[task.loss].label} "
        f"{number(ours[0])} on the {len(fold[1]):,} test rows, "
        f"{phrases.against(ours[0], baseline[0])}."
    )
    return View(sentence, [Grid(["On the test rows", *(METRICS[n].label for n in names)], rows)])
