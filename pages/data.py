"""The table as it was read, and how its rows are split."""

import numpy as np
import pandas as pd
import streamlit as st

from ui import router
from ui.live.component import show
from ui.state import settings, study
from ui.state.examples import CHAPTER
from ui.views import table
from ui.widgets import controls, messages, reading, rows, sidebar, splitting, test_rows

router.ensure()


def use_the_chapters() -> None:
    for key, value in CHAPTER.items():
        settings.put(key, value)


def split() -> None:
    splitting.holdout()
    with messages.input_errors():
        show(study.current(tuning=False).get(table.view))
    help = "A 33% split with seed 42, unstratified, on raw features."
    st.button("Use the chapter's settings", on_click=use_the_chapters, help=help)
    kept = study.rows().table
    rows.listed(kept, np.arange(len(kept.frame)), {})


def columns() -> None:
    described = [
        (c.name, c.kind, c.missing, f"No: {c.unusable}" if c.unusable else "Yes")
        for c in sidebar.source().columns.values()
    ]
    frame = pd.DataFrame(described, columns=["Column", "Type", "Missing", "Usable as a feature"])
    st.dataframe(frame, hide_index=True, height="content" if len(frame) < 18 else 620)
    st.caption(
        "Missing numbers take the median of the training rows, and a missing category is a "
        "category of its own. Categories with fewer than five training rows are pooled."
    )


def how_it_was_read() -> None:
    if file := sidebar.upload():
        reading.in_full(file)
    else:
        st.markdown("Upload a table in the sidebar, and see here what was assumed about it.")


controls.tabs(
    "data",
    {
        "Task and split": split,
        "Columns": columns,
        "Reading": how_it_was_read,
        "Test rows": test_rows.chooser,
    },
)
