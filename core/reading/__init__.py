"""Bytes in, a typed table out.

text -> dialect -> delimited --+
                               +-> grid -> layout (header, body) -> conventions -> columns
workbook ----------------------+                           (missing, numbers, dates, labels)

`reader` runs these steps in order, and each step adds what it assumed to `notes`.
"""

from .columns import as_kind
from .dialect import SEPARATORS
from .encodings import ENCODINGS
from .reader import read_table
from .table import KIND_NAMES, KINDS, Format, Table, kind_of
from .text import names_by_encoding

__all__ = [
    "ENCODINGS",
    "KINDS",
    "KIND_NAMES",
    "SEPARATORS",
    "Format",
    "Table",
    "as_kind",
    "kind_of",
    "names_by_encoding",
    "read_table",
]
