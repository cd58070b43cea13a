"""From a file's bytes to UTF-8 text with Unix line ends."""

import io

import chardet
import pyarrow as pa

from ..errors import InputError
from ..wording import counted
from .arrays import Text, as_cell
from .notes import Notes

_LEGACY = {
    "cp1252": "Western European (Windows-1252)",
    "cp950": "Traditional Chinese (Big5)",
    "gb18030": "Simplified Chinese (GBK)",
    "cp932": "Japanese (Shift JIS)",
}
_DETECTED = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    **_LEGACY,
}
ENCODINGS = {
    **_DETECTED,
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp949": "Korean (Windows-949)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "utf-32": "UTF-32",
}
# chardet's names for three of the encodings above.
_ALIASES = {"ascii": "utf-8", "utf-8-sig": "utf-8", "big5hkscs": "cp950"}
_BLOCK = 1 << 16


def detect_encoding(data: bytes, notes: Notes) -> tuple[str, bool]:
    """Give the encoding, and whether it is a guess."""
    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=[*_DETECTED, *_ALIASES], compat_names=False
    )["encoding"]
    if found is None:
        raise InputError(
            "The file holds binary data, not text. Save the table as CSV or .xlsx, or choose "
            "its encoding if it is text."
        )
    encoding = _ALIASES.get(found, found)
    if encoding in _LEGACY:
        notes.add(
            "The encoding is a guess: {}. If names or labels look wrong, choose another.",
            _LEGACY[encoding],
            doubt=True,
        )
    return encoding, encoding in _LEGACY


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
            f"The file cannot be read as {encoding}. Choose another encoding."
        ) from error
    if damaged:
        notes.add(
            "{} could not be read in this encoding. Choose another if there are many.",
            counted(damaged, "damaged character"),
            doubt=True,
        )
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
