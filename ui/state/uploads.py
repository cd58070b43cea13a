"""The user's file: read once for each way of reading it, and kept in their session alone."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from core import InputError, read_table
from core.text import _

from ..host import memory, session_cleanup
from ..host.holdings import Hand, Held
from . import costs, language, renaming, session, waiting
from .choices import Choices
from .settings.reading import FILE_NAME, overrides
from .source import Source, fingerprint


@dataclass(eq=False)
class Upload:
    name: str
    data: bytes = field(repr=False)
    sheet: str | None = None  # None is the one that a workbook opens on
    source: Source | None = None  # the last reading that worked
    source_table: str = ""  # whose choices go with that reading
    error: str = ""
    _tried: dict[str, Any] | None = None
    _first_sheet: str | None = None
    _named_as: tuple[str, Source] | None = None  # the table and reading whose names are in use
    _hand: Hand = field(default_factory=Hand)

    def __post_init__(self) -> None:
        self._hand.hold("file", Held(self.data))
        session_cleanup.note_file()

    @cached_property
    def content_id(self) -> str:
        return fingerprint(self.data)

    @cached_property
    def languages(self) -> list[str]:
        """As they were at the upload, so that switching language cannot change the table."""
        return [*language.browser_languages(), language.tag()]

    def table_id(self, sheet: str | None) -> str:
        """The same for the same sheet of the same bytes, whatever the file is called."""
        if sheet in (None, self._first_sheet):
            return self.content_id
        return f"{self.content_id}-{fingerprint(str(sheet))}"

    @property
    def sheets(self) -> tuple[str, ...]:
        return self.source.table.format.sheets if self.source else ()

    @property
    def choices(self) -> Choices:
        """Those of the open sheet."""
        return session.current().choices_of(self.table_id(self.sheet))

    def open_sheet_of(self, table_id: str) -> None:
        """If that is one of this file's tables."""
        for sheet in self.sheets:
            if self.table_id(sheet) == table_id:
                self.sheet = None if sheet == self._first_sheet else sheet

    def read_as_chosen(self) -> None:
        choices = self.choices
        FILE_NAME.write(choices, self.name)
        self.read(overrides(choices))
        if self.source is None or self.error:
            return
        if self._named_as and self._named_as[0] == choices.table:
            before = self._named_as[1]
            if before is not self.source:
                renaming.follow_columns(choices, before.table, self.source.table)
        self._named_as = choices.table, self.source
        self.read(overrides(choices))  # the types that were set may have followed their columns

    def read(self, options: dict[str, Any]) -> None:
        """`options` are read_table's."""
        options = options | {"sheet": self.sheet, "languages": self.languages}
        for item in self._hand.items:
            waiting.use(item)
        if options == self._tried:
            return
        try:
            self._read_now(options)
            self.error, self._tried = "", options
        except InputError as fault:
            self.error, self._tried = fault.message, options
        except waiting.Cancelled:
            self.error, self._tried = _("Reading the file was cancelled."), None

    def _read_now(self, options: dict[str, Any]) -> None:
        key = fingerprint(f"{self.content_id}{options}")

        def read() -> Source:
            table = read_table(self.data, self.name, limits=memory.limits(), **options)
            return Source.of(key, self.name, table, public=False)

        held = waiting.result((self, key), read, costs.reading(self.data), _("Reading the file"))
        self._hand.hold("table", held)
        self.source = cast(Source, held.value)
        if options["sheet"] is None:
            self._first_sheet = self.source.table.format.sheet
        self.source_table = self.table_id(options["sheet"])


def named_at_launch() -> Upload | None:
    """The file in `foldwise table.csv`."""
    if not (name := os.environ.get("FOLDWISE_FILE")):
        return None
    with Path(name).open("rb") as file:
        data = file.read(memory.limits().file_bytes + 1)  # one byte more is enough to refuse it
    return Upload(Path(name).name, data)
