"""A made-up language without Latin letters, in which all unmarked text stands out."""

import re
import string
from html import unescape

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from tests.driving import ROOT
from ui import glossary, locale

TAG = "xx-YY"
FULL_WIDTH = str.maketrans({letter: ord(letter) + 0xFEE0 for letter in string.ascii_letters})
PLACEHOLDER = re.compile(r"(\{\w+(?:[!:][^{}]*)?\})")
SHOWN_FIELDS = ("label", "help", "placeholder", "options", "body")
CHART_TEXTS = ("name", "text", "ticktext", "hovertext", "hovertemplate")
NOT_WORDS = re.compile(
    r"<[^>]*>|%\{[^}]*\}|&#?\w+;|\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|:material/\w+:"
)
# A heading's explanation gives its term in English too.
GLOSSED = re.compile("|".join(re.escape(f" ({term.name}): ") for term in glossary.TERMS))


def write_catalogue(folder):
    """Of the messages that Babel extracts, so one that it misses stays English too."""
    catalog = Catalog(locale="en", fuzzy=False)
    for top in ("core", "ui", "pages"):
        for _, _, message, _, _ in extract_from_dir(ROOT / top):
            is_plural = isinstance(message, tuple)
            catalog.add(message, tuple(map(_said, message)) if is_plural else _said(message))
    with (folder / f"{TAG}.po").open("wb") as file:
        write_po(file, catalog)


def _said(template):
    parts = PLACEHOLDER.split(template)
    parts[::2] = [text.translate(FULL_WIDTH) for text in parts[::2]]
    return "".join(parts)


def unmarked(app, own_words=()):
    """The texts on the screen that hold a Latin word, other than `own_words`."""
    own = {word for text in [*own_words, *locale.LANGUAGES.values()] for word in _words(text)}
    texts = {*_in_widgets(app.at), *(text for view in app.views for text in _in_view(view))}
    return sorted(text for text in texts if _words(text) - own)


def _words(text):
    """Shorter runs of letters are symbols, such as x or TP."""
    return set(re.findall("[a-zA-Z]{3,}", NOT_WORDS.sub(" ", GLOSSED.sub(" ", text))))


def _in_widgets(at):
    for node in at._tree:
        if node.type == "dataframe":
            yield from map(str, node.value.columns)
            yield from (cell for cell in node.value.to_numpy().ravel() if isinstance(cell, str))
        elif node.type != "html" and (proto := getattr(node, "proto", None)) is not None:
            yield from _in_proto(proto)


def _in_proto(proto):
    for field, value in proto.ListFields():
        for item in value if field.is_repeated else [value]:
            if hasattr(item, "ListFields"):
                yield from _in_proto(item)
            elif field.name in (*SHOWN_FIELDS, "content") and isinstance(item, str):
                yield item


def _in_view(view):
    html = view["html"]
    yield from map(unescape, re.findall(r'(?:title|aria-label)="([^"]*)"', html))
    yield from map(unescape, re.split("<[^>]*>", html))
    for slot in re.findall(r'data-text="(\d+)"', html):
        yield from view["slots"][int(slot)]["frames"]
    yield from _in_chart(view["charts"])


def _in_chart(node, is_text=False):
    if isinstance(node, dict):
        for key, value in node.items():
            yield from _in_chart(value, key in CHART_TEXTS or (is_text and key == "frames"))
    elif isinstance(node, list):
        for item in node:
            yield from _in_chart(item, is_text)
    elif is_text and isinstance(node, str):
        yield node
