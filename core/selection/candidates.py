"""What the verdict tries. This is the only place where it names a family."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.stats import skew

from ..arrays import Floats
from ..families import Family, FamilyModel, Terms, boosting, forest, kernel, lasso
from ..families.guarded import Guarded
from ..families.linear import penalised_family
from ..families.seasons import recurring_parts
from ..families.solvers.basis import count_terms
from ..tables.task import Task
from ..text import _

TOP_DEGREE = 3
TOP_DEGREE_OF_ONE_FEATURE = 5
POLYNOMIAL_WEIGHTS = {"number": 400, "class": 200}  # on the powers and products of the numbers
SKEWED = 0.3  # below it, the logarithm is nearly a straight line
WIDE = 0.2  # terms for each row: with more, leaving some out can beat shrinking them all
LASSO_VALUES = 16  # the strongest of its penalties
LAST_ROUNDS = 100, 220, 400
DEEP_FOREST_ROWS = 2_000  # with more, leaves of two rows are as good, and far quicker


@dataclass(frozen=True)
class Candidate:
    """A model whose one setting is still to be chosen."""

    name: str
    model: Guarded
    # The values to try. The next grid is tried only if the best value lies near the end of one.
    grids: tuple[Floats, ...]
    budget_share: float  # the most that it may take of the search's time
    simple: bool = False  # whether it is a formula whose weights can be read

    @property
    def title(self) -> str:
        return self.model.with_additions(self.name)

    @property
    def key(self) -> str:
        """The same in every language and on every run, so that a setting can hold it."""
        model = self.model
        parts = [model.model.family.name, str(model.model.terms.degree)]
        if model.logged:
            parts.append("logged")
        if model.date_parts:
            parts.append("dated")
        return "_".join(parts)

    def varied(self, **changes: Any) -> "Candidate":
        """With these fields of its model changed."""
        return replace(self, model=replace(self.model, **changes))


def candidates(task: Task) -> list[Candidate]:
    """From simple to complex. The first is the linear model, which is never skipped."""
    date_parts = recurring_parts(task.features)
    can_log = not task.classify and task.y.min() >= 0 and _is_skewed(task.y)

    def guarded(family: Family, degree: int = 1) -> Guarded:
        model = FamilyModel(family, family.setting.start, Terms(degree))
        return Guarded(model, date_parts=date_parts)

    family, penalties = penalised_family(task), (_penalties(task),)
    linear = Candidate(_("Linear"), guarded(family), penalties, 0.3, simple=True)
    found = [linear.varied(date_parts=()), linear] if date_parts else [linear]
    if can_log:
        found.append(linear.varied(logged=True, reined=bool(task.features.number_names)))
    if not task.classify and count_terms(task.features, 1) > WIDE * len(task):
        sparse = lasso.FAMILY
        alphas = sparse.setting.for_task(task).grid[-LASSO_VALUES:]
        found.append(Candidate(sparse.label, guarded(sparse), (alphas,), 0.2, simple=True))
    for degree in _degrees(task):
        name = _("Polynomial, degree {degree}", degree=degree)
        found.append(Candidate(name, guarded(family, degree), penalties, 0.1, simple=True))

    alphas = kernel.FAMILY.setting.grid[5::3] if task.classify else kernel.FAMILY.setting.grid[::2]
    found.append(Candidate(kernel.FAMILY.label, guarded(kernel.FAMILY), (alphas,), 0.15))

    if boosting.can_hold(task):
        rounds = boosting.ROUNDS[4::3]
        grids = tuple(np.r_[rounds[rounds < last], last] for last in LAST_ROUNDS)
        trees = Candidate(boosting.FAMILY.label, guarded(boosting.FAMILY), grids, 0.8)
        found += [trees, trees.varied(logged=True)] if can_log else [trees]
    leaf_rows = np.array([1.0 if len(task) < DEEP_FOREST_ROWS else 2.0])
    found.append(Candidate(forest.FAMILY.label, guarded(forest.FAMILY), (leaf_rows,), 0.25))
    return found


def _is_skewed(y: Floats) -> bool:
    """Scaled first, since a cube can overflow."""
    return bool(np.ptp(y) and skew((y - y.min()) / np.ptp(y)) > SKEWED)


def _penalties(task: Task) -> Floats:
    grid = penalised_family(task).setting.grid
    if task.classify:
        return grid[::2]
    # On standardised terms, an alpha far above the number of rows leaves only the mean.
    alphas = grid[1::2]
    return alphas[alphas <= 100 * len(task)]


def _degrees(task: Task) -> list[int]:
    features = task.features
    if not len(features.numbers):
        return []
    top = TOP_DEGREE_OF_ONE_FEATURE if len(features.numbers) == 1 else TOP_DEGREE
    most = POLYNOMIAL_WEIGHTS[task.kind] / max(len(task.labels) - 1, 1)
    degrees = range(2, top + 1)
    return [d for d in degrees if count_terms(features, d) - features.indicators <= most]
