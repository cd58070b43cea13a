"""Which cells stand for a missing value."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..text import ngettext
from ..wording import quoted_listing
from .arrays import Cells, mask, matches, sample, without
from .column import Column
from .notes import Notes, Topic
from .shapes import DASHES, MARKERS, Shape, shapes_of

Markers: TypeAlias = str | float | Iterable[str | float]

# The surest first, so that "-200,5, -999" is two numbers.
_LIST_SEPARATORS = ("[;；、，]", ", ", ",", r"(?<=\d) +(?=-?\d)")
_SALES_REGIONS = {"EMEA", "APAC", "LATAM"}


def listed_markers(markers: Markers, columns: Collection[Cells]) -> tuple[str, ...]:
    """An entry such as "-200, -999" is a list, unless it is one number or some cell holds it."""
    if isinstance(markers, str) or not isinstance(markers, Iterable):
        markers = [markers]
    found: list[str] = []
    for entry in (str(marker).strip() for marker in markers):
        separator = next((mark for mark in _LIST_SEPARATORS if re.search(mark, entry)), None)
        if separator and not _is_one_value(entry, columns):
            found += listed_markers(re.split(separator, entry), columns)
        elif entry:
            found.append(entry)
    return tuple(dict.fromkeys(found))


def without_markers(column: Column) -> Column:
    """Make null the cells that the usual markers, or the user's, call missing."""
    cells, chosen = column.cells, set(column.choices.missing)
    markers = (MARKERS - set(column.choices.not_missing)) | chosen
    flags = _among(cells, markers)
    found = set(pc.unique(cells.filter(flags)).to_pylist())
    labels = _labels_among(found - chosen, cells)
    for marker in sorted(found - {""}):
        column.note(Topic.MARKER_KEPT if marker in labels else Topic.MARKER, value=marker)
    if labels:
        flags = flags & ~_among(cells, labels)
    return replace(column, cells=without(cells, flags)) if found else column


def note_unused_markers(markers: set[str], notes: Notes) -> None:
    unused = sorted(markers - notes.values(Topic.MARKER))
    if unused and not notes.values(Topic.ALL_MARKED):  # which says why already
        sentence = ngettext(
            "No cell became missing for {values}. Write it as the file does.",
            "No cell became missing for {values}. Write them as the file does.",
            len(unused),
            values=quoted_listing(unused),
        )
        notes.add(sentence, doubt=True)


def _is_one_value(entry: str, columns: Collection[Cells]) -> bool:
    if shapes_of([entry]) == [Shape.NUMBER]:
        return True
    return any(_among(pc.utf8_trim_whitespace(cells), {entry}).any() for cells in columns)


def _among(cells: Cells, texts: Collection[str]) -> np.ndarray:
    return mask(pc.is_in(cells, pa.array(texts, pa.string())))


def _labels_among(markers: set[str], cells: Cells) -> set[str]:
    """The markers that mean something in this column, such as - beside +."""
    labels = set()
    signs = markers & {*DASHES, "--", "---"}
    if signs and _among(cells, {"+", "++"}).any():
        labels |= signs
    if "NA" in markers and _are_places(cells):
        labels.add("NA")
    return labels


def _are_places(cells: Cells) -> bool:
    """Recognise regions or countries, among which NA is North America or Namibia."""
    some = sample(cells)
    if _among(some, _SALES_REGIONS).any():
        return True
    if not matches(some, ".{0,3}").all():
        return False
    labels = pa.array(set(pc.unique(cells).to_pylist()) - MARKERS, pa.string())
    return len(labels) > 2 and bool(matches(labels, "[A-Z]{2}").all())
