"""The test rows: where they come from, their score, and how far that score can still be trusted."""

from collections.abc import Hashable

import streamlit as st

from core import Table
from core.metrics import METRICS, metric_names
from core.reserve import with_test_rows
from core.task import Model
from core.validation import baseline_predictor, model_predictor, out_of_fold
from core.wording import model_name, number

from . import cache, controls, messages, settings, sidebar, study, uploads
from .live.component import show
from .live.view import Grid, View
from .study import Study
from .uploads import Source
from .views import phrases


def chooser() -> None:
    help = "Rows that no page sees until the verdict reveals their score."
    controls.slider("Test share", "test_share", study.TEST_SHARES, 0, format="%d%%", help=help)
    # An uploader forgets its file on other pages, so the table is kept among the settings.
    file = uploads.uploader(
        "Or a second file of test rows", "test_upload", help="With the same columns."
    )
    if file:
        main = sidebar.upload() if not sidebar.source().public else None
        shared = ("missing", "decimal", "day_first")
        file.options = {k: v for k, v in main.options.items() if k in shared} if main else {}
        file.read()
        if file.error:
            messages.error(file.error)
        else:
            settings.put("test_file", file.source)
    if held := _file():
        messages.note(
            f"The verdict will use the {len(held.table.frame):,} rows of {held.name} as its test rows."
        )
        for doubt in held.table.format.doubts:
            messages.info(doubt)
        if not file:
            st.button("Forget the test file", on_click=settings.forget, args=("test_file",))


def _file() -> Source | None:
    held: Source | None = settings.get("test_file", None)
    return held


def reveal(now: Study, model: Model) -> View | None:
    """Offer the test score, and show it once it has been asked for with these settings."""
    file = _file()
    test = file.table if file else now.rows.test
    if test is None:
        st.markdown(
            "No rows are set aside. For a last, untouched check, set a test share or add a test file on the Data page."
        )
        return None
    looks, this = (
        settings.get("test_looks", frozenset[Hashable]()),
        now.key(model, file and file.key),
    )
    if this not in looks:
        st.markdown(
            f"{len(test.frame):,} rows are waiting. Look once, when you have finished tuning."
        )
        st.button(
            "Reveal the test score",
            type="primary",
            on_click=settings.put,
            args=("test_looks", looks | {this}),
        )
        return None

    doubts = []
    if len(looks) > 1:
        doubts.append(
            f"The test rows have been looked at {len(looks)} times, so they have begun to guide your choices."
        )
    if not file and settings.get("tuned_on", frozenset[Hashable]()) - {now.rows.key}:
        doubts.append(
            "These rows were set aside after tuning began, so earlier choices have seen them."
        )
    for doubt in doubts:
        messages.warning(f"{doubt} Their score may flatter the model.")
    view = cache.shelf("results", public=False).get(
        this, lambda: _score(now, test, model), "Scoring"
    )
    show(view, key="test")
    return View(" ".join([str(view.sentence), *doubts]), view.panels)


def _score(now: Study, test: Table, model: Model) -> View:
    task, fold = with_test_rows(now.rows.table, test, now.choice, now.task)
    names = metric_names(for_classes=task.classify)
    ours, baseline = (
        [out_of_fold(task, [fold], predict).errors(name)[0] for name in names]
        for predict in (model_predictor(task, model), baseline_predictor(task))
    )
    rows = [
        [f"Recommended: {model_name(model, classify=task.classify)}", *map(number, ours)],
        [phrases.baseline(task), *map(number, baseline)],
    ]
    sentence = (
        f"Fitted to all {len(fold[0]):,} other rows, the model has {METRICS[task.loss].label} {number(ours[0])} "
        f"on the {len(fold[1]):,} test rows, {phrases.against(ours[0], baseline[0])}."
    )
    return View(
        sentence, [Grid("", ["On the test rows", *(METRICS[name].label for name in names)], rows)]
    )
