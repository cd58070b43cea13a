"""One browser tab's memory, and whose choices the settings now read."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar
from uuid import uuid4

import streamlit as st

from ..host import jobs
from .choices import Choices, Values

T = TypeVar("T")


def kept(kind: type[T]) -> T:
    """This session's one instance of a class. A module keeps its state in a class of its own."""
    assert not jobs.current(), "A job runs outside the session: pass it what it needs."
    key = f"_{kind.__module__}.{kind.__name__}"
    if key not in st.session_state:
        st.session_state[key] = kind()
    instance: T = st.session_state[key]
    return instance


class Scope(Enum):
    """What a setting belongs to."""

    TABLE = auto()  # the table in use
    UPLOAD = auto()  # the uploader's sheet, which is not in use while it cannot be read
    SESSION = auto()


@dataclass
class Session:
    id: str = field(default_factory=lambda: uuid4().hex)
    page: str = ""
    own: Choices = field(default_factory=lambda: Choices("session"))
    tables: dict[str, Choices] = field(default_factory=dict)
    table_in_use: str = ""
    presets: Values = field(default_factory=dict)  # of the table in use
    table_in_uploader: str = ""
    uploader_id: str = field(default_factory=lambda: uuid4().hex)  # under a new one, it is empty
    renewals: int = 0

    def choices_of(self, table: str) -> Choices:
        return self.tables.setdefault(table, Choices(table))

    def choices(self, scope: Scope) -> Choices:
        if scope is Scope.SESSION:
            return self.own
        table = self.table_in_use if scope is Scope.TABLE else self.table_in_uploader
        return self.choices_of(table)

    def namespace(self, scope: Scope) -> str:
        """Widgets are drawn under this name, and are heard only for as long as it holds."""
        return f"{self.id}/{self.renewals}/{self.choices(scope).table}"

    def renew_widgets(self) -> None:
        """Call it when choices change by other means: what old widgets send is then ignored."""
        self.renewals += 1

    def empty_the_uploaders(self) -> None:
        self.uploader_id = uuid4().hex
        self.renew_widgets()


def current() -> Session:
    return kept(Session)
