"""Bytes in, a typed table out.

text -> dialect -> delimited --+
                               +-> grid -> layout (header, body) -> conventions -> columns
workbook ----------------------+                                  (numbers, dates, labels)

`reader` runs these steps in order, and each step adds what it assumed to `notes`.
"""

from .dialect import SEPARATORS
from .reader import read_table
from .table import KINDS, Format, Table, kind_of
from .text import ENCODINGS

__all__ = ["ENCODINGS", "KINDS", "SEPARATORS", "Format", "Table", "kind_of", "read_table"]
