"""Results, computed once. Those on the examples are shared; those on an upload stay in its session.

Whatever is missing is computed by a job in the queue, so it cannot use the session or draw.
"""

from collections.abc import Callable, Hashable
from typing import TypeAlias, TypeVar, cast

from core.families import Cost
from core.text import _

from ..host.holdings import Shelf
from . import session, waiting

T = TypeVar("T")
Estimate: TypeAlias = Callable[[], Cost]  # asked for only if the result is missing


def negligible() -> Cost:
    return Cost(0, 0)


class Cache:
    def __init__(self) -> None:
        self.shelf = Shelf()

    def has(self, key: Hashable) -> bool:
        return self.shelf.find(key) is not None

    def get(
        self,
        key: Hashable,
        compute: Callable[[], T],
        doing: str,
        cost: Estimate = negligible,
        watch: waiting.Watch | None = None,
    ) -> T:
        """`doing` is shown if the wait is noticeable."""
        if item := self.shelf.find(key):
            waiting.use(item)
        else:
            item = waiting.result((self, key), compute, cost(), doing, watch)
            self.shelf.put(key, item)
        return cast(T, item.value)


_SHARED = Cache()


def of(*, public: bool) -> Cache:
    return _SHARED if public else session.kept(Cache)


def clear_own() -> None:
    session.kept(Cache).shelf.clear()


def shared(build: Callable[..., T], *args: Hashable) -> T:
    """For what depends on no user's data."""
    return _SHARED.get((build, *args), lambda: build(*args), _("Computing"))
