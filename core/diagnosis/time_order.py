"""Rows that follow one another in time, in folds that let the model see the future."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import chi2

from ..arrays import Ints
from ..tables.columns import Column, name_words
from ..tables.splits import moments
from ..text import _, sentences
from ..wording import quoted
from .case import Case
from .explained import outcomes
from .finding import ChangeFolds, Finding, HonestScore
from .honest_score import WORSE, figures, honest_score

TIME_WORDS = {"year", "yr", "date", "time", "timestamp", "day", "week", "month", "quarter"}
TIME_WORDS |= {"period", "wave", "年", "日期", "時間"}
COUNT_WORDS = {"no", "nr", "number", "index", "id", "num", "unix", "fiscal", "model"}
TRAIT_WORDS = {"birth", "birthday", "birthdate", "born", "dob", "built", "founded"}
MONTHS = 12
FEWEST_MOMENTS = 3
FEWEST_MOMENTS_IN_RUNS = 4  # when time starts again for each shop or person
IN_ONE_DIRECTION = 0.7  # of the steps from row to row; without any order, half are
BEYOND_CHANCE = 4  # standard errors
# Forward folds train on fewer rows, which alone costs something. So without order, more is needed.
WORSE_UNORDERED = 1.5
STRETCHES, FALSE_ALARMS = 10, 0.005  # of time, between which the target is compared


def time_order(case: Case) -> Iterator[Finding]:
    clocks = {column.name: moments(case.frame[column.name]) for column in _clocks(case)}
    clocks = {name: ranks for name, ranks in clocks.items() if ranks.max() + 1 >= FEWEST_MOMENTS}
    if not all(_sees_the_future(case, ranks) for ranks in clocks.values()):
        return
    ordered = [name for name, ranks in clocks.items() if _runs_in_order(ranks)]
    dated = [
        name
        for name, ranks in clocks.items()
        if _is_dated(case.columns[name]) and _target_moves_with(case, ranks)
    ]
    if not ordered and not dated:
        return
    name = (ordered or dated)[0]
    change = ChangeFolds("forward", name)
    honest = honest_score(case.verdict, change, clocks[name], WORSE if ordered else WORSE_UNORDERED)
    is_worse = honest is not None and honest.is_clearly_worse
    user_chose_otherwise = case.task.scheme in ("grouped", "ordered")
    if not is_worse and (user_chose_otherwise or not ordered):
        return
    # A number such as a car's model year may be a mere trait, by which the file was sorted.
    is_certain = is_worse or case.columns[name].kind != "number"
    yield Finding(
        "time",
        "warning" if is_certain else "advice",
        (name,),
        _sentence(case, name, honest),
        _("If the model is to predict later rows, let the folds run forward in time."),
        (change,),
        honest,
    )


def _clocks(case: Case) -> list[Column]:
    """Dates first, then periods, years, and other numbers that are named like a time."""
    clocks = []
    for column in case.other_columns:
        words = set(name_words(column.name)) - COUNT_WORDS
        is_named = column.kind == "number" and bool(words) and words <= TIME_WORDS
        if (column.is_time or is_named) and not words & TRAIT_WORDS:
            clocks.append(column)
    if any(column.kind == "date" for column in clocks):
        clocks = [column for column in clocks if not _is_season(column)]
    return sorted(clocks, key=lambda c: (c.kind != "date", not c.is_time, c.kind == "number"))


def _is_season(column: Column) -> bool:
    """A bare month comes round again, so beside a date it is the worse clock."""
    is_named = "month" in name_words(column.name)
    return column.kind != "date" and is_named and 0 < len(column.values) <= MONTHS


def _sees_the_future(case: Case, ranks: Ints) -> bool:
    for train, valid in case.verdict.folds:
        judged = ranks[valid][ranks[valid] >= 0]
        if len(judged) and ranks[train].max() > judged.min():
            return True
    return False


def _runs_in_order(ranks: Ints) -> bool:
    """Earliest or latest first, through the whole table or within each shop or person."""
    steps = np.sign(np.diff(ranks[ranks >= 0]))
    steps = steps[steps != 0]
    share = max(np.mean(steps > 0), np.mean(steps < 0))
    if share == 1:
        return True
    is_no_chance = share > 0.5 + BEYOND_CHANCE * np.sqrt(1 / (12 * len(steps)))
    return bool(
        ranks.max() + 1 >= FEWEST_MOMENTS_IN_RUNS and share >= IN_ONE_DIRECTION and is_no_chance
    )


def _is_dated(column: Column) -> bool:
    """Rows in no order can still be a history. A bare number or month may as well be a trait."""
    return column.kind != "number" and not any(label.isalpha() for label in column.values)


def _target_moves_with(case: Case, ranks: Ints) -> bool:
    """Whether it differs between stretches of time by more than chance, by Kruskal and Wallis."""
    outcome, ranks = outcomes(case.task)[ranks >= 0], ranks[ranks >= 0]
    earlier_rows = np.searchsorted(np.sort(ranks), ranks)
    stretch = earlier_rows * STRETCHES // len(ranks)
    varying = pd.DataFrame(outcome[:, np.ptp(outcome, axis=0) > 0])
    means = varying.groupby(stretch).transform("mean")
    statistics = (len(ranks) - 1) * means.var() / varying.var()
    chances = chi2.sf(statistics, len(np.unique(stretch)) - 1)
    return bool(np.any(chances * len(chances) < FALSE_ALARMS))


def _sentence(case: Case, name: str, honest: HonestScore | None) -> str:
    column = quoted(name)
    if honest and honest.is_clearly_worse:
        return _(
            "On rows later in {column} than those it was fitted to, the model's {metric} is "
            "{honest}, not {usual}: the folds flatter it, because they let it see the future.",
            column=column,
            **figures(case.verdict, honest),
        )
    said = _(
        "The rows follow {column} in time, and the folds let the model see the future.",
        column=column,
    )
    if honest is None:
        return said
    scored = _(
        "Scored forward in time, its {metric} is {honest} where they give {usual}.",
        **figures(case.verdict, honest),
    )
    return sentences(said, scored)
