"""The top of the sidebar: the language, and which table is in use."""

from contextlib import suppress

import streamlit as st

from core import InputError
from core.text import _
from core.wording import quoted

from .. import locale
from ..state import files, language, tables
from ..state.language import translated
from ..state.session import Scope
from ..state.settings.generated import NOISE, ROWS
from ..state.settings.project import NOTE
from ..state.settings.session import LANGUAGE, TABLE, YOURS
from . import controls, glossary, messages, projects, reading, tab_storage, uploaders


def draw() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        controls.select(_("Language"), LANGUAGE, locale.LANGUAGES, value=language.tag())
        glossary.button()
    picker, upload = st.container(), uploaders.table()
    with st.container():
        files.receive(upload)
        _about_the_upload()
    with picker:
        controls.select(_("Table"), TABLE, _table_names())
        if tables.awaits_book():
            _offer_the_book()
        tables.use_picked()
        if tables.is_generated():
            controls.stepped(_("Rows"), ROWS)
            controls.slider(_("Noise"), NOISE)
    with st.container(), suppress(InputError):  # the page says why a table cannot be read
        if not is_table_missing():
            projects.save()
    with st.container(key="unseen"):
        if tables.awaits_upload() or files.uploaded_tables():
            tab_storage.exchange()


def is_table_missing() -> bool:
    return tables.awaits_upload() or tables.is_unknown()


def say_if_files_were_let_go() -> None:
    if files.held().were_let_go:
        text = _(
            "The server has run out of memory. It has let go of your files, so that those who came "
            "earlier can finish. Your choices are kept: upload again in a few minutes."
        )
        messages.warning(text)


def note_to_the_class() -> None:
    if note := NOTE.get():
        messages.info(note)


def ask_for_the_table() -> None:
    """In place of a page whose table is not here."""
    if tables.is_unknown():
        text = _(
            "This link is for the table {key}, which this server does not have. Check the link "
            "with whoever sent it, or pick another table in the sidebar.",
            key=quoted(tables.picked()),
        )
    elif name := tables.awaited_name():
        text = _(
            "This page needs {file}, which the server no longer holds. Upload it again in the "
            "sidebar, and your choices will be back. Or pick an example there.",
            file=quoted(name),
        )
    else:
        text = _(
            "This link was made on an uploaded table, and a link holds no data. Upload that file "
            "in the sidebar, or pick an example there."
        )
    messages.info(text)


def _table_names() -> dict[str, str]:
    examples = {key: example.name for key, example in tables.examples().items()}
    if tables.is_unknown():
        examples[tables.picked()] = _("Not on this server: {key}", key=quoted(tables.picked()))
    own = files.own()
    if own is None and not tables.awaits_upload():
        return examples
    name = own.name if own else tables.awaited_name()
    return {YOURS: _("Your file: {name}", name=name) if name else _("Your file")} | examples


def _about_the_upload() -> None:
    offered, own = files.offered(), files.own()
    if offered:
        reading.beside_the_upload(offered)
    if own and own is not offered:
        messages.note(_("Your earlier file, {name}, is still here.", name=quoted(own.name)))
        controls.button(_("Remove it"), "remove_file", files.remove_own, scope=Scope.SESSION)


def _offer_the_book() -> None:
    """Until the download works, the table in use stays in use."""
    offer, label = st.empty(), translated(_("Download it (126 kB)"))
    help = translated(_("From the author's repository on GitHub."))
    if offer.button(label, icon=":material/download:", help=help, type="primary"):
        with messages.input_errors(), st.spinner(translated(_("Downloading"))):
            tables.download_book()
            offer.empty()
    if tables.awaits_book():
        messages.note(
            _("This table is not bundled. Until it is here, the pages keep the last one.")
        )
