"""The uploaders: for the table, its test file, and its rows to predict."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from core.limits import MB
from core.text import _
from core.wording import quoted

from ..host import memory
from ..host.internals import widget_namespace
from ..state import other_files, session
from ..state.language import translated
from ..state.other_files import Slot
from ..state.session import Scope
from ..state.settings.session import TABLE
from ..state.uploads import Upload
from . import messages
from .binding import listening


@dataclass
class Chip:
    """What the table's uploader shows."""

    file_id: str = ""
    upload: Upload | None = None


def table() -> Upload | None:
    """The same object for as long as the uploader holds the same file."""
    help = _(
        "CSV, TSV, text, Excel, OpenDocument or a Foldwise project. It stays in memory, in your "
        "session alone."
    )
    # In a namespace of the session's own, it shows no file that an earlier session held.
    with widget_namespace(session.current().uploader_id):
        _uploader(_("Or your own table"), key="upload", help=translated(help))
    file = st.session_state["upload"]  # what the widget returns is a second copy of the bytes
    chip = session.kept(Chip)
    if file is None or file.file_id != chip.file_id:
        chip.upload = _upload(file)
        chip.file_id = file.file_id if file else ""
    return chip.upload


def test_file() -> bool:
    label = _("Or a second file, with the same columns")
    slot = other_files.current().test
    return _other_file(label, "test_upload", slot, other_files.receive_test_file)


def new_rows() -> bool:
    slot = other_files.current().new_rows
    return _other_file(_("Rows to predict"), "new_rows_upload", slot, slot.receive)


def say_why_unread(slot: Slot) -> None:
    if slot.error:
        messages.error(slot.error)
    if slot.offered and slot.file:
        messages.note(_("Your earlier file, {name}, is still here.", name=quoted(slot.file.name)))


def _other_file(
    label: str, name: str, slot: Slot, receive: Callable[[Upload | None], None]
) -> bool:
    """Whether it shows a file. It forgets its own on other pages, so the slot keeps that."""
    key = f"{name}_{TABLE.get()}"
    with listening(
        key, Scope.TABLE, lambda file: receive(_upload(file)), is_uploader=True
    ) as callback:
        is_shown = _uploader(label, key=key, on_change=callback) is not None
    if not is_shown and slot.error:
        slot.offered = None  # a refused file goes with its chip
    return is_shown


def _uploader(label: str, **more: Any) -> UploadedFile | None:
    """Of any type: the content decides, and the reader says why a file is refused."""
    size = memory.limits().file_bytes // MB
    file: UploadedFile | None = st.file_uploader(translated(label), max_upload_size=size, **more)
    return file


def _upload(file: UploadedFile | None) -> Upload | None:
    return Upload(file.name, file.getvalue()) if file else None
