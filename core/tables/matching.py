"""A second table, such as test rows or rows to predict, in the terms of the first."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import InputError
from ..reading import Table, as_kind, kind_of
from ..text import _, ngettext
from ..wording import listing, quoted, quoted_listing
from .columns import class_label, label_key

EXAMPLES = 3


@dataclass(frozen=True, eq=False)
class ColumnMatch:
    """Which rows of one column hold nothing that the first table knows."""

    name: str
    kind: str
    blank: NDArray[np.bool_]
    strange: NDArray[np.bool_]  # an unseen category, or a number or date that cannot be read
    examples: tuple[str, ...]  # of the strange values, the commonest first

    @property
    def holds_labels(self) -> bool:
        return self.kind in ("category", "text")

    @property
    def matches_no_row(self) -> bool:
        return bool(np.all(self.blank | self.strange))

    @property
    def quoted_examples(self) -> str:
        return quoted_listing(self.examples)

    def notes(self, rows: NDArray[np.bool_] | slice = slice(None)) -> list[str]:
        """What was counted among these rows, in whole sentences."""
        notes = []
        if count := int(self.strange[rows].sum()):
            notes.append(self.strange_note(count))
        if count := int(self.blank[rows].sum()):
            notes.append(
                ngettext(
                    "{count:,} row has no {column}.",
                    "{count:,} rows have no {column}.",
                    count,
                    column=quoted(self.name),
                )
            )
        return notes

    def strange_note(self, count: int) -> str:
        values = {"column": quoted(self.name), "examples": self.quoted_examples}
        if self.holds_labels:
            return ngettext(
                "In {column}, {count:,} row has a label that the model never saw ({examples}).",
                "In {column}, {count:,} rows have a label that the model never saw ({examples}).",
                count,
                **values,
            )
        return ngettext(
            "In {column}, {count:,} row cannot be read ({examples}) and counts as missing.",
            "In {column}, {count:,} rows cannot be read ({examples}) and count as missing.",
            count,
            **values,
        )


@dataclass(frozen=True, eq=False)
class Matched:
    frame: pd.DataFrame  # every row of the second table, with the first one's names and types
    columns: dict[str, ColumnMatch]


def match_table(known: pd.DataFrame, other: Table) -> Matched:
    """Find each column of `known` in `other`, by name in any order or letter case.

    Labels get the spelling of `known`; those that it lacks stay as they are. Numbers and dates that
    cannot be read become missing. A column that is not found raises an InputError.
    """
    sources = _sources(list(known), list(other.frame))
    values, columns = {}, {}
    for name, source in sources.items():
        given, kind = other.frame[source].reset_index(drop=True), kind_of(known[name])
        if kind in ("category", "text"):
            values[name], strange = _as_labels(known[name], given)
        else:
            values[name] = _as_amounts(given, kind, other)
            strange = given[given.notna() & values[name].isna()].astype(object)
        if source in other.unread:
            strange = pd.concat([strange, other.unread[source]])
        is_strange = given.index.isin(strange.index)
        examples = strange.value_counts().index[:EXAMPLES]
        blank = given.isna().to_numpy() & ~is_strange
        columns[name] = ColumnMatch(
            name, kind, blank, is_strange, tuple(map(class_label, examples))
        )
    return Matched(pd.DataFrame(values, copy=False), columns)


def find_columns(wanted: Sequence[str], given: Sequence[str]) -> dict[str, str]:
    """The name that each wanted column has among the given, if any. Its exact name comes first."""
    exact = set(wanted) & set(given)
    spare = {_name_key(name): name for name in reversed(given) if name not in exact}
    found = {}
    for name in wanted:
        if name in exact:
            found[name] = name
        elif _name_key(name) in spare:
            found[name] = spare.pop(_name_key(name))
    return found


def check_some_row_matches(column: ColumnMatch) -> None:
    if not column.matches_no_row:
        return
    if not column.strange.any():
        message = _("{column} is blank in every row. Fill it in.", column=quoted(column.name))
    else:
        message = _(
            "{column} matches the table in no row: it holds values such as {examples}. "
            "Write it as the table does.",
            column=quoted(column.name),
            examples=column.quoted_examples,
        )
    raise InputError(message)


def _sources(wanted: Sequence[str], given: Sequence[str]) -> dict[str, str]:
    sources = find_columns(wanted, given)
    if absent := [quoted(name) for name in wanted if name not in sources]:
        raise InputError(
            ngettext(
                "The file has no column {columns}. Add it to the file.",
                "The file has no columns {columns}. Add them to the file.",
                len(absent),
                columns=listing(absent),
            )
        )
    return sources


def _name_key(name: object) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().replace("_", " ").split())


def _as_labels(known: pd.Series, given: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The given values as `known` spells them, and those among them that it lacks."""
    labels = known.value_counts().loc[lambda counts: counts > 0].index
    # Of two labels with one key, such as Aa and aa, the commoner is meant.
    by_key = {_spelling_key(label): label for label in labels[::-1]}
    by_text = {class_label(label): label for label in labels}
    codes, found = pd.factorize(given)
    texts = [class_label(value) for value in found]
    spelt = [by_text.get(text, by_key.get(_spelling_key(text))) for text in texts]
    unseen = np.array([*(label is None for label in spelt), False])[codes]
    kept = [text if label is None else label for text, label in zip(texts, spelt, strict=True)]
    values = pd.Series(np.array([*kept, np.nan], dtype=object)[codes], dtype=object)
    return values, values[unseen]


def _spelling_key(label: object) -> str:
    """Each file was read alone, so one label may be spelt in two ways, or 007 be read as 7."""
    key = label_key(unicodedata.normalize("NFKC", class_label(label)).strip())
    try:
        number = float(key)
    except ValueError:
        return key
    return class_label(number) if abs(number) < 1e15 else key


def _as_amounts(given: pd.Series, kind: str, table: Table) -> pd.Series:
    if kind_of(given) == kind:
        return given
    texts = given.astype(object).map(class_label, na_action="ignore")
    if kind == "number":
        texts = texts.map(label_key, na_action="ignore")
    return as_kind(texts.astype("str"), kind, table.format)
