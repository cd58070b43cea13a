"""The memory that users' files, tables and cached results hold, and the room that this leaves.

The process's own size is no guide: it does not fall when a table is freed.
"""

import threading
import time
from collections.abc import Hashable, Iterable
from weakref import WeakSet

from core.limits import MB

from . import memory, sizes

CACHE_SHARE = 1 / 4  # of the spare memory, for results that no page is showing
KEPT_SHARE = 1 / 25  # likewise, but even while work needs the room
UNCHECKED_SHARE = 1 / 200  # of it may be added to a cache between two counts of all caches
STAY_SECONDS = 60  # how much longer a result is kept, for each second of work that a MB of it saves
LEEWAY = 2  # an estimate of memory may be short by this factor

_lock = threading.RLock()
_shelves: WeakSet["Shelf"] = WeakSet()
_hands: WeakSet["Hand"] = WeakSet()


class Held:
    """A value, with its size and the seconds that computing it again would take."""

    def __init__(self, value: object, seconds: float = 0) -> None:
        self.value = value
        self.blocks = sizes.blocks(value)
        self.bytes = sum(self.blocks.values())
        self.used = time.monotonic()
        self.stay = STAY_SECONDS * seconds * MB / max(self.bytes, 1)


class Hand:
    """What one user is using, so that dropping it from a cache would free nothing."""

    def __init__(self) -> None:
        self._items: dict[Hashable, Held] = {}
        with _lock:
            _hands.add(self)

    def hold(self, name: Hashable, item: Held) -> None:
        with _lock:
            self._items[name] = item

    def clear(self) -> None:
        with _lock:
            self._items.clear()

    @property
    def items(self) -> list[Held]:
        with _lock:
            return list(self._items.values())


class Shelf:
    """Cached results. The old, large and easily made go first, from whichever shelf they are on."""

    def __init__(self) -> None:
        self._items: dict[Hashable, Held] = {}
        self._unchecked_bytes = 0
        with _lock:
            _shelves.add(self)

    def find(self, key: Hashable) -> Held | None:
        if item := self._items.get(key):
            item.used = time.monotonic()
        return item

    def put(self, key: Hashable, item: Held) -> None:
        with _lock:
            self._items[key] = item
            self._unchecked_bytes += item.bytes
            if self._unchecked_bytes > UNCHECKED_SHARE * memory.spare():
                self._unchecked_bytes = 0
                _shrink_caches(min(CACHE_SHARE * memory.spare(), room()))

    def clear(self) -> None:
        with _lock:
            self._items.clear()


def total(items: Iterable[Held]) -> int:
    return sum(_merged(items).values())


def room() -> float:
    """For work, once every cached result that no page is showing has been dropped."""
    return memory.spare() - total(_in_use())


def make_room(needed: float) -> None:
    with _lock:
        _shrink_caches(room() - LEEWAY * needed)


def _in_use() -> list[Held]:
    with _lock:
        return [item for hand in _hands for item in hand.items]


def _merged(items: Iterable[Held]) -> sizes.Blocks:
    merged: sizes.Blocks = {}
    for item in items:
        merged |= item.blocks
    return merged


def _shrink_caches(wanted_bytes: float) -> None:
    most_bytes = max(wanted_bytes, KEPT_SHARE * memory.spare())
    counted = _merged(_in_use())
    cached = [(item, shelf, key) for shelf in _shelves for key, item in shelf._items.items()]
    kept = 0
    for item, shelf, key in sorted(cached, key=lambda entry: -entry[0].used - entry[0].stay):
        added = sum(size for block, size in item.blocks.items() if block not in counted)
        if added and kept + added > most_bytes:
            del shelf._items[key]
        else:
            kept += added
            counted |= item.blocks
