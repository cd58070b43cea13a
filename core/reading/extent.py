"""How far a sheet reaches, measured before it is loaded: calamine allocates up to the last cell."""

import io
import re
import struct
from pathlib import PurePosixPath
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from olefile import OleFileIO

from ..limits import Limits
from .refusals import check_shape

_BLOCK = 1 << 22
_LONGEST_TAG = 1_000
_LONGEST_COLUMN = 7  # letters; far past any limit
_LAST_CELLS = 5_000  # bytes
# The kinds of record in an .xls file. Those of cells start with a row and a column.
_SHEET_START, _PASSWORD, _RUN_OF_NUMBERS = 0x809, 0x2F, 0xBD
_CELL_RECORDS = {0x6, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E, _RUN_OF_NUMBERS}


def check_xlsx_sheet(archive: ZipFile, sheet: str, limits: Limits) -> None:
    column, row = "A", 1
    with archive.open(_sheet_parts(archive)[sheet]) as stream:
        rest = b""
        while block := stream.read(_BLOCK):
            xml, _bracket, rest = (rest[-_LONGEST_TAG:] + block).rpartition(b"<")
            # The last cells are usually the farthest, which leaves nothing to find in the others.
            for piece in (xml[-_LAST_CELLS:], xml):
                for letters, digits in re.findall(_cell_beyond(column, row), piece):
                    column = max(column, letters.decode().upper(), key=_column_number)
                    row = max(row, int(digits))
                check_shape(row, _column_number(column), limits)


def check_ods(archive: ZipFile, limits: Limits) -> None:
    """An .ods file is loaded whole, so its sheets count as if they lay one below another."""
    row = column = width = height = 0

    def visit(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, width, height
        if tag == "table:table":
            row = height
        elif tag == "table:table-row":
            row += max(int(attributes.get("table:number-rows-repeated", 1)), 1)
            column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            column += max(int(attributes.get("table:number-columns-repeated", 1)), 1)
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                height, width = row, max(width, column)
                check_shape(height, width, limits)

    parser = expat.ParserCreate()
    parser.StartElementHandler = visit
    with archive.open("content.xml") as stream:
        parser.ParseFile(stream)


def check_xls(data: bytes, limits: Limits) -> None:
    """An .xls file is loaded whole too, and is counted in the same way."""
    with OleFileIO(io.BytesIO(data)) as file:
        if file.exists("EncryptedPackage"):  # which calamine will report
            return
        records = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    start = above = height = width = 0
    while start + 8 <= len(records):
        kind, size, row, column = struct.unpack_from("<4H", records, start)
        start += 4 + size
        if kind == _PASSWORD:
            return
        if kind == _SHEET_START:
            above = height
        if kind == _RUN_OF_NUMBERS:
            (column,) = struct.unpack_from("<H", records, start - 2)
        if kind in _CELL_RECORDS and (above + row >= height or column >= width):
            height, width = max(height, above + row + 1), max(width, column + 1)
            check_shape(height, width, limits)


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


def _cell_beyond(column: str, row: int) -> bytes:
    """Match the address of a filled cell past this column or row. An empty one closes its tag."""

    def after(label: str, symbol: str) -> str:
        """Match a longer label, or one that first differs by a later symbol."""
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
    number = 0
    for letter in letters[-_LONGEST_COLUMN:]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
