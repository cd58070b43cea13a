"""CSV that Excel opens rightly, and in which no text can become a formula."""

import codecs
import io
import re

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from ..reading import kind_of

# A spreadsheet that splits on another separator than ours ignores our quotes, so to it a cell can
# start in the middle of a text (OWASP, "CSV Injection").
_SEPARATOR = r"[,;\t\r\n]"
_FORMULA = r"""(?:[^\S\t\r\n]|["\0])*+[=+\-@＝＋－＠]"""
# An apostrophe there is guarded too, so that taking one off always gives the text back.
_NEEDS_GUARD = re.compile(rf"^(?=[\t\r\n\0])|(?:^|(?<={_SEPARATOR}))(?={_FORMULA}|')")
GUARD = rf"(^|{_SEPARATOR})'"  # replace this pattern with its first group to undo `inert`


class _Amount(str):
    """A number or date in a column of text. We wrote it, so its minus sign needs no guard."""

    __slots__ = ()


def inert(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet could see the start of a formula.

    >>> print(inert("=1+1"), inert("low;=1+1;"), re.sub(GUARD, r"\\1", inert("low;=1+1;")))
    '=1+1 low;'=1+1; low;=1+1;
    """
    return _NEEDS_GUARD.sub("'", text)


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel assumes a legacy code page."""
    columns = [_cells(column) for _name, column in frame.items()]
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    csv.write_csv(pa.table(columns, names=[inert(str(name)) for name in frame]), file)
    return file.getvalue()


def with_texts(amounts: pd.Series, texts: pd.Series) -> pd.Series:
    """Numbers or dates as `to_csv` writes them, with `texts` at the positions in its index."""
    written = _cells(amounts).cast(pa.string()).to_pylist()
    cells = np.array([None if cell is None else _Amount(cell) for cell in written], dtype=object)
    cells[texts.index] = texts
    return pd.Series(cells, amounts.index, dtype=object)


def _cells(column: pd.Series) -> pa.Array:
    if kind_of(column) == "number":
        return pa.array(column, from_pandas=True)
    if kind_of(column) == "date":
        return pa.array(column.astype("str"), from_pandas=True)  # with a time only if one has it
    codes, found = pd.factorize(column)
    texts = [inert(value) if _is_users_text(value) else str(value) for value in found]
    return pa.array(texts, pa.string()).take(pa.array(codes, mask=codes < 0))


def _is_users_text(value: object) -> bool:
    return isinstance(value, str) and not isinstance(value, _Amount)
