"""The choices of uploads outlive the session, in the tab's sessionStorage. Rows never do."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
import streamlit as st

from core import InputError

from ..host.internals import widget_namespace
from ..state import files, opening, session
from ..state.choices import Choices

JS = Path(__file__).with_suffix(".js").read_text("utf-8")
KEY = "tab_storage"
MOST_TABLES = 20


@dataclass(frozen=True)
class Saved:
    session: str
    tables: list[str]  # each one's Choices, as JSON


@dataclass
class Restored:
    session: str = ""


def exchange() -> None:
    """Send the present choices. A tab that holds an earlier session's sends those back first."""
    now, latest = session.current(), list(files.uploaded_tables().values())[-MOST_TABLES:]
    data = {
        "session": now.id,
        "restored": session.kept(Restored).session,
        "tables": [choices.to_json() for choices in latest],
    }
    mount = st.components.v2.component("foldwise_tab_storage", js=JS)
    with widget_namespace(now.id):
        mount(key=KEY, data=data, on_saved_change=_restore)


def _restore() -> None:
    now, restored = session.current(), session.kept(Restored)
    with suppress(msgspec.ValidationError, InputError):
        saved = msgspec.convert(st.session_state[KEY].get("saved"), Saved)
        if saved.session != restored.session:
            restored.session = saved.session
            for earlier in map(Choices.from_json, saved.tables[-MOST_TABLES:]):
                opening.restore(earlier)
            now.renew_widgets()
