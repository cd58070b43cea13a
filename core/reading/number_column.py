"""A column as numbers, and what was assumed to read it so."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..text import ngettext
from .arrays import Cells, mask, matches, whole
from .column import Column, Values
from .labels import as_labels
from .notes import Topic
from .numbers import AMOUNT, EITHER_MARK, Numbers, loose_numbers, plain_numbers, written_numbers
from .shapes import DASHES, STAND_IN

_EXACT = 2**53  # float64 holds every integer below this
_CODE = r"0\d{2,}|\+\d{10,}|\d{16,}"
_INFINITY = r"(?i)[-+−]?(?:inf|infinity|∞)"
# Statistical offices write 7.1 e for an estimate. k, m, g, l and t would be sizes or units.
_FOOTNOTE = r"(?: [bcdefinprsuz]{1,3}| ?\([a-z]\)| ?\[[a-z]\]| ?[*†‡]+)"
_DURATION = r"^(?P<sign>-?)(?:(?P<hours>\d+):)?(?P<minutes>\d+):(?P<seconds>[0-5]\d(?:[.,]\d+)?)$"


def as_plain_numbers(column: Column) -> Values | None:
    numbers = plain_numbers(column.cells, column.conventions.decimal)
    return None if numbers is None else _finished(column, numbers)


def as_written_numbers(column: Column, with_markers: Cells) -> Values | None:
    """`with_markers` are the cells before any became missing: in accounts, a dash is zero."""
    if not column.resembles(rf"{AMOUNT}{_FOOTNOTE}?|.*[０-９].*|{STAND_IN}"):
        return None
    cells, conventions = column.cells, column.conventions
    footnoted = _footnoted(column)
    if footnoted.any():
        cells = pc.replace_substring_regex(cells, f"{_FOOTNOTE}$", "")
    either = not conventions.decimal_chosen
    numbers = written_numbers(cells, column.counts, conventions.decimal, either=either)
    values = np.where(matches(cells, _INFINITY), np.inf, numbers.values)
    if column.choices.kind == "number":
        durations = _durations(column)
        if np.isfinite(durations).any():
            values = np.where(np.isnan(values), durations, values)
    if not column.accepts(values, "number"):
        return None

    if footnoted.any():
        column.note(Topic.FLAGS, column.example(footnoted), doubt=True)
    if numbers.other_mark is not None and numbers.mark_groups_too:
        column.note(Topic.TWO_MEANINGS, column.example(numbers.other_mark), doubt=True)
        column.unread.update(column.cells.filter(numbers.other_mark).to_pylist())
        values[numbers.other_mark] = np.nan
    elif numbers.other_mark is not None:
        column.note(Topic.BOTH_MARKS, column.example(numbers.other_mark), doubt=True)
    if numbers.accounting:
        column.note(Topic.ACCOUNTING)
        dashes = pa.array(set(DASHES) - set(column.choices.missing), pa.string())
        values[mask(pc.is_in(with_markers, dashes))] = 0
    return _finished(column, replace(numbers, values=values))


def _footnoted(column: Column) -> np.ndarray:
    """Flag the numbers with a footnote. Letters that no number goes without are units."""
    flags = matches(column.cells, rf"[^a-zA-Z]*\d%?{_FOOTNOTE}")
    if flags.any() and not (column.choices.kind or matches(column.cells, r".*\d%?").any()):
        return np.zeros_like(flags)
    return flags


def _durations(column: Column) -> np.ndarray:
    """Read 1:30:00 as 1.5. Where no cell has three parts, 1:30 is 1.5 too."""
    sign, *parts = pc.extract_regex(whole(column.cells), _DURATION).flatten()
    hours, minutes, seconds = map(loose_numbers, parts)
    values = minutes + seconds / 60
    if np.isfinite(hours).any():
        column.note(Topic.HOURS)
        values = np.nan_to_num(hours) + values / 60
    elif np.isfinite(values).any():
        column.note(Topic.SIXTIETHS)
    return np.where(matches(sign, "-"), -values, values)


def _finished(column: Column, numbers: Numbers) -> Values:
    values = numbers.values
    if column.choices.kind is None and _are_identifiers(column.cells, values):
        column.note(Topic.CODES)
        return as_labels(column)
    _note_writing(column, numbers)
    if (infinite := np.isinf(values)).any():
        count = column.counts[infinite].sum()
        column.note(Topic.INFINITE, ngettext("{count:,} cell", "{count:,} cells", count))
        values = np.where(infinite, np.nan, values)
    for marker in column.choices.missing:
        if (marked := values == loose_numbers(pa.array([marker]))[0]).any():
            column.note(Topic.MARKER, value=marker)
            values = np.where(marked, np.nan, values)
    # The first few settle it for most columns of fractions.
    if _are_whole(values[:100]) and _are_whole(values) and np.abs(values).max() < _EXACT:
        return values.astype(np.int64)
    return values


def _are_identifiers(cells: Cells, values: np.ndarray) -> bool:
    """Recognise 00123, +886912345678 and twenty-digit keys, which a number would change."""
    if not _are_whole(np.nan_to_num(values[:100])):
        return False
    is_prefixed = mask(pc.starts_with(cells, "0")) | mask(pc.starts_with(cells, "+"))
    suspects = is_prefixed | (np.abs(values) >= _EXACT)
    if not matches(cells.filter(pa.array(suspects & (values != 0))), _CODE).any():
        return False
    return bool(matches(cells.drop_null(), r"\+?\d+").all())


def _are_whole(values: np.ndarray) -> bool:
    return bool((values == np.trunc(values)).all())


def _note_writing(column: Column, numbers: Numbers) -> None:
    if numbers.unit == "%":
        column.note(Topic.PERCENT)
    elif numbers.unit:
        column.note(Topic.UNIT, numbers.unit)
    if numbers.grouped:
        column.note(Topic.GROUPED)
    if numbers.decimal != column.conventions.decimal:
        column.note(Topic.OTHER_MARK)
    if column.conventions.decimal_sure:
        return
    marked = mask(pc.match_substring_regex(column.cells, r"\d[.,]\d"))
    if marked.any() and matches(column.cells.filter(marked), EITHER_MARK).all():
        topic = Topic.POINT_GUESSED if numbers.decimal == "." else Topic.COMMA_GUESSED
        column.note(topic, column.example(marked), doubt=True)
