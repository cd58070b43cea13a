"""What kind each column is, and which of its cells are missing."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray

from ..wording import counted, listing, quoted
from .arrays import Cells, cast, distinct, mask, matches, mostly_distinct, sample, without
from .conventions import Conventions
from .dates import DATE, read_dates, spell_out
from .labels import read_labels
from .notes import Notes
from .numbers import AMOUNT, EITHER_MARK, Numbers, plain_numbers, written_numbers
from .shapes import DASHES, MARKERS, WEAK_MARKERS

Values: TypeAlias = np.ndarray | ExtensionArray

_NEARLY_ALL = 0.9
_FEW_VALUES = 12
_EXACT = 2**53  # float64 holds every integer below this
_WEAK = f"(?i:{'|'.join(WEAK_MARKERS)})"
_INFINITY = r"(?i)[-+−]?(?:inf|infinity|∞)"


def read_column(
    name: str, cells: Cells, kind: str | None, conventions: Conventions, notes: Notes
) -> Values | None:
    """Give the typed values, or None if there are none. `kind` is the user's choice, if any."""
    ones = np.broadcast_to(1, len(cells))
    column = _Column(name, cells, ones, kind, conventions, notes)
    if (values := column.read_plain()) is not None:
        return values
    if mostly_distinct(cells, ones):
        return column.read_written()
    texts, counts, codes = distinct(cells)
    values = replace(column, cells=texts, counts=counts).read_written()
    return None if values is None else values.take(codes)


