"""Numbers such as 999999 or -1 that stand for "not known"."""

import re
from collections.abc import Iterator

import numpy as np

from ..arrays import Floats
from ..tables.repairs import MissingCode
from ..text import _, ngettext
from ..wording import listing, quoted_listing, typed
from .case import Case
from .finding import Finding, MarkMissing

USUAL_CODE = re.compile(r"-?(9+[6789]?(\.9+)?|8{2,}|7{2,}|6{3,})")
MOST_CODES = 3  # at one end of a column, such as 997, 998 and 999
FEWEST_OTHER_VALUES = 2
NEAREST = 10  # values, whose steps show what a usual step is
REPEATED = 3  # rows
# How far from the other values, in widths of their range, each kind of code must lie.
FAR_FOR_A_USUAL_CODE, FAR_FOR_ANY_VALUE = 0.6, 5
FAR_FOR_A_SINGLE_ROW, FAR_FOR_A_SPIKE = 2, 0.25
SPIKE = 3  # times as many rows as the nearest other value has, or steps away from it
PRICE_ENDINGS = 0.3  # where this share of the values ends in 9, so may an honest one


def missing_codes(case: Case) -> Iterator[Finding]:
    """One finding for each set of codes, since a file tends to use the same in every column."""
    task = case.task
    columns = dict(zip(task.features.number_names, task.features.numbers, strict=True))
    for name in task.features.dates:
        del columns[name]
    if not task.classify:
        columns[task.target] = task.y
    by_codes: dict[tuple[float, ...], list[str]] = {}
    for name, column in columns.items():
        if codes := codes_in(column):
            by_codes.setdefault(codes, []).append(name)
    for codes, names in by_codes.items():
        rows = np.any([np.isin(columns[name], codes) for name in names], axis=0).sum()
        yield _finding(names, codes, int(rows))


def codes_in(column: Floats) -> tuple[float, ...]:
    """Values at either end that stand apart from the rest.

    >>> codes_in(np.array([*range(20, 60), 999, 999, -1, -1, -1], float))
    (-1.0, 999.0)
    """
    values, counts = np.unique(column[~np.isnan(column)], return_counts=True)
    highest = _codes_at_the_end(values, counts)
    kept = len(values) - highest
    lowest = _codes_at_the_end(values[:kept][::-1], counts[:kept][::-1])
    if lowest and not highest:  # the low code may have made the range look wide
        kept -= _codes_at_the_end(values[lowest:], counts[lowest:])
    return (*values[:lowest].tolist(), *values[kept:].tolist())


def _codes_at_the_end(values: Floats, counts: np.ndarray) -> int:
    """How many of the last values are codes. `values` rise or fall."""
    for size in range(min(MOST_CODES, len(values) - FEWEST_OTHER_VALUES), 0, -1):
        others, nearest_rows = values[:-size], counts[-size - 1]
        candidates = zip(values[-size:], counts[-size:], strict=True)
        if all(_is_code(value, rows, others, nearest_rows) for value, rows in candidates):
            return size
    return 0


def _is_code(value: float, rows: int, others: Floats, nearest_rows: int) -> bool:
    gap, width = abs(value - others[-1]), abs(others[-1] - others[0])
    is_usual = bool(USUAL_CODE.fullmatch(f"{value:.15g}")) and not _are_prices(others)
    if rows < REPEATED:
        return is_usual and abs(value) >= 99 and gap >= FAR_FOR_A_SINGLE_ROW * width
    is_apart = gap > SPIKE * np.median(np.abs(np.diff(others[-NEAREST:])))
    is_spike = rows >= SPIKE * nearest_rows
    if value < 0 <= others.min() and (is_usual or value.is_integer()):
        return bool(is_apart or is_spike)
    if is_usual:
        is_clear_spike = is_spike and is_apart and gap >= FAR_FOR_A_SPIKE * width
        return bool(is_clear_spike or (is_apart and gap >= FAR_FOR_A_USUAL_CODE * width))
    return bool(gap >= FAR_FOR_ANY_VALUE * width and len(others) >= NEAREST)


def _are_prices(values: Floats) -> bool:
    return bool(np.mean(np.floor(values) % 10 == 9) > PRICE_ENDINGS)


def _finding(names: list[str], codes: tuple[float, ...], rows: int) -> Finding:
    said = ngettext(
        "{count:,} row has {codes} in {columns}, far from the other values. That looks like a "
        'code for "not known", but the model takes it for an amount.',
        "{count:,} rows have {codes} in {columns}, far from the other values. That looks like a "
        'code for "not known", but the model takes it for an amount.',
        rows,
        codes=listing([typed(code) for code in codes]),
        columns=quoted_listing(names),
    )
    remedy = MarkMissing(tuple(MissingCode(name, code) for name in names for code in codes))
    next_step = _("If it is one, mark it as missing.")
    return Finding("missing_code", "warning", tuple(names), said, next_step, (remedy,))
