"""From a file's bytes to UTF-8 text with Unix line ends."""

import io
import re
from collections.abc import Sequence

import chardet
import pyarrow as pa

from ..errors import InputError
from ..text import _, ngettext
from .arrays import Text, as_cell
from .encodings import ENCODINGS, UNICODE
from .notes import Notes
from .table import Format

# chardet's names for three of our encodings.
_ALIASES = {"ascii": "utf-8", "utf-8-sig": "utf-8", "big5hkscs": "cp950"}
_BLOCK = 1 << 16


def detect_encoding(data: bytes, likely: Sequence[str], notes: Notes) -> tuple[str, bool]:
    """Give the encoding, Unicode or one of the `likely` code pages, and whether it is a guess."""
    aliases = [alias for alias, encoding in _ALIASES.items() if encoding in (*UNICODE, *likely)]
    found = chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings=[*UNICODE, *likely, *aliases],
        no_match_encoding=likely[0],
        compat_names=False,
    )["encoding"]
    if found is None:
        raise InputError(
            _(
                "The file holds binary data, not text. Save the table as CSV or .xlsx, or choose "
                "its encoding if it is text."
            )
        )
    encoding = _ALIASES.get(found, found)
    guessed = encoding not in UNICODE
    if guessed:
        sentence = _(
            "The encoding is a guess: {encoding}. If names or labels look wrong, choose another.",
            encoding=ENCODINGS[encoding],
        )
        notes.add(sentence, doubt=True)
    return encoding, guessed


def names_by_encoding(data: bytes, form: Format | None = None) -> dict[str, list[str]]:
    """Give a text file's column names as each of ENCODINGS would read them.

    Names in plain ASCII read the same in most, so the first row that is not stands in for them.
    `form` is how the file has been read so far, if it could be.

    >>> names = names_by_encoding("Miasto;Piętro".encode("cp1250"))
    >>> names["cp1250"], names["cp1252"]
    (['Miasto', 'Piętro'], ['Miasto', 'Piêtro'])
    """
    above = max(form.header_row - 1, 0) if form else 0
    separator = re.escape(form.separator) if form and form.separator else "[,;|\t]"
    names = {}
    for encoding in ENCODINGS:
        text = data[:_BLOCK].decode(encoding, "replace").removeprefix("\ufeff")
        lines = re.split("\r\n?|\n", text)
        lines = lines[above:] or lines
        line = next((line for line in lines if not line.isascii()), lines[0])
        cells = (cell.strip('" ') for cell in re.split(separator, line))
        names[encoding] = [cell for cell in cells if cell]
    return names


def decode(data: bytes, encoding: str, notes: Notes) -> Text:
    """Decode block by block: as one Python string, a file can take four times its size."""
    if encoding == "utf-8" and _is_ready(data):
        return data
    text, damaged = bytearray(), 0
    try:
        stream = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")
        while block := stream.read(_BLOCK):
            damaged += block.count("\ufffd")
            text += block.replace("\ufeff", "").encode()
    except (LookupError, UnicodeError) as error:
        raise InputError(
            _("The file cannot be read as {encoding}. Choose another encoding.", encoding=encoding)
        ) from error
    if damaged:
        sentence = ngettext(
            "{count:,} damaged character could not be read in this encoding.",
            "{count:,} damaged characters could not be read in this encoding. "
            "Choose another if there are many.",
            damaged,
        )
        notes.add(sentence, doubt=True)
    if not text.endswith(b"\n"):
        text += b"\n"
    return text


def _is_ready(data: bytes) -> bool:
    """Tell whether decoding would only copy. A byte-order mark and U+FFFD both start with EF."""
    if b"\r" in data or b"\xef" in data or not data.endswith(b"\n"):
        return False
    try:
        as_cell(data).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True
