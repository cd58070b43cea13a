"""What was assumed about an upload, and the controls that overrule it."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from core.reading import ENCODINGS, KINDS, SEPARATORS
from core.wording import listing

from ..state.uploads import Source, Upload
from . import controls, messages

DETECT = "(detect)"
PICKERS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "encoding": ("Encoding", ENCODINGS),
    "separator": ("Separator", SEPARATORS),
    "decimal": ("Decimal mark", {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}),
    "header_row": ("Header row", {0: "None"} | {row: f"Row {row}" for row in range(1, 201)}),
    "day_first": ("Dates", {True: "Day first: 31/12", False: "Month first: 12/31"}),
}


def beside_the_upload(file: Upload) -> None:
    """Only what cannot wait: an error, the doubts, a guessed encoding and the sheet."""
    form = file.source.table.format if file.source and not file.error else None
    if file.error:
        messages.error(file.error)
    for doubt in form.doubts[:3] if form else ():
        messages.info(doubt)
    if file.source and form and (form.encoding_guessed or file.options.get("encoding")):
        names = sorted(file.source.columns, key=str.isascii)
        messages.note(f"Columns: {listing(names)}")
        _picker(file, "encoding", *PICKERS["encoding"], key="sidebar_encoding")
    if file.source and len(sheets := file.source.table.format.sheets) > 1:
        _picker(file, "sheet", "Sheet", {name: name for name in sheets}, key="sidebar_sheet")
    if not form or form.doubts:
        controls.data_link("Say how to read it", "Reading")


def in_full(file: Upload) -> None:
    if file.source:
        notes = file.source.table.notes
        st.text("\n".join(f"• {note}" for note in notes) or "Nothing had to be assumed.")
    options = list(PICKERS)[2 * file.name.lower().endswith(".xlsx") :]
    for column, option in zip(st.columns(len(options)), options, strict=True):
        with column:
            _picker(file, option, *PICKERS[option], key=f"read_{option}")
    left, right = st.columns([2, 3])
    with left:
        _missing(file)
    if file.source:
        with right:
            _types(file, file.source)
    st.button("Detect everything again", on_click=file.options.clear, disabled=not file.options)


def _picker(file: Upload, option: str, label: str, names: Mapping[Any, str], *, key: str) -> None:
    """For one of read_table's options."""
    chosen = file.options.get(option, DETECT)
    found = getattr(file.source.table.format, option) if file.source else None
    detect = f"Detected: {names[found]}" if chosen == DETECT and found in names else "Detect"

    def store(value: Any) -> None:
        file.options[option] = value
        if value == DETECT:
            del file.options[option]

    controls.select(label, key, {DETECT: detect, **names}, DETECT, value=chosen, store=store)


def _missing(file: Upload) -> None:
    def store(text: str) -> None:
        file.options["missing"] = tuple(part.strip() for part in text.split(";") if part.strip())

    now, example = "; ".join(file.options.get("missing", ())), "-200; unknown"
    controls.text("Also treat as missing", "read_missing", now, store=store, placeholder=example)


def _types(file: Upload, source: Source) -> None:
    left, right = st.columns([2, 1])
    with left:
        name = controls.select("Set the type of", "read_column", list(source.columns), "")

    def store(kind: str) -> None:
        file.options["types"] = file.options.get("types", {}) | {name: kind}

    with right:
        controls.select("To", "read_type", KINDS, "", value=source.columns[name].kind, store=store)
