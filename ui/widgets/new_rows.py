"""A file of rows to predict: its predictions, how it differs from the table, and the download."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.export import new_rows_table, to_csv
from core.prediction.intervals import most_coverage
from core.prediction.predictor import Predictions, Predictor
from core.prediction.unlike import Unlike
from core.selection.verdict import Verdict
from core.tables.repairs import repaired
from core.text import _, ngettext, sentences
from core.wording import percent, quoted

from ..state import cache, costs, language, other_files
from ..state.language import translated
from ..state.settings.prediction import COVERAGE, COVERAGES
from ..state.source import Source
from ..state.study import Study
from . import controls, downloads, messages, rows, uploaders

SAID_AT_ONCE = 3


def chooser(now: Study) -> Source | None:
    """The file, if there is one and it could be read."""
    is_shown, slot = uploaders.new_rows(), other_files.current().new_rows
    file = slot.read_like(now.source)
    if file and not is_shown:
        with st.container(horizontal=True, vertical_alignment="center"):
            messages.note(_("The new rows are those of {file}.", file=quoted(file.name)))
            controls.button(_("Forget them"), "forget_new_rows", slot.clear)
    uploaders.say_why_unread(slot)
    return file.source if file and not file.error else None


def coverage(found: Verdict) -> float:
    """The user's, or the nearest that the rows allow."""
    return COVERAGE.nearest(_coverages(found)).value / 100


def pick_coverage(found: Verdict) -> None:
    names = {value: percent(value / 100) for value in _coverages(found)}
    help = _("The share of true values that the intervals should hold. More takes more rows.")
    shown = COVERAGE.nearest(list(names)).value
    controls.select(_("Interval coverage"), COVERAGE, names, value=shown, help=help)


def predict(now: Study, found: Verdict, predictor: Predictor, file: Source) -> Predictions:
    def compute() -> Predictions:
        cleaned = repaired(file.table, now.repairs.for_other_rows)
        return predictor.predict(now.rows.table.frame, cleaned)

    key = now.key("predictions", found.chosen.model, file.key)
    cost = partial(costs.predicting, now.task, file.table)
    return cache.of(public=False).get(key, compute, _("Predicting"), cost)


def say_what_is_unlike(unlike: Unlike) -> None:
    said = [*unlike.shifts, *(oddity.sentence for oddity in unlike.oddities)]
    if not said:
        return
    marked = ""
    if len(unlike.is_marked) > 1 and unlike.is_marked.any():
        marked = ngettext(
            "{count:,} of the {rows:,} rows is unlike the training rows, and is marked.",
            "{count:,} of the {rows:,} rows are unlike the training rows, and are marked.",
            unlike.is_marked.sum(),
            rows=len(unlike.is_marked),
        )
    doubt = _("The verdict's error may not hold for such rows.")
    messages.warning(sentences(marked, *said[:SAID_AT_ONCE], doubt))
    if len(said) > SAID_AT_ONCE:
        _folded(_("Every difference from the training rows"), said)


def offer(found: Verdict, predictions: Predictions, file: Source) -> None:
    """The download holds the file's own values, before any repair."""
    share, catalogue = coverage(found), language.catalogue()

    def everything() -> bytes:
        return to_csv(new_rows_table(found, predictions, file.table.frame, share, catalogue))

    downloads.button(
        translated(_("Download the predictions")),
        everything,
        "foldwise-new-rows.csv",
        costs.writing(file.table.frame.size + costs.answers(found.task, len(file.table.frame))),
        key="download_predictions",
        icon=":material/download:",
        type="primary",
    )
    given = file.table.frame.iloc[: rows.MOST_ROWS, : rows.MOST_COLUMNS]
    first = new_rows_table(found, predictions, given, share, catalogue)
    added_first = [*first.columns[given.shape[1] :], *given]
    rows.grid(first[added_first], height=280)
    if cut := rows.what_is_cut(*file.table.frame.shape):
        messages.note(cut)
    for doubt in file.table.format.doubts:
        messages.info(doubt)
    if file.table.notes:
        _folded(_("How the file was read"), file.table.notes)


def _coverages(found: Verdict) -> list[int]:
    return [value for value in COVERAGES if value / 100 <= most_coverage(found.chosen.scored)]


def _folded(label: str, said: Sequence[str]) -> None:
    with st.expander(translated(label)):
        for sentence in said:
            messages.note(sentence)
