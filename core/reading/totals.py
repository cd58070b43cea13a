"""Totals, statistics and remarks at either end of a table."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..text import _
from ..wording import listing, quoted
from .grid import Grid
from .head import Head, Row, read_rows
from .notes import Notes, with_detail
from .numbers import loose_numbers
from .shapes import Shape
from .table import kind_of

_LABEL = r"(?i)((grand|sub|overall)[- ]?)?({})( ?\(.*\))?[.:]?".format
SUM_WORDS = (
    "totals?|totale|totaal|sous-total|sum|(?:zwischen)?summe|(?:ins)?gesamt(?:summe|ergebnis)?"
    "|ergebnis|razem|итого|всего|[合總总小][計计]|합계|소계"
)
MEAN_WORDS = "average|avg|mean|mittelwert"
_SUM = re.compile(_LABEL(SUM_WORDS))
_MEAN = re.compile(_LABEL(MEAN_WORDS))
# Alone, one of these could be a name or a code.
_STATISTIC = re.compile(
    _LABEL(r"m(in|ax)(imum)?|median|count|n|s[de]m?|std|st(d|andard)?\.? ?dev\w*|variance")
)
_REMARK = re.compile(r"(data )?(sources?|notes?|quelle|fuente)\b.*:|[#*©(]", re.IGNORECASE)
_LONGEST_FOOTER = 30


def leave_out_footer(
    grid: Grid, head: Head, keep: np.ndarray, keep_totals: bool, notes: Notes
) -> None:
    """Drop totals and remarks, from the last row up to the first that is neither."""
    indexes = np.flatnonzero(keep)
    start = max(indexes[0], indexes[-1] - _LONGEST_FOOTER)
    rows = read_rows(grid, start, _LONGEST_FOOTER + 1)
    apart = max((row.index for row in rows if row.after_blank), default=len(keep))
    totals = {row.index for row in rows if _is_summary(grid, head, row, _SUM, _MEAN)}
    statistics = {row.index for row in rows if _is_summary(grid, head, row, _STATISTIC)}
    totals |= {i for i in statistics if len(statistics) > 1 or i >= min([apart, *totals])}
    if keep_totals:
        totals = set()
    footer: list[str] = []
    for row in reversed(rows[1:]):
        if not (row.index in totals or row.is_rule or _is_remark(head, row, row.index >= apart)):
            break
        keep[row.index] = False
        footer.insert(0, with_detail(_("row {row}", row=row.index + 1), quoted(row.label)))
    if footer:
        sentence = _(
            "Totals or remarks under the table are left out: {rows}.", rows=listing(footer)
        )
        notes.add(sentence, doubt=not keep[list(statistics)].all())


def leave_out_top_total(grid: Grid, head: Head, keep: np.ndarray, notes: Notes) -> None:
    top = read_rows(grid, int(keep.argmax()), 1)[0]
    if keep.sum() > 2 and _is_summary(grid, head, top, _SUM) and _is_largest(head, top):
        keep[top.index] = False
        sentence = _("A total above the other rows is left out: row {row}.", row=top.index + 1)
        notes.add(sentence, doubt=True)


def note_unlabelled_totals(frame: pd.DataFrame, rows: np.ndarray, notes: Notes) -> None:
    """Point out a first or last row that sums the others. It could be chance, so the row stays."""
    columns = [frame[name].to_numpy() for name in frame if kind_of(frame[name]) == "number"]
    with np.errstate(all="ignore"):
        halves = np.array([np.nansum(values, dtype=float) / 2 for values in columns])
    for end in (0, -1):
        row = np.array([values[end] for values in columns])
        summed = (row != 0) & np.isfinite(halves) & np.isclose(row, halves, atol=0)
        if len(frame) > 4 and summed.sum() > len(columns) / 3:
            sentence = _(
                "Row {row} is the sum of the other rows. "
                "If it is a total, delete it from the file.",
                row=int(rows[end]),
            )
            notes.add(sentence, doubt=True)
            return


def _is_summary(grid: Grid, head: Head, row: Row, *labels: re.Pattern[str]) -> bool:
    """A label that comes again in its column is data, such as a firm called Total."""
    if not (head.values and any(label.fullmatch(row.label) for label in labels)):
        return False
    return bool(pc.sum(pc.equal(grid.columns[min(row.filled)], row.label)).as_py() <= 1)


def _is_largest(head: Head, row: Row) -> bool:
    """Tell whether, in some column, a row exceeds the next ones together, as their total would."""
    rows = [row, *[other for other in head.rows if other.index > row.index][:20]]
    for column in sorted(head.values)[:10]:
        cells = pa.array([each.cells[column] for each in rows])
        first, *rest = loose_numbers(cells)
        if first >= 0.99 * np.nansum(rest) > 0:
            return True
    return False


def _is_remark(head: Head, row: Row, apart: bool) -> bool:
    column = min(row.filled)
    if row.shapes[column] is not Shape.WORD or len(head.used) < 2 or head.is_data(row):
        return False
    sparse = len(row.filled) == 1 or 2 * len(row.filled) <= len(head.used) or ":" in row.label
    lone_phrase = row.width == 1 and " " in row.label
    out_of_place = apart or column in head.values or lone_phrase
    return sparse and (out_of_place or bool(_REMARK.match(row.label)))
