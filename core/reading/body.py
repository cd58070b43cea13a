"""Which rows below the header are data."""

from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..text import _, ngettext, sentences
from .grid import Grid
from .head import Head, Row
from .notes import Notes, row_numbers
from .subtotals import leave_out_subtotals
from .totals import leave_out_footer, leave_out_top_total

_MOST_MISFITS = 0.01


@dataclass(frozen=True)
class RowChoices:
    """What is known of the rows beforehand. Their numbers count from 1."""

    header_row: int | None
    first_data_row: int | None
    keep_totals: bool
    aligned: bool  # the cells are separated by spaces


def find_body(
    grid: Grid, head: Head, header: Row | None, start: int, choices: RowChoices, notes: Notes
) -> np.ndarray:
    """Flag the rows of data, and say which others were left out."""
    below = np.arange(len(grid.widths)) >= start
    keep = below & ~grid.blank
    if not keep.any():
        return keep
    leave_out_footer(grid, head, keep, choices.keep_totals, notes)
    if not choices.keep_totals and choices.first_data_row is None:
        leave_out_top_total(grid, head, keep, notes)
    if gaps := grid.blank[start : np.flatnonzero(keep)[-1]].sum():
        notes.add(
            ngettext("{count:,} blank row is left out.", "{count:,} blank rows are left out.", gaps)
        )
    if len(head.used) > 1:
        _leave_out_comments(grid, head, keep, notes)
        if header:
            _leave_out_repeats(grid, header, keep, notes)
    if keep.any():
        _check_widths(grid, keep, header.width if header else 0, choices.aligned, notes)
    if not choices.keep_totals:
        leave_out_subtotals(grid, head, keep, notes)
    return keep


def _leave_out_comments(grid: Grid, head: Head, keep: np.ndarray, notes: Notes) -> None:
    hashed = keep & grid.hashed
    if hashed.sum() >= 0.9 * keep.sum():  # then they are ranks or colours
        return
    rows = np.flatnonzero(grid.empty_from(1, hashed) | (hashed & (grid.widths != head.width)))
    if len(rows):
        keep[rows] = False
        sentence = ngettext(
            "A comment is left out: row {rows}.",
            "Comments are left out: rows {rows}.",
            len(rows),
            rows=row_numbers(rows),
        )
        notes.add(sentence)


def _leave_out_repeats(grid: Grid, header: Row, keep: np.ndarray, notes: Notes) -> None:
    rows = np.flatnonzero(grid.equal(header.cells, keep))
    if len(rows):
        keep[rows] = False
        sentence = ngettext(
            "A repeat of the header is left out: row {rows}.",
            "Repeats of the header are left out: rows {rows}.",
            len(rows),
            rows=row_numbers(rows),
        )
        notes.add(sentence)


def _check_widths(grid: Grid, keep: np.ndarray, names: int, aligned: bool, notes: Notes) -> None:
    """A row with extra cells has a separator inside a value, so its cells are out of place."""
    usual = int(np.bincount(grid.widths[keep]).argmax())
    width = max(names, usual)
    long = keep & (grid.widths > width)
    long &= ~grid.empty_from(width, long)
    short = keep & (grid.widths < usual)
    # Between spaces an empty cell leaves no trace, so a short row's cells are out of place too.
    misfits = np.flatnonzero(long | short if aligned else long)
    if len(misfits) > _MOST_MISFITS * keep.sum():
        raise _uneven(int(misfits[0]), grid.widths[misfits[0]], width)
    if len(misfits):
        keep[misfits] = False
        sentence = ngettext(
            "A row whose cells do not line up with the columns is left out: row {rows}.",
            "Rows whose cells do not line up with the columns are left out: rows {rows}.",
            len(misfits),
            rows=row_numbers(misfits),
        )
        notes.add(sentence, doubt=True)
    if len(rows := np.flatnonzero(short & keep)):
        sentence = ngettext(
            "Cells at the end of a short row are missing: row {rows}.",
            "Cells at the end of short rows are missing: rows {rows}.",
            len(rows),
            rows=row_numbers(rows),
        )
        notes.add(sentence)


def _uneven(index: int, cells: int, columns: int) -> InputError:
    return InputError(
        sentences(
            ngettext(
                "Row {row:,} has {count:,} cell.",
                "Row {row:,} has {count:,} cells.",
                cells,
                row=index + 1,
            ),
            ngettext(
                "The table has {count:,} column.", "The table has {count:,} columns.", columns
            ),
            _(
                "Put quotes around values that contain the separator, mark empty cells, or choose "
                "another separator or header row."
            ),
        )
    )
