"""The test rows: where they come from, their score, and how far that score can still be trusted."""

from functools import partial

import streamlit as st

from core.selection.test_score import TestScore, score_test_rows
from core.selection.verdict import Verdict
from core.tables.matching import find_columns
from core.tables.test_rows import with_test_rows
from core.text import _, ngettext, sentences
from core.wording import listing, quoted

from ..live import View
from ..state import cache, looks, other_files, study, tables
from ..state.settings.splitting import TEST_SHARE, WANTED_LOOK
from ..state.source import Source, fingerprint
from ..state.study import Rows, Study
from ..views import test_score
from . import controls, messages, splitting, uploaders
from .component import show

COST_OF_SETTING_ASIDE_NOW = _(
    "Tuning has already seen this table's rows, so the score of any that are set aside now may "
    "flatter the model, and will carry a warning. Every page would also have fewer rows. "
    "A second file of new rows has neither cost."
)
SET_ASIDE_LATE = _("These rows were set aside after tuning began, so earlier choices saw them.")
MAY_FLATTER = _("Their score may flatter the model.")


def chooser() -> None:
    messages.markdown(
        _(
            "Tuning slowly fits the validation rows too. Test rows stay hidden from every page "
            "until the verdict scores them, so set them aside before you tune."
        )
    )
    cost = st.container()
    share, scheme, by = st.columns([2.4, 2, 1.4], gap="medium")
    uploaded = uploaders.test_file()
    file, awaited = other_files.test_file(tables.source()), other_files.awaited_test_file()
    with share:
        replaced = bool(awaited or (file and file.source))
        controls.slider(_("Test share"), TEST_SHARE, format="%d%%", disabled=replaced)
    with scheme:
        splitting.scheme()
    with by:
        splitting.scheme_column()

    rows = study.rows()
    with cost:
        _say_the_cost(rows)
    uploaders.say_why_unread(other_files.current().test)
    if rows.test:
        origin = _("The test rows are {origin}.", origin=rows.origin)
        messages.note(sentences(origin, _looks_so_far(rows)))
    if rows.test_file:
        _check_the_file(rows, rows.test_file)
    _ask_for_the_test_file()
    if (file or awaited) and not uploaded:
        controls.button(_("Forget the test file"), "forget_test", other_files.forget_test_file)


def reveal(now: Study, found: Verdict) -> View | None:
    """Offer the test score, and show it once it has been asked for with these settings."""
    score = _revealed_score(now, found)
    if score is None:
        _offer(now.rows, _look(now, found))
        return None
    doubts = _doubts(now.rows, score)
    if doubts:
        messages.warning(doubts)
    show(test_score.view(score), key="test")
    if score.notes:
        messages.warning(sentences(*score.notes))
    return test_score.view(score, sentences(*score.notes, doubts))


def _revealed_score(now: Study, found: Verdict) -> TestScore | None:
    """The score, if the user has asked for it. Only one that could be computed counts as a look."""
    rows, model, look = now.rows, found.chosen.model, _look(now, found)
    test, from_file = rows.test, rows.test_file is not None
    if test is None or look not in (*looks.at(rows), WANTED_LOOK.get()):
        return None

    def compute() -> TestScore:
        both = with_test_rows(rows.table, test, now.choice, now.task, from_file=from_file)
        return score_test_rows(both, model, found.threshold)

    score = cache.of(public=False).get((look, model), compute, _("Scoring"), now.fitting(model, 1))
    looks.count(rows, look)
    return score


def _look(now: Study, found: Verdict) -> str:
    """Another threshold is another look: it could be tuned on the test rows like any setting."""
    file = now.rows.test_file
    return fingerprint(
        repr(now.key(found.chosen.model.label, found.threshold, file.key if file else None))
    )


def _offer(rows: Rows, look: str) -> None:
    if rows.test is None:
        _ask_for_the_test_file()
        _say_the_cost(rows)
        controls.data_link(_("Add test rows, for a last check"), "Test rows")
        return
    waiting = ngettext(
        "{count:,} row is waiting. Look once, when you are done tuning.",
        "{count:,} rows are waiting. Look once, when you are done tuning.",
        len(rows.test.frame),
    )
    if earlier := _looks_so_far(rows):
        messages.warning(sentences(earlier, _("Each further look makes their score less honest.")))
    else:
        messages.markdown(waiting)
    _say_the_cost(rows)
    ask = partial(WANTED_LOOK.put, look)
    controls.button(_("Reveal the test score"), "reveal", ask, type="primary")


def _say_the_cost(rows: Rows) -> None:
    if rows.test is None and looks.has_tuned():
        messages.info(COST_OF_SETTING_ASIDE_NOW)
    elif looks.were_set_aside_late(rows):
        messages.warning(sentences(SET_ASIDE_LATE, MAY_FLATTER))


def _looks_so_far(rows: Rows) -> str:
    count = len(looks.at(rows))
    if not count:
        return ""
    return ngettext(
        "The test rows have been looked at {count} time.",
        "The test rows have been looked at {count} times.",
        count,
    )


def _doubts(rows: Rows, score: TestScore) -> str:
    reasons = []
    if len(looks.at(rows)) > 1:
        reasons.append(_looks_so_far(rows))
    if looks.were_set_aside_late(rows):
        reasons.append(SET_ASIDE_LATE)
    if score.copies:
        reasons.append(
            ngettext(
                "{count:,} test row has an exact copy among the training rows.",
                "{count:,} test rows have an exact copy among the training rows.",
                score.copies,
            )
        )
    return sentences(*reasons, MAY_FLATTER) if reasons else ""


def _check_the_file(rows: Rows, file: Source) -> None:
    for doubt in file.table.format.doubts:
        messages.info(doubt)
    found = find_columns(list(rows.table.frame), list(file.columns))
    if absent := [quoted(name) for name in rows.table.frame if name not in found]:
        names = listing(absent)
        messages.warning(
            _("It cannot score a model that uses a column it lacks: {columns}.", columns=names)
        )


def _ask_for_the_test_file() -> None:
    if name := other_files.awaited_test_file():
        text = _(
            "The test rows are in {file}, which the server no longer holds. Upload it again.",
            file=quoted(name),
        )
        messages.warning(text)
