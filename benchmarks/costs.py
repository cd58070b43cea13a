"""Each family's estimate of its time and memory, over what a sweep of five folds really takes."""

import pickle
import tracemalloc
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.arrays import Floats
from core.families import FAMILIES, Cost, Family, Terms
from core.limits import MB
from core.selection.sweeps import sweep
from core.tables.given import given_task
from core.tables.task import Task

from .shapes import Shape
from .timing import Row, cpu_seconds, duration, fastest

ONE_FOLD_SECONDS = 1.0  # past this estimate, the first fold stands for all that start afresh


@dataclass(frozen=True)
class Case:
    family: str
    shape: Shape
    top: float = np.inf  # the highest value of the grid that is swept
    alone: bool = False  # whether only the start is fitted, as for a single model


CASES = [
    Case("polynomial_degree", Shape(700, 1)),
    Case("polynomial_degree", Shape(300_000, 1)),
    Case("polynomial_degree", Shape(20_000, 6), top=4),
    Case("ridge", Shape(150_000, 30)),
    Case("ridge", Shape(600, 1_500)),
    Case("ridge", Shape(8_000, 12, degree=3)),
    Case("lasso", Shape(150_000, 30)),
    Case("lasso", Shape(400, 800)),
    Case("lasso", Shape(8_000, 12, degree=3)),
    Case("logistic", Shape(700, 8, classes=2)),
    Case("logistic", Shape(150_000, 30, classes=2)),
    Case("logistic", Shape(150_000, 30, classes=2), alone=True),
    Case("logistic", Shape(400, 800, classes=2)),
    Case("logistic", Shape(8_000, 30, classes=8)),
    Case("logistic", Shape(30_000, 8, classes=50)),
    Case("neighbors", Shape(60_000, 2)),
    Case("neighbors", Shape(15_000, 30, classes=5)),
    Case("neighbors", Shape(15_000, 30), alone=True),
    Case("tree", Shape(60_000, 15)),
    Case("tree", Shape(20_000, 8, classes=50)),
    Case("boosting", Shape(700, 8), top=100),
    Case("boosting", Shape(60_000, 15), top=100),
    Case("boosting", Shape(8_000, 30, classes=8), top=40),
    Case("forest", Shape(15_000, 15), alone=True),
]


def setup(case: Case) -> tuple[Task, Family, Floats, Terms]:
    task = given_task(*case.shape.table(), "class" if case.shape.classes else "number")
    family = FAMILIES[case.family]
    setting = family.setting.for_task(task)
    values = np.array([setting.start], float) if case.alone else setting.grid
    return task, family, values[values <= case.top], Terms(case.shape.degree)


def measure(task: Task, family: Family, values: Floats, terms: Terms) -> Cost:
    """The mean seconds of a fold, and the peak bytes."""
    folds = task.folds()
    is_long = len(folds) * family.cost(task, values, terms).seconds > ONE_FOLD_SECONDS
    timed = folds[:1] if is_long and not family.polynomial else folds
    run = partial(sweep, task, family, values, terms)
    seconds = fastest(partial(run, folds=timed), cpu_seconds, patience=0.3) / len(timed)

    tracemalloc.start()
    run(folds=folds[:2])
    traced = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    if family.polynomial:
        return Cost(seconds, traced)
    # Trees are built in C, where nothing is traced. A fold's path lives on while the next is made.
    path = family.path(task.take(folds[0][0]), values, terms, None)
    return Cost(seconds, max(traced, 2 * len(pickle.dumps(path))))


def rows() -> Iterator[Row]:
    for case in CASES:
        task, family, values, terms = setup(case)
        estimate, found = family.cost(task, values, terms), measure(task, family, values, terms)
        yield (
            f"{case.family}, {case.shape}, {len(values)} of its values",
            f"{estimate.seconds / found.seconds:.2f} of {duration(found.seconds)} a fold; "
            f"{estimate.bytes / found.bytes:.2f} of {found.bytes / MB:.1f} MB",
            "0.5 to 2",
        )
