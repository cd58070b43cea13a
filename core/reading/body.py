"""Which rows below the header are data."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError
from .grid import Grid
from .header import Head, Row, read_rows
from .notes import Notes, counted, quoted
from .numbers import written_numbers
from .shapes import Shape
from .table import kind_of

_LABEL = r"(?i)((grand|sub|overall)[- ]?)?({})( ?\(.*\))?[.:]?".format
_SUM = re.compile(
    _LABEL("totals?|totale|totaal|sum|summe|(ins)?gesamt(summe|ergebnis)?|[合總总小][計计]")
)
_MEAN = re.compile(_LABEL("average|avg|mean|mittelwert"))
# Alone, one of these could be a name or a code.
_STATISTIC = re.compile(
    _LABEL(r"m(in|ax)(imum)?|median|count|n|s[de]m?|std|st(d|andard)?\.? ?dev\w*|variance")
)
_REMARK = re.compile(r"(data )?(sources?|notes?|quelle|fuente)\b.*:|[#*©(]", re.IGNORECASE)
_LONGEST_FOOTER = 30


def find_body(
    grid: Grid, head: Head, header: Row | None, start: int, aligned: bool, notes: Notes
) -> np.ndarray:
    """Flag the rows of data, and say which others were left out."""
    keep = np.arange(len(grid.widths)) >= start
    blank = keep & grid.blank
    keep &= ~blank
    if not keep.any():
        return keep
    _leave_out_footer(grid, head, keep, notes)
    top = read_rows(grid, int(keep.argmax()), 1)[0]
    if keep.sum() > 2 and _is_summary(grid, head, top, _SUM) and _is_largest(head, top):
        keep[top.index] = False
        notes.add("A total above the other rows is left out: row {}.", top.index + 1, doubt=True)
    if gaps := blank[: len(keep) - keep[::-1].argmax()].sum():
        notes.add("Left out: {}.", counted(gaps, "blank row"))

    hashed = keep & grid.hashed
    if len(head.used) > 1 and hashed.sum() < 0.9 * keep.sum():  # or they are ranks or colours
        comments = grid.empty_from(1, hashed) | (hashed & (grid.widths != head.width))
        _leave_out(keep, comments, "Comments are left out: row {}.", notes)
    if header and len(head.used) > 1:
        repeats = grid.equal(header.cells, keep)
        _leave_out(keep, repeats, "Repeats of the header are left out: row {}.", notes)
    _check_widths(grid, keep, header.width if header else 0, aligned, notes)
    return keep


def note_unlabelled_totals(frame: pd.DataFrame, rows: np.ndarray, notes: Notes) -> None:
    """Point out a first or last row that sums the others. It could be chance, so the row stays."""
    columns = [column.to_numpy() for _, column in frame.items() if kind_of(column) == "number"]
    with np.errstate(all="ignore"):
        halves = np.array([np.nansum(x, dtype=float) / 2 for x in columns])
        ends = np.array([[x[end] for x in columns] for end in (0, -1)])
        sums = np.sum((ends != 0) & np.isclose(ends, halves, atol=0), axis=1)
    if len(frame) > 4 and sums.max() > len(columns) / 3:
        notes.add(
            "Row {} is the sum of the other rows. If it is a total, delete it from the file.",
            rows[-sums.argmax()],
            doubt=True,
        )


def _leave_out(
    keep: np.ndarray, rows: np.ndarray, topic: str, notes: Notes, *, doubt: bool = False
) -> None:
    if rows.any():
        keep &= ~rows
        notes.add(topic, *np.flatnonzero(rows) + 1, doubt=doubt)


def _leave_out_footer(grid: Grid, head: Head, keep: np.ndarray, notes: Notes) -> None:
    """Drop totals and remarks, from the last row up to the first that is neither."""
    indexes = np.flatnonzero(keep)
    start = max(indexes[0], indexes[-1] - _LONGEST_FOOTER)
    rows = read_rows(grid, start, _LONGEST_FOOTER + 1)
    apart = max((row.index for row in rows if row.after_blank), default=len(keep))
    totals = {row.index for row in rows if _is_summary(grid, head, row, _SUM, _MEAN)}
    statistics = {row.index for row in rows if _is_summary(grid, head, row, _STATISTIC)}
    totals |= {i for i in statistics if len(statistics) > 1 or i >= min([apart, *totals])}
    footer = []
    for row in reversed(rows[1:]):
        if not (row.index in totals or row.is_rule or _is_remark(head, row, row.index >= apart)):
            break
        keep[row.index] = False
        footer.append(f"row {row.index + 1} ({quoted(row.label)})")
    if footer:
        topic = "Totals or remarks under the table are left out: {}."
        notes.add(topic, *reversed(footer), doubt=not keep[list(statistics)].all())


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
        first, *rest = written_numbers(cells, np.ones(len(rows)), ".", either=True).values
        if first >= 0.99 * np.nansum(rest) > 0:
            return True
    return False


def _is_remark(head: Head, row: Row, apart: bool) -> bool:
    column = min(row.filled)
    return (
        row.shapes[column] is Shape.WORD
        and len(head.used) > 1
        and not head.is_data(row)
        and (len(row.filled) == 1 or 2 * len(row.filled) <= len(head.used) or ":" in row.label)
        and (
            apart
            or column in head.values
            or bool(_REMARK.match(row.label))
            or (row.width == 1 and " " in row.label)
        )
    )


def _check_widths(grid: Grid, keep: np.ndarray, names: int, aligned: bool, notes: Notes) -> None:
    """A row with extra cells has a separator inside a value, so its cells are out of place."""
    usual = int(np.bincount(grid.widths[keep], minlength=1).argmax())
    width = max(names, usual)
    long = keep & (grid.widths > width)
    long &= ~grid.empty_from(width, long)
    short = keep & (grid.widths < usual)
    # Between spaces an empty cell leaves no trace, so a short row's cells are out of place too.
    misfits = long | short if aligned else long
    if misfits.sum() > keep.sum() / 100:
        row = misfits.argmax()
        raise InputError(
            f"Row {row + 1:,} has {counted(grid.widths[row], 'cell')}, but the table has "
            f"{counted(width, 'column')}. Put quotes around values that contain the separator, "
            "mark empty cells, or choose another separator or header row."
        )
    topic = "Rows whose cells do not line up with the columns are left out: row {}."
    _leave_out(keep, misfits, topic, notes, doubt=True)
    if (short & keep).any():
        notes.add("Cells at the end of short rows are missing: row {}.", *np.flatnonzero(short) + 1)
