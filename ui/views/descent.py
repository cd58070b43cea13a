"""The gradient descent page."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from contourpy import LineType, contour_generator
from scipy.special import expit

from core.arrays import Floats, sample
from core.experiments.descent import RUNAWAY, Logistic, Ridge, descend
from core.families.solvers import fit_logistic, fit_ridge
from core.families.solvers.basis import Basis, fit_monomials
from core.tables.features import Features
from core.tables.task import Task
from core.wording import counted, number, setting

from ..charts import style
from ..charts.fit import fit_chart
from ..charts.style import INK, TEST, TRAIN, axis, clipped, dots, line, padded
from ..charts.tuning import Scale, curves_chart, weight_chart
from ..live import Chart, Frames, View

STEPS = 100
RATES = [float(f"{digit}e{power}") for power in range(-8, 2) for digit in (1, 2, 5)]
CONTOUR_ROWS = 2_000


@dataclass(frozen=True)
class Setup:
    basis: Basis
    problem: Ridge | Logistic
    exact: Floats


def setup(task: Task, penalty: float, standardize: bool = True) -> Setup:
    train = task.holdout()[0]
    basis, terms = fit_monomials(task.features.take(train), 1, standardize=standardize)
    # Without a penalty ridge answers in another basis; a vanishing one gives the same fit.
    solve = partial(fit_logistic, classes=2) if task.classify else fit_ridge
    features, y = task.features.take(train), task.y[train]
    weights = solve(features, y, [penalty or 1e-12], degree=1, standardize=standardize).weights[0]
    problem = (Logistic if task.classify else Ridge)(terms.T, task.y[train].astype(float), penalty)
    return Setup(basis, problem, weights[1] - weights[0] if task.classify else weights)


def gentle_rate(task: Task, penalty: float, standardize: bool = True) -> float:
    """Slow enough to watch, and quick enough to arrive."""
    ceiling = setup(task, penalty, standardize).problem.safe_rate() / (2 if task.classify else 8)
    return max((rate for rate in RATES if rate < ceiling), default=RATES[0])


def view(task: Task, penalty: float, rate: float, standardize: bool = True) -> View:
    start = setup(task, penalty, standardize)
    weights, losses = descend(start.problem, rate, STEPS, task.split.seed)
    lowest, rows = float(start.problem.loss(start.exact)), len(start.problem.y)

    def predict(features: Features) -> Floats:
        scores = weights @ start.basis(features)
        return np.stack([expit(-scores), expit(scores)], axis=1) if task.classify else scores

    scale, curve = Scale.even("step", np.arange(STEPS + 1)), {"Training": (TRAIN, losses)}
    limits = padded([0, min(losses.max(), 3 * losses[0])], lowest)
    note = f"On {rows:,} training rows."
    loss = curves_chart("Loss", scale, curve, "penalised loss", limits, note)
    loss.traces.insert(0, style.guide("Exact solution", [0, STEPS], [lowest] * 2, TEST))
    names = start.basis.names()
    if len(names) <= 3:
        path = _contours(start, weights, names)
    else:
        ends, note = np.array([weights[0], start.exact]), "Too many for a map of the loss."
        path = weight_chart(scale, weights[:, 1:], names[1:], ends[:, 1:], note)

    outlook = _outlook(losses, lowest, rate, start.problem.safe_rate())
    sentences = [
        f"After {counted(step, 'step')} the loss is {number(value)}; the exact solution's "
        f"is {number(lowest)}. {outlook}"
        for step, value in enumerate(np.where(losses < RUNAWAY * losses[0], losses, np.inf))
    ]
    charts = [fit_chart(task, task.holdout(), predict), loss, path]
    return View(Frames(sentences), charts, facts={"rows": rows})


def _outlook(losses: Floats, lowest: float, rate: float, safe_rate: float) -> str:
    this, safe = f"Rate {setting(rate)}", f"Rates below {number(safe_rate, 2)} are safe."
    if losses[-1] >= min(1.1 * losses[: STEPS // 2].max(), RUNAWAY * losses[0]):
        return f"{this} diverges: each step overshoots the valley by more than it came down. {safe}"
    if np.diff(losses).max() > 1e-9 * losses[0]:
        return f"{this} overshoots, so the loss bounces instead of settling. {safe}"
    close = losses - lowest <= 1e-3 * min(losses[0] - lowest, max(lowest, 1e-6 * losses[0]))
    if close.any():
        return f"It has all but arrived by step {close.argmax()}."
    return f"It is still descending at step {STEPS}; a higher rate is faster. {safe}"


def _contours(start: Setup, weights: Floats, names: list[str]) -> Chart:
    """The last two weights. With three, the intercept is held at its exact value."""
    path, goal = weights[:, -2:], start.exact[-2:]
    reach, centre = 1.25 * np.abs(path[0] - goal).max(), goal + (path[0] - goal) / 4
    across, up = ((middle - reach, middle + reach) for middle in centre)
    x, y = np.linspace(*across, 41), np.linspace(*up, 41)
    grid = np.tile(start.exact, (len(y), len(x), 1))
    grid[..., -2], grid[..., -1] = np.meshgrid(x, y)
    rows = sample(len(start.problem.y), CONTOUR_ROWS)
    loss = start.problem.on(rows).loss
    height = np.sqrt(np.maximum(loss(grid) - loss(start.exact), 0))
    levels = contour_generator(x, y, height, line_type=LineType.Separate)
    found = levels.multi_lines(np.linspace(0, height.max(), 12)[1:-1])
    rings = np.vstack([np.r_[ring, [[np.nan] * 2]] for level in found for ring in level])

    px, py = clipped(path[:, 0], across, beyond=2), clipped(path[:, 1], up, beyond=2)

    def so_far(values: Floats) -> Frames:
        return Frames(values[: step + 1] for step in range(len(values)))

    exact = {"x": so_far(path[:, 0]), "y": so_far(path[:, 1])}
    traces = [
        line("", rings[:, 0], rings[:, 1], "faint", width=1),
        line("Path", so_far(px), so_far(py), TRAIN, meta=exact),
        dots("Exact solution", goal[:1], goal[1:], TEST, symbol="star", size=14),
        style.rider(px, py, INK, 9),
    ]
    first, second = (name if name == "intercept" else f"weight of {name}" for name in names[-2:])
    note = "Each ring joins weights of equal loss."
    note += " The intercept is held at its best." * (len(names) == 3)
    note += style.sample_note(len(rows), len(start.problem.y))
    axes = axis(first, across, showgrid=False), axis(second, up, showgrid=False)
    return Chart("The way down", traces, *axes, note)
