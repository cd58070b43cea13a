"""Bounded caches. Results on the examples are shared; results on an upload stay in its session."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")


class Shelf:
    """Keeps the most recently used results. Users who ask at once wait for one computation."""

    def __init__(self, size: int) -> None:
        self.size, self.lock = size, threading.Lock()
        self.slots: OrderedDict[Hashable, tuple[threading.Lock, list[Any]]] = OrderedDict()

    def has(self, key: Hashable) -> bool:
        with self.lock:
            return key in self.slots and bool(self.slots[key][1])

    def get(self, key: Hashable, compute: Callable[[], T], doing: str) -> T:
        with self.lock:
            lock, result = self.slots[key] = self.slots.pop(key, (threading.Lock(), []))
            while len(self.slots) > self.size:
                self.slots.popitem(last=False)
        if not result:
            with st.spinner(doing, show_time=True), lock:  # the spinner waits half a second
                if not result:
                    result.append(compute())
        found: T = result[0]
        return found


_SHARED = Shelf(200)
_OWN_SIZES = {"rows": 4, "results": 12, "figures": 64}  # by how much each entry holds


def shelf(kind: str, *, public: bool) -> Shelf:
    if public:
        return _SHARED
    own: dict[str, Shelf] = st.session_state.setdefault("_shelves", {})
    return own.setdefault(kind, Shelf(_OWN_SIZES[kind]))


def clear_own() -> None:
    st.session_state.pop("_shelves", None)


def shared(build: Callable[..., T], *args: Hashable) -> T:
    """For what depends on no user's data."""
    return _SHARED.get((build, *args), lambda: build(*args), "Computing")
