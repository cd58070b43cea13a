"""Which rows below the header are data."""

import numpy as np

from ..errors import InputError
from ..wording import counted
from .grid import Grid
from .header import Head, Row
from .notes import Notes
from .totals import leave_out_footer, leave_out_top_total


def find_body(
    grid: Grid, head: Head, header: Row | None, start: int, aligned: bool, notes: Notes
) -> np.ndarray:
    """Flag the rows of data, and say which others were left out."""
    keep = np.arange(len(grid.widths)) >= start
    blank = keep & grid.blank
    keep &= ~blank
    if not keep.any():
        return keep
    leave_out_footer(grid, head, keep, notes)
    leave_out_top_total(grid, head, keep, notes)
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


def _leave_out(
    keep: np.ndarray, rows: np.ndarray, topic: str, notes: Notes, *, doubt: bool = False
) -> None:
    if rows.any():
        keep &= ~rows
        notes.add(topic, *np.flatnonzero(rows) + 1, doubt=doubt)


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
