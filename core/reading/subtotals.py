"""Rows inside a table that sum, or average, the rows next to them."""

import numpy as np
import pyarrow.compute as pc

from ..text import ngettext
from .arrays import Cells, matches
from .grid import Grid
from .head import Head
from .notes import Notes, row_numbers
from .numbers import loose_numbers
from .shapes import Shape
from .totals import MEAN_WORDS, SUM_WORDS

_WORDS = f"(?:sub|grand)?[- ]?(?:{SUM_WORDS}|{MEAN_WORDS})"
_LABEL = rf"(?i)\s*(?:{_WORDS}(?:[ :(].*)?|.*[ (]{_WORDS}[):]?|.*[合總总小][計计])\s*"
_ONLY_A_SUBTOTAL = r"(?i).*(?:sub[- ]?total|zwischensumme|sous-total|小[計计]).*"
_LABEL_COLUMNS = 4
_VALUE_COLUMNS = 10
_PROBED_ROWS = 20_000
_ROUNDING = 0.002  # how far, as a share, a total may be from the sum of its rounded parts
_MOST = 0.8


def leave_out_subtotals(grid: Grid, head: Head, keep: np.ndarray, notes: Notes) -> None:
    """A label such as "East total" could be a name, so the arithmetic has to bear it out."""
    labelled, certain = np.zeros_like(keep), np.zeros_like(keep)
    for index in sorted(head.used)[:_LABEL_COLUMNS]:
        cells = grid.columns[index]
        if matches(cells[:_PROBED_ROWS], _LABEL)[keep[:_PROBED_ROWS]].any():
            labelled |= keep & matches(cells, _LABEL)
            certain |= keep & matches(cells, _ONLY_A_SUBTOTAL)
    numeric = [index for index, shape in sorted(head.values.items()) if shape is not Shape.DATE]
    parts = keep & ~labelled
    if not (labelled.any() and parts.any() and numeric):
        return
    if any(_adds_up(grid.columns[index], labelled, parts) for index in numeric[-_VALUE_COLUMNS:]):
        totals = np.flatnonzero(labelled)
    else:
        totals = np.flatnonzero(labelled & certain)
    if len(totals):
        keep[totals] = False
        sentence = ngettext(
            "A subtotal is left out: row {rows}.",
            "Subtotals are left out: rows {rows}.",
            len(totals),
            rows=row_numbers(totals),
        )
        notes.add(sentence, doubt=True)


def _adds_up(cells: Cells, labelled: np.ndarray, parts: np.ndarray) -> bool:
    """Tell whether most labelled rows sum or average the run of rows above them, or that below."""
    values = loose_numbers(pc.utf8_trim_whitespace(cells))
    stated = values[labelled]
    known = parts & np.isfinite(values)
    runs = np.cumsum(labelled)[known]
    sums = np.bincount(runs, values[known], minlength=len(stated) + 1)
    sizes = np.bincount(runs, minlength=len(stated) + 1)
    # A constant is its own mean, and so is a year that the total repeats.
    changes = (np.diff(values[known]) != 0) & (np.diff(runs) == 0)
    varied = np.bincount(runs[1:], changes, minlength=len(stated) + 1) > 0
    means = np.where(varied, sums / np.maximum(sizes, 1), np.nan)
    for side in (slice(None, -1), slice(1, None)):
        telling = (sizes[side] > 1) & np.isfinite(stated) & (stated != 0)
        for expected in (sums[side], means[side]):
            fits = np.isclose(stated, expected, rtol=_ROUNDING)[telling]
            if len(fits) and fits.mean() >= _MOST:
                return True
    return False
