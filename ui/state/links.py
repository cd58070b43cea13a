"""Mirrors the choices into the address bar, and follows a link or the Back button.

A link that names its table is complete, so what it leaves out is unset. Any other link only adds.
"""

from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar, cast

import msgspec
import streamlit as st

from ..host import internals
from . import session, settings, tables
from .session import Scope
from .setting import Setting
from .settings.session import ANSWERS, LANGUAGE, TAB, TABLE, UPLOADED_TABLE, YOURS

T = TypeVar("T")
Query: TypeAlias = dict[str, list[str]]

PLAIN_KINDS = (str, int, float, bool)
NAMES = tuple[str, ...]


@dataclass
class Traffic:
    """A quick hand sends its next event before the browser has taken the new address."""

    written: Query | None = None
    outdated: list[Query] = field(default_factory=list)


def arriving() -> Query:
    """The address's query if it is news, and else an empty one."""
    query, traffic = _query(), session.kept(Traffic)
    if query == traffic.written:
        forget_outdated()
        return {}
    is_late = query in traffic.outdated and internals.address_may_lag()
    return {} if is_late else query


def restate() -> None:
    """A turn of the page drops the query. Said again before the menu, it costs no step of Back."""
    written = session.kept(Traffic).written
    if written and not _query():
        st.query_params.from_dict(written)


def forget_outdated() -> None:
    session.kept(Traffic).outdated.clear()


def follow_language(link: Query) -> None:
    """This comes first, since the menu that tells which page is open is already translated."""
    _take(link, LANGUAGE.key, LANGUAGE)


def follow(link: Query) -> None:
    if not link:
        return
    now = session.current()
    _take(link, TAB.key, TAB.of(now.page))
    _take(link, ANSWERS.key, ANSWERS)
    for setting in (TABLE, UPLOADED_TABLE):
        if setting.key in link:
            setting.put(link[setting.key][-1])

    choices = tables.picked_choices()
    if _is_complete(link):
        choices.values = {key: value for key, value in choices.values.items() if not _carried(key)}
    for key, texts in link.items():
        if (carried := _carried(key)) and (value := parsed(carried, texts)) is not None:
            carried.write(choices, value)
    now.renew_widgets()
    session.kept(Traffic).outdated.append(link)


def write() -> None:
    query, traffic = _link(), session.kept(Traffic)
    if traffic.written and traffic.written != query:
        traffic.outdated.append(traffic.written)
    traffic.written = query
    # Even if this event came with the same address: the browser may have taken another since.
    st.query_params.from_dict(query)


def _query() -> Query:
    return {key: st.query_params.get_all(key) or [""] for key in st.query_params}


def _link() -> Query:
    now = session.current()
    query = {TABLE.key: [tables.picked()]}
    if tables.picked() == YOURS and UPLOADED_TABLE.is_chosen():
        query[UPLOADED_TABLE.key] = [UPLOADED_TABLE.get()]
    choices = tables.picked_choices()
    for key in list(choices.values):
        if (setting := _carried(key)) and (value := setting.read(choices)) is not None:
            query[key] = spelt(setting, value)
    session_wide = {TAB.key: TAB.of(now.page), LANGUAGE.key: LANGUAGE, ANSWERS.key: ANSWERS}
    for key, setting in session_wide.items():
        if (value := setting.read(now.own)) is not None:
            query[key] = [value]
    return query


def _is_complete(link: Query) -> bool:
    return TABLE.key in link


def _take(link: Query, key: str, setting: Setting[str]) -> None:
    if key in link:
        setting.put(link[key][-1])
    elif _is_complete(link):
        setting.forget()


def _carried(key: str) -> Setting[Any] | None:
    """The setting with this key, if the picked table's links carry it."""
    setting = settings.find(key)
    if setting is None or not setting.linked or setting.scope is not Scope.TABLE:
        return None
    return None if setting.may_hold_names and tables.picked() == YOURS else setting


def spelt(setting: Setting[T], value: T) -> list[str]:
    """Names repeat their key, and none at all leave it empty. A value with parts is JSON."""
    if setting.kind == NAMES:
        return list(cast(tuple[str, ...], value)) or [""]
    if setting.kind in PLAIN_KINDS:
        return [str(value).removesuffix(".0") if isinstance(value, float) else str(value)]
    return [msgspec.json.encode(value).decode()]


def parsed(setting: Setting[Any], texts: list[str]) -> object:
    """None if the texts spell no value that the setting allows."""
    if setting.kind == NAMES:
        return tuple(text for text in texts if text)
    try:
        if setting.kind not in PLAIN_KINDS:
            return msgspec.json.decode(texts[-1], type=setting.kind)
        value = setting.converted(setting.kind(texts[-1]) if setting.is_number else texts[-1])
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
    is_allowed = setting.options is None or setting.is_number or value in setting.options
    return value if is_allowed else None
