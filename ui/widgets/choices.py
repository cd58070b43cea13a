"""The sidebar's choice of target, classes and features."""

from dataclasses import replace
from functools import partial

import streamlit as st

from core import InputError
from core.tables.class_coverage import rare_classes, unseen_classes
from core.tables.classes import default_cut
from core.tables.columns import Choice, Column, TaskKind, default_features
from core.tables.repairs import Repairs
from core.tables.targets import target_options
from core.text import _, sentences
from core.wording import quoted

from ..live.display import LABEL, without_middle
from ..state import looks, study, tables, targets
from ..state.settings.task import (
    AGAINST_THE_REST,
    BY_CUT,
    CUT,
    FEATURES,
    KIND,
    POSITIVE,
    POSITIVE_NAME,
    REPAIRS,
    TARGET,
)
from ..state.source import Source
from ..state.study import Rows, Study
from . import controls, messages

MOST_LABELS = 1_000


def pick_study(
    *, classify: bool | None = None, two_classes: bool = False, tuning: bool = True
) -> Study:
    """Draw the task's controls and notes in the sidebar. `classify=None` lets the user pick."""
    source, rows = tables.source(), study.rows()
    with st.sidebar:
        choice = _choose(source, rows, classify=classify)
        _repairs()
    if targets.is_guess(_kind(choice.classify)):
        _own_up_to_the_guess(choice)
    if two_classes:
        choice = _with_two_classes(source.columns[choice.target], choice)
    now = study.of(choice)
    with st.sidebar:
        for note in now.task.notes:
            messages.note(note)
        if trouble := rare_classes(now.task) or now.get(unseen_classes):
            messages.warning(trouble)
    if tuning:
        looks.note_tuning(rows)
    return now


def _kind(classify: bool) -> TaskKind:
    return "class" if classify else "number"


def _choose(source: Source, rows: Rows, *, classify: bool | None) -> Choice:
    if classify is None:
        classify = controls.segments(_("Predict"), KIND, default=targets.kind()) == "class"
    kind, columns = _kind(classify), source.columns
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


def _target(source: Source, kind: TaskKind) -> str:
    likely = targets.target(kind)
    if likely is None:
        lack = {
            "number": _("This table has no column of numbers to predict."),
            "class": _("This table has no column of classes or numbers to predict."),
        }
        way_out = _("If one was misread, set its type under Reading on the Data page.")
        raise InputError(sentences(lack[kind], way_out))

    def store(name: str) -> None:
        TARGET[kind].put(name)
        if kind == "class":
            POSITIVE.put(())
            for setting in (POSITIVE_NAME, CUT, BY_CUT):
                setting.forget()

    label = _("Target (a guess)") if targets.is_guess(kind) else _("Target")
    options, help = target_options(source.columns, kind), _("What to predict.")
    return controls.select(label, TARGET[kind], options, default=likely, store=store, help=help)


def _own_up_to_the_guess(choice: Choice) -> None:
    """On the page itself, since the sidebar may be closed."""
    guess = _(
        "The target {target} is a guess. Keep it, or pick another in the sidebar.",
        target=quoted(choice.target),
    )
    keep = partial(TARGET[_kind(choice.classify)].put, choice.target)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="content"):
            messages.note(guess)
        controls.button(_("Keep this target"), "keep_target", keep, icon=":material/check:")


def _classes(source: Source, rows: Rows, choice: Choice) -> Choice:
    column, values = source.columns[choice.target], rows.table.frame[choice.target]
    by_cut = column.kind == "number" and not column.classes
    if column.amounts and column.values:
        by_cut = controls.toggle(_("Cut it into two classes"), BY_CUT, default=by_cut)
    if not by_cut:
        labels = column.values or tuple(map(str, values.cat.categories[:MOST_LABELS]))
        return _positive(column, labels, choice)
    middle = study.prepared(
        source, (default_cut, rows.key, choice.target), lambda: default_cut(values)
    )
    help = _("Rows above this value are the positive class. It starts at the median.")
    cut = controls.number(_("Cut at"), CUT, default=middle, format="%g", help=help)
    return replace(choice, cut=cut)


def _positive(column: Column, labels: tuple[str, ...], choice: Choice) -> Choice:
    usual = (column.positive,) if len(labels) == 2 else ()
    by_name = _short_names(labels)
    picked = controls.several(
        _("Positive class"),
        POSITIVE,
        list(by_name),
        placeholder=_short(usual[0]) if usual else _("None: keep every class"),
        help=_(
            "The class to find. Of two it starts as the yes, or else the rarer one. "
            "Pick several to join them."
        ),
    )
    choice = replace(choice, positive=tuple(by_name[name] for name in picked) or usual)
    if len(picked) < 2:
        return choice
    name, example = POSITIVE_NAME.get(), _("A name for them together")
    controls.text(_("Call them"), POSITIVE_NAME, name, POSITIVE_NAME.put, placeholder=example)
    return replace(choice, positive_name=_short(name.strip()))


def _short(label: str) -> str:
    return without_middle(label, LABEL)


def _short_names(labels: tuple[str, ...]) -> dict[str, str]:
    """Each label by the name that the browser and the saved choices know it by."""
    by_name: dict[str, str] = {}
    for place, label in enumerate(labels, start=1):
        name = _short(label)
        by_name[f"{name} ({place})" if name in by_name else name] = label
    return by_name


def _with_two_classes(column: Column, choice: Choice) -> Choice:
    if not choice.classify or len(column.values) <= 2 or choice.cut is not None or choice.positive:
        return choice
    label = AGAINST_THE_REST.among(column.values, default=column.positive)
    messages.note(
        _(
            "This needs two classes, so it takes {label} against the rest. "
            "Pick other positive classes in the sidebar.",
            label=quoted(label),
        )
    )
    return replace(choice, positive=(label,))


def _repairs() -> None:
    repairs = REPAIRS.get()
    if repairs != Repairs():
        messages.note(repairs.description)
        controls.button(_("Undo"), "undo_repairs", REPAIRS.forget, icon=":material/undo:")
