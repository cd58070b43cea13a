"""Bounded caches. Results on the examples are shared; results on an upload stay in its session."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")

# How many entries of each kind are kept: for all users together, and for one user's upload.
SIZES = {"rows": (60, 4), "results": (150, 12), "figures": (600, 64)}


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


_SHARED = {kind: Shelf(size) for kind, (size, _) in SIZES.items()}


def shelf(kind: str, *, public: bool) -> Shelf:
    if public:
        return _SHARED[kind]
    own: dict[str, Shelf] = st.session_state.setdefault("_shelves", {})
    return own.setdefault(kind, Shelf(SIZES[kind][1]))


def clear_own() -> None:
    st.session_state.pop("_shelves", None)


def shared(build: Callable[..., T], *args: Hashable) -> T:
    """For what depends on no user's data."""
    return _SHARED["rows"].get((build, *args), lambda: build(*args), "Computing")
