"""Bounded caches. Results on the examples are shared; results on an upload stay in its session."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypeVar, cast

import streamlit as st

from core.text import _

from . import session
from .language import translated

T = TypeVar("T")
Kind: TypeAlias = Literal["rows", "results", "figures"]

# How many entries of each kind are kept: for all users together, and for one user's upload.
SHARED_SIZES: dict[Kind, int] = {"rows": 60, "results": 150, "figures": 600}
OWN_SIZES: dict[Kind, int] = {"rows": 4, "results": 12, "figures": 64}


@dataclass
class Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    is_filled: bool = False
    result: object = None


class Shelf:
    """Keeps the most recently used results. Users who ask at once wait for one computation."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.lock = threading.Lock()
        self.slots: OrderedDict[Hashable, Slot] = OrderedDict()

    def has(self, key: Hashable) -> bool:
        with self.lock:
            return key in self.slots and self.slots[key].is_filled

    def get(self, key: Hashable, compute: Callable[[], T], doing: str) -> T:
        """`doing` is shown if the wait lasts over half a second."""
        with self.lock:
            slot = self.slots.setdefault(key, Slot())
            self.slots.move_to_end(key)
            while len(self.slots) > self.size:
                self.slots.popitem(last=False)
        if not slot.is_filled:
            with st.spinner(translated(doing), show_time=True), slot.lock:
                if not slot.is_filled:
                    slot.result = compute()
                    slot.is_filled = True
        return cast(T, slot.result)


@dataclass
class OwnShelves:
    by_kind: dict[Kind, Shelf] = field(default_factory=dict)


_SHARED = {kind: Shelf(size) for kind, size in SHARED_SIZES.items()}


def shelf(kind: Kind, *, public: bool) -> Shelf:
    if public:
        return _SHARED[kind]
    return session.kept(OwnShelves).by_kind.setdefault(kind, Shelf(OWN_SIZES[kind]))


def clear_own() -> None:
    session.kept(OwnShelves).by_kind.clear()


def shared(build: Callable[..., T], *args: Hashable) -> T:
    """For what depends on no user's data."""
    return _SHARED["rows"].get((build, *args), lambda: build(*args), _("Computing"))
