"""Which columns hold the truth, and which hold the predictions of a model made elsewhere."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import streamlit as st

from core.scoring import guesses
from core.scoring.grouping import Grouping, Role, group_columns
from core.scoring.imported_predictions import Predictions, Reading, read_predictions
from core.scoring.scored import Scored
from core.tables.columns import Column
from core.text import _, ngettext, sentences
from core.wording import listing, quoted

from ..state import cache, examples, study, tables
from ..state.language import translated
from ..state.settings import imported_predictions as settings
from ..state.source import Source, fingerprint
from . import controls, messages

T = TypeVar("T")


@dataclass(frozen=True)
class Imported:
    """What `Study` is to the other pages."""

    source: Source
    rows: study.Rows
    reading: Reading
    guessed: tuple[str, ...]  # the doubts about guesses that the user has not replaced

    def keep(self, name: Hashable, compute: Callable[[], T]) -> T:
        return _kept(self.source, (self.rows.key, self.reading, name), compute)

    @property
    def found(self) -> Predictions:
        frame, columns = self.rows.table.frame, self.source.columns
        return self.keep("read", lambda: read_predictions(frame, columns, self.reading))

    def scored(self, model: str) -> Scored:
        found = self.found
        return self.keep(("scored", model), lambda: Scored.imported(found, model))

    @property
    def doubts(self) -> tuple[str, ...]:
        return *self.guessed, *self.found.doubts

    @property
    def reading_id(self) -> str:
        return fingerprint(repr(self.reading))

    @property
    def in_doubt(self) -> bool:
        return bool(self.doubts) and settings.CONFIRMED.get() != self.reading_id


def _kept(source: Source, key: Hashable, compute: Callable[[], T]) -> T:
    return study.prepared(source, (source.key, key), compute)


def pick_imported() -> Imported:
    """Draw the choice of columns in the sidebar, and what the user must know of it on the page."""
    source, rows = tables.source(), study.rows()
    if source.public and not tables.course_project():
        source = cache.shared(examples.predictions_example)
        rows = study.Rows(source.key, source.table)
        messages.note(
            _("This is an example. Upload a table of true values and predictions or scores.")
        )
    with st.sidebar:
        reading, doubts = _pick_reading(source)
    if not reading.names:
        messages.info(_("In the sidebar, pick the true values and the predictions or scores."))
        st.stop()
    now = Imported(source, rows, reading, tuple(doubt for doubt in doubts if doubt))
    _count_rows_left_out(now)
    if now.in_doubt:
        way_out = _("No winner is named until you confirm this, or correct it in the sidebar.")
        confirm = partial(settings.CONFIRMED.put, now.reading_id)
        left, right = st.columns([5, 1], vertical_alignment="center")
        with left:
            messages.warning(sentences(*now.doubts, way_out))
        with right:
            controls.button(_("Confirm this reading"), "confirm_reading", confirm)
    elif now.found.doubts:
        messages.note(sentences(*now.found.doubts))
    return now


def _count_rows_left_out(now: Imported) -> None:
    kept = len(now.rows.table.frame)
    if hidden := len(now.source.table.frame) - kept:
        messages.note(
            ngettext(
                "{count:,} row is set aside for testing, and is not scored here.",
                "{count:,} rows are set aside for testing, and are not scored here.",
                hidden,
            )
        )
    if gaps := kept - len(now.found.y):
        messages.note(
            ngettext(
                "{count:,} row lacks a true value or a prediction, and is left out.",
                "{count:,} rows lack a true value or a prediction, and are left out.",
                gaps,
            )
        )


def _pick_reading(source: Source) -> tuple[Reading, list[str]]:
    frame, columns = source.table.frame, source.columns
    usable = [n for n, c in columns.items() if c.kind in ("number", "category")] or list(columns)
    likely = _kept(source, "truth", lambda: guesses.guess_truth(frame, columns))
    name = controls.select(_("True values"), settings.TRUTH, usable, default=likely.value)
    truth, doubts = columns[name], [] if settings.TRUTH.is_chosen() else [likely.doubt]
    offered = _kept(source, ("of", name), lambda: guesses.guess_predictions(frame, columns, name))
    names = controls.several(
        _("Predictions or scores"),
        settings.PREDICTIONS.of(usable.index(name)),
        [other for other in usable if other != name],
        default=tuple(offered),
    )
    if names == tuple(offered):
        doubts.append(guesses.doubt_about(names, columns, name))
    predictions = [columns[own] for own in names]
    classify = guesses.guess_classes(truth, predictions)
    if truth.classes and truth.amounts:
        classify = controls.toggle(_("They are classes"), settings.ARE_CLASSES, default=classify)
    if not (classify and truth.values):
        return Reading(name, names, classify), doubts

    guessed = _kept(source, (name, names), lambda: group_columns(frame, columns, name, names))
    grouping = _pick_grouping(guessed, truth, list(columns))
    doubts += grouping.doubts
    positive = None
    if guesses.needs_positive_class(truth, predictions, grouping):
        positive, doubt = _pick_positive(source, truth, grouping)
        doubts.append(doubt)
    return Reading(name, names, classify, tuple(grouping.roles.items()), positive), doubts


def _pick_positive(source: Source, truth: Column, grouping: Grouping) -> tuple[str, str]:
    """The class, and the doubt about it, if any."""
    key = "positive", truth.name, tuple(grouping.roles.items())
    likely = _kept(source, key, lambda: guesses.guess_positive(source.table.frame, truth, grouping))
    if any(role.label is None for role in grouping.roles.values()):
        label = _("The scores are for the class")
    else:
        label = _("Positive class")
    positive = controls.select(label, settings.POSITIVE, truth.values, default=likely.value)
    return positive, "" if settings.POSITIVE.is_chosen() else likely.doubt


def _pick_grouping(guessed: Grouping, truth: Column, columns: list[str]) -> Grouping:
    if not guessed.roles:
        return guessed
    models = dict.fromkeys([*(role.model for role in guessed.roles.values()), *guessed.roles])
    labels = [*truth.values, *(role.label for role in guessed.roles.values() if role.label)]
    classes = {"": _("The positive class")} | {label: label for label in labels}
    roles = {}
    for name, role in guessed.roles.items():
        model = settings.MODEL_OF.of(columns.index(name)).among(models, role.model)
        label = settings.CLASS_OF.of(columns.index(name)).among(classes, role.label or "")
        roles[name] = Role(model, label or None)
    _describe(roles)
    with st.expander(translated(_("Correct a column's model or class"))):
        name = controls.select(_("Column"), settings.CORRECTED, list(roles))
        own, place = roles[name], columns.index(name)
        model_of, class_of = settings.MODEL_OF.of(place), settings.CLASS_OF.of(place)
        controls.select(_("Its model"), model_of, list(models), default=own.model)
        controls.select(_("Its class"), class_of, classes, default=own.label or "")
    return guessed if roles == guessed.roles else Grouping(roles)


def _describe(roles: dict[str, Role]) -> None:
    parts = defaultdict(list)
    for name, role in roles.items():
        label = quoted(role.label) if role.label else _("the positive class")
        parts[role.model].append(_("{column} for {label}", column=name, label=label))
    for model, own in parts.items():
        if len(own) > 1:
            messages.note(_("Model {model}: {columns}.", model=quoted(model), columns=listing(own)))
        else:
            messages.note(_("A model by itself: {column}.", column=own[0]))
