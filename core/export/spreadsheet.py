"""CSV that Excel opens rightly, and in which no text can become a formula."""

import codecs
import io
import re

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from ..arrays import Ints
from ..reading import kind_of
from ..selection.out_of_fold import OutOfFold

# A spreadsheet that splits on another separator than ours ignores our quotes, so to it a cell can
# start in the middle of a text (OWASP, "CSV Injection").
_SEPARATOR = r"[,;\t\r\n]"
_FORMULA = r"""(?:[^\S\t\r\n]|["\0])*+[=+\-@＝＋－＠]"""
# An apostrophe there is guarded too, so that taking one off always gives the text back.
_NEEDS_GUARD = re.compile(rf"^(?=[\t\r\n\0])|(?:^|(?<={_SEPARATOR}))(?={_FORMULA}|')")
GUARD = rf"(^|{_SEPARATOR})'"  # replace this pattern with its first group to undo `inert`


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


def _cells(column: pd.Series) -> pa.Array:
    if kind_of(column) in ("number", "date"):
        return pa.array(column, from_pandas=True)
    codes, found = pd.factorize(column)
    texts = [inert(value) if isinstance(value, str) else str(value) for value in found]
    return pa.array(texts, pa.string()).take(pa.array(codes, mask=codes < 0))


def predictions_table(scored: OutOfFold, source_rows: Ints) -> pd.DataFrame:
    """Out-of-fold predictions in file order. `source_rows` numbers the table's rows."""
    task, y = scored.task, scored.task.y[scored.rows]
    table = pd.DataFrame({"source row": source_rows[task.positions[scored.rows]]})
    table["fold"] = scored.fold + 1
    if task.classify:
        labels = np.array(task.labels, dtype=object)
        table["actual"], table["predicted"] = labels[y], labels[scored.predicted.argmax(axis=0)]
        table[[f"probability of {label}" for label in labels]] = scored.predicted.T
    else:
        table["actual"], table["predicted"] = y, scored.predicted
    return table.sort_values("source row")
