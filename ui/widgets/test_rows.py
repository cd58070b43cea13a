"""The test rows: where they come from, their score, and how far that score can still be trusted."""

from collections.abc import Hashable
from dataclasses import replace

import streamlit as st

from core.families import Model
from core.tables.duplicates import copied_rows
from core.tables.test_rows import with_test_rows
from core.wording import listing

from ..live import View
from ..live.component import show
from ..state import cache, settings, study, uploads
from ..state.study import Study
from ..state.uploads import Upload
from ..views import verdict
from . import controls, messages, sidebar, splitting


def chooser() -> None:
    st.markdown(
        "Tuning slowly fits the validation rows too. Test rows stay hidden from every page until "
        "the verdict scores them, so set them aside before you tune."
    )
    share, scheme, by = st.columns([2.4, 2, 1.4], gap="medium")
    table, label = settings.get("example", "nba"), "Or a second file, with the same columns"
    # The uploader forgets its file on other pages, and under another table.
    if uploaded := uploads.uploader(label, f"test_upload_{table}"):
        settings.put("test_file", uploaded)
    with share:
        look = {"format": "%d%%", "disabled": bool(sidebar.test_file())}
        controls.slider("Test share", "test_share", study.TEST_SHARES, 0, **look)
    with scheme:
        splitting.scheme()
    with by:
        splitting.scheme_column()

    file: Upload | None = settings.get("test_file", None)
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
    if file and not uploaded:
        st.button("Forget the test file", on_click=settings.forget, args=("test_file",))


def reveal(now: Study, model: Model) -> View | None:
    """Offer the test score, and show it once it has been asked for with these settings."""
    test, file = now.rows.test, now.rows.test_file
    if test is None:
        controls.data_link("Set some aside, for a last and untouched check", "Test rows")
        return None
    looks = settings.get("test_looks", frozenset[Hashable]())
    this = now.key(model, file and file.key)
    if this not in looks:
        st.markdown(f"{len(test.frame):,} rows are waiting. Look once, when you are done tuning.")
        after = "test_looks", looks | {this}
        st.button("Reveal the test score", type="primary", on_click=settings.put, args=after)
        return None

    def score() -> tuple[View, int]:
        both, fold = with_test_rows(now.rows.table, test, now.choice, now.task)
        columns = [*both.features.numbers, *both.features.codes, both.y]
        return verdict.test_score(both, fold, model), copied_rows(columns, [fold])

    view, copies = cache.shelf("results", public=False).get(this, score, "Scoring")
    late = not file and settings.get("tuned_on", frozenset[Hashable]()) - {now.rows.key}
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
