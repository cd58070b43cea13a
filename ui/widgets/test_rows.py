"""The test rows: where they come from, their score, and how far that score can still be trusted."""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.families import Model
from core.tables.duplicates import copied_rows
from core.tables.test_rows import with_test_rows
from core.text import _
from core.wording import listing, quoted

from ..live import View
from ..state import cache, files, study, tables
from ..state.settings.splitting import TEST_LOOKS, TEST_SHARE
from ..state.source import fingerprint
from ..state.study import Study
from ..views import verdict
from . import controls, messages, splitting, uploaders
from .component import show


def chooser() -> None:
    st.markdown(
        "Tuning slowly fits the validation rows too. Test rows stay hidden from every page until "
        "the verdict scores them, so set them aside before you tune."
    )
    share, scheme, by = st.columns([2.4, 2, 1.4], gap="medium")
    uploaded = uploaders.test_file()
    file, awaited = files.test_file(tables.source()), files.awaited_test_file()
    with share:
        replaced = bool(awaited or (file and file.source))
        controls.slider("Test share", TEST_SHARE, format="%d%%", disabled=replaced)
    with scheme:
        splitting.scheme()
    with by:
        splitting.scheme_column()

    rows = study.rows()
    if file and file.error:
        messages.error(file.error)
    if rows.test:
        messages.note(f"The test rows are {rows.origin}.")
    if rows.test_file:
        for doubt in rows.test_file.table.format.doubts:
            messages.info(doubt)
        if absent := [name for name in rows.table.frame if name not in rows.test_file.columns]:
            names = listing(absent)
            messages.warning(f"It cannot score a model that uses a column it lacks: {names}.")
    _ask_for_the_test_file()
    if (file or awaited) and not uploaded:
        controls.button("Forget the test file", "forget_test", partial(files.set_test_file, None))


def _ask_for_the_test_file() -> None:
    if name := files.awaited_test_file():
        text = _(
            "The test rows are in {file}, which the server no longer holds. Upload it again.",
            file=quoted(name),
        )
        messages.warning(text)


def reveal(now: Study, model: Model) -> View | None:
    """Offer the test score, and show it once it has been asked for with these settings."""
    test, file = now.rows.test, now.rows.test_file
    if test is None:
        _ask_for_the_test_file()
        controls.data_link("Set some aside, for a last and untouched check", "Test rows")
        return None
    this = now.key(model, file and file.key)
    looks, look = TEST_LOOKS.get(), fingerprint(repr(now.key(model.label, file and file.key)))
    if look not in looks:
        st.markdown(f"{len(test.frame):,} rows are waiting. Look once, when you are done tuning.")
        count_it = partial(TEST_LOOKS.put, (*looks, look))
        controls.button("Reveal the test score", "reveal", count_it, type="primary")
        return None

    def score() -> tuple[View, int]:
        both, fold = with_test_rows(now.rows.table, test, now.choice, now.task)
        columns = [*both.features.numbers, *both.features.codes, both.y]
        return verdict.test_score(both, fold, model), copied_rows(columns, [fold])

    view, copies = cache.shelf("results", public=False).get(this, score, "Scoring")
    late = not file and study.was_tuned_on_other_rows(now.rows)
    reasons = {
        f"The test rows have been looked at {len(looks)} times.": len(looks) > 1,
        "These rows were set aside after tuning began, so earlier choices saw them.": late,
        f"{copies:,} test rows have an exact copy among the training rows.": copies,
    }
    doubts = [reason for reason, holds in reasons.items() if holds]
    for doubt in doubts:
        messages.warning(f"{doubt} Their score may flatter the model.")
    show(view, key="test")
    return replace(view, sentence=" ".join([str(view.sentence), *doubts]))
