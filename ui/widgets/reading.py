"""What was assumed about an upload, and the controls that overrule it."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from core.reading import ENCODINGS, KINDS, SEPARATORS
from core.wording import listing

from ..state.session import Scope
from ..state.settings.reading import OVERRIDES, TYPED_COLUMN, overrides
from ..state.settings.session import UPLOADED_TABLE
from ..state.source import Source
from ..state.uploads import Upload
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
    if file.source and form and (form.encoding_guessed or OVERRIDES["encoding"].is_chosen()):
        names = sorted(file.source.columns, key=str.isascii)
        messages.note(f"Columns: {listing(names)}")
        _picker(file, "encoding", *PICKERS["encoding"], key="sidebar_encoding")
    if len(file.sheets) > 1:
        _sheet(file)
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
        _missing()
    if file.source:
        with right:
            _types(file.source)
    controls.button(
        "Detect everything again",
        "detect",
        _forget_overrides,
        scope=Scope.UPLOAD,
        disabled=not overrides(file.choices),
    )


def _forget_overrides() -> None:
    for setting in OVERRIDES.values():
        setting.forget()


def _sheet(file: Upload) -> None:
    ids = {sheet: file.table_id(sheet) for sheet in file.sheets}
    shown = next(sheet for sheet, table in ids.items() if table == file.choices.table)

    def store(sheet: str) -> None:
        UPLOADED_TABLE.put(ids[sheet])

    controls.select(
        "Sheet", UPLOADED_TABLE, file.sheets, value=shown, store=store, key="sidebar_sheet"
    )


def _picker(file: Upload, option: str, label: str, names: Mapping[Any, str], *, key: str) -> None:
    """For one of read_table's options."""
    setting = OVERRIDES[option]
    chosen = setting.get() if setting.is_chosen() else DETECT
    found = getattr(file.source.table.format, option) if file.source else None
    detect = f"Detected: {names[found]}" if chosen == DETECT and found in names else "Detect"

    def store(value: Any) -> None:
        if value == DETECT:
            setting.forget()
        else:
            setting.put(value)

    controls.select(label, setting, {DETECT: detect, **names}, value=chosen, store=store, key=key)


def _missing() -> None:
    setting = OVERRIDES["missing"]

    def store(text: str) -> None:
        setting.put(tuple(part.strip() for part in text.split(";") if part.strip()))

    now = "; ".join(setting.get(default=()))
    controls.text("Also treat as missing", setting, now, store, placeholder="-200; unknown")


def _types(source: Source) -> None:
    setting = OVERRIDES["types"]
    left, right = st.columns([2, 1])
    with left:
        name = controls.select("Set the type of", TYPED_COLUMN, list(source.columns))

    def store(kind: str) -> None:
        setting.put(setting.get(default={}) | {name: kind})

    with right:
        controls.select(
            "To", setting, KINDS, value=source.columns[name].kind, store=store, key="read_type"
        )
