"""The degree at which a penalised family's page opens."""

from collections.abc import Callable

from ..families import Terms
from ..families.solvers.basis import count_terms
from ..tables.task import Task
from .advice import Advice

OPENING_SECONDS = 0.6  # for the sweep
HIGHEST = {"number": 15, "class": 6}
HIGHEST_RAW = 2  # scikit-learn cannot fit high raw powers, so its users could not repeat them
ROWS_PER_TERM = 2
SLACK = 1.1  # times a straight line's loss


def flexible_degree(task: Task, most: Terms) -> int:
    """A high degree shows best what a penalty does."""
    highest = min(most.degree, HIGHEST[task.kind] if most.standardize else HIGHEST_RAW)
    for degree in range(highest, 1, -1):
        if ROWS_PER_TERM * count_terms(task.features, degree) <= len(task):
            return degree
    return 1


def opening_degree(wanted: int, advice_at: Callable[[int], Advice]) -> int:
    """Halve the degree until its advised model does about as well as a straight line."""
    degree = wanted
    while degree > 1 and not _keeps_up(advice_at(degree), advice_at(1)):
        degree //= 2
    return degree


def _keeps_up(bent: Advice, straight: Advice) -> bool:
    if straight.beats_baseline and not bent.beats_baseline:
        return False
    return bool(bent.valid[bent.pick] <= SLACK * min(straight.plain, straight.valid[straight.pick]))
