"""The task that a page works on, as the settings now describe it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

from core import Table
from core.selection.budget import allows_leave_one_out, check_task
from core.tables.class_coverage import rare_classes, unseen_classes
from core.tables.columns import Choice, Column
from core.tables.splits import SCHEMES, Split
from core.tables.task import Task, make_task
from core.tables.test_rows import set_aside

from ..host import memory
from ..widgets import choices, controls, messages, sidebar
from . import cache, settings
from .uploads import Source

T = TypeVar("T")

VALID_SHARES, TEST_SHARES, FOLDS = range(10, 61), range(0, 45, 5), range(2, 21)
MAX_SEED = 2**31 - 1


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
        rows = f"{len(self.test.frame):,} rows"
        return f"the {rows} of {self.test_file.name}" if self.test_file else f"{rows}, set aside"


@dataclass(frozen=True)
class Study:
    """Equal studies give equal results, so this is the cache key; no rows are ever hashed."""

    source: Source
    rows: Rows
    choice: Choice
    split: Split
    standardize: bool
    task: Task = field(compare=False)

    def get(self, build: Callable[..., T], *args: Hashable, kind: str = "results") -> T:
        """`build(task, *args)`, computed once."""
        return self.keep((build, *args), lambda: build(self.task, *args), kind)

    def has(self, build: Callable[..., Any], *args: Hashable, kind: str = "results") -> bool:
        return cache.shelf(kind, public=self.source.public).has(self.key((build, *args)))

    def keep(self, name: Hashable, compute: Callable[[], T], kind: str = "results") -> T:
        """`name` must hold everything, beyond the study, that the result depends on."""
        return cache.shelf(kind, public=self.source.public).get(self.key(name), compute, "Fitting")

    def key(self, *more: Hashable) -> Hashable:
        return self.rows.key, self.choice, self.split, self.standardize, *more

    def resplit(self, **changes: Any) -> "Study":
        task = self.task.resplit(**changes)
        return replace(self, split=task.split, task=task)


def split() -> Split:
    scheme, columns = controls.choice("scheme", SCHEMES, "shuffled"), split_columns()
    return Split(
        scheme=scheme,
        column=controls.choice(f"{scheme}_by", columns, columns[0]) or None,
        folds=controls.nearest("folds", FOLDS, 5).value,
        valid_share=controls.nearest("valid_share", VALID_SHARES, 33).value / 100,
        seed=controls.bounded("seed", 42, 0, MAX_SEED),
        stratify=settings.get("stratify", True),
    )


def split_columns() -> list[str]:
    """The columns that the scheme can use, the likeliest first. "" is none, or file order."""
    scheme, columns = settings.get("scheme", ""), sidebar.source().columns.values()
    if scheme == "grouped":
        target = choices.likely_target(choices.likely_kind())

        def unlikely(c: Column) -> tuple[bool, ...]:
            return c.name == target, 0 < len(c.values) < 5, c.kind != "category", not c.values

        return [column.name for column in sorted(columns, key=unlikely)]
    if scheme == "forward":
        dates, numbers = ([c.name for c in columns if c.kind == k] for k in ("date", "number"))
        return [*dates, "", *numbers]
    return [""]


def rows() -> Rows:
    source, share = sidebar.source(), controls.nearest("test_share", TEST_SHARES, 0).value
    if (file := sidebar.test_file()) or not share:
        return Rows(source.key, source.table, file.table if file else None, file)
    now = split()
    scheme = now.scheme if now.scheme in ("grouped", "forward") else "shuffled"
    by = Split(scheme, now.column)  # not the user's seed: trying seeds must not deal new test rows
    key = source.key, share, by
    return cache.shelf("rows", public=source.public).get(
        key, lambda: Rows(key, *set_aside(source.table, share / 100, by)), "Setting rows aside"
    )


def current(
    *, classify: bool | None = None, two_classes: bool = False, tuning: bool = True
) -> Study:
    """Draw the task's controls, and make the task. `classify=None` lets the user pick its kind."""
    source, kept = sidebar.source(), rows()
    choice = choices.choose(source, kept.table, classify=classify)
    labels, as_they_are = source.columns[choice.target].values, choice.cut is None
    if two_classes and choice.classify and len(labels) > 2 and as_they_are and not choice.positive:
        choice = replace(choice, positive=labels[-1:])
        messages.note(
            f'This needs two classes, so it takes "{labels[-1]}" against the rest. '
            "Pick other positive classes in the sidebar."
        )

    how, standardize = split(), settings.get("standardize", True)
    task = cache.shelf("rows", public=source.public).get(
        (kept.key, choice, how.column, how.scheme),
        lambda: make_task(kept.table, choice, how),
        "Preparing the rows",
    )
    check_task(task, memory.limits())
    if settings.get("leave_one_out", False) and allows_leave_one_out(task):
        how = replace(how, leave_one_out=True)
    how = replace(how, folds=min(how.folds, task.most_folds))
    task = replace(task, split=how)
    study = Study(source, kept, choice, how, standardize, task)
    with st.sidebar:
        for note in task.notes:
            messages.note(note)
        if trouble := rare_classes(task) or study.get(unseen_classes, kind="figures"):
            messages.warning(trouble)
    if tuning:
        settings.put("tuned_on", settings.get("tuned_on", frozenset[Hashable]()) | {kept.key})
    return study
