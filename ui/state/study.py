"""The task that a page works on, as the settings now describe it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from core import Table
from core.selection.budget import allows_leave_one_out, check_task
from core.tables.columns import Choice, Column
from core.tables.splits import Split
from core.tables.task import Task, make_task
from core.tables.test_rows import set_aside
from core.text import _, ngettext

from ..host import memory
from . import cache, files, tables, targets
from .cache import Kind
from .settings import splitting
from .source import Source, fingerprint

T = TypeVar("T")


@dataclass(frozen=True)
class Rows:
    """A table less its test rows. No page but the verdict looks at `test`."""

    key: Hashable
    table: Table = field(compare=False)
    test: Table | None = field(compare=False, default=None)
    test_file: Source | None = field(compare=False, default=None)  # if that is where they are from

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

    def get(self, build: Callable[..., T], *args: Hashable, kind: Kind = "results") -> T:
        """`build(task, *args)`, computed once."""
        return self.keep((build, *args), lambda: build(self.task, *args), kind)

    def has(self, build: Callable[..., object], *args: Hashable, kind: Kind = "results") -> bool:
        return cache.shelf(kind, public=self.source.public).has(self.key((build, *args)))

    def keep(self, name: Hashable, compute: Callable[[], T], kind: Kind = "results") -> T:
        """`name` must hold everything, beyond the study, that the result depends on."""
        return cache.shelf(kind, public=self.source.public).get(
            self.key(name), compute, _("Fitting")
        )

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
    scheme, columns = splitting.SCHEME.get(), tables.source().columns.values()
    if scheme == "grouped":
        target = targets.target(targets.kind())

        def unlikely(c: Column) -> tuple[bool, ...]:
            return c.name == target, 0 < len(c.values) < 5, c.kind != "category", not c.values

        return [column.name for column in sorted(columns, key=unlikely)]
    if scheme == "forward":
        dates = [column.name for column in columns if column.kind == "date"]
        numbers = [column.name for column in columns if column.kind == "number"]
        return [*dates, "", *numbers]
    return [""]


def rows() -> Rows:
    source, share = tables.source(), splitting.TEST_SHARE.get()
    file = files.test_file(source)
    if file and file.source:
        return Rows(source.key, source.table, file.source.table, file.source)
    if not share or files.awaited_test_file():
        return Rows(source.key, source.table)
    now = split()
    scheme = now.scheme if now.scheme in ("grouped", "forward") else "shuffled"
    by = Split(scheme, now.column)  # not the user's seed: trying seeds must not deal new test rows
    key = source.key, share, by
    return cache.shelf("rows", public=source.public).get(
        key, lambda: Rows(key, *set_aside(source.table, share / 100, by)), _("Setting rows aside")
    )


def of(choice: Choice) -> Study:
    """This target and these features, on the rows and the split that the settings describe."""
    source, kept, how = tables.source(), rows(), split()
    task = cache.shelf("rows", public=source.public).get(
        (kept.key, choice, how.column, how.scheme),
        lambda: make_task(kept.table, choice, how),
        _("Preparing the rows"),
    )
    check_task(task, memory.limits())
    if splitting.LEAVE_ONE_OUT.get() and allows_leave_one_out(task):
        how = replace(how, leave_one_out=True)
    how = replace(how, folds=min(how.folds, task.most_folds))
    return Study(source, kept, choice, how, splitting.STANDARDIZE.get(), replace(task, split=how))


def note_tuning(kept: Rows) -> None:
    seen, this = splitting.TUNED_ON.get(), fingerprint(repr(kept.key))
    if this not in seen:
        splitting.TUNED_ON.put((*seen, this))


def was_tuned_on_other_rows(kept: Rows) -> bool:
    return any(seen != fingerprint(repr(kept.key)) for seen in splitting.TUNED_ON.get())
