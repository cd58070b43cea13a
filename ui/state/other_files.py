"""The files that go with a table: its test rows, and its rows to predict."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from . import session
from .choices import Choices
from .session import Scope
from .settings.reading import SHARED_WITH_TEST_FILE, overrides
from .settings.splitting import TEST_FILE_NAME
from .source import Source
from .uploads import Upload


@dataclass
class Slot:
    """The place for one such file. A file that cannot be read does not displace a good one."""

    file: Upload | None = None
    offered: Upload | None = None  # from the uploader, for as long as it has not been read
    removed: Upload | None = None  # replacing a file removes it first

    @property
    def error(self) -> str:
        latest = self.offered or self.file
        return latest.error if latest else ""

    def receive(self, upload: Upload | None) -> None:
        """What the uploader now holds."""
        if upload is None and self.offered is None:
            self.removed = self.file
            self.file = None
        self.offered = upload

    def read_like(self, source: Source) -> Upload | None:
        """The file, read in the way that the table itself is now read."""
        options = shared_overrides() | {"like": source.table.format}
        if offered := self.offered:
            offered.read(options)
            if offered.source:
                self.file = offered
                self.offered = None
            else:
                self.file = self.removed or self.file
            self.removed = None
        if self.file:
            self.file.read(options)
        return self.file

    def clear(self) -> None:
        self.file = self.offered = self.removed = None


@dataclass
class Slots:
    test: Slot = field(default_factory=Slot)
    new_rows: Slot = field(default_factory=Slot)


@dataclass
class OtherFiles:
    by_table: dict[str, Slots] = field(default_factory=lambda: defaultdict(Slots))


def of(table: str) -> Slots:
    return session.kept(OtherFiles).by_table[table]


def current() -> Slots:
    """Those of the table in use."""
    return of(session.current().table_in_use)


def release(table: str) -> None:
    session.kept(OtherFiles).by_table.pop(table, None)


def release_all() -> None:
    session.kept(OtherFiles).by_table.clear()


def release_removed() -> None:
    for slots in session.kept(OtherFiles).by_table.values():
        slots.test.removed = slots.new_rows.removed = None


def shared_overrides() -> dict[str, Any]:
    """Those of the table in use that hold for its other files too."""
    now = session.current()
    chosen = overrides(Choices(now.table_in_use, now.presets | now.choices(Scope.TABLE).values))
    return {option: chosen[option] for option in SHARED_WITH_TEST_FILE if option in chosen}


def test_file(source: Source) -> Upload | None:
    """Its name is kept among the choices, so that a later session can ask for it."""
    file = current().test.read_like(source)
    if file and file.name != TEST_FILE_NAME.get():
        TEST_FILE_NAME.put(file.name)
    return file


def awaited_test_file() -> str:
    """The name of a test file that the choices speak of, but that an earlier session held."""
    return "" if current().test.file else TEST_FILE_NAME.get()


def receive_test_file(upload: Upload | None) -> None:
    slot = current().test
    slot.receive(upload)
    if slot.removed:
        TEST_FILE_NAME.forget()


def forget_test_file() -> None:
    current().test.clear()
    TEST_FILE_NAME.forget()
