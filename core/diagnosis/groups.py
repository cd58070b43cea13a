"""One person or site in many rows, on both sides of a fold."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..tables.columns import ID_NAME, Column, name_words
from ..text import _
from ..wording import quoted
from .case import Case
from .explained import explained_by_groups, outcomes
from .finding import ChangeFolds, Finding
from .honest_score import figures, honest_score

# A district or a brand also recurs, but new rows will have the same ones. These will be new.
UNITS = """
    person people patient subject subj participant respondent individual user customer client member
    account employee worker student pupil child player athlete driver speaker author rater doctor
    teacher family household animal mouse rat cow chick plant specimen name email site clinic
    hospital centre center lab school classroom shop store branch firm company farm plot station
    sensor device machine unit batch session 姓名 病人 患者 客戶 學生 門市 學校 醫院
"""
UNIT_WORDS = set(UNITS.split())
KEY_WORDS = {"id", "no", "nr", "number", "code", "key"}
CODE = re.compile(r"\D{0,12}\d+")  # such as P017
FEWEST_GROUPS = 4
MANY_GROUPS = 15  # from which a column can be recognised without its name
IN_COMPANY = 0.3  # the share of validation rows whose group has training rows too
ALIKE_IN_TARGET = 0.05  # the share of its variance that a row's group explains
ALIKE_IN_FEATURE = 0.9
LOOKED_AT = 20  # features
MOST_SCORED = 2


def groups(case: Case) -> Iterator[Finding]:
    if case.task.scheme == "forward":
        return  # later rows of the same people are then what is to be predicted
    for name, codes in _suspects(case)[:MOST_SCORED]:
        change = ChangeFolds("grouped", name)
        honest = honest_score(case.verdict, change, codes)
        if honest is None or not honest.is_clearly_worse:
            continue
        said = _(
            "On rows whose {column} is new to it, the model's {metric} is {honest}, not {usual}: "
            "the folds flatter it, because rows of one {column} stand on both sides.",
            column=quoted(name),
            **figures(case.verdict, honest),
        )
        next_step = _("If the model is meant for new ones, keep the rows of each together.")
        yield Finding("groups", "warning", (name,), said, next_step, (change,), honest)
        return


def _suspects(case: Case) -> list[tuple[str, Ints]]:
    """Columns that name units, those whose rows are most alike in the target first."""
    outcome, found = outcomes(case.task), []
    for column in case.other_columns:
        codes = None if column.is_time else _recurring_values(case.frame[column.name])
        if codes is None:
            continue
        likeness = explained_by_groups(codes, outcome)
        is_unit = _is_named_as_unit(column) or (
            likeness > ALIKE_IN_TARGET and _looks_like_units(case, column, codes)
        )
        if is_unit and _on_both_sides(case, codes):
            found.append((likeness, column.name, codes))
    found.sort(key=lambda suspect: -suspect[0])
    return [(name, codes) for _likeness, name, codes in found]


def _recurring_values(column: pd.Series) -> Ints | None:
    if column.dtype.kind == "f" and (column.iloc[:1_000] % 1).any():
        return None
    codes: Ints = pd.factorize(column, use_na_sentinel=False)[0]
    sizes = np.bincount(codes)
    recurs = sizes[sizes > 1].sum() >= IN_COMPANY * len(codes)
    are_many = len(sizes) >= FEWEST_GROUPS and sizes.max() < len(codes) / 2
    return codes if recurs and are_many else None


def _is_named_as_unit(column: Column) -> bool:
    """A number called "store" or "store no" is one, but "minutes in store" is an amount."""
    if ID_NAME.search(column.name):
        return True
    words = name_words(column.name)
    subject = [word for word in words if word not in KEY_WORDS]
    if not subject or subject[-1] not in UNIT_WORDS:
        return False
    return column.kind != "number" or len(subject) == 1 or words[-1] in KEY_WORDS


def _looks_like_units(case: Case, column: Column, codes: Ints) -> bool:
    if codes.max() + 1 < MANY_GROUPS:
        return False
    if column.kind == "number":
        return bool(column.unusable) or (
            _is_numbered(case, column) and _has_traits(case, column, codes)
        )
    labels = case.frame[column.name].dropna().iloc[:100]
    are_codes = all(CODE.fullmatch(str(label)) for label in labels)
    return column.kind == "text" or are_codes or _has_traits(case, column, codes)


def _is_numbered(case: Case, column: Column) -> bool:
    """Units get their numbers one by one, and have about as many rows each. Ages do not."""
    sizes = case.frame[column.name].value_counts()
    first, last = sizes.index.min(), sizes.index.max()
    is_dense = last - first < 1.25 * len(sizes) and (first <= 1 or first > 100)
    return bool(is_dense and sizes.max() <= 3 * sizes.median())


def _has_traits(case: Case, column: Column, codes: Ints) -> bool:
    """Whether another feature hardly changes within a group, as a person's height does not."""
    features = case.task.features
    for name in features.number_names[:LOOKED_AT]:
        if name == column.name or 0 < len(case.columns[name].values) < FEWEST_GROUPS:
            continue
        ranks: Floats = pd.Series(features.column(name)).rank(na_option="top").to_numpy()[:, None]
        if explained_by_groups(codes, ranks) > ALIKE_IN_FEATURE:
            return True
    return False


def _on_both_sides(case: Case, codes: Ints) -> bool:
    shared = [np.isin(codes[valid], codes[train]) for train, valid in case.verdict.folds]
    return bool(np.concatenate(shared).mean() >= IN_COMPANY)
