"""The sidebar's choice of target, classes and features."""

from dataclasses import replace

import streamlit as st

from core import InputError, Table
from core.tables.columns import (
    Choice,
    default_cut,
    default_features,
    default_target,
    starts_with_classes,
    target_options,
)

from ..state import cache, settings
from ..state.uploads import Source
from . import controls, sidebar


def likely_kind() -> str:
    """The kind of task that was chosen, or else the one that the last usable column fits."""
    source = sidebar.source()
    classes = starts_with_classes(source.columns, len(source.table.frame))
    return settings.get("task", "class" if classes else "number")


def likely_target(kind: str) -> str | None:
    """The target that was chosen for this kind of task, or else the last column that fits."""
    source, classify = sidebar.source(), kind == "class"
    last = default_target(source.columns, len(source.table.frame), classify=classify)
    options = target_options(source.columns, classify=classify)
    return last and controls.choice(f"{kind}_target", options, last)


def choose(source: Source, rows: Table, *, classify: bool | None) -> Choice:
    """`rows` leaves the test rows out. `classify=None` lets the user pick the kind of task."""
    with st.sidebar:
        if classify is None:
            kinds = {"number": "A number", "class": "A class"}
            classify = controls.segments("Predict", "task", kinds, likely_kind()) == "class"
        kind, columns = "class" if classify else "number", source.columns
        choice = Choice(_target(source, kind), (), classify)
        if classify:
            choice = _classes(source, rows, choice)
        features = controls.several(
            "Features",
            f"{kind}_features",
            [name for name, c in columns.items() if name != choice.target and c.kind != "text"],
            default_features(columns, choice.target),
            help="The columns to predict it from. Identifiers and constants start left out.",
        )
    return replace(choice, features=features)


def _target(source: Source, kind: str) -> str:
    key, classify, likely = f"{kind}_target", kind == "class", likely_target(kind)
    if likely is None:
        raise InputError(
            f"This table has no column of {'classes or ' * classify}numbers to predict. "
            "If one was misread, set its type under Reading on the Data page."
        )

    def store(name: str) -> None:
        settings.put(key, name)
        if classify:
            settings.put("positive", ())
            settings.forget("cut", "by_cut")

    options = target_options(source.columns, classify=classify)
    return controls.select("Target", key, options, likely, store=store, help="What to predict.")


def _classes(source: Source, rows: Table, choice: Choice) -> Choice:
    column, values = source.columns[choice.target], rows.frame[choice.target]
    by_cut = column.kind == "number" and not column.classes
    if column.amounts and column.values:
        by_cut = controls.toggle("Cut it into two classes", "by_cut", by_cut)
    if by_cut:
        shelf, key = cache.shelf("figures", public=source.public), (source.key, choice, len(values))
        middle = shelf.get(key, lambda: default_cut(values), "Cutting")
        help = "Rows above this value are the positive class. It starts at the median."
        cut = controls.number("Cut at", "cut", middle, -1e300, 1e300, format="%g", help=help)
        return replace(choice, cut=cut)
    labels = column.values or [str(label) for label in values.cat.categories[:1000]]
    positive = controls.several(
        "Positive class",
        "positive",
        labels,
        (),
        placeholder=labels[-1] if len(labels) == 2 else "None: keep every class",
        help="The class to find. Pick several to join them.",
    )
    return replace(choice, positive=positive)
