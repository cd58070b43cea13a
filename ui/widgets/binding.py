"""Ties a widget to the choices that it was drawn for, so that its events reach no others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from ..host.internals import widget_namespace
from ..state import files, session
from ..state.session import Scope


@dataclass(frozen=True)
class Drawn:
    scope: Scope
    namespace: str
    names: object  # of its options, by which the browser knows its value
    handle: Callable[[Any], object]
    is_uploader: bool


@dataclass
class Screen:
    """Streamlit keeps a callback for good, so the handlers are kept here and replaced by key."""

    widgets: dict[str, Drawn] = field(default_factory=dict)


@contextmanager
def listening(
    key: str,
    scope: Scope,
    handle: Callable[[Any], object],
    names: object = None,
    *,
    is_uploader: bool = False,
) -> Iterator[Callable[[], None]]:
    """Draw a widget inside, with this key and the callback that is yielded."""
    namespace = session.current().namespace(scope)
    with widget_namespace(namespace):
        yield partial(_changed, key, namespace)
    session.kept(Screen).widgets[key] = Drawn(scope, namespace, names, handle, is_uploader)


@contextmanager
def showing(
    value: object, key: str, scope: Scope, handle: Callable[[Any], object], names: object = None
) -> Iterator[dict[str, Any]]:
    """Draw a widget inside, with the arguments that are yielded, and it shows `value`."""
    drawn = _still_current(key, session.current().namespace(scope))
    # Setting it on every run would pull a slider back from under a quick hand.
    if not drawn or drawn.names != names or st.session_state.get(key) != value:
        st.session_state[key] = value
    with listening(key, scope, handle, names) as callback:
        yield {"key": key, "on_change": callback}


def forget_handlers() -> None:
    """They may hold a table."""
    session.kept(Screen).widgets.clear()


def _still_current(key: str, namespace: str) -> Drawn | None:
    drawn = session.kept(Screen).widgets.get(key)
    if drawn and drawn.namespace == namespace == session.current().namespace(drawn.scope):
        return drawn
    return None


def _changed(key: str, namespace: str) -> None:
    if (drawn := _still_current(key, namespace)) and key in st.session_state:
        drawn.handle(st.session_state[key])
        if not drawn.is_uploader:  # it may be halfway through replacing a file
            files.release_removed()
