"""Files that are not read: past a limit, or not a table."""

import re

from ..errors import InputError
from ..limits import MB, Limits
from ..text import _, ngettext, sentences

_OTHER_FORMATS = {
    rb"%PDF-": _("The file is a PDF document, which is not read."),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": _(
        "The file is a compressed archive, which is not read."
    ),
    rb"PAR1\x15|ARROW1\0|SQLite format": _(
        "The file is a Parquet, Arrow or SQLite file, which is not read."
    ),
    rb"\$FL[23]@|<stata_dta>|HEADER RECORD\*{7}": _(
        "The file is an SPSS, Stata or SAS file, which is not read."
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": _("The file is a picture, which is not read."),
    rb"\{\\rtf": _("The file is a rich text document, which is not read."),
    rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[\[{])': _("The file is JSON, which is not read."),
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|svg)": _(
        "The file is a web page or XML, which is not read."
    ),
    rb"version https://git-lfs": _("The file is only a Git LFS pointer to the real file."),
}


def not_a_table(reason: str) -> InputError:
    return InputError(sentences(reason, _("Save the table as CSV or .xlsx.")))


def empty() -> InputError:
    return InputError(_("The file has no rows of data. Choose a file or sheet that holds a table."))


def check_file(data: bytes, limits: Limits) -> None:
    if len(data) > limits.file_bytes:
        raise InputError(
            _(
                "The file is {size:,.1f} MB, and the limit is {limit:,g} MB. "
                "Keep fewer rows or columns.",
                size=len(data) / MB,
                limit=limits.file_bytes / MB,
            )
        )
    for signature, reason in _OTHER_FORMATS.items():
        if re.match(signature, data[:1000]):
            raise not_a_table(reason)


def check_unpacked(size: int, limits: Limits) -> None:
    if size > limits.unpacked_bytes:
        raise InputError(
            _(
                "Unpacked, the workbook is {size:,.1f} MB, and the limit is {limit:,g} MB. "
                "Keep fewer rows or columns.",
                size=size / MB,
                limit=limits.unpacked_bytes / MB,
            )
        )


def check_shape(height: int, width: int, limits: Limits) -> None:
    """Refuse a grid that is too large. One of its rows, the header, is free."""
    rows = height - 1
    if width > limits.columns:
        excess = ngettext(
            "The table spans at least {count:,} column, and the limit is {limit:,}.",
            "The table spans at least {count:,} columns, and the limit is {limit:,}.",
            width,
            limit=limits.columns,
        )
    elif rows > limits.rows:
        excess = ngettext(
            "The table spans at least {count:,} row, and the limit is {limit:,}.",
            "The table spans at least {count:,} rows, and the limit is {limit:,}.",
            rows,
            limit=limits.rows,
        )
    elif rows * width > limits.cells:
        excess = ngettext(
            "The table spans at least {count:,} cell, and the limit is {limit:,}.",
            "The table spans at least {count:,} cells, and the limit is {limit:,}.",
            rows * width,
            limit=limits.cells,
        )
    else:
        return
    advice = _("Keep fewer rows or columns, and delete any stray cells outside the table.")
    raise InputError(sentences(excess, advice))
