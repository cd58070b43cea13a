"""Streamlit's widgets, showing and storing `settings`.

A choice that does not fit the present options is not lost: the widget shows the nearest that does.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
import streamlit as st

from core.wording import setting

from ..state import settings
from . import messages

T = TypeVar("T")


def _bound(key: str, value: Any, store: Callable[[Any], object] | None = None, **more: Any) -> Any:
    """The arguments that tie a widget to a setting. `store` replaces `settings.put`."""

    def changed() -> None:
        store(st.session_state[key]) if store else settings.put(key, st.session_state[key])

    # A new widget starts from its default. One on the screen is moved only if it is wrong,
    # since setting it on every run would pull a slider back from under a quick hand.
    if st.session_state.get(key, value) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": changed, **more}


@dataclass(frozen=True)
class Position(Generic[T]):
    """Where a slider stands."""

    key: str
    index: int
    value: T


def nearest(key: str, values: Any, default: Any) -> Position[Any]:
    options = np.asarray(values)
    wanted = bounded(key, default, options.min().item(), options.max().item())
    index = int(np.abs(options - wanted).argmin())
    return Position(key, index, options[index].item())


def bounded(key: str, default: Any, low: Any, high: Any) -> Any:
    return min(max(settings.get(key, default), low), high)


def choice(key: str, options: Sequence[T] | Mapping[T, str], default: T) -> T:
    chosen = settings.get(key, default)
    return chosen if chosen in options else default if default in options else next(iter(options))


def slider(label: str, key: str, values: Any, default: Any, **more: Any) -> Position[Any]:
    """Over evenly spaced values. With only one, there is nothing to draw."""
    at, (first, *rest) = nearest(key, values, default), np.asarray(values).tolist()
    if rest:
        step = round(rest[0] - first, 9)
        st.slider(label, first, rest[-1], at.value, step, **_bound(key, at.value, **more))
    return at


def stepped(
    label: str,
    key: str,
    values: Any,
    default: Any,
    show: Callable[[Any], str] = setting,
    **more: Any,
) -> Position[Any]:
    """Over any rising values, such as logarithmic ones."""
    at, options = nearest(key, values, default), np.asarray(values).tolist()
    st.select_slider(label, options, at.value, show, **_bound(key, at.value, **more))
    return at


def select(
    label: str, key: str, options: Sequence[T] | Mapping[T, str], default: T, **more: Any
) -> T:
    """A mapping gives each option its name. `value=` shows that instead of the stored choice."""
    value: T = more.pop("value", choice(key, options, default))
    listed: list[Any] = list(options)
    show: Any = options.get if isinstance(options, Mapping) else str
    st.selectbox(label, listed, listed.index(value), show, **_bound(key, value, **more))
    return value


def segments(label: str, key: str, options: Mapping[T, str], default: T) -> T:
    """The names are read as Markdown: keep users' text out of them."""
    value = choice(key, options, default)
    look = _bound(key, value, format_func=options.get, required=True, width="stretch")
    st.segmented_control(label, list(options), default=value, **look)
    return value


def several(
    label: str, key: str, options: Sequence[str], default: Sequence[str], **more: Any
) -> tuple[str, ...]:
    offered, wanted = set(options), settings.get(key, default)
    chosen = [option for option in wanted if option in offered]

    def store(picked: list[str]) -> None:
        settings.put(key, [*picked, *(option for option in wanted if option not in offered)])

    st.multiselect(label, options, chosen, **_bound(key, chosen, store, **more))
    return tuple(chosen)


def toggle(label: str, key: str, default: bool, **more: Any) -> bool:
    value = settings.get(key, default)
    st.toggle(label, value, **_bound(key, value, **more))
    return value


def number(label: str, key: str, default: Any, low: Any, high: Any, **more: Any) -> Any:
    value = bounded(key, default, low, high)
    st.number_input(label, low, high, value, **_bound(key, value, **more))
    return value


def text(label: str, key: str, value: str, **more: Any) -> None:
    st.text_input(label, value, **_bound(key, value, **more))


def data_link(label: str, tab: str) -> None:
    icon = ":material/arrow_forward:"
    st.page_link("pages/data.py", label=label, icon=icon, query_params={"tab": tab})


def tabs(page: str, contents: Mapping[str, Callable[[], object]]) -> None:
    """Only the open tab is computed. A fault of the input stays inside it."""
    key, names = f"tab_{page}", list(contents)
    current = choice(key, names, names[0])
    st.session_state.setdefault(key, current)  # a changing default would remount the tabs
    drawn = st.tabs(names, **_bound(key, current))
    with drawn[names.index(current)], messages.input_errors():
        contents[current]()
