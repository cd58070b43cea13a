"""Dates as they are written, in any mix of forms, with or without a time of day."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .arrays import Cells, cast, distinct, whole

_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}\.?"
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_DAY = "|".join(
    [
        r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d{4}[-/]\d\d?|\d\d?/\d{4}|\d{4}年\d\d?月(?:\d\d?日)?",
        r"\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?|\d\d?\. ?\d\d?\. ?\d{4}|\d\d\.\d\d\.\d\d",
        rf"{_NTH}[-/ ]?{_MONTH}[-/, ]*\d\d(?:\d\d)?|{_MONTH}[-/ ](?:{_NTH}[-/, ]+)?\d{{4}}",
    ]
)
DATE = (
    rf"(?:(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<day>{_DAY})"
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[aApP][mM])? ?(?:Z|UTC|GMT)?(?:(?P<zone>[-+]\d\d):?(?P<zone_minute>\d\d)?)?)?"
)
_PLAIN_FORMS = ("%Y %m %d", "%Y %m", "%m %Y", "%d %b %Y", "%b %d %Y", "%b %Y")
_ORDERED_FORMS = {True: "%d %m %Y", False: "%m %d %Y"}
_FIRST_YEAR = 69  # of the 1900s, as in POSIX
_EARLIEST_YEAR = 20
_LONGEST_GAP = 5  # years
_NAT = np.datetime64("NaT", "us")


@dataclass(frozen=True)
class Dates:
    values: np.ndarray  # NaT where a cell is not a date
    zoned: bool = False
    ordered: bool = False  # some value depends on whether the day or the month comes first
    proofs: tuple[int, int] = (0, 0)  # cells that can only be month first, and only day first
    short_years: tuple[int, int] | None = None  # the first and last that had only two digits


def read_dates(cells: Cells, day_first: bool, *, either: bool) -> Dates:
    """With `either`, the column's own evidence for the order of day and month prevails."""
    if (values := cast(cells, pa.timestamp("us"))) is not None:
        return Dates(values)
    day, *clock = pc.extract_regex(whole(cells), f"^{DATE}$").flatten()
    days, _, day_codes = distinct(day)
    words = pd.Series([_words(text) for text in days.to_pylist()], dtype="str")
    short_years = _add_centuries(words)

    as_month_first, as_day_first = (_parse(words, _ORDERED_FORMS[first]) for first in (False, True))
    fits_month, fits_day = ~np.isnat(as_month_first), ~np.isnat(as_day_first)
    proofs = (int((fits_month & ~fits_day).sum()), int((fits_day & ~fits_month).sum()))
    if either and proofs[0] != proofs[1]:
        day_first = proofs[1] > proofs[0]
    values = (as_day_first if day_first else as_month_first).copy()
    if either:
        values = np.where(np.isnat(values), as_month_first if day_first else as_day_first, values)
    unread = np.isnat(values)
    values[unread] = _parse(words[unread], *_PLAIN_FORMS)

    values = np.append(values, _NAT)[day_codes] + _time_of_day(*clock)
    return Dates(
        values,
        zoned=bool(pc.any(pc.not_equal(clock[4], "")).as_py()),
        ordered=bool((fits_month & fits_day & (as_month_first != as_day_first)).any()),
        proofs=proofs,
        short_years=short_years,
    )


def _words(day: str) -> str:
    """
    >>> _words("September 3rd, 2021"), _words("2021年9月3日")
    ('Sep 3 2021', '2021 9 3')
    """
    parts = re.findall(r"(\d+)|([A-Za-z]{3})[A-Za-z]*", day)
    return " ".join(digits or month for digits, month in parts)


def _add_centuries(words: pd.Series) -> tuple[int, int] | None:
    """Spell out two-digit years: 1969 to 2068, or from earlier if they run on back from 1969."""
    short = words.str.fullmatch(r"\d\d? \w+ \d\d")
    if not short.any():
        return None
    years = words[short].str[-2:].astype(int)
    first = _FIRST_YEAR
    for year in np.unique(years)[::-1]:
        if max(first - _LONGEST_GAP, _EARLIEST_YEAR) <= year < first:
            first = year
    years += np.where(years >= first, 1900, 2000)
    words[short] = words[short].str[:-2] + years.astype("str")
    return int(years.min()), int(years.max())


def _parse(words: pd.Series, *forms: str) -> np.ndarray:
    values = np.full(len(words), _NAT)
    for form in forms:
        if (left := np.isnat(values)).any():
            values[left] = pd.to_datetime(words[left], format=form, errors="coerce")
    return values


def _time_of_day(*parts: pa.Array) -> np.ndarray:
    """Give the time since midnight UTC from the clock's groups in DATE, NaT for 25:61."""
    *clock, half, zone, zone_minute = parts
    hour, minute, second, zone_hours, zone_minutes = map(_to_float, [*clock, zone, zone_minute])
    half = pc.utf8_lower(half).fill_null("")
    afternoon, morning = (np.asarray(pc.equal(half, name)) for name in ("pm", "am"))
    real = (hour <= 24) & (minute < 60) & (second < 61)
    hour = np.where(afternoon | morning, hour % 12 + 12 * afternoon, hour)
    minutes = 60 * (hour - zone_hours) + minute - np.copysign(zone_minutes, zone_hours)
    micros = np.round((60 * minutes + second) * 1e6).astype("timedelta64[us]")
    return np.where(real, micros, np.timedelta64("NaT", "us"))


def _to_float(digits: pa.Array) -> np.ndarray:
    return pc.cast(pc.utf8_lpad(digits.fill_null(""), 1, "0"), pa.float64()).to_numpy()
