"""Bytes in, a typed table out.

text -> dialect -> delimited --+
                               +-> grid -> header, body -> columns (numbers, dates, labels)
workbook ----------------------+
"""

from .dialect import SEPARATORS
from .reader import read_table
from .table import KINDS, Format, Table, kind_of
from .text import ENCODINGS

__all__ = ["ENCODINGS", "KINDS", "SEPARATORS", "Format", "Table", "kind_of", "read_table"]
