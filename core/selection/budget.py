"""How much work a page takes on. The estimates depend on sizes alone, so results repeat."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..families import Family, Terms
from ..families.linear import penalised_family
from ..families.solvers.basis import count_terms
from ..limits import MAX_SWEEP_CELLS, MAX_TERMS, Limits
from ..tables.task import Task
from ..text import _, sentences

PAGE_TERMS = 500
PAGE_SECONDS = 12.0
LEAVE_ONE_OUT_ROWS = 2_000
RAW_LOGISTIC_DEGREE = 5
LEAST_TERMS = 20  # a narrower fit costs as much, in overhead


@dataclass(frozen=True)
class Ceiling:
    degree: int
    reason: str = ""  # a sentence on why the next degree is not offered, if one was cut


def top_degree(
    task: Task,
    family: Family,
    wanted: Terms,
    limits: Limits,
    *,
    fits: int,
    values: Floats,
    seconds: float = PAGE_SECONDS,
) -> Ceiling:
    """The highest degree, up to the wanted one, at which `fits` paths fit the memory and time."""
    if not len(task.features.numbers):
        return Ceiling(1, _("Categories enter linearly, and there is no numeric feature."))
    for degree in range(2, wanted.degree + 1):
        terms = count_terms(task.features, degree)
        if degree > RAW_LOGISTIC_DEGREE and task.classify and not wanted.standardize:
            return Ceiling(degree - 1, _("Higher raw powers can be too much alike to fit."))
        if terms > PAGE_TERMS or terms * max(len(task.labels) - 1, 1) > MAX_TERMS:
            reason = _(
                "Degree {degree} would make {terms:,} terms, too many.", degree=degree, terms=terms
            )
            return Ceiling(degree - 1, reason)
        swept = np.minimum(values, degree) if family.setting.is_degree else values
        cost = family.cost(task, swept, Terms(degree, wanted.standardize))
        if terms * len(task) > limits.cells or fits * cost.seconds > seconds:
            reason = _(
                "Degree {degree} is too much work, with {terms:,} terms and {rows:,} rows.",
                degree=degree,
                terms=terms,
                rows=len(task),
            )
            return Ceiling(degree - 1, reason)
    return Ceiling(wanted.degree)


def check_task(task: Task, limits: Limits) -> None:
    """Refuse a task whose linear model alone would exhaust the memory, or take minutes."""
    terms = count_terms(task.features, 1)
    if terms * len(task) <= limits.cells and _linear_seconds(task, 41) <= 2 * PAGE_SECONDS:
        return
    too_much = _(
        "{rows:,} rows with {terms:,} terms are more than this machine takes on.",
        rows=len(task),
        terms=terms,
    )
    remedy = _("Pick fewer features.")
    if len(task.labels) > 2:
        remedy = _(
            "Pick fewer features, or one positive class among the {classes}.",
            classes=len(task.labels),
        )
    raise InputError(sentences(too_much, remedy))


def check_work(folds: int, task: Task, family: Family, values: Floats, terms: Terms) -> None:
    """Refuse a sweep of the public API that would run for hours."""
    degree = int(values.max()) if family.setting.is_degree else terms.degree
    width = count_terms(task.features, degree)
    if folds * len(task) * max(width, LEAST_TERMS) > MAX_SWEEP_CELLS:
        raise InputError(
            _(
                "{folds:,} fits of {terms:,} terms to {rows:,} rows are too much work. "
                "Use fewer folds, or a lower degree.",
                folds=folds,
                terms=width,
                rows=len(task),
            )
        )


def allows_leave_one_out(task: Task) -> bool:
    quick = len(task) * _linear_seconds(task, 10) <= 2 * PAGE_SECONDS
    return task.groups is None and len(task) <= LEAVE_ONE_OUT_ROWS and quick


def _linear_seconds(task: Task, values: int) -> float:
    return penalised_family(task).cost(task, np.ones(values), Terms()).seconds
