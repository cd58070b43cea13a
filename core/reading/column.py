"""A column of text on its way to a type."""

from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray

from ..arrays import commonest_first
from ..text import ngettext
from ..wording import listing, quoted
from .arrays import Cells, distinct, mask, matches, sample
from .conventions import Conventions
from .notes import Notes, Topic, with_detail
from .shapes import MARKERS, STAND_IN

Values: TypeAlias = np.ndarray | ExtensionArray

_NEARLY_ALL = 0.9
_FEW_VALUES = 12
_EXAMPLES = 3


@dataclass(frozen=True)
class Choices:
    """What the user has said about one column."""

    kind: str | None = None
    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    merge_spellings: bool | None = None
    inherited: bool = False  # said of a companion file, so it holds even if no value is left


@dataclass(frozen=True)
class Column:
    """A cell can stand for many rows, so that a repeat is read only once."""

    name: str
    cells: Cells
    counts: np.ndarray  # of the rows that each cell stands for
    choices: Choices
    conventions: Conventions
    notes: Notes = field(default_factory=Notes)
    unread: set[str] = field(default_factory=set)  # texts that became missing, though no markers

    def note(self, topic: Topic, detail: str = "", *, value: str = "", doubt: bool = False) -> None:
        name = with_detail(quoted(self.name), detail) if detail else quoted(self.name)
        self.notes.add_column(topic, name, value, doubt=doubt)

    def example(self, flags: np.ndarray) -> str:
        """Quote the first of the flagged cells."""
        return quoted(self.cells[int(flags.argmax())].as_py())

    def resembles(self, pattern: str) -> bool:
        """Spare a long column of words the work of being parsed."""
        if self.choices.kind:
            return True
        cells = sample(self.cells)
        if cells.null_count > len(cells) / 2:
            cells = sample(self.cells.drop_null())
        # The small pattern goes first, as the large ones are slow to compile.
        return all(matches(cells, test).any() for test in (rf".*[\d０-９].*|{STAND_IN}", pattern))

    def accepts(self, values: np.ndarray, kind: str) -> bool:
        """Decide whether the cells that did not parse are mere gaps, and say what was decided."""
        read = ~pd.isna(values)
        if read.sum() + self.cells.null_count == len(values):
            return True
        if not read.any():
            return False
        others, counts, _codes = distinct(self.cells.filter(~read), self.counts[~read])
        # A marker that is kept as a label among labels is still a gap among numbers.
        words = ~matches(others, STAND_IN) & ~mask(pc.is_in(others, pa.array(MARKERS)))
        good = self.counts[read].sum()
        bad = counts[words].sum()
        variety = len(pd.unique(values[read]))
        nearly_all = good >= _NEARLY_ALL * (good + bad) or (bad == 1 and good >= 3)
        if self.choices.kind:
            accepted = True
        elif matches(others, r"(?s).*\d.*").any():  # "3+" among 0, 1 and 2 is a label like them
            accepted = nearly_all and (kind == "date" or variety > min(_FEW_VALUES, good / 2))
        else:
            accepted = nearly_all or (variety > _FEW_VALUES and words.sum() <= 2)

        if accepted:
            self.unread.update(others.to_pylist())
            topic = Topic.NOT_DATES if kind == "date" else Topic.NOT_NUMBERS
            self.note(topic, _counted_examples(others, counts), doubt=bad > good)
        elif good >= bad and variety > 2:
            topic = Topic.SOME_DATES if kind == "date" else Topic.SOME_NUMBERS
            self.note(topic, _counted_examples(others, counts))
        return accepted


def _counted_examples(texts: pa.Array, counts: np.ndarray) -> str:
    commonest = commonest_first(counts)[:_EXAMPLES]
    examples = listing([quoted(texts[index].as_py()) for index in commonest])
    if len(texts) > _EXAMPLES:
        return ngettext(
            "{count:,} cell, such as {examples}",
            "{count:,} cells, such as {examples}",
            counts.sum(),
            examples=examples,
        )
    return ngettext(
        "{count:,} cell: {examples}", "{count:,} cells: {examples}", counts.sum(), examples=examples
    )
