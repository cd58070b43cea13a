"""The test rows: where they come from, their score, and how far that score can still be trusted."""

from collections.abc import Hashable
from dataclasses import replace

import streamlit as st

from core.reserve import with_test_rows
from core.task import Model

from .. import cache, controls, messages, settings, sidebar, study, uploads
from ..live import View
from ..live.component import show
from ..study import Study
from ..uploads import Source
from ..views import verdict

SHARED_OPTIONS = ("missing", "decimal", "day_first")  # the test file is read as the main one is


def chooser() -> None:
    st.markdown(
        "Tuning slowly fits the validation rows too. Test rows stay hidden from every page until "
        "the verdict scores them, so set them aside before you tune."
    )
    controls.slider("Test share", "test_share", study.TEST_SHARES, 0, format="%d%%")
    file = uploads.uploader("Or a second file, with the same columns", "test_upload")
    if file:
        main = None if sidebar.source().public else sidebar.upload()
        options = main.options if main else {}
        file.options = {name: options[name] for name in SHARED_OPTIONS if name in options}
        file.read()
        if file.error:
            messages.error(file.error)
        else:  # an uploader forgets its file on other pages
            settings.put("test_file", file.source)
    if held := _file():
        messages.note(f"The test rows are the {len(held.table.frame):,} rows of {held.name}.")
        for doubt in held.table.format.doubts:
            messages.info(doubt)
        if not file:
            st.button("Forget the test file", on_click=settings.forget, args=("test_file",))
    elif test := study.rows().test:
        messages.note(f"{len(test.frame):,} rows are set aside.")


def _file() -> Source | None:
    held: Source | None = settings.get("test_file", None)
    return held


def reveal(now: Study, model: Model) -> View | None:
    """Offer the test score, and show it once it has been asked for with these settings."""
    file = _file()
    test = file.table if file else now.rows.test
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

    doubts = []
    if len(looks) > 1:
        doubts += [f"The test rows have been looked at {len(looks)} times, and guide your choices."]
    if not file and settings.get("tuned_on", frozenset[Hashable]()) - {now.rows.key}:
        doubts += ["These rows were set aside after tuning began, so earlier choices saw them."]
    for doubt in doubts:
        messages.warning(f"{doubt} Their score may flatter the model.")

    def score() -> View:
        both, fold = with_test_rows(now.rows.table, test, now.choice, now.task)
        return verdict.test_score(both, fold, model)

    view = cache.shelf("results", public=False).get(this, score, "Scoring")
    show(view, key="test")
    return replace(view, sentence=" ".join([str(view.sentence), *doubts]))
