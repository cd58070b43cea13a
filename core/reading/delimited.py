"""From delimited text to a grid. Arrow does the parsing."""

import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from ..errors import InputError
from ..limits import Limits
from ..text import _
from .arrays import Text, as_cell
from .dialect import commonest, space_gap, spaced_widths
from .grid import Grid
from .notes import Notes
from .refusals import check_shape

_UNIT_SEPARATOR = "\x1f"  # stands in for separators that are not one character
_QUOTED = r'"(?:[^"]|"")*"'
_BLOCK = 1 << 22


def read_delimited(
    text: Text, lines: list[str], separator: str, limits: Limits, notes: Notes
) -> Grid:
    """Split the text into cells. `lines` are its first lines."""
    height = _count_lines(text)
    delimiter = separator.strip(" ") or _UNIT_SEPARATOR
    gap = space_gap(lines) if separator == " " else re.escape(delimiter)
    if separator == " ":
        width = commonest(spaced_widths(lines, gap))
    else:
        width = commonest([line.count(delimiter) + 1 for line in lines])
    check_shape(height, width, limits)

    if separator == " ":
        text = _replace_gaps(text, gap)
    elif text.find(f'{delimiter} "'.encode(), 0, text.rfind(b'"') + 1) >= 0:
        # To Arrow, a quote that follows a space is part of the cell.
        text = _replace(text, rf"(?m)(^|{gap}) *({_QUOTED})", r"\1\2")

    try:
        grid = _parse_grid(text, delimiter, width, limits)
    except pa.ArrowInvalid as error:
        _check_quotes(text, delimiter)
        too_long = _("One of its rows is megabytes long. Check that it is a table.")
        raise InputError(too_long) from error
    last_line = text[text.rfind(b"\n", 0, -1) + 1 :]
    if len(grid.widths) < height or last_line.count(b'"') % 2:
        _check_quotes(text, delimiter)
    if len(grid.widths) < height:
        notes.add(_("Some quoted cells run over several lines, and each is read as one cell."))
    return grid


def _count_lines(text: Text) -> int:
    """Give text.count(b"\\n"), several times as fast."""
    blocks = np.array_split(np.frombuffer(text, np.uint8), len(text) // 2**18 + 1)
    return sum(int(np.count_nonzero(block == ord("\n"))) for block in blocks)


def _replace_gaps(text: Text, gap: str) -> Text:
    """Put one character for each gap between aligned cells, but not inside quotes."""
    text = _replace(text, r"(?m)^[ \t]+|[ \t]+$", "")
    text = _replace(text, r"(?m)^# +", "#")
    if b'"' not in text:
        return _replace(text, gap, _UNIT_SEPARATOR)
    cell = rf"({_QUOTED}[^\n]*?|[^\n]+?)(?:{gap}|(\n))"
    text = _replace(text, cell, rf"\1\2{_UNIT_SEPARATOR}")
    return text.replace(f"\n{_UNIT_SEPARATOR}".encode(), b"\n")


def _replace(text: Text, pattern: str, replacement: str) -> Text:
    return bytes(pc.replace_substring_regex(as_cell(text), pattern, replacement)[0].as_buffer())


def _parse_grid(text: Text, delimiter: str, width: int, limits: Limits) -> Grid:
    """Arrow wants rows of one width, so pad the others, parse them apart and put them back."""
    with suppress(pa.ArrowInvalid):
        columns = _parse(text, delimiter, width)
        return Grid(columns, np.full(len(columns[0]), width))

    other_rows: list[int] = []
    other_widths: list[int] = []
    other_texts: list[bytes] = []

    def set_aside(row: csv.InvalidRow) -> str:
        other_rows.append(row.number - 1)
        other_widths.append(row.actual_columns)
        other_texts.append(row.text.encode())
        return "skip"

    usual = _parse(text, delimiter, width, set_aside)
    widths = np.full(len(usual[0]) + len(other_rows), width)
    widths[other_rows] = other_widths
    widest = max(width, widths.max())
    check_shape(len(widths), widest, limits)
    padded = bytearray()
    for row, count in zip(other_texts, other_widths, strict=True):
        padded += row + delimiter.encode() * (widest - count) + b"\n"
    other_texts.clear()
    others = _parse(padded, delimiter, widest)

    blank = pa.chunked_array([pa.repeat("", len(usual[0]))])
    usual += [blank] * (widest - width)
    place = pa.array(np.argsort(np.argsort(widths != width, kind="stable")))
    columns = []
    while usual:  # popped, so that each is freed once it is merged
        columns.append(pa.chunked_array(usual.pop(0).chunks + others.pop(0).chunks).take(place))
    return Grid(columns, widths)


def _parse(
    text: Text,
    delimiter: str,
    width: int,
    on_other_width: Callable[[csv.InvalidRow], str] | None = None,
) -> list[pa.ChunkedArray]:
    names = [str(index) for index in range(width)]
    return csv.read_csv(
        pa.BufferReader(pa.py_buffer(text)),
        # With threads, Arrow does not know the numbers of the rows that it sets aside.
        csv.ReadOptions(column_names=names, use_threads=not on_other_width, block_size=_BLOCK),
        csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=b'"' in text,
            ignore_empty_lines=False,
            invalid_row_handler=on_other_width,
        ),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    ).columns


def _check_quotes(text: Text, delimiter: str) -> None:
    """Refuse a stray quote, which would swallow the rows that follow it into one cell."""
    ends = re.escape(delimiter) + r"\n"
    cell = rf'"(?:[^"]++|"")*+" *+|"(?:[^"\n]++|"")*+"[^{ends}]*+|(?!")[^{ends}]*+'
    sound = re.match(rf"(?:(?:{cell})[{ends}])*+".encode(), text)
    if sound and sound.end() < len(text):
        line = text.count(b"\n", 0, sound.end()) + 1
        raise InputError(
            _(
                "A quotation mark opens a cell on line {line:,} and is not closed, so the rows "
                "after it would be lost. Close it or remove it.",
                line=line,
            )
        )
