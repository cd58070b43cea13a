"""The steps of reading, in order."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from ..errors import InputError
from ..limits import Limits
from ..wording import quoted
from .arrays import Cells
from .columns import Values, read_column
from .conventions import Conventions, detect_conventions
from .delimited import read_delimited
from .dialect import SEPARATORS, declared_separator, detect_separator, first_lines
from .grid import Grid
from .layout import find_layout
from .notes import Notes
from .refusals import check_file, empty
from .table import KINDS, Format, Table
from .text import decode, detect_encoding
from .totals import note_unlabelled_totals
from .workbook import read_workbook


def read_table(
    data: bytes,
    filename: str,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    day_first: bool | None = None,
    missing: str | float | Sequence[str | float] = (),
    types: Mapping[str, str] | None = None,
    sheet: str | None = None,
    like: Format | None = None,
    limits: Limits = Limits(),  # noqa: B008 (frozen)
) -> Table:
    """Read delimited text or an .xlsx workbook. A setting left at None is detected.

    `separator` is one of SEPARATORS: " " for aligned spaces, "" for a single column.
    `header_row` counts from 1, and 0 means that no row holds names. `missing` adds markers of
    missing values, and `types` maps a column's name to one of KINDS. `like` is the format of a
    companion file, whose decimal mark and order of dates hold where this file proves none. The
    content decides the format, not `filename`, which is only named in errors.

    >>> table = read_table(b"city;rent\\nGraz;1.250,50\\nLinz;980,00\\n", "rents.csv")
    >>> table.frame["rent"].tolist(), table.format.separator, table.format.decimal
    ([1250.5, 980.0], ';', ',')
    """
    if not isinstance(data, bytes):
        raise InputError(f"data must be the file's bytes, not a {type(data).__name__}.")
    types = types or {}
    _check_choice("separator", separator, [*SEPARATORS])
    _check_choice("decimal mark", decimal, ".,")
    for kind in types.values():
        _check_choice("type", kind, KINDS)
    notes = Notes()
    try:
        check_file(data, limits)
        if data.startswith(b"PK\x03\x04"):
            grid, source = read_workbook(data, sheet, decimal, limits, notes)
        else:
            grid, source = _read_text(data, encoding, separator, limits, notes)
        layout = find_layout(grid, header_row, source.separator == " ", notes)
    except InputError as error:
        raise InputError(f"{quoted(filename)} could not be read. {error}") from error

    cells = layout.columns
    markers = [*map(str, [missing] if isinstance(missing, str | float | int) else missing)]
    style = detect_conventions([*cells.values()], source, decimal, day_first, markers, like)
    if style.decimal == "," and decimal is None:
        notes.add("The decimal mark is a comma.")
    frame = _read_columns(cells, types, style, notes)
    note_unlabelled_totals(frame, layout.rows, notes)

    used = replace(
        source,
        decimal=style.decimal,
        header_row=layout.header_row,
        day_first=style.day_first,
        doubts=notes.sentences(only_doubts=True),
    )
    return Table(frame, notes.sentences(), layout.rows, used)


def _read_text(
    data: bytes, encoding: str | None, separator: str | None, limits: Limits, notes: Notes
) -> tuple[Grid, Format]:
    data = data.removesuffix(b"\x1a")  # the mark with which DOS programs end a file
    if not data:
        raise empty()
    encoding, guessed = (encoding, False) if encoding else detect_encoding(data, notes)
    text = decode(data, encoding, notes)
    if declared := declared_separator(text):
        text = text[text.index(b"\n") :]  # an empty line stays, so that rows keep their numbers
    lines = first_lines(text)
    if separator is None:
        separator = declared if declared in SEPARATORS else detect_separator(lines)
    grid = read_delimited(text, lines, separator, limits, notes)
    return grid, Format(encoding=encoding, encoding_guessed=guessed, separator=separator)


def _read_columns(
    cells: dict[str, Cells], types: Mapping[str, str], style: Conventions, notes: Notes
) -> pd.DataFrame:
    """Type the columns, two at a time. Each one's text is popped, to free it once it is read."""

    def read(name: str) -> tuple[str, Values | None, Notes]:
        pa.default_memory_pool().release_unused()
        found = Notes()
        return name, read_column(name, cells.pop(name), types.get(name), style, found), found

    columns = {}
    with ThreadPoolExecutor(2) as pool:
        for name, values, found in pool.map(read, list(cells)):
            if values is None:
                notes.add("Columns with no values are left out: {}.", quoted(name))
            else:
                columns[name] = values
                notes.merge(found)
    if not columns:
        raise empty()
    return pd.DataFrame(columns, copy=False)


def _check_choice(setting: str, value: str | None, allowed: Sequence[str]) -> None:
    if value is not None and value not in list(allowed):
        raise InputError(f"{value!r} is not a {setting}. Choose from {list(allowed)}.")
