"""A file's decimal mark and order of day and month, from the evidence in all its columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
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
    languages: Sequence[str]  # in which months may be named


def detect_conventions(
    columns: list[Cells],
    source: Format,
    decimal: str | None,
    day_first: bool | None,
    languages: Sequence[str],
    like: Format | None,
) -> Conventions:
    samples = [pc.utf8_trim_whitespace(sample(column)) for column in columns]
    cells = pc.unique(pa.concat_arrays(samples))
    if decimal:
        mark, mark_sure = decimal, True
    else:
        mark, mark_sure = _decimal_mark(cells, samples, source, like)
    proofs = read_dates(cells, True, either=True).proofs
    order = day_first
    if order is None and any(proofs):
        order = proofs[1] > proofs[0]
    elif order is None:
        dotted = bool(matches(cells, r"\d\d?\.\d\d?\.\d.*").any())
        order = bool(like and like.day_first) or mark == "," or dotted
    return Conventions(
        decimal=mark,
        decimal_chosen=decimal is not None,
        decimal_sure=mark_sure,
        day_first=order,
        order_chosen=day_first is not None,
        order_sure=day_first is not None or proofs.count(0) == 1,
        languages=languages,
    )


def proven_marks(cells: pa.Array) -> list[str]:
    """Give the decimal marks that some cell needs to be a number, the most needed first."""
    fits = fitting_marks(cells)
    proofs = {mark: (fits[mark] & ~fits[other]).sum() for mark, other in OTHER_MARK.items()}
    return sorted(filter(proofs.get, proofs), key=lambda mark: -proofs[mark])


def _decimal_mark(
    cells: pa.Array, columns: list[pa.Array], source: Format, like: Format | None
) -> tuple[str, bool]:
    """Give the likelier mark, and whether the file leaves no doubt."""
    commas = (matches(cells, EITHER_MARK) & matches(cells, ".*,.*")).any()
    if source.sheet is not None:  # its number cells are already written with a mark
        return source.decimal, source.decimal == "," or not commas
    if proven := proven_marks(cells):
        return proven[0], len(proven) == 1
    if source.separator in (",", " ", "") and not commas:
        return ".", True
    if like and like.separator == source.separator:
        return like.decimal, False
    if source.separator != ";":
        return ".", False
    written = "," if commas else "."
    thousands_of_euros = not commas and matches(cells, r".*\.\d{3}\pZ?€").any()
    if thousands_of_euros or _counts_past_999(columns, written):
        return OTHER_MARK[written], False
    return written, False


def _counts_past_999(columns: list[pa.Array], mark: str) -> bool:
    """Tell whether a column has 990 beside 1.185. With three decimals it would have 990.000."""
    cells = pa.concat_arrays(columns)
    owner = np.repeat(np.arange(len(columns)), list(map(len, columns)))
    hundreds = matches(cells, r"\D*[5-9]\d\d\D*") & ~matches(cells, ".*999.*")  # a code for missing
    thousands = matches(cells, rf"\D*1[{mark}]\d{{3}}\D*")
    return bool(np.isin(owner[hundreds], owner[thousands]).any())
