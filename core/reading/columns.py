"""What kind each column is."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..text import ngettext
from ..wording import listing, quoted
from .arrays import Cells, cast, distinct, mask, mostly_distinct
from .column import Choices, Column, Values
from .conventions import Conventions, detect_conventions
from .date_column import are_dotted_months, as_dates
from .labels import as_labels
from .missing import without_markers
from .notes import Notes, Topic
from .number_column import as_plain_numbers, as_written_numbers
from .refusals import empty
from .table import Format

_UNREADABLE = {"number": Topic.NO_NUMBERS, "date": Topic.NO_DATES}

# Rows. Handing memory back takes milliseconds, which adds up over thousands of short columns.
WORTH_RELEASING = 50_000


def read_columns(
    cells: dict[str, Cells], choices: Mapping[str, Choices], conventions: Conventions, notes: Notes
) -> tuple[pd.DataFrame, dict[str, pd.Series]]:
    """Give the typed columns, and `Table.unread`. Each one's text is popped, to free it."""

    def read(name: str) -> tuple[Values | None, Notes, pd.Series | None]:
        texts = cells.pop(name)
        if len(texts) >= WORTH_RELEASING:
            pa.default_memory_pool().release_unused()
        ones = np.broadcast_to(1, len(texts))
        values, column = _read_without_emptying(
            Column(name, texts, ones, choices[name], conventions)
        )
        return values, column.notes, _unread(column) if column.unread else None

    names = list(cells)
    rows = max(map(len, cells.values()), default=0)
    columns, unread, blank = {}, {}, []
    with ThreadPoolExecutor(2) as pool:
        for name, (values, found, lost) in zip(names, pool.map(read, names), strict=True):
            if values is None and not choices[name].inherited:
                blank.append(quoted(name))
                continue
            # A few rows to predict may all lack a value that their table sometimes has.
            columns[name] = np.full(rows, np.nan) if values is None else values
            notes.merge(found)
            if lost is not None:
                unread[name] = lost
    if not columns:
        raise empty()
    if blank:
        notes.add(
            ngettext(
                "A column with no values is left out: {columns}.",
                "Columns with no values are left out: {columns}.",
                len(blank),
                columns=listing(blank),
            )
        )
    return pd.DataFrame(columns, copy=False), unread


def as_kind(labels: pd.Series, kind: str, like: Format) -> pd.Series:
    """Read labels again, as "number" or "date". Those that are none become missing.

    >>> as_kind(pd.Series(["1,5", "many"]), "number", Format(decimal=",")).tolist()
    [1.5, nan]
    """
    cells = pa.array(labels.astype("str").fillna(""), pa.string())
    conventions = detect_conventions([cells], like, None, None, (), like)
    values = _read(Column("", cells, np.ones(len(cells)), Choices(kind), conventions))
    if values is None:
        values = np.full(len(cells), None, "datetime64[us]" if kind == "date" else float)
    return pd.Series(values, labels.index, name=labels.name)


def _unread(column: Column) -> pd.Series:
    trimmed = pc.utf8_trim_whitespace(column.cells)
    flags = mask(pc.is_in(trimmed, pa.array(column.unread)))
    return pd.Series(pd.array(trimmed.filter(flags), dtype="str"), np.flatnonzero(flags))


def _read_without_emptying(column: Column) -> tuple[Values | None, Column]:
    """Set aside a choice that would leave the column with no values, and say so."""
    choices = column.choices
    attempts: list[tuple[Choices, Topic | None]] = [(choices, None)]
    if choices.kind in _UNREADABLE:
        attempts.append((replace(choices, kind=None), _UNREADABLE[choices.kind]))
    if choices.missing and not choices.inherited:
        attempts.append((replace(choices, kind=None, missing=()), Topic.ALL_MARKED))
    for remaining, topic in attempts:
        attempt = replace(column, choices=remaining, notes=Notes(), unread=set())
        values = _read(attempt)
        if values is not None and (choices.inherited or not pd.isna(values).all()):
            if topic:
                attempt.note(topic, doubt=True)
            return values, attempt
    return None, column


def _read(column: Column) -> Values | None:
    if not column.choices.missing and (values := _read_plain(column)) is not None:
        return values
    if mostly_distinct(column.cells, column.counts):
        return _read_written(column)
    texts, counts, codes = distinct(column.cells)
    values = _read_written(replace(column, cells=texts, counts=counts))
    return None if values is None else values.take(codes)


def _read_plain(column: Column) -> Values | None:
    """Read bare numbers or ISO dates, which Arrow converts at once."""
    kind = column.choices.kind
    if kind is None and are_dotted_months(column.cells):
        return as_dates(replace(column, choices=replace(column.choices, kind="date")))
    if kind in (None, "number") and (values := as_plain_numbers(column)) is not None:
        return values
    return cast(column.cells, pa.timestamp("us")) if kind is None else None


def _read_written(column: Column) -> Values | None:
    kind = column.choices.kind
    trimmed = pc.utf8_trim_whitespace(column.cells)
    column = without_markers(replace(column, cells=trimmed))
    if column.cells.null_count == len(trimmed):
        return None
    values = _read_plain(column)
    if values is None and kind in (None, "number"):
        values = as_written_numbers(column, trimmed)
    if values is None and kind in (None, "date"):
        values = as_dates(column)
    if values is None and kind not in ("number", "date"):
        values = as_labels(column)
    return values
