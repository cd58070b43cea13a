"""From a grid to named columns of data."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError
from ..text import _, ngettext
from ..wording import listing, quoted
from .arrays import Cells, cast, matches
from .body import RowChoices, find_body
from .grid import Grid
from .head import Head, Row, read_rows
from .header import find_header, skip_extra_headers
from .notes import Notes
from .refusals import empty

_UNNAMED = re.compile(r"(Unnamed: \d+)?")
_KEY = re.compile(r"(?i:id$|index|^no\.?$|^#$)")


@dataclass(frozen=True)
class Layout:
    columns: dict[str, Cells]
    rows: np.ndarray
    header_row: int


def find_layout(grid: Grid, choices: RowChoices, notes: Notes) -> Layout:
    """Name the columns and keep the rows of data. This empties the grid, to free its memory."""
    first = int(grid.blank.argmin())
    head, header, start = _locate(grid, first, choices.header_row, notes)
    if choices.first_data_row is not None:
        start = _chosen_start(choices.first_data_row, header)
    elif header:
        start = skip_extra_headers(head, start, notes)
    top = header.index if header else start
    if top > first:
        title = next(filter(None, grid.rows(first, first + 1)[0]))
        sentence = _(
            "The table starts at row {row}; the lines above ({title}) are left out.",
            row=top + 1,
            title=quoted(title),
        )
        notes.add(sentence)
    if header is None:
        notes.add(_("No row is read as column names, so the columns are numbered."))

    keep = find_body(grid, head, header, start, choices, notes)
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
    names = _names(header, columns, choices.aligned, notes)
    if len(columns) > 1 and not names[0] and _counts_rows(columns[0]):
        notes.add(_("The first column has no name and only counts the rows, so it is left out."))
        del names[0], columns[0]
    if len(columns) > 1 and not names[0] and _is_index(columns[0]):
        names[0] = "Unnamed index"  # what is left of a count once rows are dropped or sorted
        notes.add(
            _(
                "A first column of whole numbers has no name, so it is called {name}.",
                name=quoted(names[0]),
            )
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
            _("Row {row} is empty or not in the file. Choose another header row.", row=header_row)
        )
    return Head(grid, header_row - 1), read_rows(grid, header_row - 1, 1)[0], header_row


def _chosen_start(first_data_row: int, header: Row | None) -> int:
    earliest = header.index + 2 if header else 1
    if first_data_row < earliest:
        raise InputError(
            _(
                "The data cannot start above row {row}. Choose another first row or header row.",
                row=earliest,
            )
        )
    return first_data_row - 1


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
    if shift:
        sentence = _(
            "The header has one name fewer than the rows have cells, so the first column has no "
            "name. Check that each name is above its values."
        )
    else:
        sentence = ngettext(
            "The header is shorter than the rows, so the last column has no name. "
            "Check that each name is above its values.",
            "The header is shorter than the rows, so the last {count:,} columns have no name. "
            "Check that each name is above its values.",
            extra,
        )
    notes.add(sentence, doubt=True)
    return ["", *names[:-1]] if shift else names


def _named(names: list[str], columns: list[Cells], notes: Notes | None) -> dict[str, Cells]:
    """Make the names unique and not empty, and drop the columns with neither name nor values."""
    named: dict[str, Cells] = {}
    taken = set(names)
    copies: dict[str, int] = {}
    renamed = []
    for name, cells in zip(names, columns, strict=True):
        if not name and _is_blank(cells):
            continue
        final = stem = name or f"Column {len(named) + 1}"
        while final in named or (final != name and final in taken):
            copies[stem] = copies.get(stem, 1) + 1
            final = f"{stem} ({copies[stem]})"
        if final != name:
            renamed.append(quoted(final))
        named[final] = cells
    if notes and renamed:
        sentence = ngettext(
            "A column with no name, or a repeated one, is called {names}.",
            "Columns with no name, or a repeated one, are called {names}.",
            len(renamed),
            names=listing(renamed),
        )
        notes.add(sentence)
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
