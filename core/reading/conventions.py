"""A file's decimal mark and order of day and month, from the evidence in all its columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from .arrays import Cells, matches, sample
from .dates import read_dates
from .numbers import EITHER_MARK, OTHER_MARK, fitting_marks
from .table import Format


@dataclass(frozen=True)
class Conventions:
    """What a column follows, unless the user chose nothing and its own cells prove otherwise."""

    decimal: str
    decimal_chosen: bool
    decimal_sure: bool
    day_first: bool
    order_chosen: bool
    order_sure: bool
    missing: Sequence[str]


def detect_conventions(
    columns: list[Cells],
    source: Format,
    decimal: str | None,
    day_first: bool | None,
    missing: Sequence[str],
) -> Conventions:
    cells = pc.unique(pc.utf8_trim_whitespace(pa.concat_arrays(list(map(sample, columns)))))
    mark, mark_sure = (decimal, True) if decimal else _decimal_mark(cells, source)
    proofs = read_dates(cells, True, either=True).proofs
    order = day_first
    if order is None and any(proofs):
        order = proofs[1] > proofs[0]
    elif order is None:
        order = mark == "," or bool(matches(cells, r"\d\d?\.\d\d?\.\d.*").any())
    return Conventions(
        decimal=mark,
        decimal_chosen=decimal is not None,
        decimal_sure=mark_sure,
        day_first=order,
        order_chosen=day_first is not None,
        order_sure=day_first is not None or proofs.count(0) == 1,
        missing=missing,
    )


def proven_marks(cells: pa.Array) -> list[str]:
    """Give the decimal marks that some cell needs to be a number, the most needed first."""
    fits = fitting_marks(cells)
    proofs = {mark: (fits[mark] & ~fits[other]).sum() for mark, other in OTHER_MARK.items()}
    return sorted(filter(proofs.get, proofs), key=lambda mark: -proofs[mark])


def _decimal_mark(cells: pa.Array, source: Format) -> tuple[str, bool]:
    """Give the likelier mark, and whether the file leaves no doubt."""
    commas = (matches(cells, EITHER_MARK) & matches(cells, ".*,.*")).any()
    if source.sheet is not None:  # its number cells are already written with a mark
        return source.decimal, source.decimal == "," or not commas
    if proven := proven_marks(cells):
        return proven[0], len(proven) == 1
    if source.separator == ";" and commas:
        return ",", False
    return ".", source.separator in (",", " ", "") and not commas
