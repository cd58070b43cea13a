"""The task that a page works on, as the settings now describe it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from core import Table
from core.families import Model
from core.selection.budget import allows_leave_one_out, most_folds
from core.selection.refusals import check_task
from core.tables.columns import Choice, identifiers
from core.tables.repairs import Repairs, repaired
from core.tables.splits import Split, group_options, time_options
from core.tables.task import Task, make_task
from core.tables.test_rows import set_aside
from core.text import _, ngettext

from ..host import memory
from . import cache, costs, other_files, tables, targets
from .cache import Estimate
from .settings import splitting
from .settings.task import REPAIRS
from .source import Source, fingerprint
from .waiting import Watch

T = TypeVar("T")


@dataclass(frozen=True)
class Rows:
    """A table less its test rows. No page but the verdict looks at `test`."""

    key: Hashable
    table: Table = field(compare=False)
    test: Table | None = field(compare=False, default=None)
    test_file: Source | None = field(compare=False, default=None)  # if that is where they are from
    test_id: str = field(compare=False, default="")  # the same rows keep it, however they are read

    @property
    def origin(self) -> str:
        """Which the test rows are, in words."""
        if self.test is None:
            return ""
        count = len(self.test.frame)
        if self.test_file:
            name = self.test_file.name
            return ngettext(
                "the {count:,} row of {file}", "the {count:,} rows of {file}", count, file=name
            )
        return ngettext("{count:,} row, set aside", "{count:,} rows, set aside", count)


@dataclass(frozen=True)
class Study:
    """Equal studies give equal results, so this is the cache key; no rows are ever hashed."""

    source: Source
    rows: Rows
    choice: Choice
    split: Split
    standardize: bool
    task: Task = field(compare=False)
    repairs: Repairs = field(compare=False)  # the key of the rows holds them

    @property
    def identifiers(self) -> list[str]:
        """With the column that groups or orders the folds."""
        names = [*identifiers(self.source.columns, self.choice.target), self.split.column]
        return [name for name in dict.fromkeys(names) if name]

    def get(self, build: Callable[..., T], *args: Hashable, cost: Estimate | None = None) -> T:
        """`build(task, *args)`, computed once."""
        return self.keep((build, *args), lambda: build(self.task, *args), cost)

    def fit(self, build: Callable[..., T], model: Model) -> T:
        """`build(task, model)`, which is about as much work as cross-validating the model."""
        return self.get(build, model, cost=self.fitting(model))

    def has(self, build: Callable[..., object], *args: Hashable) -> bool:
        return cache.of(public=self.source.public).has(self.key((build, *args)))

    def keep(
        self,
        name: Hashable,
        compute: Callable[[], T],
        cost: Estimate | None = None,
        watch: Watch | None = None,
    ) -> T:
        """`name` must hold everything, beyond the study, that the result depends on.

        Work that fits a model states its `cost`. The default is that of judging predictions.
        """
        cost = cost or partial(costs.scoring, self.task)
        results = cache.of(public=self.source.public)
        return results.get(self.key(name), compute, _("Fitting"), cost, watch)

    def fitting(self, model: Model, fits: int | None = None) -> Estimate:
        return partial(costs.fitting, self.task, model, fits)

    def key(self, *more: Hashable) -> Hashable:
        return self.rows.key, self.choice, self.split, self.standardize, *more

    def resplit(self, **changes: Any) -> "Study":
        task = self.task.resplit(**changes)
        return replace(self, split=task.split, task=task)


def split() -> Split:
    scheme, columns = splitting.SCHEME.get(), split_columns()
    return Split(
        scheme=scheme,
        column=splitting.SCHEME_COLUMN[scheme].among(columns, default=columns[0]) or None,
        folds=splitting.FOLDS.get(),
        valid_share=splitting.VALID_SHARE.get() / 100,
        seed=splitting.SEED.get(),
        stratify=splitting.STRATIFY.get(),
    )


def split_columns() -> list[str]:
    """The columns that the scheme can use, the likeliest first. "" is none, or file order."""
    scheme, columns = splitting.SCHEME.get(), tables.source().columns
    if scheme == "grouped":
        return group_options(columns, targets.target(targets.kind()))
    return time_options(columns) if scheme == "forward" else [""]


def rows() -> Rows:
    source, share, repairs = tables.source(), splitting.TEST_SHARE.get(), REPAIRS.get()
    key, table = (source.key, repairs), _repaired(source, repairs)
    file = other_files.test_file(source)
    if file and file.source:
        test = _repaired(file.source, repairs.for_other_rows)
        return Rows(key, table, test, file.source, file.content_id)
    if not share or other_files.awaited_test_file():
        return Rows(key, table)
    now = split()
    scheme = now.scheme if now.scheme in ("grouped", "forward") else "shuffled"
    by = Split(scheme, now.column)  # not the user's seed: trying seeds must not deal new test rows
    is_generated = tables.is_generated()

    def divide() -> Rows:
        kept, test = set_aside(table, share / 100, by)
        example = source.key if is_generated else ""  # it has many sets of rows
        test_id = fingerprint(example.encode() + test.rows.tobytes())
        return Rows((key, share, by), kept, test, test_id=test_id)

    return prepared(source, (key, share, by), divide)


def _repaired(source: Source, repairs: Repairs) -> Table:
    if repairs == Repairs():
        return source.table
    return prepared(source, (source.key, repairs), lambda: repaired(source.table, repairs))


def prepared(source: Source, key: Hashable, compute: Callable[[], T]) -> T:
    """The result of one pass over a table, computed once."""
    cost = partial(costs.one_pass, source.table)
    return cache.of(public=source.public).get(key, compute, _("Preparing the rows"), cost)


def of(choice: Choice) -> Study:
    """This target and these features, on the rows and the split that the settings describe."""
    source, kept, how = tables.source(), rows(), split()
    task = prepared(
        source,
        (kept.key, choice, how.column, how.scheme),
        lambda: make_task(kept.table, choice, how),
    )
    check_task(task, memory.limits())
    if splitting.LEAVE_ONE_OUT.get() and allows_leave_one_out(task):
        how = replace(how, leave_one_out=True)
    folds = min(how.folds, most_folds(task, memory.limits()))
    if folds < min(how.folds, task.most_folds):
        note = _("This server has memory for {folds} folds of so many rows.", folds=folds)
        task = replace(task, notes=(*task.notes, note))
    how = replace(how, folds=folds)
    standardize = splitting.STANDARDIZE.get()
    return Study(source, kept, choice, how, standardize, replace(task, split=how), REPAIRS.get())
