"""The test rows: where they come from, and what has been seen of them."""

import streamlit as st

from core.tables.matching import find_columns
from core.text import _, ngettext, sentences
from core.wording import listing, quoted

from ..state import looks, other_files, study, tables
from ..state.settings.splitting import TEST_SHARE
from ..state.source import Source
from ..state.study import Rows
from . import controls, messages, splitting, uploaders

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
        say_the_cost(rows)
    uploaders.say_why_unread(other_files.current().test)
    if rows.test:
        origin = _("The test rows are {origin}.", origin=rows.origin)
        messages.note(sentences(origin, looks_so_far(rows)))
    if rows.test_file:
        _check_the_file(rows, rows.test_file)
    ask_for_the_test_file()
    if (file or awaited) and not uploaded and not tables.has_the_courses_test_file():
        controls.button(_("Forget the test file"), "forget_test", other_files.forget_test_file)


def say_the_cost(rows: Rows) -> None:
    if rows.test is None and looks.has_tuned():
        messages.info(COST_OF_SETTING_ASIDE_NOW)
    elif looks.were_set_aside_late(rows):
        messages.warning(sentences(SET_ASIDE_LATE, MAY_FLATTER))


def looks_so_far(rows: Rows) -> str:
    count = len(looks.at(rows))
    if not count:
        return ""
    return ngettext(
        "The test rows have been looked at {count} time.",
        "The test rows have been looked at {count} times.",
        count,
    )


def _check_the_file(rows: Rows, file: Source) -> None:
    for doubt in file.table.format.doubts:
        messages.info(doubt)
    found = find_columns(list(rows.table.frame), list(file.columns))
    if absent := [quoted(name) for name in rows.table.frame if name not in found]:
        names = listing(absent)
        messages.warning(
            _("It cannot score a model that uses a column it lacks: {columns}.", columns=names)
        )


def ask_for_the_test_file() -> None:
    if name := other_files.awaited_test_file():
        text = _(
            "The test rows are in {file}, which the server no longer holds. Upload it again.",
            file=quoted(name),
        )
        messages.warning(text)
