"""The steps of reading, in order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..errors import InputError
from ..limits import Limits
from ..text import _, sentences
from ..wording import quoted
from .body import RowChoices
from .column import Choices
from .columns import read_columns
from .conventions import detect_conventions
from .delimited import read_delimited
from .dialect import SEPARATORS, declared_separator, detect_separator, first_lines
from .encodings import likely_code_pages
from .grid import Grid
from .layout import find_layout
from .missing import Markers, listed_markers, note_unused_markers
from .notes import Notes
from .refusals import check_file, empty
from .table import KINDS, Format, Table
from .text import decode, detect_encoding
from .totals import note_unlabelled_totals
from .workbook import is_workbook, read_workbook


def read_table(
    data: bytes,
    filename: str,
    *,
    encoding: str | None = None,
    languages: Sequence[str] | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    first_data_row: int | None = None,
    keep_totals: bool = False,
    day_first: bool | None = None,
    missing: Markers = (),
    missing_in: Mapping[str, Markers] | None = None,
    not_missing: Markers = (),
    merge_spellings: bool | None = None,
    types: Mapping[str, str] | None = None,
    sheet: str | None = None,
    like: Format | None = None,
    limits: Limits = Limits(),  # noqa: B008 (frozen)
) -> Table:
    """Read delimited text, or an .xlsx, .xls or .ods workbook. A setting left at None is detected.

    docs/files.md describes each setting. The content decides the format, not `filename`, which is
    only named in errors.

    >>> table = read_table(b"city;rent\\nGraz;1.250,50\\nLinz;980,00\\n", "rents.csv")
    >>> table.frame["rent"].tolist(), table.format.separator, table.format.decimal
    ([1250.5, 980.0], ';', ',')
    """
    if not isinstance(data, bytes):
        raise InputError(
            _("data must be the file's bytes, not a {type}.", type=type(data).__name__)
        )
    types, missing_in = types or {}, missing_in or {}
    languages = _language_tags(languages or ())
    _check_settings(separator, decimal, types)
    notes = Notes()
    try:
        check_file(data, limits)
        if is_workbook(data):
            grid, source = read_workbook(data, sheet, decimal, limits, notes)
        else:
            likely = likely_code_pages(languages, like.encoding if like else None)
            grid, source = _read_text(data, encoding, likely, separator, limits, notes)
        rows = RowChoices(header_row, first_data_row, keep_totals, aligned=source.separator == " ")
        layout = find_layout(grid, rows, notes)
    except InputError as error:
        failure = _("{file} could not be read.", file=quoted(filename))
        raise InputError(sentences(failure, error.message)) from error

    cells = layout.columns
    style = detect_conventions([*cells.values()], source, decimal, day_first, languages, like)
    if style.decimal == "," and decimal is None:
        notes.add(_("The decimal mark is a comma."))
    everywhere = listed_markers(missing, cells.values())
    kept = listed_markers(not_missing, cells.values())
    choices = {}
    for name in cells:
        markers = everywhere + listed_markers(missing_in.get(name, ()), [cells[name]])
        choices[name] = Choices(
            types.get(name), markers, kept, merge_spellings, inherited=like is not None
        )
    frame, unread = read_columns(cells, choices, style, notes)
    if like is None:
        note_unused_markers({marker for each in choices.values() for marker in each.missing}, notes)
    note_unlabelled_totals(frame, layout.rows, notes)

    used = replace(
        source,
        decimal=style.decimal,
        header_row=layout.header_row,
        first_data_row=int(layout.rows[0]),
        day_first=style.day_first,
        doubts=notes.sentences(only_doubts=True),
    )
    return Table(frame, notes.sentences(), layout.rows, used, unread)


def _read_text(
    data: bytes,
    encoding: str | None,
    likely: Sequence[str],
    separator: str | None,
    limits: Limits,
    notes: Notes,
) -> tuple[Grid, Format]:
    data = data.removesuffix(b"\x1a")  # the mark with which DOS programs end a file
    if not data:
        raise empty()
    guessed = False
    if not encoding:
        encoding, guessed = detect_encoding(data, likely, notes)
    text = decode(data, encoding, notes)
    if declared := declared_separator(text):
        text = text[text.index(b"\n") :]  # an empty line stays, so that rows keep their numbers
    lines = first_lines(text)
    if separator is None:
        separator = declared if declared in SEPARATORS else detect_separator(lines)
    grid = read_delimited(text, lines, separator, limits, notes)
    return grid, Format(encoding=encoding, encoding_guessed=guessed, separator=separator)


def _language_tags(languages: Sequence[str]) -> list[str]:
    tags = [languages] if isinstance(languages, str) else languages
    return [tag.strip().replace("_", "-") for tag in tags]


def _check_settings(separator: str | None, decimal: str | None, types: Mapping[str, str]) -> None:
    if separator not in (None, *SEPARATORS):
        raise InputError(
            _(
                "{value!r} is not a separator. Choose from {allowed}.",
                value=separator,
                allowed=list(SEPARATORS),
            )
        )
    if decimal not in (None, ".", ","):
        raise InputError(_("{value!r} is not a decimal mark. Choose '.' or ','.", value=decimal))
    for kind in types.values():
        if kind not in (None, *KINDS):
            raise InputError(
                _(
                    "{value!r} is not a type. Choose from {allowed}.",
                    value=kind,
                    allowed=list(KINDS),
                )
            )
