"""The table as it was read, and how its rows are split."""

import numpy as np
import pandas as pd

from ui import router
from core.reading import KIND_NAMES
from core.tables.columns import Column
from core.tables.relevance import most_telling
from core.tables.task import Task
from core.text import _
from ui.live import View
from ui.state import files, session, study, tables
from ui.state.examples import chapters_settings
from ui.state.language import translated
from ui.state.session import Scope
from ui.views import table
from ui.widgets import choices, controls, messages, reading, rows, splitting, test_rows
from ui.widgets.component import show
from ui.widgets.controls import Tab

router.ensure()
ROWS_WITHOUT_SCROLLING = 17


def use_the_chapters() -> None:
    session.current().choices(Scope.TABLE).values.update(chapters_settings(tables.source()))


def picture(task: Task) -> View:
    return table.view(task, most_telling(task, 2 if task.classify else 1))


def split() -> None:
    splitting.holdout()
    with messages.input_errors():
        show(choices.pick_study(tuning=False).get(picture))
    help = _("A 33% split with seed 42, unstratified, on raw features.")
    controls.button(_("Use the chapter's settings"), "chapter", use_the_chapters, help=help)
    kept = study.rows().table
    rows.listed(kept, np.arange(len(kept.frame)), {})


def describe(column: Column) -> dict[str, str | int]:
    usable = _("No: {reason}", reason=column.unusable) if column.unusable else _("Yes")
    return {
        translated(_("Column")): column.name,
        translated(_("Type")): translated(KIND_NAMES[column.kind]),
        translated(_("Missing")): column.missing,
        translated(_("Usable as a feature")): translated(usable),
    }


def columns() -> None:
    frame = pd.DataFrame(map(describe, tables.source().columns.values()))
    fits = len(frame) <= ROWS_WITHOUT_SCROLLING
    rows.grid(frame, height="content" if fits else 620)
    messages.note(
        _(
            "Missing numbers take the median of the training rows, and a missing category is a "
            "category of its own. Categories with fewer than five training rows are pooled."
        )
    )


def how_it_was_read() -> None:
    if file := files.offered():
        reading.in_full(file)
    else:
        messages.markdown(
            _("Upload a table in the sidebar, and see here what was assumed about it.")
        )


controls.tabs(
    Tab("Task and split", _("Task and split"), split),
    Tab("Columns", _("Columns"), columns),
    Tab("Reading", _("Reading"), how_it_was_read),
    Tab("Test rows", _("Test rows"), test_rows.chooser),
)
