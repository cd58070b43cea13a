"""A run of gradient descent on a task's training rows, and how it turns out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.special import expit

from ..arrays import Floats, sample
from ..families.linear import penalised_family
from ..families.solvers import fit_logistic, fit_ridge
from ..families.solvers.basis import Basis, fit_monomials
from ..tables.features import Features
from ..tables.task import Task
from .update_rules import Logistic, Problem, Ridge

STEPS = 100
RATES = [float(f"{digit}e{power}") for power in range(-8, 2) for digit in (1, 2, 5)]
RUNAWAY = 1e12  # a loss this many times the first one has diverged, and the run stops
CLOSE = 1e-3  # to the lowest loss, as a share of the way there and of that loss
BARELY = 0.05  # of the way there
LAST_STEPS = 20  # by which the end of a run is judged
MAP_WEIGHTS, MAP_SIDE, MAP_ROWS = 3, 41, 2_000

Outlook = Literal["arrives", "descends", "crawls", "zigzags", "bounces", "diverges"]


@dataclass(frozen=True)
class Setup:
    basis: Basis
    problem: Problem
    exact: Floats  # the weights of the lowest loss


@dataclass(frozen=True)
class LossMap:
    """The loss over the last two weights. With three, the intercept is held at its best."""

    x: Floats
    y: Floats
    excess: Floats  # (y, x): over the lowest
    rows: int  # that it was computed on


@dataclass(frozen=True, eq=False)
class Descent:
    setup: Setup
    rate: float
    weights: Floats  # (steps + 1, weights)
    losses: Floats  # infinite once the run has been stopped
    outlook: Outlook
    arrival: int | None  # the step from which it stays close to the lowest loss
    better_rate: float | None  # one that was tried, and ends lower
    loss_map: LossMap | None

    @cached_property
    def lowest(self) -> float:
        return float(self.setup.problem.loss(self.setup.exact))

    @property
    def rows(self) -> int:
        return len(self.setup.problem.y)

    @property
    def safe_rate(self) -> float:
        """To two digits, rounded down so that it stays true."""
        exact = self.setup.problem.safe_rate() * (1 + 1e-9)
        unit = 10 ** (np.floor(np.log10(exact)) - 1)
        return float(np.floor(exact / unit) * unit)

    def predict(self, features: Features) -> Floats:
        """After each step."""
        scores = self.weights @ self.setup.basis(features)
        if isinstance(self.setup.problem, Logistic):
            return np.stack([expit(-scores), expit(scores)], axis=1)
        return scores


def set_up(task: Task, penalty: float, standardize: bool = True) -> Setup:
    training = task.take(task.holdout()[0])
    features, y = training.features, training.y
    basis, terms = fit_monomials(features, 1, standardize=standardize)
    if task.classify:
        logistic = fit_logistic(
            features, y, [penalty], classes=2, degree=1, standardize=standardize
        )
        negative, positive = logistic.weights[0]
        return Setup(basis, Logistic(terms.T, y.astype(float), penalty), positive - negative)
    # Without a penalty ridge answers in another basis; a vanishing one gives the same fit.
    ridge = fit_ridge(features, y, [penalty or 1e-12], degree=1, standardize=standardize)
    return Setup(basis, Ridge(terms.T, y, penalty), ridge.weights[0])


def opening_rate(task: Task, standardize: bool = True) -> float:
    """Slow enough to watch, and quick enough to arrive, at the penalty that the page opens on."""
    penalty = penalised_family(task).setting.for_task(task).start
    safe_rate = set_up(task, penalty, standardize).problem.safe_rate()
    return _rate_below(safe_rate / (2 if task.classify else 8))


def _rate_below(ceiling: float) -> float:
    return max((rate for rate in RATES if rate < ceiling), default=RATES[0])


def descend(problem: Problem, rate: float, steps: int, seed: int) -> tuple[Floats, Floats]:
    """The weights, of shape (steps + 1, weights), and their losses. A runaway stays where it is."""
    deviation = problem.X.std(axis=0)
    noise = np.random.default_rng(seed).standard_normal(deviation.shape)
    weights = np.empty((steps + 1, len(noise)))
    weights[0] = problem.start(noise / np.where(deviation > 0, deviation, 1))
    losses = np.full(steps + 1, np.inf)
    losses[0] = problem.loss(weights[0])
    with np.errstate(over="ignore", invalid="ignore"):
        for step in range(1, steps + 1):
            weights[step:] = problem.step(weights[step - 1], rate)
            loss = problem.loss(weights[step])
            if not loss < RUNAWAY * losses[0]:
                break
            losses[step] = loss
    return weights, losses


def run(task: Task, penalty: float, rate: float, standardize: bool = True) -> Descent:
    setup = set_up(task, penalty, standardize)
    problem, seed = setup.problem, task.split.seed
    weights, losses = descend(problem, rate, STEPS, seed)
    lowest = float(problem.loss(setup.exact))
    arrival = _arrival(losses, lowest)
    outlook = "arrives" if arrival is not None else _outlook(weights, losses, lowest)

    better_rate = None
    if arrival is None:
        other = _rate_to_try(rate, outlook, problem.safe_rate())
        other_end = descend(problem, other, STEPS, seed)[1][-1]
        if other_end < losses[0] and other_end - lowest < (1 - CLOSE) * (losses[-1] - lowest):
            better_rate = other
    loss_map = _loss_map(setup, weights[0]) if len(setup.exact) <= MAP_WEIGHTS else None
    return Descent(setup, rate, weights, losses, outlook, arrival, better_rate, loss_map)


def _arrival(losses: Floats, lowest: float) -> int | None:
    allowed = CLOSE * min(losses[0] - lowest, max(lowest, 1e-6 * losses[0]))
    far = np.flatnonzero(losses - lowest > max(allowed, 1e-12 * lowest))
    first_close = int(far[-1]) + 1 if far.size else 0
    return first_close if first_close <= STEPS else None


def _outlook(weights: Floats, losses: Floats, lowest: float) -> Outlook:
    """Of a run that has not arrived."""
    if np.isinf(losses[-1]):
        return "diverges"
    changes = np.diff(losses[-LAST_STEPS:])
    rounding = 1e-12 * losses[-1]
    if np.all(changes > rounding):
        return "diverges"
    moves = np.diff(weights[-LAST_STEPS:], axis=0)
    turns_back = np.any(np.sum(moves[1:] * moves[:-1], axis=1) < 0)
    has_moved = losses[0] - losses[-1] > BARELY * (losses[0] - lowest)
    if np.any(changes > rounding):
        return "bounces"
    if turns_back:
        is_falling = -changes.sum() > CLOSE * (losses[-1] - lowest)
        return "zigzags" if is_falling else "bounces"
    return "descends" if has_moved else "crawls"


def _rate_to_try(rate: float, outlook: Outlook, safe_rate: float) -> float:
    steady = _rate_below(0.9 * safe_rate)
    if outlook not in ("descends", "crawls"):
        return steady
    return max(steady, min((higher for higher in RATES if higher > rate), default=rate))


def _loss_map(setup: Setup, start: Floats) -> LossMap:
    """A square that holds the start and the goal."""
    goal = setup.exact[-2:]
    way = start[-2:] - goal
    offsets = 1.25 * np.abs(way).max() * np.linspace(-1, 1, MAP_SIDE)
    x, y = (middle + offsets for middle in goal + way / 4)
    grid = np.tile(setup.exact, (MAP_SIDE, MAP_SIDE, 1))
    grid[..., -2], grid[..., -1] = np.meshgrid(x, y)
    rows = sample(len(setup.problem.y), MAP_ROWS)
    loss = setup.problem.on(rows).loss
    return LossMap(x, y, np.maximum(loss(grid) - loss(setup.exact), 0), len(rows))
