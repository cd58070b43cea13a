"""The table as it was read, and how its rows are split."""

import numpy as np
import pandas as pd
import streamlit as st

from core.reading import ENCODINGS, KINDS, SEPARATORS
from ui import controls, messages, reserve, router, sections, settings, sidebar, study
from ui.examples import CHAPTER
from ui.live.component import show
from ui.uploads import Upload
from ui.views import table

router.ensure()
source = sidebar.source()


def use_the_chapters() -> None:
    for key, value in CHAPTER.items():
        settings.put(key, value)


def split() -> None:
    share, seed, switches = st.columns([2, 1, 2], gap="medium", vertical_alignment="center")
    with share:
        sections.valid_share()
    with seed:
        controls.number(
            "Seed", "seed", 42, 0, study.MAX_SEED, help="Another seed gives another shuffle."
        )
    with switches, st.container(gap=None):
        controls.toggle(
            "Stratify classes",
            "stratify",
            True,
            help="Keep each class's share the same on both sides of a split.",
        )
        controls.toggle(
            "Standardise features",
            "standardize",
            True,
            help="Put every term on one scale, so that a penalty treats them alike.",
        )
    with messages.input_errors():
        show(study.current(tuning=False).get(table.view))
    st.button(
        "Use the chapter's settings",
        on_click=use_the_chapters,
        help="A 33% split with seed 42, unstratified, on raw features.",
    )
    kept = study.rows().table
    st.caption(
        f"The first rows of {len(kept.frame):,}."
        + f" The first {sections.LISTED_COLUMNS} columns."
        * (len(source.columns) > sections.LISTED_COLUMNS)
    )
    sections.list_rows(kept, np.arange(min(len(kept.frame), sections.LISTED_ROWS)), {})


def columns() -> None:
    rows = [
        (c.name, c.kind, c.missing, c.unusable and f"Not by default: {c.unusable}")
        for c in source.columns.values()
    ]
    st.dataframe(
        pd.DataFrame(rows, columns=["Column", "Type", "Missing", "A feature?"]).replace(
            {"A feature?": {"": "Yes"}}
        ),
        hide_index=True,
        height="content" if len(rows) < 18 else 620,
    )
    st.caption(
        "Missing numbers take the median of the training rows, and a missing category is a category "
        "of its own. Categories with fewer than five training rows are pooled."
    )


def reading() -> None:
    file = sidebar.upload()
    if file is None:
        st.markdown(
            "Upload a table in the sidebar. What was assumed about it appears here, with ways to correct it."
        )
        return
    if file.source:
        st.text(
            "\n".join(f"• {note}" for note in file.source.table.notes)
            or "Nothing had to be assumed."
        )
    overrides(file)


def overrides(file: Upload) -> None:
    form = file.source.table.format if file.source else None
    pickers = {
        "encoding": ("Encoding", ENCODINGS),
        "separator": ("Separator", SEPARATORS),
        "decimal": ("Decimal mark", {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}),
        "header_row": ("Header row", {0: "None"} | {row: f"Row {row}" for row in range(1, 201)}),
        "day_first": ("Dates", {True: "Day first: 31/12", False: "Month first: 12/31"}),
    }
    if file.name.lower().endswith(".xlsx"):
        del pickers["encoding"], pickers["separator"]
    for column, (option, (label, names)) in zip(
        st.columns(len(pickers)), pickers.items(), strict=True
    ):
        with column:
            sidebar.override(file, label, option, names, getattr(form, option, None))

    def store_missing(text: str) -> None:
        file.options["missing"] = tuple(part.strip() for part in text.split(";") if part.strip())

    missing, which, kind = st.columns([2, 2, 1])
    with missing:
        typed = "; ".join(file.options.get("missing", ()))
        controls.text(
            "Also treat as missing",
            "read_missing",
            typed,
            store=store_missing,
            placeholder="-200; unknown",
        )
    if file.source:
        read, types = file.source.columns, file.options.get("types", {})
        with which:
            name = controls.select("Set the type of", "read_column", list(read), "")

        def store_type(chosen: str) -> None:
            file.options["types"] = types | {name: chosen}

        with kind:
            controls.select("To", "read_type", KINDS, "", value=read[name].kind, store=store_type)
    st.button("Detect everything again", on_click=file.options.clear, disabled=not file.options)


controls.tabs(
    "data",
    {"Task and split": split, "Columns": columns, "Reading": reading, "Test rows": reserve.chooser},
)
