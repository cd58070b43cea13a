"""How much work a page takes on. The estimates depend on sizes alone, so results repeat."""

from dataclasses import dataclass

from ..errors import InputError
from ..families.solvers.basis import count_terms
from ..limits import MAX_TERMS, Limits
from ..tables.task import Task

PAGE_TERMS = 500
PAGE_SECONDS = 12.0
LEAVE_ONE_OUT_ROWS = 2_000
RAW_LOGISTIC_DEGREE = 5


def fit_seconds(task: Task, degree: int, values: int = 1) -> float:
    """Roughly how long one core takes to fit a path of `values` settings to all the rows."""
    rows, terms = len(task), count_terms(task.features, degree)
    shared = 5e-4 + rows * terms * (6e-9 + 4e-11 * terms)
    if not task.classify:
        return shared + 1e-9 * terms**2 * min(terms, rows) + 2e-9 * rows * values
    contrasts = len(task.labels) - 1
    weights = terms * contrasts
    hessian = 2.5e-11 * weights**2 * (rows + weights) + 3e-8 * rows
    gradient = 3e-5 + rows * (3e-9 * contrasts + 1e-10 * weights) + 4e-10 * weights**2
    steps = 6 if rows > 30 * weights else 16  # for each value: few rows can be all but separated
    return shared + 10 * hessian + (12 + steps * values) * gradient


@dataclass(frozen=True)
class Ceiling:
    degree: int
    reason: str  # why the next degree is not offered; empty when none was cut


def top_degree(
    task: Task,
    wanted: int,
    limits: Limits,
    *,
    fits: int,
    values: int = 1,
    seconds: float = PAGE_SECONDS,
) -> Ceiling:
    """The highest degree, up to `wanted`, at which `fits` paths fit the memory and the time."""
    if not len(task.features.numbers):
        return Ceiling(1, "categories enter linearly, and there is no numeric feature")
    for degree in range(2, wanted + 1):
        terms = count_terms(task.features, degree)
        if degree > RAW_LOGISTIC_DEGREE and task.classify and not task.standardize:
            return Ceiling(degree - 1, "beyond it, raw powers can be too much alike to fit")
        if terms > PAGE_TERMS or terms * max(len(task.labels) - 1, 1) > MAX_TERMS:
            return Ceiling(degree - 1, f"degree {degree} would make {terms:,} terms, too many")
        if terms * len(task) > limits.cells or fits * fit_seconds(task, degree, values) > seconds:
            size = f"{terms:,} terms and {len(task):,} rows"
            return Ceiling(degree - 1, f"degree {degree} is too much work, with {size}")
    return Ceiling(wanted, "")


def check_task(task: Task, limits: Limits) -> None:
    """Refuse a task whose linear model alone would exhaust the memory, or take minutes."""
    terms = count_terms(task.features, 1)
    if terms * len(task) > limits.cells or fit_seconds(task, 1, 41) > 2 * PAGE_SECONDS:
        classes = f" and {len(task.labels)} classes" * (len(task.labels) > 2)
        raise InputError(
            f"{len(task):,} rows with {terms:,} terms{classes} are more than this machine takes "
            f"on. Pick fewer features{', or a positive class' * bool(classes)}."
        )


def allows_leave_one_out(task: Task) -> bool:
    quick = len(task) * fit_seconds(task, 1, 10) <= 2 * PAGE_SECONDS
    return task.groups is None and len(task) <= LEAVE_ONE_OUT_ROWS and quick
