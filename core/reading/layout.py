"""From a grid to named columns of data."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError
from ..wording import quoted
from .arrays import Cells, cast, matches
from .body import find_body
from .grid import Grid
from .header import Head, Row, find_header, read_rows
from .notes import Notes
from .refusals import empty

_UNNAMED = re.compile(r"(Unnamed: \d+)?")
_KEY = re.compile(r"(?i:id$|index|^no\.?$|^#$)")


@dataclass(frozen=True)
class Layout:
    columns: dict[str, Cells]
    rows: np.ndarray
    header_row: int


def find_layout(grid: Grid, header_row: int | None, aligned: bool, notes: Notes) -> Layout:
    """Name the columns and keep the rows of data. This empties the grid, to free its memory."""
    first = int(grid.blank.argmin())
    head, header, start = _locate(grid, first, header_row, notes)
    if (top := header.index if header else start) > first:
        title = quoted(next(filter(None, grid.rows(first, first + 1)[0])))
        notes.add(f"The table starts at row {top + 1}; the lines above ({{}}) are left out.", title)
    if header is None:
        notes.add("No row is read as column names, so the columns are numbered.")

    keep = find_body(grid, head, header, start, aligned, notes)
    rows = np.flatnonzero(keep)
    if not len(rows):
        raise empty()
    unbroken = rows[-1] - rows[0] < len(rows)
    columns = []
    while grid.columns:
        cells = grid.columns.pop(0)
        columns.append(cells.slice(rows[0], len(rows)) if unbroken else cells.filter(keep))

    if header is None:
        return Layout(_named([""] * len(columns), columns, None), rows + 1, 0)
    names = _names(header, columns, aligned, notes)
    if len(columns) > 1 and not names[0] and _counts_rows(columns[0]):
        notes.add("The first column has no name and only counts the rows, so it is left out.")
        del names[0], columns[0]
    if len(columns) > 1 and not names[0] and _is_index(columns[0]):
        names[0] = "Unnamed index"  # what is left of a count once rows are dropped or sorted
        notes.add(
            "A first column of whole numbers has no name, so it is called {}.", quoted(names[0])
        )
    return Layout(_named(names, columns, notes), rows + 1, header.index + 1)


def _locate(
    grid: Grid, first: int, header_row: int | None, notes: Notes
) -> tuple[Head, Row | None, int]:
    if header_row is None:
        # Of many comments, only the last few can hold the names.
        head = Head(grid, max(first, int((grid.blank | grid.hashed).argmin()) - 5))
        return head, *find_header(head, notes)
    if header_row == 0:
        return Head(grid, first), None, first
    if not 0 < header_row <= len(grid.widths) or grid.blank[header_row - 1]:
        raise InputError(
            f"Row {header_row} is empty or not in the file. Choose another header row."
        )
    return Head(grid, header_row - 1), read_rows(grid, header_row - 1, 1)[0], header_row


def _names(header: Row, columns: list[Cells], aligned: bool, notes: Notes) -> list[str]:
    """Give a name for each column, "" where there is none, though the header be short."""
    names = ["" if _UNNAMED.fullmatch(cell) else " ".join(cell.split()) for cell in header.cells]
    if header.is_comment:
        names[0] = names[0].lstrip("# ") or "#"
    width = header.width
    extra = sum(not _is_blank(cells) for cells in columns[width:])
    if not extra:
        return names
    # R writes no name above its row names, which are a count or, between spaces, often words.
    row_names = _counts_rows(columns[0]) or (aligned and _are_distinct_words(columns[0]))
    shift = extra == 1 and row_names and not _KEY.search(names[0])
    notes.add(
        f"The header has {width:,} names but the rows have {width + extra:,} cells, so the "
        f"{'first' if shift else 'last'} {'column has' if extra == 1 else 'columns have'} no name. "
        "Check that each name is above its values.",
        doubt=True,
    )
    return ["", *names[:-1]] if shift else names


def _named(names: list[str], columns: list[Cells], notes: Notes | None) -> dict[str, Cells]:
    """Make the names unique and not empty, and drop the columns with neither name nor values."""
    named: dict[str, Cells] = {}
    taken = set(names)
    copies: dict[str, int] = {}
    for name, cells in zip(names, columns, strict=True):
        if not name and _is_blank(cells):
            continue
        final = stem = name or f"Column {len(named) + 1}"
        while final in named or (final != name and final in taken):
            copies[stem] = copies.get(stem, 1) + 1
            final = f"{stem} ({copies[stem]})"
        if notes and final != name:
            notes.add("Columns with no name, or a repeated one, are called {}.", quoted(final))
        named[final] = cells
    return named


def _is_blank(cells: Cells) -> bool:
    return not pc.max(pc.binary_length(pc.utf8_trim_whitespace(cells))).as_py()


def _whole_numbers(cells: Cells) -> np.ndarray | None:
    return cast(pc.utf8_trim_whitespace(cells), pa.int64())


def _is_index(cells: Cells) -> bool:
    values = _whole_numbers(cells)
    return values is not None and not 1700 <= values.min() <= values.max() <= 2200  # not years


def _counts_rows(cells: Cells) -> bool:
    values = _whole_numbers(cells)
    return values is not None and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _are_distinct_words(cells: Cells) -> bool:
    return len(pc.unique(cells)) == len(cells) and bool(matches(cells, r"\pL.*").all())
