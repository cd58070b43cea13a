"""Saving the table in use as a project."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

import streamlit as st

from core import Table
from core.export import to_csv
from core.families import Cost
from core.text import _

from ..state import files, opening, other_files, project_file, session, tables
from ..state.language import translated
from ..state.project_file import Project, StoredFile
from ..state.session import Scope
from ..state.settings.project import NOTE, TITLE
from . import controls, downloads, messages

PACKED_BYTES_A_SECOND = 50e6


def save() -> None:
    with st.popover(translated(_("Save as a project")), icon=":material/save:", width="stretch"):
        messages.markdown(
            _("One file holds the table, its test file and every choice. Upload it to carry on.")
        )
        stem, build = _packer()
        label, name = translated(_("Save")), stem + project_file.SUFFIX
        downloads.button(label, build, name, _cost(), key="save_project", type="primary")
        messages.note(_("For a course, you can give it a title and a note to the class."))
        controls.text(_("Title"), TITLE, TITLE.get(), TITLE.put)
        controls.text(_("Note to the class"), NOTE, NOTE.get(), NOTE.put)


def _packer() -> tuple[str, Callable[[], bytes]]:
    """A name for the file, and what builds it on a click, from the choices as they then stand."""
    now, source, own = session.current(), tables.source(), files.own()
    table, presets, choices = now.table_in_use, now.presets, now.choices(Scope.TABLE)
    slots = other_files.current()
    stored: Callable[[], StoredFile]
    if own and not source.public:
        stem, stored = PurePath(own.name).stem, partial(opening.as_stored, own)
    elif project := tables.course_project():
        stem, stored = table, lambda: project.table
    else:
        stem, stored = table, partial(_as_csv, f"{table}.csv", source.table)

    def build() -> bytes:
        test = slots.test.file
        stored_test = opening.as_stored(test) if test else None
        return project_file.pack(Project(stored(), stored_test, presets | choices.values))

    return stem, build


def _cost() -> Cost:
    packed = files.own(), other_files.current().test.file
    size = sum(len(file.data) for file in packed if file)
    return Cost(seconds=size / PACKED_BYTES_A_SECOND, bytes=2 * size)  # the zip, and its copy


def _as_csv(name: str, table: Table) -> StoredFile:
    """A built-in example travels as its rows, so the project outlives any change to it."""
    return StoredFile(name, to_csv(table.frame))
