"""Files that are not read: past a limit, or not a table."""

import re

from ..errors import InputError
from ..limits import MB, Limits

_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old Excel file (.xls) or a workbook with a password",
    rb"%PDF-": "a PDF document",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"PAR1\x15|ARROW1\0|SQLite format": "a Parquet, Arrow or SQLite file",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\{\\rtf": "a rich text document",
    rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[\[{])': "JSON",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML",
    rb"version https://git-lfs": "a Git LFS pointer to the real file",
}


def not_a_table(what: str) -> InputError:
    return InputError(f"The file is {what}, which is not read. Save the table as CSV or .xlsx.")


def empty() -> InputError:
    return InputError("The file has no rows of data. Choose a file or sheet that holds a table.")


def check_file(data: bytes, limits: Limits) -> None:
    check_bytes(len(data), limits.file_bytes, "The file is")
    for signature, what in _OTHER_FORMATS.items():
        if re.match(signature, data[:1000]):
            raise not_a_table(what)


def check_bytes(size: int, limit: int, subject: str) -> None:
    if size > limit:
        raise InputError(
            f"{subject} {size / MB:,.1f} MB, and the limit is {limit / MB:,g} MB. "
            "Keep fewer rows or columns."
        )


def check_shape(height: int, width: int, limits: Limits) -> None:
    """Refuse a grid that is too large. One of its rows, the header, is free."""
    for count, limit, noun in [
        (width, limits.columns, "columns"),
        (height - 1, limits.rows, "rows"),
        ((height - 1) * width, limits.cells, "cells"),
    ]:
        if count > limit:
            raise InputError(
                f"The table spans at least {count:,} {noun}, and the limit is {limit:,}. "
                "Keep fewer rows or columns, and delete any stray cells outside the table."
            )
