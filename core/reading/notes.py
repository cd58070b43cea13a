"""The sentences that say what was assumed or changed, few enough to read on any table."""

from typing import Any

from ..wording import listing


class Notes:
    """Findings by topic. One topic is one sentence, however many columns it touches."""

    def __init__(self) -> None:
        self._topics: dict[str, list[str]] = {}
        self._doubtful: set[str] = set()

    def add(self, topic: str, *items: Any, doubt: bool = False) -> None:
        """Record a sentence. The items of every call with this topic are listed at its `{}`."""
        self._topics.setdefault(topic, []).extend(map(str, items))
        if doubt:
            self._doubtful.add(topic)

    def merge(self, other: "Notes") -> None:
        for topic, items in other._topics.items():
            self.add(topic, *items, doubt=topic in other._doubtful)

    def sentences(self, *, only_doubts: bool = False) -> tuple[str, ...]:
        return tuple(
            topic.replace("{}", listing(items), 1) if items else topic
            for topic, items in self._topics.items()
            if topic in self._doubtful or not only_doubts
        )
