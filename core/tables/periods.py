"""Labels that stand for moments, such as 2022Q1, "Spring 2021" or "wave 3", and their order."""

import re
from collections.abc import Sequence

import numpy as np

from ..arrays import Ints

MONTHS = ["january", "february", "march", "april", "may", "june", "july", "august", "september"]
MONTHS += ["october", "november", "december"]
SEASONS = {"winter": 1, "spring": 2, "summer": 3, "autumn": 4, "fall": 4}
PLACES_IN_YEAR = (
    SEASONS
    | {month[:length]: place for place, month in enumerate(MONTHS, 1) for length in (3, 4, 9)}
    | {f"{numeral}季": place for place, numeral in enumerate("一二三四", 1)}
)
YEAR_WORDS = {"y", "fy", "yr", "year", "年"}
PERIOD_WORDS = YEAR_WORDS | {"quarter", "qtr", "half", "month", "week", "wk", "day", "semester"}
PERIOD_WORDS |= {"term", "wave", "period", "season", "第", "季", "月", "週", "周", "日", "期"}
PERIOD_LETTERS = {"q", "h", "s", "m", "w", "t", "kw", "z", "st", "nd", "rd", "th"}  # beside a year
YEARS = range(1600, 2200)
TOKEN = re.compile(r"[0-9]+|[a-z]+|[一二三四]季|[^\W\d_]")
LONGEST = 40  # characters


def period_ranks(labels: Sequence[str]) -> Ints | None:
    """Each label's place in time, or None unless all of them are periods of one form.

    >>> period_ranks(["Q1 2023", "Q4 2022", "Q2 2022"]).tolist(), period_ranks(["S1", "S2"])
    ([2, 1, 0], None)
    """
    if len(labels) < 2 or max(map(len, labels)) > LONGEST:
        return None
    form = _form(labels[0])
    if "#" not in form and "@" not in form:
        return None
    if any(_form(label) != form for label in labels):
        return None
    numbers = np.array([_numbers(label) for label in labels], dtype=float)
    order = _largest_unit_first(form, numbers)
    if order is None:
        return None
    ranks: Ints = np.unique(numbers[:, order], axis=0, return_inverse=True)[1].ravel()
    return ranks


def _tokens(label: str) -> list[str]:
    return TOKEN.findall(label.casefold())


def _form(label: str) -> list[str]:
    """The words, with # for a number and @ for the name of a month or a season."""
    return [
        "#" if token.isdecimal() else "@" if token in PLACES_IN_YEAR else token
        for token in _tokens(label)
    ]


def _numbers(label: str) -> list[int]:
    counted = [token for token in _tokens(label) if token.isdecimal() or token in PLACES_IN_YEAR]
    return [PLACES_IN_YEAR.get(token) or int(token) for token in counted]


def _largest_unit_first(form: list[str], numbers: np.ndarray) -> list[int] | None:
    slots = [token for token in form if token in "#@"]
    words = set(form) - set(slots)
    if not words <= PERIOD_WORDS | PERIOD_LETTERS:
        return None
    places = list(range(len(slots)))
    named = [place for place in places if slots[place] == "@"]
    years = [place for place in places if np.isin(numbers[:, place], YEARS).all()]
    if not years and len(slots) == 2 and (named or words & {"q", "h"}):
        # Of Q1-22, 22Q1 or Jan-22, the year is the number that can be no quarter or month.
        years = [place for place in places if place not in named and numbers[:, place].min() > 4]
    if not years:
        counts_periods = bool(words & PERIOD_WORDS) or (words == {"q"} and numbers.max() <= 4)
        return places if counts_periods or slots == ["@"] else None
    first = [years[0], *named]
    if years[0] == 2 and not named:  # a day and a month, in either order
        first.append(0 if numbers[:, 1].max() > len(MONTHS) else 1)
    return list(dict.fromkeys([*first, *places]))
