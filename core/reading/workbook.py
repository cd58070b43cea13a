"""From a sheet of an .xlsx, .xls or .ods workbook to a grid. Calamine does the parsing."""

import datetime as dt
import io
from collections import defaultdict
from itertools import chain, islice
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ..errors import InputError
from ..limits import Limits
from ..text import _, ngettext
from ..wording import quoted, quoted_listing
from .conventions import proven_marks
from .extent import check_ods, check_xls, check_xlsx_sheet
from .grid import Grid
from .notes import Notes
from .refusals import check_shape, check_unpacked, empty, not_a_table
from .table import Format

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(
    data: bytes, sheet: str | None, decimal: str | None, limits: Limits, notes: Notes
) -> tuple[Grid, Format]:
    """Give the cells of the chosen sheet, or else of the first that holds a table."""
    try:
        cells, names = _open_sheet(data, sheet, limits, notes)
        check_shape(cells.height, cells.width, limits)
        decimal = decimal or _typed_mark(cells)
        grid = _to_grid(cells, decimal)
        _fill_merged(grid, cells, notes)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise InputError(_("The workbook has a password. Save a copy without one.")) from error
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        reason = _(
            "The file is damaged, is not a workbook, or has a cell that cannot be read, such as "
            "a date far out of range."
        )
        raise not_a_table(reason) from error
    if sheet is None and len(names) > 1:
        sentence = ngettext(
            "Of the workbook's {count:,} sheet, {sheet} was read.",
            "Of the workbook's {count:,} sheets, {sheet} was read.",
            len(names),
            sheet=quoted(cells.name),
        )
        notes.add(sentence, doubt=True)
    return grid, Format(decimal=decimal, sheet=cells.name, sheets=names)


def _checked_xlsx(data: bytes, limits: Limits) -> ZipFile | None:
    """Refuse what cannot safely be opened. Give the archive if its sheets load one by one."""
    if data.startswith(_OLD_OFFICE):
        check_xls(data, limits)
        return None
    archive = ZipFile(io.BytesIO(data))
    parts = archive.namelist()
    is_xlsx = "xl/workbook.xml" in parts
    if not is_xlsx and not ("mimetype" in parts and _ODS in archive.open("mimetype").read(100)):
        raise not_a_table(
            _("The file is a zip archive, or a document other than an .xlsx or .ods workbook.")
        )
    check_unpacked(sum(part.file_size for part in archive.infolist()), limits)
    if is_xlsx:
        return archive
    check_ods(archive, limits)
    return None


def _open_sheet(
    data: bytes, sheet: str | None, limits: Limits, notes: Notes
) -> tuple[CalamineSheet, tuple[str, ...]]:
    xlsx = _checked_xlsx(data, limits)
    is_ods = data.startswith(_ZIP) and not xlsx
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
    names = tuple(each.name for each in sheets)
    if sheet is not None and sheet not in names:
        raise InputError(
            _(
                "There is no sheet {sheet}. Choose from {sheets}.",
                sheet=quoted(sheet),
                sheets=quoted_listing(names),
            )
        )
    refusal = empty()
    thin = []
    for name in names if sheet is None else [sheet]:
        try:
            if xlsx:
                check_xlsx_sheet(xlsx, name, limits)
        except InputError as error:
            refusal = error
            too_large = _("Sheet {sheet} is past the limits, and is not read.", sheet=quoted(name))
            notes.add(too_large, doubt=True)
            continue
        cells = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
        if min(cells.height, cells.width) > 1:
            return cells, names
        if cells.end is not None:
            thin.append(cells)  # most likely a cover or notes, so the last resort
    if not thin:
        raise refusal
    return thin[0], names


def _typed_mark(sheet: CalamineSheet) -> str:
    """Give the decimal mark of the numbers that are stored as text."""
    cells = islice(chain.from_iterable(sheet.iter_rows()), 50_000)
    texts = pa.array({cell.strip() for cell in cells if isinstance(cell, str)}, pa.string())
    return next(iter(proven_marks(texts)), ".")


def _to_grid(sheet: CalamineSheet, decimal: str) -> Grid:
    """Write the cells as text, a few rows at a time, to be read like those of any other file."""
    rows, batches = sheet.iter_rows(), []
    while batch := list(islice(rows, 2_000)):
        columns = zip(*batch, strict=True)
        batches.append([pa.array([_text(cell, decimal) for cell in cells]) for cells in columns])
    merged = [pa.chunked_array(chunks) for chunks in zip(*batches, strict=True)]
    return Grid(merged, np.full(len(merged[0]), len(merged)))


def _fill_merged(grid: Grid, sheet: CalamineSheet, notes: Notes) -> None:
    """A cell that is merged down its column stands for each of those rows."""
    try:
        ranges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # in .ods
        return
    height = len(grid.widths)
    left = sheet.start[1] if sheet.start else 0
    spans = defaultdict(list)
    for (top, column), (bottom, right) in ranges:
        if column == right and top < min(bottom, height - 1) and 0 <= column - left < sheet.width:
            spans[column - left].append((top + 1, min(bottom + 1, height)))
    for column, runs in spans.items():
        starts, stops = (np.bincount(ends, minlength=height + 1) for ends in np.transpose(runs))
        own = np.where(np.cumsum(starts - stops)[:-1], 0, np.arange(height))
        grid.columns[column] = grid.columns[column].take(np.maximum.accumulate(own))
    if spans:
        notes.add(_("Cells that are merged down a column give their value to each of their rows."))


def _text(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", decimal)
    if isinstance(cell, dt.timedelta):  # 26:00:00, as a spreadsheet shows it
        days, rest = divmod(abs(cell), dt.timedelta(days=1))
        hours, _colon, minutes = str(rest).partition(":")
        sign = "-" if cell < dt.timedelta() else ""
        return f"{sign}{24 * days + int(hours)}:{minutes}"
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
