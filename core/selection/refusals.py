"""Work that is refused before it starts, since it would take minutes or fill the memory."""

from ..arrays import Floats
from ..errors import InputError
from ..families import Family, Terms
from ..families.linear import plain_model
from ..families.solvers.basis import count_terms
from ..limits import MAX_SWEEP_CELLS, MAX_TERM_CELLS, Limits
from ..tables.task import Task
from ..text import _, sentences
from .budget import has_room

TASK_SECONDS = 60.0  # to cross-validate the plain linear model
TASK_ROOM = 2  # times the memory that a slider's fit may take: no page can do without this one
API_SECONDS = 600.0
LEAST_TERMS = 20  # a narrower fit costs as much, in overhead


def check_task(task: Task, limits: Limits) -> None:
    """Refuse a task whose linear model alone would exhaust the memory, or take minutes."""
    terms = count_terms(task.features, 1)
    cost = plain_model(task).cost(task)
    is_quick = (1 + task.split.folds) * cost.seconds <= TASK_SECONDS
    fits = has_room(cost, Limits(cells=TASK_ROOM * limits.cells))
    if terms * len(task) <= limits.cells and is_quick and fits:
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
    """Refuse a sweep of the public API that would run for very long, or fill the memory."""
    degree = int(values.max()) if family.setting.is_degree else terms.degree
    width = count_terms(task.features, degree)
    cells = folds * len(task) * max(width, LEAST_TERMS)
    cost = family.cost(task, values, terms)
    is_quick = cells <= MAX_SWEEP_CELLS and folds * cost.seconds <= API_SECONDS
    if is_quick and has_room(cost, Limits(cells=MAX_TERM_CELLS)):
        return
    too_much = _(
        "{folds:,} fits of {terms:,} terms to {rows:,} rows are too much work.",
        folds=folds,
        terms=width,
        rows=len(task),
    )
    remedy = _("Use fewer folds, rows or features.")
    if degree > 1:
        remedy = _("Use fewer folds, or a lower degree.")
    raise InputError(sentences(too_much, remedy))
