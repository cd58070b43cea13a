"""The task that a page works on, as chosen in the rest of the sidebar and on the Data page."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

from core import InputError, Table
from core.budget import allows_leave_one_out, check_task
from core.columns import Choice, default_cut, default_features, default_target, target_options
from core.reserve import set_aside
from core.splits import SCHEMES, Split
from core.task import Task, make_task, rare_classes

from . import cache, controls, host, messages, settings, sidebar
from .uploads import Source

T = TypeVar("T")

VALID_SHARES, TEST_SHARES, FOLDS = range(10, 61), range(0, 45, 5), range(2, 21)
MAX_SEED = 2**31 - 1


@dataclass(frozen=True)
class Rows:
    """A table less its test rows. No page but the verdict looks at `test`."""

    key: Hashable
    table: Table = field(compare=False)
    test: Table | None = field(compare=False)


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
        ranked = sorted(columns, key=lambda c: (0 < len(c.values) < 5, c.kind != "category"))
        return [column.name for column in ranked]
    if scheme == "forward":
        dates, numbers = ([c.name for c in columns if c.kind == k] for k in ("date", "number"))
        return [*dates, "", *numbers]
    return [""]


def rows() -> Rows:
    source, share = sidebar.source(), controls.nearest("test_share", TEST_SHARES, 0).value
    if not share:
        return Rows(source.key, source.table, None)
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
    source = sidebar.source()
    with st.sidebar:
        if classify is None:
            kinds = {"number": "A number", "class": "A class"}
            classify = controls.segments("Predict", "task", kinds, likely_kind()) == "class"
        choice = _choose(source, classify=classify)
    labels = source.columns[choice.target].values
    if two_classes and classify and len(labels) > 2 and not choice.positive and choice.cut is None:
        choice = replace(choice, positive=labels[-1:])
        messages.note(
            f'This needs two classes, so it takes "{labels[-1]}" against the rest. Pick other positive classes in the sidebar.'
        )

    kept, how, standardize = rows(), split(), settings.get("standardize", True)
    task = cache.shelf("rows", public=source.public).get(
        (kept.key, choice, how.column, how.scheme),
        lambda: make_task(kept.table, choice, how),
        "Preparing the rows",
    )
    check_task(task, host.limits())
    if settings.get("leave_one_out", False) and allows_leave_one_out(task):
        how = replace(how, leave_one_out=True)
    how = replace(how, folds=min(how.folds, task.most_folds))
    task = replace(task, split=how, standardize=standardize)
    with st.sidebar:
        for note in task.notes:
            messages.note(note)
        if rare := rare_classes(task):
            messages.warning(rare)
    if tuning:
        settings.put("tuned_on", settings.get("tuned_on", frozenset[Hashable]()) | {kept.key})
    return Study(source, kept, choice, how, standardize, task)


def likely_kind() -> str:
    """The kind of task that the table's last usable column fits."""
    fitting = [
        c for c in sidebar.source().columns.values() if (c.classes or c.amounts) and not c.unusable
    ]
    return settings.get("task", "number" if fitting and fitting[-1].amounts else "class")


def _choose(source: Source, *, classify: bool) -> Choice:
    kind, columns, frame = "class" if classify else "number", source.columns, source.table.frame
    likely = default_target(columns, len(frame), classify=classify)
    if likely is None:
        raise InputError(
            f"This table has no column of {'classes or ' * classify}numbers to predict. "
            "If one was misread, set its type under Reading on the Data page."
        )

    def new_target(name: str) -> None:
        settings.put(f"{kind}_target", name)
        if classify:
            settings.put("positive", ())
            settings.forget("cut", "by_cut")

    options = target_options(columns, classify=classify)
    target = controls.select(
        "Target", f"{kind}_target", options, likely, store=new_target, help="The column to predict."
    )
    choice = Choice(target, (), classify)
    if classify:
        choice = _choose_classes(source, choice)
    usable = [name for name, column in columns.items() if name != target and column.kind != "text"]
    features = controls.several(
        "Features",
        f"{kind}_features",
        usable,
        default_features(columns, target),
        help="The columns to predict it from. Identifiers, free text and constants start left out.",
    )
    return replace(choice, features=features)


def _choose_classes(source: Source, choice: Choice) -> Choice:
    column = source.columns[choice.target]
    by_cut = column.kind == "number" and not column.classes
    if column.amounts and column.values:
        by_cut = controls.toggle("Cut it into two classes", "by_cut", by_cut)
    if by_cut:
        values = source.table.frame[choice.target]
        middle = cache.shelf("figures", public=source.public).get(
            (source.key, choice.target), lambda: default_cut(values), "Finding the median"
        )
        help = "Rows above this value are the positive class. It starts at the median."
        cut = controls.number("Cut at", "cut", middle, -1e300, 1e300, format="%g", help=help)
        return replace(choice, cut=cut)
    labels = column.values or [
        str(label) for label in source.table.frame[choice.target].cat.categories[:1000]
    ]
    positive = controls.several(
        "Positive class",
        "positive",
        labels,
        (),
        placeholder=labels[-1] if len(labels) == 2 else "None: keep every class",
        help="The class to find. Pick several to join them.",
    )
    return replace(choice, positive=positive)
