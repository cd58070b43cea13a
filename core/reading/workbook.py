"""From a sheet of an .xlsx workbook to a grid. Calamine does the parsing."""

import io
import re
from collections import defaultdict
from itertools import chain, islice
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..errors import InputError
from ..limits import Limits
from ..wording import listing, quoted
from .conventions import proven_marks
from .grid import Grid
from .notes import Notes
from .refusals import check_bytes, check_shape, empty, not_a_table
from .table import Format


def read_workbook(
    data: bytes, sheet: str | None, decimal: str | None, limits: Limits, notes: Notes
) -> tuple[Grid, Format]:
    """Give the cells of the chosen sheet, or else of the first that holds a table."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise not_a_table("a zip archive or a document other than an .xlsx workbook")
            size = sum(part.file_size for part in archive.infolist())
            check_bytes(size, limits.unpacked_bytes, "Unpacked, the workbook is")
            name, names, cells = _open_sheet(data, archive, sheet, limits, notes)
        check_shape(cells.height, cells.width, limits)
        decimal = decimal or _typed_mark(cells)
        grid = _to_grid(cells, decimal)
        _fill_merged(grid, cells, notes)
    except InputError:
        raise
    except Exception as error:  # zip, zlib, XML and calamine each have errors of their own
        raise InputError("The workbook is damaged. Open it and save it again as .xlsx.") from error
    if sheet is None and len(names) > 1:
        notes.add(
            f"Of the workbook's {len(names)} sheets, {{}} was read.", quoted(name), doubt=True
        )
    return grid, Format(decimal=decimal, sheet=name, sheets=names)


def _open_sheet(
    data: bytes, archive: ZipFile, sheet: str | None, limits: Limits, notes: Notes
) -> tuple[str, tuple[str, ...], CalamineSheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
    names = tuple(each.name for each in sheets)
    if sheet is not None and sheet not in names:
        raise InputError(
            f"There is no sheet {quoted(sheet)}. Choose from {listing([*map(quoted, names)])}."
        )
    parts = _sheet_parts(archive)
    refusal, thin = empty(), []
    for name in names if sheet is None else [sheet]:
        try:
            _check_extent(archive, parts[name], limits)
        except InputError as error:
            refusal = error
            notes.add("Sheets past the limits are not read: {}.", quoted(name), doubt=True)
            continue
        cells = book.get_sheet_by_name(name, load_merged_cells=True)
        if min(cells.height, cells.width) > 1:
            return name, names, cells
        if cells.end is not None:
            thin.append(cells)  # most likely a cover or notes, so the last resort
    if not thin:
        raise refusal
    return thin[0].name, names, thin[0]


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Map each sheet's name to its file in the archive."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): PurePosixPath("/xl", link.attrib["Target"]) for link in links}
    return {
        sheet.attrib["name"]: str(targets[value]).lstrip("/")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _check_extent(archive: ZipFile, part: str, limits: Limits) -> None:
    """Refuse a large sheet before it is loaded: calamine allocates up to the farthest cell."""
    column, row = "A", 1
    with archive.open(part) as stream:
        rest = b""
        while block := stream.read(1 << 22):
            xml, _, rest = (rest[-1000:] + block).rpartition(b"<")
            # The last cells are usually the farthest, which leaves nothing to find in the others.
            for piece in (xml[-5_000:], xml):
                for letters, digits in re.findall(_cell_beyond(column, row), piece):
                    column = max(column, letters.decode().upper(), key=_column_number)
                    row = max(row, int(digits))
                check_shape(row, _column_number(column), limits)


def _cell_beyond(column: str, row: int) -> bytes:
    """Match the address of a filled cell past this column or row. An empty one closes its tag."""

    def after(label: str, symbol: str) -> str:
        later = (
            f"{label[:i]}(?![0-{label[i]}]){symbol}{{{len(label) - i}}}" for i in range(len(label))
        )
        return "|".join([f"{symbol}{{{len(label) + 1}}}", *later])

    beyond = f"{after(column, '[A-Za-z]')}|[A-Za-z]++(?:{after(str(row), '[0-9]')})"
    return rf"""r=(?<=\sr=)["'](?={beyond})([A-Za-z]+)(\d+)["'][^<>]*+(?<!/)>""".encode()


def _column_number(letters: str) -> int:
    """
    >>> _column_number("AB")
    28
    """
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[:-8:-1]))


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
    height, left = len(grid.widths), sheet.start[1] if sheet.start else 0
    spans = defaultdict(list)
    for (top, column), (bottom, right) in sheet.merged_cell_ranges:
        if column == right and top < min(bottom, height - 1) and 0 <= column - left < sheet.width:
            spans[column - left].append((top + 1, min(bottom + 1, height)))
    for column, runs in spans.items():
        starts, stops = (np.bincount(ends, minlength=height + 1) for ends in np.transpose(runs))
        own = np.where(np.cumsum(starts - stops)[:-1], 0, np.arange(height))
        grid.columns[column] = grid.columns[column].take(np.maximum.accumulate(own))
    if spans:
        notes.add("Cells that are merged down a column give their value to each of their rows.")


def _text(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", decimal)
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
