"""The sidebar's choice of target, classes and features."""

from dataclasses import replace

import streamlit as st

from core import InputError, Table
from core.tables.class_coverage import rare_classes, unseen_classes
from core.tables.columns import Choice, default_cut, default_features, target_options
from core.text import _

from ..state import cache, study, tables, targets
from ..state.settings.task import BY_CUT, CUT, FEATURES, KIND, POSITIVE, TARGET
from ..state.source import Source
from ..state.study import Study
from . import controls, messages


def pick_study(
    *, classify: bool | None = None, two_classes: bool = False, tuning: bool = True
) -> Study:
    """Draw the task's controls and notes in the sidebar. `classify=None` lets the user pick."""
    source, rows = tables.source(), study.rows()
    with st.sidebar:
        choice = _choose(source, rows.table, classify=classify)
    if two_classes:
        choice = _with_two_classes(source, choice)
    now = study.of(choice)
    with st.sidebar:
        for note in now.task.notes:
            messages.note(note)
        if trouble := rare_classes(now.task) or now.get(unseen_classes, kind="figures"):
            messages.warning(trouble)
    if tuning:
        study.note_tuning(rows)
    return now


def _choose(source: Source, rows: Table, *, classify: bool | None) -> Choice:
    """`rows` leaves the test rows out."""
    if classify is None:
        classify = controls.segments(_("Predict"), KIND, default=targets.kind()) == "class"
    kind, columns = "class" if classify else "number", source.columns
    choice = Choice(_target(source, kind), (), classify)
    if classify:
        choice = _classes(source, rows, choice)
    features = controls.several(
        _("Features"),
        FEATURES[kind],
        [name for name, c in columns.items() if name != choice.target and c.kind != "text"],
        default=default_features(columns, choice.target),
        help=_("The columns to predict it from. Identifiers and constants start left out."),
    )
    return replace(choice, features=features)


def _target(source: Source, kind: str) -> str:
    classify, likely = kind == "class", targets.target(kind)
    if likely is None:
        raise InputError(
            f"This table has no column of {'classes or ' * classify}numbers to predict. "
            "If one was misread, set its type under Reading on the Data page."
        )

    def store(name: str) -> None:
        TARGET[kind].put(name)
        if classify:
            POSITIVE.put(())
            CUT.forget()
            BY_CUT.forget()

    options, help = target_options(source.columns, classify=classify), _("What to predict.")
    return controls.select(
        _("Target"), TARGET[kind], options, default=likely, store=store, help=help
    )


def _classes(source: Source, rows: Table, choice: Choice) -> Choice:
    column, values = source.columns[choice.target], rows.frame[choice.target]
    by_cut = column.kind == "number" and not column.classes
    if column.amounts and column.values:
        by_cut = controls.toggle(_("Cut it into two classes"), BY_CUT, default=by_cut)
    if by_cut:
        shelf, key = cache.shelf("figures", public=source.public), (source.key, choice, len(values))
        middle = shelf.get(key, lambda: default_cut(values), _("Cutting"))
        help = _("Rows above this value are the positive class. It starts at the median.")
        cut = controls.number(_("Cut at"), CUT, default=middle, format="%g", help=help)
        return replace(choice, cut=cut)
    labels = column.values or [str(label) for label in values.cat.categories[:1000]]
    positive = controls.several(
        _("Positive class"),
        POSITIVE,
        labels,
        placeholder=labels[-1] if len(labels) == 2 else _("None: keep every class"),
        help=_("The class to find. Pick several to join them."),
    )
    return replace(choice, positive=positive)


def _with_two_classes(source: Source, choice: Choice) -> Choice:
    labels = source.columns[choice.target].values
    if not choice.classify or len(labels) <= 2 or choice.cut is not None or choice.positive:
        return choice
    messages.note(
        _(
            'This needs two classes, so it takes "{label}" against the rest. '
            "Pick other positive classes in the sidebar.",
            label=labels[-1],
        )
    )
    return replace(choice, positive=labels[-1:])
