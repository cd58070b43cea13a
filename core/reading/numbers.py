"""Numbers as they are written: either decimal mark, thousands, signs, currency and units."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .arrays import Cells, cast, distinct, mask, matches, whole, without

OTHER_MARK = {".": ",", ",": "."}
# 1.234 and 1,234 are each a number under either mark.
EITHER_MARK = r"\D*[1-9]\d{0,2}[.,]\d{3}\D*"

_SPACE = r"[\s\pZ]*"
_GROUP = r"'’\pZ"
_SIGN = "[-+−–]"
_NO_CENTS = "[-–—]{1,2}"  # as in 12,- and 12.–
_CURRENCY = (
    r"[A-Z]{0,3}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|RMB|TWD|INR|CAD|AUD|BRL|SEK|NOK|DKK|PLN|Rs\.?|kr\.?"
)
_LETTER = "a-zA-ZµÀ-ӿぁ-鿿"  # \pL would take milliseconds to compile, for every column
_UNIT = rf"[%‰°℃℉㎡{_LETTER}\p{{Sc}}][%°/²³.·{_LETTER}$€£]{{0,9}}|(?:[{_LETTER}]+/)?[ck]?m[23]"
AMOUNT = (
    rf"(?P<before>\(?{_SIGN}?){_SPACE}(?P<currency>{_CURRENCY})?{_SPACE}(?P<inside>\(|{_SIGN})?"
    rf"(?P<digits>[.,]?\d(?:[\d.,{_GROUP}]*(?:[.,]{_NO_CENTS}|[\d.,]))?(?:[eE][-+−]?\d+)?)"
    rf"{_SPACE}(?P<unit>{_UNIT})?(?P<after>[-)]?)"
)
_ACCOUNTING_ZERO = rf"^({_CURRENCY}){_SPACE}[-–—]$|^[-–—]{_SPACE}({_CURRENCY})$"


@dataclass(frozen=True)
class Numbers:
    values: np.ndarray  # NaN where a cell is not a number
    decimal: str
    unit: str = ""
    grouped: bool = False
    accounting: bool = False
    other_mark: np.ndarray | None = None  # flags the cells that needed the other decimal mark
    mark_groups_too: bool = False  # in other cells, that other mark separates thousands


def plain_numbers(cells: Cells, decimal: str) -> Numbers | None:
    """Read a column of bare numbers, the usual case, without a pattern."""
    if decimal == ",":
        if cast(pc.replace_substring(cells.slice(0, 20), ",", "."), pa.float64()) is None:
            return None
        if pc.any(pc.match_substring(cells, ".")).as_py():
            return None
        cells = pc.replace_substring(cells, ",", ".")
    values = cast(cells, pa.float64())
    return None if values is None else Numbers(values, decimal)


def written_numbers(cells: Cells, counts: np.ndarray, decimal: str, *, either: bool) -> Numbers:
    """Read numbers in any form. With `either`, a cell that proves the other mark may use it."""
    texts = whole(cells)
    if (full_width := matches(texts, ".*[０-９].*")).any():
        texts = pc.if_else(full_width, pc.utf8_normalize(texts, "NFKC"), texts)
    zeroed = pc.replace_substring_regex(texts, _ACCOUNTING_ZERO, r"\10\2")
    found = pc.extract_regex(zeroed, f"^{AMOUNT}$")
    before, currency, inside, digits, unit, after = found.flatten()

    values = _magnitudes(digits, decimal)
    other_mark = None
    if either and np.isnan(values).sum() > digits.null_count:
        other = _magnitudes(digits, OTHER_MARK[decimal])
        if counts[np.isnan(other)].sum() < counts[np.isnan(values)].sum():
            decimal, values, other = OTHER_MARK[decimal], other, values
        if (needed := np.isnan(values) & ~np.isnan(other)).any():
            other_mark = needed
            values = np.where(needed, other, values)

    signs = pc.binary_join_element_wise(before, inside, after, "")
    values = np.where(matches(signs, r"\+?"), values, -values)
    units = pc.binary_join_element_wise(currency, unit, "")
    shared, fits = _shared_unit(without(units, np.isnan(values)), counts)
    values[~(fits & matches(signs, rf"{_SIGN}?|\(\)"))] = np.nan
    read = ~np.isnan(values)
    grouped = read & matches(digits, _grouped(decimal))
    return Numbers(
        values,
        decimal,
        shared,
        grouped=bool(grouped.any()),
        accounting=bool((read & matches(signs, r"\(\)")).any()) or not zeroed.equals(texts),
        other_mark=other_mark,
        mark_groups_too=bool(matches(digits.filter(grouped), f".*[{OTHER_MARK[decimal]}].*").any()),
    )


def loose_numbers(cells: Cells) -> np.ndarray:
    """Read numbers of which nothing is known, under whichever decimal mark suits most of them."""
    return written_numbers(cells, np.ones(len(cells)), ".", either=True).values


def fitting_marks(cells: Cells) -> dict[str, np.ndarray]:
    """Flag, for each decimal mark, the cells that are numbers under it."""
    digits = pc.extract_regex(cells, f"^{AMOUNT}$").flatten()[3]
    return {mark: matches(digits, _number(mark)) for mark in OTHER_MARK}


def _grouped(decimal: str) -> str:
    """Groups of three, or India's groups of two before the last three."""
    gap = f"[{OTHER_MARK[decimal]}{_GROUP}]"
    groups = rf"[1-9]\d{{0,2}}(?:{gap}\d{{3}})+|[1-9]\d?(?:{gap}\d\d)+{gap}\d{{3}}"
    return rf"(?:{groups})(?:[{decimal}](?:\d*|{_NO_CENTS}))?"


def _number(decimal: str) -> str:
    plain = rf"(?:\d+[{decimal}]?\d*|[{decimal}]\d+)(?:[eE][-+−]?\d+)?"
    return rf"{_grouped(decimal)}|{plain}|\d+[{decimal}]{_NO_CENTS}"


def _magnitudes(digits: pa.Array, decimal: str) -> np.ndarray:
    digits = without(digits, ~matches(digits, _number(decimal)))
    digits = pc.replace_substring_regex(digits, f"[{OTHER_MARK[decimal]}{_GROUP}]|{_NO_CENTS}$", "")
    digits = pc.replace_substring(pc.replace_substring(digits, ",", "."), "−", "-")
    return pc.cast(digits, pa.float64()).to_numpy(zero_copy_only=False)


def _shared_unit(units: pa.Array, counts: np.ndarray) -> tuple[str, np.ndarray]:
    """Give the column's unit, and flag the values in it. Only a currency may be left unwritten."""
    names, weights, codes = distinct(units, counts)
    if not len(names):
        return "", codes >= 0
    money = matches(names, _CURRENCY)
    if money.sum() == 1 and matches(names, f"|{_CURRENCY}").all():
        return names[money.argmax()].as_py(), codes >= 0
    unit = names[weights.argmax()].as_py()
    return unit, mask(pc.equal(units, unit))
