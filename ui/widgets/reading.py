"""What was assumed about an upload, and the controls that overrule it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import streamlit as st

from core.reading import ENCODINGS, KIND_NAMES, SEPARATORS, names_by_encoding
from core.text import _, comma_separated
from core.wording import quoted_listing

from ..state.language import translated
from ..state.session import Scope
from ..state.setting import Setting
from ..state.settings.reading import ENCODING_ACCEPTED, OVERRIDES, TYPED_COLUMN, overrides
from ..state.settings.session import UPLOADED_TABLE
from ..state.source import Source
from ..state.uploads import Upload
from . import controls, messages

T = TypeVar("T")

DETECT = "(detect)"
DAMAGED = "\N{REPLACEMENT CHARACTER}"
DOUBTS_IN_SIDEBAR = 3
NAMES_IN_PICKER = 3
LONGEST_NAME = 16  # characters
ROWS = {row: _("Row {row}", row=row) for row in range(1, 201)}
DECIMALS = {".": _("Point: 1,234.5"), ",": _("Comma: 1.234,5")}
DATE_ORDERS = {True: _("Day first: 31/12"), False: _("Month first: 12/31")}
SPELLINGS = {False: _("Keep apart"), True: _("Always merge")}


def beside_the_upload(file: Upload) -> None:
    """Only what cannot wait: an error, the doubts, a guessed encoding and the sheet."""
    form = file.source.table.format if file.source and not file.error else None
    if file.error:
        messages.error(file.error)
    for doubt in form.doubts[:DOUBTS_IN_SIDEBAR] if form else ():
        messages.info(doubt)
    unsure = (form and form.encoding_guessed) or OVERRIDES["encoding"].is_chosen()
    if unsure and not ENCODING_ACCEPTED.get():
        _encoding_question(file)
    if len(file.sheets) > 1:
        _sheet(file)
    if not form or form.doubts:
        controls.data_link(_("Say how to read it"), "Reading")


def in_full(file: Upload) -> None:
    if file.source:
        notes = [f"• {translated(note)}" for note in file.source.table.notes]
        st.text("\n".join(notes) or translated(_("Nothing had to be assumed.")))
    if not file.sheets:
        left, right = st.columns([2, 1])
        with left:
            _picker(file, "encoding", _("Encoding"), _encodings(file))
        with right:
            _picker(file, "separator", _("Separator"), SEPARATORS)
    _side_by_side(
        partial(_picker, file, "header_row", _("Header row"), {0: _("No header")} | ROWS),
        partial(_picker, file, "first_data_row", _("First row of data"), ROWS),
        partial(_picker, file, "decimal", _("Decimal mark"), DECIMALS),
        partial(_picker, file, "day_first", _("Dates"), DATE_ORDERS),
    )
    _side_by_side(
        partial(_markers, "missing", _("Also treat as missing"), _("-200, -999, unknown")),
        partial(_markers, "not_missing", _("Never treat as missing"), "NA"),
        partial(_picker, file, "merge_spellings", _("Spellings such as Yes and yes"), SPELLINGS),
    )
    if file.source:
        _one_column(file.source)
    controls.toggle(_("Keep totals and subtotals as rows"), OVERRIDES["keep_totals"], default=False)
    controls.button(
        _("Detect everything again"),
        "detect",
        _forget_overrides,
        scope=Scope.UPLOAD,
        disabled=not overrides(file.choices),
    )


def _side_by_side(*widgets: Callable[[], None]) -> None:
    for column, draw in zip(st.columns(len(widgets)), widgets, strict=True):
        with column:
            draw()


def _forget_overrides() -> None:
    for setting in (*OVERRIDES.values(), ENCODING_ACCEPTED):
        setting.forget()


def _encoding_question(file: Upload) -> None:
    _picker(file, "encoding", _("Encoding"), _encodings(file), key="sidebar_encoding")
    if file.error or not file.source:
        return
    names = sorted(file.source.columns, key=str.isascii)
    messages.note(_("Columns: {names}", names=quoted_listing(names)))
    encoding = file.source.table.format.encoding

    def accept() -> None:
        OVERRIDES["encoding"].put(encoding)
        ENCODING_ACCEPTED.put(True)

    controls.button(_("These look right"), "accept_encoding", accept, scope=Scope.UPLOAD)


def _encodings(file: Upload) -> dict[str, str]:
    """Few know an encoding by its name, so each shows the file's words. Damaged ones go last."""
    form = file.source.table.format if file.source else None
    labels: dict[str, str] = {}
    readings = names_by_encoding(file.data, form).items()
    for encoding, names in sorted(readings, key=lambda reading: DAMAGED in "".join(reading[1])):
        telling = sorted(names, key=str.isascii)[:NAMES_IN_PICKER]
        # Translators: some column names, then the encoding that reads them so.
        labels[encoding] = _(
            "{names} · {encoding}",
            names=comma_separated(name[:LONGEST_NAME] for name in telling),
            encoding=ENCODINGS[encoding],
        )
    return labels


def _sheet(file: Upload) -> None:
    ids = {sheet: file.table_id(sheet) for sheet in file.sheets}
    shown = next(sheet for sheet, table in ids.items() if table == file.choices.table)

    def store(sheet: str) -> None:
        UPLOADED_TABLE.put(ids[sheet])

    controls.select(
        _("Sheet"), UPLOADED_TABLE, file.sheets, value=shown, store=store, key="sidebar_sheet"
    )


def _picker(
    file: Upload, option: str, label: str, names: Mapping[T, str], *, key: str | None = None
) -> None:
    """For one of read_table's options."""
    setting = OVERRIDES[option]
    chosen = setting.get() if setting.get() in names else DETECT
    found = getattr(file.source.table.format, option, None) if file.source else None
    detect = _("Detect")
    if chosen == DETECT and found is not None and found in names:
        detect = _("Detected: {value}", value=names[found])

    def store(value: T | str) -> None:
        _put_or_forget(setting, None if value == DETECT else value)

    options: dict[T | str, str] = {DETECT: detect}
    options.update(names.items())
    controls.select(label, setting, options, value=chosen, store=store, key=key)


def _markers(option: str, label: str, example: str) -> None:
    setting = OVERRIDES[option]

    def store(text: str) -> None:
        _put_or_forget(setting, _entries(text) or None)

    controls.text(label, setting, "; ".join(setting.get(default=())), store, placeholder=example)


def _one_column(source: Source) -> None:
    types, missing = OVERRIDES["types"], OVERRIDES["missing_in"]
    left, middle, right = st.columns(3)
    with left:
        name = controls.select(_("For one column"), TYPED_COLUMN, list(source.columns))

    def store_type(kind: str) -> None:
        types.put(types.get(default={}) | {name: kind})

    def store_missing(text: str) -> None:
        missing.put(missing.get(default={}) | {name: _entries(text)})

    with middle:
        kind = types.get(default={}).get(name)
        if kind not in KIND_NAMES:
            kind = source.columns[name].kind
        controls.select(
            _("Its type"), types, KIND_NAMES, value=kind, store=store_type, key="read_type"
        )
    with right:
        markers = "; ".join(missing.get(default={}).get(name, ()))
        label = _("Missing in it alone")
        controls.text(label, missing, markers, store_missing, placeholder="999999")


def _entries(text: str) -> tuple[str, ...]:
    """Commas are left to the reader, which can tell a list from a decimal or a label."""
    return tuple(part.strip() for part in text.split(";") if part.strip())


def _put_or_forget(setting: Setting[T], value: T | None) -> None:
    if value is None:
        setting.forget()
    else:
        setting.put(value)
