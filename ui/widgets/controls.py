"""Streamlit's widgets, each showing and storing a `Setting`, in the session's language.

`options` or `values` narrow the declared range to what this table allows, and `default` stands in
for the declared one. `store` takes the new value in place of `setting.put`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, TypeVar, Unpack

import streamlit as st
from numpy.typing import ArrayLike

from core import wording
from core.text import _

from ..live.display import Display
from ..state import language, session
from ..state.language import translated
from ..state.session import Scope
from ..state.setting import Position, Setting
from ..state.settings.session import TAB
from . import messages
from .binding import listening, showing

T = TypeVar("T")
Number = TypeVar("Number", int, float)


class Look(TypedDict, total=False):
    """Passed on to Streamlit."""

    help: str
    placeholder: str
    format: str
    disabled: bool
    icon: str
    type: Literal["primary", "secondary", "tertiary"]


@dataclass(frozen=True)
class Tab:
    key: str  # its name in links, which stays the same in every language
    label: str
    draw: Callable[[], object]


def slider(
    label: str,
    setting: Setting[Number],
    values: ArrayLike | None = None,
    *,
    default: Number | None = None,
    **look: Unpack[Look],
) -> Position[Number]:
    """Over evenly spaced values. With only one, there is nothing to draw."""
    at, steps = setting.nearest(values, default), setting.steps(values)
    if len(steps) > 1:
        low, high, step = steps[0], steps[-1], round(steps[1] - steps[0], 9)
        with showing(at.value, setting.key, setting.scope, setting.put, (low, high)) as tie:
            st.slider(translated(label), low, high, at.value, step, **tie, **_translated(look))
    return at


def stepped(
    label: str,
    setting: Setting[Number],
    values: ArrayLike | None = None,
    *,
    default: Number | None = None,
    show: Callable[[Any], str] = wording.setting,
    **look: Unpack[Look],
) -> Position[Number]:
    """A slider over any rising values, such as logarithmic ones."""
    at = setting.nearest(values, default)
    names = _in_this_language({step: show(step) for step in setting.steps(values)})
    with showing(at.value, setting.key, setting.scope, _if_among(names, setting.put), names) as tie:
        more = tie | _translated(look)
        st.select_slider(translated(label), list(names), at.value, _namer(names), **more)
    return at


def select(
    label: str,
    setting: Setting[T],
    options: Collection[T] | None = None,
    *,
    default: T | None = None,
    value: T | None = None,
    store: Callable[[T], object] | None = None,
    key: str | None = None,
    **look: Unpack[Look],
) -> T:
    """A mapping names each option. `value` is shown in place of the setting's."""
    names = _names(setting, options)
    shown = setting.among(names, default) if value is None else value
    handle = _if_among(names, store or setting.put)
    with showing(shown, key or setting.key, setting.scope, handle, names) as tie:
        listed, more = list(names), tie | _translated(look)
        st.selectbox(translated(label), listed, listed.index(shown), _namer(names), **more)
    return shown


def segments(
    label: str,
    setting: Setting[T],
    options: Mapping[T, str] | None = None,
    *,
    default: T | None = None,
) -> T:
    """The names are read as Markdown: keep users' text out of them."""
    names = _names(setting, options)
    value = setting.among(names, default)
    with showing(value, setting.key, setting.scope, _if_among(names, setting.put), names) as tie:
        st.segmented_control(
            translated(label),
            list(names),
            default=value,
            format_func=_namer(names),
            required=True,
            width="stretch",
            **tie,
        )
    return value


def several(
    label: str,
    setting: Setting[tuple[str, ...]],
    options: Sequence[str],
    *,
    default: tuple[str, ...] | None = None,
    **look: Unpack[Look],
) -> tuple[str, ...]:
    """What was chosen but is not on offer now stays chosen, for when it is again."""
    offered, wanted = set(options), dict.fromkeys(setting.get(default))
    chosen = [option for option in wanted if option in offered]
    waiting = [option for option in wanted if option not in offered]

    def store(picked: list[str]) -> None:
        setting.put((*picked, *waiting))

    look.setdefault("placeholder", _("Choose one or more"))
    with showing(chosen, setting.key, setting.scope, store) as tie:
        more = tie | _translated(look)
        st.multiselect(translated(label), options, chosen, _namer(_names(setting, options)), **more)
    return tuple(chosen)


def toggle(
    label: str, setting: Setting[bool], *, default: bool | None = None, **look: Unpack[Look]
) -> bool:
    value = setting.get(default)
    with showing(value, setting.key, setting.scope, setting.put) as tie:
        st.toggle(translated(label), value, **tie, **_translated(look))
    return value


def number(
    label: str,
    setting: Setting[Number],
    *,
    default: Number | None = None,
    step: Number | None = None,
    **look: Unpack[Look],
) -> Number:
    assert setting.bounds, f"{setting.key} needs bounds"
    value, (low, high) = setting.get(default), setting.bounds
    with showing(value, setting.key, setting.scope, setting.put) as tie:
        st.number_input(translated(label), low, high, value, step, **tie, **_translated(look))
    return value


def text(
    label: str,
    setting: Setting[T],
    value: str,
    store: Callable[[str], object],
    **look: Unpack[Look],
) -> None:
    """`value` is the setting as text, and `store` reads it back."""
    with showing(value, setting.key, setting.scope, store) as tie:
        st.text_input(translated(label), value, **tie, **_translated(look))


def button(
    label: str,
    key: str,
    action: Callable[[], object],
    *,
    scope: Scope = Scope.TABLE,
    **look: Unpack[Look],
) -> None:
    """For a button that changes settings of that scope."""
    with listening(key, scope, lambda _clicked: action()) as callback:
        st.button(translated(label), key=key, on_click=callback, **_translated(look))


def data_link(label: str, tab: str) -> None:
    icon = ":material/arrow_forward:"
    st.page_link("pages/data.py", label=translated(label), icon=icon, query_params={TAB.key: tab})


def tabs(*offered: Tab) -> None:
    """Only the open tab is computed. A fault of the input stays inside it."""
    setting = TAB.of(session.current().page)
    keys, labels = [tab.key for tab in offered], [translated(tab.label) for tab in offered]
    index = keys.index(setting.among(keys))

    def store(label: str) -> None:
        setting.put(keys[labels.index(label)])

    handle = _if_among(labels, store)
    with showing(labels[index], setting.key, setting.scope, handle, labels) as tie:
        drawn = st.tabs(labels, **tie)
    with drawn[index], messages.input_errors():
        offered[index].draw()


def _names(setting: Setting[Any], options: Collection[T] | None) -> dict[T, str]:
    options = (setting.options or ()) if options is None else options
    if isinstance(options, Mapping):
        return _in_this_language(options)
    return _in_this_language({option: str(option) for option in options})


def _in_this_language(names: Mapping[T, str]) -> dict[T, str]:
    return dict(zip(names, Display(language.tag()).distinct(names.values()), strict=True))


def _namer(names: Mapping[T, str]) -> Callable[[T], str]:
    return lambda option: names.get(option, str(option))


def _if_among(options: Collection[Any], store: Callable[[Any], object]) -> Callable[[Any], None]:
    """The browser sends an option's name, which may be one that is no longer on offer."""

    def handle(value: object) -> None:
        if value in options:
            store(value)

    return handle


def _translated(look: Look) -> dict[str, Any]:
    return {name: translated(v) if isinstance(v, str) else v for name, v in look.items()}
