"""The gradient descent page."""

from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator
from scipy.special import expit

from core.arrays import Floats
from core.experiments.descent import RUNAWAY, Logistic, Ridge, descend
from core.features import Features
from core.solvers.basis import Basis, fit_monomials
from core.task import Task
from core.wording import number, setting

from ..charts import style
from ..charts.fit import Scene, fit_chart
from ..charts.style import INK, TEST, TRAIN, axis, clipped, dots, line, padded
from ..charts.tuning import Scale, error_lines, weight_chart
from ..live.view import Chart, Frames, View

STEPS = 100
RATES = [float(f"{digit}e{power}") for power in range(-8, 2) for digit in (1, 2, 5)]
CONTOUR_ROWS = 2_000


@dataclass(frozen=True)
class Setup:
    basis: Basis
    problem: Ridge | Logistic
    exact: Floats
    safe_rate: float


def setup(task: Task, penalty: float) -> Setup:
    train = task.holdout()[0]
    basis, terms = fit_monomials(task.features.take(train), 1, standardize=task.standardize)
    # Without a penalty ridge answers in another basis; a vanishing one gives the same fit.
    weights = task.fit(train, 1, [penalty or 1e-12]).weights[0]
    problem = (Logistic if task.classify else Ridge)(terms.T, task.y[train].astype(float), penalty)
    return Setup(
        basis, problem, weights[1] - weights[0] if task.classify else weights, problem.safe_rate()
    )


def safe_rate(task: Task, penalty: float) -> float:
    return setup(task, penalty).safe_rate


def view(task: Task, penalty: float, rate: float) -> View:
    start = setup(task, penalty)
    weights, losses = descend(start.problem, rate, STEPS, task.split.seed)
    lowest = float(start.problem.loss(start.exact))

    def predict(features: Features) -> Floats:
        scores = weights @ start.basis(features)
        return np.stack([expit(-scores), expit(scores)], axis=1) if task.classify else scores

    scale, limits = (
        Scale.even("step", np.arange(STEPS + 1)),
        padded([0, min(losses.max(), 3 * losses[0])], lowest),
    )
    floor = line("Exact solution", [0, STEPS], [lowest] * 2, TEST, width=1.5, dash="dash")
    loss = Chart(
        "Loss",
        [floor, *error_lines(scale, {"Training": (TRAIN, losses)}, limits)],
        style.layout(scale.axis, axis("penalised loss", limits)),
        f"On the {len(start.problem.y):,} training rows.",
    )
    names = start.basis.names(task.features.number_names)
    if len(names) <= 3:
        path = _contours(start, weights, names)
    else:
        path = weight_chart(
            scale,
            clipped(weights[:, 1:], padded(weights[0], start.exact, by=1)),
            names[1:],
            0,
            "Too many for a map of the loss.",
        )

    rises = np.diff(losses) > 1e-9 * losses[0]
    safe = f"Rates below {number(start.safe_rate, 2)} are safe."
    if losses[-1] > losses[0]:
        outlook = f"Rate {setting(rate)} diverges: each step overshoots the valley by more than it came down. {safe}"
    elif rises.any():
        outlook = (
            f"Rate {setting(rate)} overshoots, so the loss bounces instead of settling. {safe}"
        )
    elif (
        close := losses - lowest <= 1e-3 * min(losses[0] - lowest, max(lowest, 1e-6 * losses[0]))
    ).any():
        outlook = f"It has all but arrived by step {close.argmax()}."
    else:
        outlook = f"It is still descending at step {STEPS}; a higher rate is faster. {safe}"
    sentences = [
        f"After {step} step{'s' * (step != 1)} the loss is {number(value) if value < RUNAWAY * losses[0] else 'off the scale'}; the exact solution's is {number(lowest)}. {outlook}"
        for step, value in enumerate(losses)
    ]
    picture = fit_chart(Scene.of(task, task.holdout(), 400), predict)
    return View(Frames(sentences), [picture, loss, path], facts={"rows": len(start.problem.y)})


def _contours(start: Setup, weights: Floats, names: list[str]) -> Chart:
    """The last two weights. With three, the intercept is held at its exact value."""
    path, goal = weights[:, -2:], start.exact[-2:]
    reach = 1.25 * np.abs(path[0] - goal).max()
    centre = goal + (path[0] - goal) / 4
    x, y = (np.linspace(c - reach, c + reach, 41) for c in centre)
    grid = np.tile(start.exact, (41, 41, 1))
    grid[..., -2], grid[..., -1] = np.meshgrid(x, y)
    rows = style.sample(len(start.problem.y), CONTOUR_ROWS)
    height = np.sqrt(
        np.maximum(start.problem.on(rows).loss(grid) - start.problem.on(rows).loss(start.exact), 0)
    )
    rings = np.vstack(
        [
            np.vstack([ring, [np.nan] * 2])
            for level in np.linspace(0, height.max(), 12)[1:-1]
            for ring in contour_generator(x, y, height).lines(level)
        ]
    )
    px, py = (
        clipped(path[:, 0], (x[0], x[-1]), beyond=2),
        clipped(path[:, 1], (y[0], y[-1]), beyond=2),
    )
    so_far = [slice(step + 1) for step in range(len(path))]
    traces = [
        line("", rings[:, 0], rings[:, 1], "faint", width=1),
        line(
            "Path", Frames(px[part] for part in so_far), Frames(py[part] for part in so_far), TRAIN
        ),
        dots("Exact solution", goal[:1], goal[1:], TEST, symbol="star", size=14),
        style.rider(px, py, INK, 9),
    ]
    titles = [name if name == "intercept" else f"weight of {name}" for name in names[-2:]]
    note = "Each ring joins weights of equal loss." + " The intercept is held at its best." * (
        len(names) == 3
    )
    return Chart(
        "The way down",
        traces,
        style.layout(
            axis(titles[0], x[[0, -1]], showgrid=False), axis(titles[1], y[[0, -1]], showgrid=False)
        ),
        note + style.sample_note(len(rows), len(start.problem.y)),
    )
