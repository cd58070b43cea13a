"""Streamlit's widgets, showing and storing `settings`. A choice that no longer fits is kept."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
import streamlit as st

from core.wording import setting

from . import messages, settings

T = TypeVar("T")


def _widget(
    draw: Callable[..., Any],
    key: str,
    value: T,
    store: Callable[[Any], object] | None = None,
    **options: Any,
) -> T:
    def changed() -> None:
        store(st.session_state[key]) if store else settings.put(key, st.session_state[key])

    # Setting an unchanged value would pull a slider back from under a quick hand.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    draw(key=key, on_change=changed, persist_state="session", **options)
    return value


@dataclass(frozen=True)
class Position(Generic[T]):
    """Where a slider stands."""

    key: str
    index: int
    value: T


def nearest(key: str, values: Any, default: Any) -> Position[Any]:
    wanted = np.clip(settings.get(key, default), min(values), max(values))
    index = int(np.abs(np.asarray(values) - wanted).argmin())
    return Position(key, index, np.asarray(values)[index].item())


def slider(label: str, key: str, values: Any, default: Any, **more: Any) -> Position[Any]:
    """Over evenly spaced values."""
    position, (first, *rest) = nearest(key, values, default), np.asarray(values).tolist()
    if rest:
        limits = {"min_value": first, "max_value": rest[-1], "step": round(rest[0] - first, 9)}
        _widget(st.slider, key, position.value, label=label, **limits, **more)
    return position


def stepped(
    label: str,
    key: str,
    values: Any,
    default: Any,
    *,
    help: str | None = None,
    show: Callable[[Any], str] = setting,
) -> Position[Any]:
    """Over any rising values, such as logarithmic ones."""
    position, options = nearest(key, values, default), np.asarray(values).tolist()
    _widget(
        st.select_slider,
        key,
        position.value,
        label=label,
        help=help,
        options=options,
        format_func=show,
    )
    return position


def choice(key: str, options: Sequence[T] | Mapping[T, str], default: T) -> T:
    chosen = settings.get(key, default)
    return chosen if chosen in options else default if default in options else next(iter(options))


def select(
    label: str, key: str, options: Sequence[T] | Mapping[T, str], default: T, **more: Any
) -> T:
    """A mapping gives each option the name to show. Options are shown literally."""
    return _one_of(st.selectbox, label, key, options, default, **more)


def segments(label: str, key: str, options: Mapping[T, str], default: T, **more: Any) -> T:
    """The names are read as Markdown: keep users' text out of them."""
    return _one_of(st.segmented_control, label, key, options, default, required=True, **more)


def _one_of(
    draw: Callable[..., Any], label: str, key: str, options: Any, default: T, **more: Any
) -> T:
    show = options.get if isinstance(options, Mapping) else str
    value: T = more.pop("value", choice(key, options, default))
    return _widget(draw, key, value, label=label, options=list(options), format_func=show, **more)


def several(
    label: str, key: str, options: Sequence[str], default: Sequence[str], **more: Any
) -> tuple[str, ...]:
    offered = set(options)
    chosen = [option for option in settings.get(key, default) if option in offered]
    return tuple(_widget(st.multiselect, key, chosen, label=label, options=options, **more))


def toggle(label: str, key: str, default: bool, **more: Any) -> bool:
    return _widget(st.toggle, key, settings.get(key, default), label=label, **more)


def bounded(key: str, default: Any, low: Any, high: Any) -> Any:
    return min(max(settings.get(key, default), low), high)


def number(label: str, key: str, default: Any, low: Any, high: Any, **more: Any) -> Any:
    value = bounded(key, default, low, high)
    limits = {"min_value": low, "max_value": high}
    return _widget(st.number_input, key, value, label=label, **limits, **more)


def text(label: str, key: str, value: str, **more: Any) -> str:
    return _widget(st.text_input, key, value, label=label, **more)


def tabs(page: str, contents: Mapping[str, Callable[[], None]]) -> None:
    """Only the open tab is computed. A fault of the input stays inside it."""
    key, names = f"tab_{page}", list(contents)
    current = choice(key, names, names[0])
    if st.session_state.get(key) != current:
        st.session_state[key] = current
    drawn = st.tabs(names, key=key, on_change=lambda: settings.put(key, st.session_state[key]))
    with drawn[names.index(current)], messages.input_errors():
        contents[current]()
