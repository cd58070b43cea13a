"""Text for users: an English `str` that remembers enough to be said in another language.

Write each sentence whole, with named placeholders. Slicing a message, adding to it or putting it in
an f-string gives a plain `str`, which stays English; a message as a placeholder's value does not.

>>> message = ngettext("{count:,} row has no {column}.", "{count:,} rows have no {column}.", 1200,
...                    column="price")
>>> message
'1,200 rows have no price.'
>>> message.values
{'count': 1200, 'column': 'price'}
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from gettext import NullTranslations
from typing import Self

ENGLISH = NullTranslations()


class Message(str):
    """With a `plural`, the value named `count` chooses the form."""

    template: str
    plural: str | None
    values: Mapping[str, object]

    def __new__(cls, template: str, plural: str | None, values: Mapping[str, object]) -> Self:
        message = super().__new__(cls, _filled(template, plural, values, ENGLISH))
        message.template, message.plural, message.values = template, plural, values
        return message

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Message, (self.template, self.plural, self.values)


def _(template: str, /, **values: object) -> Message:
    """A message. Without values, braces in it are ordinary characters."""
    return Message(template, None, values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Message:
    """A message whose form depends on a number, which it may show as `{count}`."""
    return Message(singular, plural, {"count": int(count), **values})


def sentences(*parts: str | None) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return _folded(_two_sentences, [part for part in parts if part])


def comma_separated(items: Iterable[str]) -> str:
    return _folded(_two_items, list(items))


def translate(text: str, language: NullTranslations) -> str:
    """A message in that language. Any other text, such as a user's, stays as it is."""
    if not isinstance(text, Message):
        return text
    if language is ENGLISH:
        return str(text)
    values = {
        name: translate(value, language) if isinstance(value, str) else value
        for name, value in text.values.items()
    }
    return _filled(text.template, text.plural, values, language)


def _filled(
    template: str, plural: str | None, values: Mapping[str, object], language: NullTranslations
) -> str:
    count = values.get("count")
    if plural is not None and isinstance(count, int):
        form = language.ngettext(template, plural, count)
    else:
        form = language.gettext(template)
    return form.format_map(values) if values else form


def _folded(join: Callable[[str, str], str], parts: Sequence[str]) -> str:
    """By halves, so that a long list does not nest as deep as it is long."""
    if len(parts) < 2:
        return parts[0] if parts else ""
    half = len(parts) // 2
    return join(_folded(join, parts[:half]), _folded(join, parts[half:]))


def _two_sentences(first: str, second: str) -> str:
    # Translators: what stands between two sentences.
    return _("{first} {second}", first=first, second=second)


def _two_items(first: str, second: str) -> str:
    # Translators: what stands between two items of a list.
    return _("{first}, {second}", first=first, second=second)
