"""Text as a view shows it: in the reader's language, and with users' long labels cut short."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from core.text import Message, translate

from ..locale import catalogue

LABEL, WHOLE_NAME, PARAGRAPH = 60, 300, 600  # the most characters of text that is no message


@dataclass(frozen=True)
class Display:
    language: str

    def __call__(self, text: str, longest: int = LABEL) -> str:
        """A message is never cut, but the users' text in its placeholders is."""
        return translate(_shortened(text, longest), catalogue(self.language))

    def distinct(self, names: Iterable[str]) -> list[str]:
        """For a list, in which the browser knows an item by its name. Look-alikes get a number.

        >>> [name[-4:] for name in Display("en").distinct(["a" * 400, "a" * 401, "b"])]
        ['aaaa', ' (2)', 'b']
        """
        seen: Counter[str] = Counter()
        shown = []
        for name in (self(name, WHOLE_NAME) for name in names):
            seen[name] += 1
            shown.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
        return shown


def _shortened(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    if not isinstance(text, Message):
        return without_middle(text, longest)
    values = {
        name: _shortened(value, longest) if isinstance(value, str) else value
        for name, value in text.values.items()
    }
    return Message(text.template, text.plural, values)


def without_middle(text: str, longest: int) -> str:
    """Names that are alike tend to differ at one end.

    >>> without_middle("minutes per game, squared", 12)
    'minute…uared'
    """
    if len(text) <= longest:
        return text
    head = longest // 2
    tail = longest - head - 1
    return f"{text[:head]}…{text[-tail:]}"