@dataclass(frozen=True)
class _Column:
    """A column being read. A cell can stand for many rows, so that a repeat is read only once."""

    name: str
    cells: Cells
    counts: np.ndarray  # of the rows that each cell stands for
    kind: str | None
    conventions: Conventions
    notes: Notes

    def read_plain(self) -> Values | None:
        """Read bare numbers or ISO dates, which Arrow converts at once."""
        numeric = self.kind in (None, "number")
        if numeric and (numbers := plain_numbers(self.cells, self.conventions.decimal)):
            return self._as_numbers(numbers)
        return cast(self.cells, pa.timestamp("us")) if self.kind is None else None

    def read_written(self) -> Values | None:
        trimmed = pc.utf8_trim_whitespace(self.cells)
        column = replace(self, cells=self._without_markers(trimmed))
        if column.cells.null_count == len(trimmed):
            return None
        values = column.read_plain()
        if values is None and self.kind in (None, "number"):
            values = column._try_numbers(trimmed)
        if values is None and self.kind in (None, "date"):
            values = column._try_dates()
        return column._as_labels() if values is None else values

    def _note(self, topic: str, detail: str = "", *, doubt: bool = False) -> None:
        self.notes.add(topic, quoted(self.name) + (f" ({detail})" if detail else ""), doubt=doubt)

    def _without_markers(self, cells: Cells) -> Cells:
        extra = {marker.strip() for marker in self.conventions.missing}
        flags = mask(pc.is_in(cells, pa.array(MARKERS | extra)))
        found = set(pc.unique(cells.filter(flags)).to_pylist())
        for label in sorted(_labels_among(found - extra, cells)):
            self._note(f"{quoted(label)} is kept as a label, like those beside it, in {{}}.")
            flags, found = flags & mask(pc.not_equal(cells, label)), found - {label}
        for marker in sorted(found - {""}):
            self._note(f"{quoted(marker)} is read as missing in {{}}.")
        return without(cells, flags) if found else cells

    def _resembles(self, pattern: str) -> bool:
        """Spare a long column of words the work of being parsed."""
        cells = sample(self.cells)
        if cells.null_count > len(cells) / 2:
            cells = sample(self.cells.drop_null())
        # The small pattern goes first, as the large ones are slow to compile.
        tests = (rf".*[\d０-９].*|{_WEAK}", pattern)
        return bool(self.kind) or all(matches(cells, test).any() for test in tests)

    def _try_numbers(self, trimmed: Cells) -> Values | None:
        decimal, either = self.conventions.decimal, not self.conventions.decimal_chosen
        if not self._resembles(rf"{AMOUNT}|.*[０-９].*|{_WEAK}"):
            return None
        numbers = written_numbers(self.cells, self.counts, decimal, either=either)
        values = np.where(matches(self.cells, _INFINITY), np.inf, numbers.values)
        if not self._accept(values, "numbers"):
            return None
        if numbers.accounting:
            self._note("Brackets mean a negative amount, and a dash zero, in {}.")
            dashes = pa.array(set(DASHES) - set(self.conventions.missing), pa.string())
            values[mask(pc.is_in(trimmed, dashes))] = 0
        return self._as_numbers(replace(numbers, values=values))

    def _accept(self, values: np.ndarray, kind: str) -> bool:
        """Decide whether the cells that did not parse are mere gaps, and say what was decided."""
        read = ~pd.isna(values)
        if read.sum() + self.cells.null_count == len(values):
            return True
        texts, counts, _ = distinct(self.cells.filter(~read), self.counts[~read])
        strong = ~mask(pc.is_in(pc.utf8_lower(texts), pa.array(WEAK_MARKERS)))
        good, bad = self.counts[read].sum(), counts[strong].sum()
        variety = len(pd.unique(values[read]))
        nearly_all = good >= _NEARLY_ALL * (good + bad) or (bad == 1 and good >= 3)
        if matches(texts, r"(?s).*\d.*").any():  # "3+" among 0, 1 and 2 is a label like them
            accepted = nearly_all and (kind == "dates" or variety > min(_FEW_VALUES, good / 2))
        else:
            accepted = nearly_all or (variety > _FEW_VALUES and strong.sum() <= 2)
        accepted = bool(self.kind) or (accepted and good > 0)

        common = np.argsort(-counts, kind="stable")[:3]
        examples = listing([quoted(texts[index].as_py()) for index in common])
        if accepted:
            odd = counted(int(counts.sum()), "cell")
            detail = f"{odd}: {examples}{' among them' * (len(texts) > 3)}"
            self._note(f"Cells that are not {kind} became missing in {{}}.", detail)
        elif good >= bad and variety > 2:
            self._note(
                f"Among the {kind} of {{}} are other values, so all are read as labels. "
                "Change the type to make those missing.",
                f"such as {examples}",
            )
        return accepted

    def _as_numbers(self, numbers: Numbers) -> Values:
        values = numbers.values
        if self.kind is None and self._are_identifiers(values):
            self._note("Digits with leading zeros, or too many to hold exactly, stay codes in {}.")
            return self._as_labels()
        self._note_writing(numbers)
        if (infinite := np.isinf(values)).any():
            count = self.counts[infinite].sum()
            self._note("Infinite values became missing in {}.", counted(count, "cell"))
            values = np.where(infinite, np.nan, values)
        for marker in self.conventions.missing:
            number = written_numbers(pa.array([marker.strip()]), np.ones(1), ".", either=True)
            if (marked := values == number.values[0]).any():
                self._note(f"{quoted(marker)} is read as missing in {{}}.")
                values = np.where(marked, np.nan, values)
        whole = _are_whole(values[:100]) and _are_whole(values) and np.abs(values).max() < _EXACT
        return values.astype(np.int64) if whole else values

    def _are_identifiers(self, values: np.ndarray) -> bool:
        """Recognise 00123 and twenty-digit keys, which a number would change."""
        if not _are_whole(np.nan_to_num(values[:100])):
            return False
        suspects = mask(pc.starts_with(self.cells, "0")) | (np.abs(values) >= _EXACT)
        cells = self.cells.filter(pa.array(suspects & (values != 0)))
        return bool(
            matches(cells, r"0\d{2,}|\d{16,}").any()
            and matches(self.cells.drop_null(), r"\d+").all()
        )

    def _note_writing(self, numbers: Numbers) -> None:
        if numbers.unit == "%":
            self._note("Percentages are kept as points, so that 12% is 12, in {}.")
        elif numbers.unit:
            self._note("A currency or unit was removed from the numbers of {}.", numbers.unit)
        if numbers.grouped:
            self._note("Thousands separators were removed in {}.")
        if numbers.decimal != self.conventions.decimal:
            self._note("The decimal mark differs from the rest of the file in {}.")
        if self.conventions.decimal_sure:
            return
        marked = self.cells.filter(pc.match_substring_regex(self.cells, r"\d[.,]\d"))
        if len(marked) and matches(marked, EITHER_MARK).all():
            mark = "point" if numbers.decimal == "." else "comma"
            self._note(
                "Decimals cannot be told from thousands in {}. "
                f"The decimal mark is taken to be a {mark}; choose the other if that is wrong.",
                quoted(marked[0].as_py()),
                doubt=True,
            )

    def _try_dates(self) -> Values | None:
        if not self._resembles(DATE):
            return None
        order, either = self.conventions.day_first, not self.conventions.order_chosen
        dates = read_dates(spell_out(self.cells) if self.kind else self.cells, order, either=either)
        if not self._accept(dates.values, "dates"):
            return None
        if (years := dates.short_years) and (years[0] < 1969 or years[1] > 2029):
            self._note(
                "The century of two-digit years is a guess in {}. If wrong, write four digits.",
                "{} to {}".format(*years),
                doubt=True,
            )
        if dates.zoned:
            self._note("Times with a time zone were converted to UTC in {}.")
        if dates.ordered and either and all(dates.proofs):
            self._note(
                "Some dates have the day first and some the month in {}. Choose the order.",
                doubt=True,
            )
        elif dates.ordered and not (any(dates.proofs) or self.conventions.order_sure):
            self._note(
                f"Day and month cannot be told apart in {{}}. The {'day' if order else 'month'} is "
                "taken to come first; choose the other order if that is wrong.",
                doubt=True,
            )
        return dates.values

    def _as_labels(self) -> Values:
        return read_labels(self.name, self.cells, self.counts, self.kind, self.notes)


def _are_whole(values: np.ndarray) -> bool:
    return bool((values == np.trunc(values)).all())


def _labels_among(markers: set[str], cells: Cells) -> set[str]:
    """The markers that mean something in this column, such as - beside +."""
    signs = markers & {*DASHES, "--", "---"}
    labels = signs if signs and pc.any(pc.is_in(cells, pa.array(["+", "++"]))).as_py() else set()
    return labels | {"NA"} if "NA" in markers and _are_codes(cells) else labels


def _are_codes(cells: Cells) -> bool:
    """Recognise regions or countries, among which NA is North America or Namibia."""
    if not matches(sample(cells), ".{0,3}").all():
        return False
    labels = pa.array(set(pc.unique(cells).to_pylist()) - MARKERS, pa.string())
    return len(labels) > 2 and bool(matches(labels, "[A-Z]{2}").all())
