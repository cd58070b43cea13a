"""An uploaded file, read once for each way of reading it, and kept in its user's session alone."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st

from core import InputError, Table, read_table
from core.limits import MB
from core.tables.columns import Column, describe_columns

from ..host import memory, session_cleanup

TYPES = ["csv", "tsv", "txt", "data", "dat", "tab", "xlsx"]


@dataclass(frozen=True)
class Source:
    """A table. Two sources with one key hold the same rows."""

    key: str
    name: str = field(compare=False)
    table: Table = field(compare=False)
    columns: dict[str, Column] = field(compare=False)
    public: bool = field(compare=False)

    @classmethod
    def of(cls, key: str, name: str, table: Table, *, public: bool) -> "Source":
        return cls(key, name, table, describe_columns(table.frame), public)


@dataclass
class Upload:
    id: str
    name: str
    data: bytes
    options: dict[str, Any] = field(default_factory=dict)  # the user's overrides for read_table
    source: Source | None = None  # the last reading that worked
    error: str = ""
    tried: dict[str, Any] | None = None

    def read(self) -> None:
        if self.tried == self.options:
            return
        session_cleanup.free_afterwards()
        with st.spinner("Reading the file", show_time=True):
            try:
                memory.check_room(len(self.data))
                table = read_table(self.data, self.name, limits=memory.limits(), **self.options)
                self.source, self.error = Source.of(uuid4().hex, self.name, table, public=False), ""
            except InputError as fault:
                self.error = str(fault)
            self.tried = dict(self.options)


def uploader(label: str, key: str, **more: Any) -> Upload | None:
    """Draw an uploader, and return the same object for as long as it holds the same file."""
    size = memory.limits().file_bytes // MB
    file = st.file_uploader(label, TYPES, key=key, max_upload_size=size, **more)
    held: Upload | None = st.session_state.get(f"_{key}")
    if file is None or held is None or held.id != file.file_id:
        held = file and Upload(file.file_id, file.name, file.getvalue())
        st.session_state[f"_{key}"] = held
    return held


def launched_with() -> Upload | None:
    """The file named in `foldwise table.csv`."""
    if "_launched_with" not in st.session_state and (name := os.environ.get("FOLDWISE_FILE")):
        with Path(name).open("rb") as file:
            data = file.read(memory.limits().file_bytes + 1)  # one byte more is enough to refuse it
        st.session_state["_launched_with"] = Upload("launch", Path(name).name, data)
    upload: Upload | None = st.session_state.get("_launched_with")
    return upload
