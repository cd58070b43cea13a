"""How much work a page takes on. The estimates depend on sizes alone, so results repeat."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..families import Cost, Family, Model, Terms
from ..families.linear import plain_model
from ..families.solvers.basis import count_terms
from ..families.solvers.costs import BYTES_PER_TERM_CELL
from ..limits import MAX_TERM_CELLS, MAX_TERMS, Limits
from ..tables.task import Task
from ..text import _, sentences
from ..wording import setting
from .sampling import ever_fewer, sample_note, sampled

PAGE_TERMS = 500
PAGE_SECONDS = 12.0
DEGREES_SHARE = 1 / 4  # of the time, when every degree is computed before the first chart
LEAVE_ONE_OUT_ROWS = 2_000
RAW_LOGISTIC_DEGREE = 5
FOLDS_ALWAYS_ALLOWED = 5
FOLD_CELLS = 2  # rows x folds, for each cell of `Limits.cells`
FEWEST_VALUES = 3  # that make a sweep


@dataclass(frozen=True)
class Allowance:
    """What a page computes for a family or a model."""

    values: tuple[float, ...]  # of the family's setting, rising
    start: float
    rows: int
    reason: str = ""  # whole sentences on what was cut, if anything was

    def sampled(self, task: Task) -> Task:
        return sampled(task, self.rows)


@dataclass(frozen=True)
class Ceiling:
    degree: int
    reason: str = ""  # a sentence on why the next degree is not offered, if one was cut


def allowance(
    task: Task, family: Family, terms: Terms, limits: Limits, *, seconds: float = PAGE_SECONDS
) -> Allowance:
    """As much of the family's grid, on as many rows, as the time and the memory allow.

    The dear end of the grid goes first, up to halfway to the start. Only then are rows sampled.
    """
    own = family.setting.for_task(task)
    if own.is_degree:
        return _degrees(task, family, terms, limits, DEGREES_SHARE * seconds)
    grid = _cheapest_first(task, family, terms)
    enough = (int(np.abs(grid - own.start).argmin()) + len(grid) + 1) // 2
    for rows in ever_fewer(task):
        count = len(grid)
        while count and not _affords(rows, family.cost(rows, grid[:count], terms), limits, seconds):
            count -= 1
        if count >= enough:
            break
    if count < min(FEWEST_VALUES, len(grid)):
        raise _too_much(task, family.label)

    cut = None
    if count < len(grid):
        cut = _(
            "The slider for {name} ends at {value}: going further is too much work on this table.",
            name=own.label,
            value=setting(grid[count - 1]),
        )
    values = np.sort(grid[:count])
    start = float(np.clip(own.start, values[0], values[-1]))
    reason = sentences(sample_note(task, rows, family.label), cut)
    return Allowance(tuple(values.tolist()), start, len(rows), reason)


def model_allowance(
    task: Task, model: Model, limits: Limits, *, seconds: float = PAGE_SECONDS
) -> Allowance:
    """As many rows as one model can be cross-validated on. It has no values to choose from."""
    for rows in ever_fewer(task):
        if _affords(rows, model.cost(rows), limits, seconds):
            return Allowance((), np.nan, len(rows), sample_note(task, rows, model.label))
    raise _too_much(task, model.label)


def most_folds(task: Task, limits: Limits) -> int:
    """Each fold lists every row, so on a long table their number is bound by the memory."""
    return min(task.most_folds, max(FOLDS_ALWAYS_ALLOWED, FOLD_CELLS * limits.cells // len(task)))


def page_fits(task: Task) -> int:
    """One in each fold, and one to the training rows that the charts show."""
    return 1 + (len(task) if task.split.leave_one_out else task.split.folds)


def _affords(task: Task, cost: Cost, limits: Limits, seconds: float) -> bool:
    return page_fits(task) * cost.seconds <= seconds and has_room(cost, limits)


def has_room(cost: Cost, limits: Limits) -> bool:
    return cost.bytes <= BYTES_PER_TERM_CELL * limits.cells


def _cheapest_first(task: Task, family: Family, terms: Terms) -> Floats:
    """Where the two ends of the grid cost the same, the simple one comes first."""
    grid = family.setting.for_task(task).grid
    if family.setting.simpler == "higher":
        grid = grid[::-1]
    simple_end = family.cost(task, grid[:1], terms)
    complex_end = family.cost(task, grid[-1:], terms)
    return grid if simple_end.seconds <= complex_end.seconds else grid[::-1]


def _too_much(task: Task, label: str) -> InputError:
    return InputError(
        _(
            "{model}: {fits:,} fits to this table are too much work. "
            "Use fewer folds, or pick fewer features.",
            model=label,
            fits=page_fits(task),
        )
    )


def _degrees(task: Task, family: Family, terms: Terms, limits: Limits, seconds: float) -> Allowance:
    grid = family.setting.grid
    wanted = Terms(int(grid[-1]), terms.standardize)
    top = top_degree(
        task, family, wanted, limits, fits=page_fits(task), values=grid, seconds=seconds
    )
    values = tuple(grid[grid <= top.degree].tolist())
    if not top.reason:
        return Allowance(values, family.setting.start, len(task))
    reason = sentences(_("The degree stops at {degree}.", degree=top.degree), top.reason)
    return Allowance(values, family.setting.start, len(task), reason)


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
        is_small = terms * len(task) <= MAX_TERM_CELLS and has_room(cost, limits)
        if not is_small or fits * cost.seconds > seconds:
            reason = _(
                "Degree {degree} is too much work, with {terms:,} terms and {rows:,} rows.",
                degree=degree,
                terms=terms,
                rows=len(task),
            )
            return Ceiling(degree - 1, reason)
    return Ceiling(wanted.degree)


def allows_leave_one_out(task: Task) -> bool:
    quick = len(task) * plain_model(task).cost(task).seconds <= PAGE_SECONDS
    return task.groups is None and len(task) <= LEAVE_ONE_OUT_ROWS and quick
