"""Forms that could be numbers or labels, and are dates once the user says so.

Each is rewritten to a form that `dates` reads. A month, quarter or week becomes its first day.
"""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from babel import Locale, localedata

from .arrays import Cells, matches, whole, without
from .numbers import loose_numbers

_MINGUO_YEAR_ZERO = 1911
_MINGUO_YEAR = r"^(?:民[國国])? ?([01]?\d\d)( ?[-/.年Q].*|\d{4}|)$|^(1\d\d)(\d\d)$"
_EXCEL_DAY_ZERO = "1899-12-30"
# Counts of time, told apart by their digits: (pattern, origin, seconds in one step).
_COUNTS = [
    (r"\d{5}(?:[.,]\d+)?", _EXCEL_DAY_ZERO, 86_400),
    (r"\d{9,10}(?:\.\d+)?", "1970-01-01", 1),
    (r"1\d{12}", "1970-01-01", 0.001),
]
_QUARTERS = [
    r"(?P<year>\d{4}|\d\d)[-/. 年]*[QT第]QUARTER季?度?",
    r"[QT]QUARTER[-/.' ]*(?P<year>\d{4}|\d\d)",
    r"QUARTER[QT][-/.' ]*(?P<year>\d{4}|\d\d)",
]
_REWRITES = {
    r"^(\d{4})(\d\d)(\d\d)[T ]?(\d\d):?(\d\d):?(\d\d)?$": r"\1-\2-\3 \4:\5:\6",
    r":$": "",
    r"^((?:1[6-9]|2[01])\d\d)(\d\d)(\d\d)$": r"\1-\2-\3",
    r"^(\d\d)(\d\d)(\d{4})$": r"\1/\2/\3",
    r"^((?:1[6-9]|2[01])\d\d)(?:[.M](\d\d?)|(\d\d))$": r"\1-\2\3",
    r"^(\d{4})年?$": r"\1-01-01",
    r"^(\d{4}) ?[.년] ?(\d\d?) ?[.월] ?(\d\d?)[.일]?": r"\1-\2-\3",
    r"^(\d\d?)[-. ](\d{4})$": r"\1/\2",
    r"^(\d\d?)[. ] ?(\d\d?)[. ] ?(\d\d)": r"\1/\2/\3",
    r"^(\d{4})[-/. ]*([A-Z][a-z]{2})$": r"\2 \1",
    r"^(\d{4})[-/. ]*([A-Z][a-z]{2})[-/. ]*(\d\d?)\b": r"\3 \2 \1",
    r"^([A-Z][a-z]{2})[-/.' ]*(\d\d|\d{4})$": r"1 \1 \2",
    r"^([A-Z][a-z]{2})[-/. ]*(\d\d?)[-/, ]+(\d\d)": r"\2 \1 \3",
    r"^(\d\d?)(?:\. ?| de )([A-Z][a-z]{2})(?: de |[. ]*)": r"\1 \2 ",
}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_USUAL_LANGUAGES = ("en", "de", "fr", "es", "pt", "it", "nl", "sv", "pl", "tr", "ru")
_MOST_WORDS = 100  # twelve months, in a few spellings


def is_minguo(cells: Cells) -> bool:
    """Recognise Taiwan's calendar by its name, or by a year of three digits."""
    month = "(?:0[1-9]|1[0-2])"
    year = r"(?:0[1-9]|1[0-4])\d"
    forms = rf"民[國国].*|{year}(?:[-/.]\d\d?[-/.]\d.*|[-/]\d\d?| ?[年Q].*|{month}(?:[0-3]\d)?)"
    found = matches(cells, forms)
    # Five digits can also be a spreadsheet's day number, but then few of them end in a month.
    return bool(found.any() and found[matches(cells, r"\d{5}")].all())


def from_minguo(cells: Cells) -> pa.Array:
    def gregorian(found: re.Match[str]) -> str:
        year, rest = found.group(1, 2) if found[1] else found.group(3, 4)
        return f"{int(year) + _MINGUO_YEAR_ZERO}{rest}"

    texts = pd.Series(cells, dtype="str").str.replace(_MINGUO_YEAR, gregorian, regex=True)
    return pa.array(texts, pa.string())


def spell_out(cells: Cells, languages: Sequence[str]) -> Cells:
    cells = _with_english_months(pc.utf8_normalize(whole(cells), "NFKC"), languages)
    for pattern, origin, seconds in _COUNTS:
        steps = loose_numbers(without(cells, ~matches(cells, pattern)))
        moments = np.datetime64(origin) + np.round(steps * seconds).astype("timedelta64[s]")
        cells = pc.coalesce(pa.array(moments, from_pandas=True).cast(pa.string()), cells)
    for quarter, month in enumerate(_MONTHS[::3], start=1):
        for form in _QUARTERS:
            pattern = form.replace("QUARTER", str(quarter))
            cells = pc.replace_substring_regex(cells, f"(?i)^{pattern}$", rf"1 {month} \1")
    for pattern, replacement in _REWRITES.items():
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return pc.coalesce(_mondays(cells), cells)


def _mondays(cells: pa.Array) -> pa.Array:
    """Read ISO weeks, such as 2021-W05."""
    weeks = without(cells, ~matches(cells, r"\d{4}-?W\d\d?"))
    texts = pd.Series(weeks, dtype="str").str.replace("-", "") + " 1"
    return pa.array(pd.to_datetime(texts, format="%GW%V %u", errors="coerce")).cast(pa.string())


def _with_english_months(cells: pa.Array, languages: Sequence[str]) -> pa.Array:
    """Translate from the one language that knows most of the column's words."""
    words = pc.unique(pc.extract_regex(cells, r"(?P<word>\pL{3,})").flatten()[0]).drop_null()
    if not 0 < len(words) <= _MOST_WORDS:
        return cells
    codes = [tag.partition("-")[0].lower() for tag in (*languages, *_USUAL_LANGUAGES)]
    known = [code for code in dict.fromkeys(codes) if code.isalpha() and localedata.exists(code)]
    for word, month in max((_months(words.to_pylist(), code) for code in known), key=len).items():
        cells = pc.replace_substring_regex(cells, rf"(^|\PL){word}(\PL|$)", rf"\1{month}\2")
    return cells


def _months(words: list[str], language: str) -> dict[str, str]:
    """A word is the month that it begins, or else the one that it shortens, as Mrz does März."""
    forms = Locale(language).months
    names = [
        (name.casefold(), _MONTHS[number - 1])
        for context in ("format", "stand-alone")
        for number, name in forms[context]["wide"].items()
    ]
    found = {}
    for word in words:
        for gap in ("", ".?"):
            fitting = {month for name, month in names if re.match(gap.join(word.casefold()), name)}
            if len(fitting) == 1:
                found[word] = fitting.pop()
                break
    return found
