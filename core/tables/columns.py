"""What each column of a table is good for."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd

from ..limits import MAX_CLASSES
from ..reading import kind_of
from ..text import _
from .periods import YEARS, period_ranks
from .positive_class import default_positive

TaskKind: TypeAlias = Literal["number", "class"]

FEW_VALUES = 10  # whole numbers with this few values may be classes as well as amounts
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|index)$|^id[\W_]|^(#|no\.?|row(s|.?n\w*)?|unnamed: ?\d+)$)|[a-z]I[dD]$"
)
CLASS_WORDS = {"class", "label", "category", "type", "cluster", "species", "類別", "標籤"}
YEAR_NAMES = {"year", "yr", "jahr", "年", "年份", "年度"}
FIRST_ROWS = 2_000  # they nearly always show what a column is like, at no cost
NAMELESS = {"", "y", "target"}  # names that say nothing of what a column holds


@dataclass(frozen=True)
class Column:
    name: str
    kind: str
    known: int
    missing: int
    values: tuple[str, ...]  # the class labels that it could give; empty past MAX_CLASSES
    counts: tuple[int, ...]  # the rows that have each of `values`
    unusable: str  # why it is not a feature by default; empty when it is one
    classes: bool  # whether it looks like classes
    amounts: bool  # whether it looks like amounts
    within_unit: bool  # whether it could be probabilities
    is_time: bool  # whether it holds dates, years, or periods such as quarters

    @property
    def positive(self) -> str:
        """The default positive class among `values`."""
        return default_positive(self.values, self.counts)

    @property
    def is_identifier(self) -> bool:
        """Free text counts too: it may be a name."""
        return bool(self.unusable) and len(self.values) != 1 and self.known > 0

    @property
    def task_kind(self) -> TaskKind:
        """What it is predicted as, unless the user says otherwise.

        Labels and any two values are classes. So are whole numbers whose name says so, and
        well-filled codes 0, 1, 2... under a name that says nothing.
        """
        if self.kind != "number":
            return "class"
        if not self.classes:
            return "number"
        codes = self.values == tuple(str(code) for code in range(len(self.values)))
        well_filled = min(self.counts) >= np.mean(self.counts) / 2  # counts of things tail off
        nameless_codes = self.name.casefold() in NAMELESS and codes and well_filled
        if not self.amounts or _names_classes(self.name) or nameless_codes:
            return "class"
        return "number"


@dataclass(frozen=True)
class Choice:
    """A target and its features. Classes come from labels, some of them `positive`, or a `cut`."""

    target: str
    features: tuple[str, ...]
    classify: bool = False
    positive: tuple[str, ...] = ()
    cut: float | None = None
    positive_name: str = ""  # what the user calls several positive classes together


def describe_columns(frame: pd.DataFrame) -> dict[str, Column]:
    return {name: _describe(name, frame[name], lone=frame.shape[1] < 3) for name in frame}


def task_kind_of(y: pd.Series) -> TaskKind:
    """Whether this column alone, by its name and values, is a number or a class to predict."""
    return _describe("" if y.name is None else str(y.name), y, lone=True).task_kind


def name_words(name: str) -> list[str]:
    """
    >>> name_words("isFraud_label 2")
    ['is', 'fraud', 'label']
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W\d_]+", spaced.casefold())


def _names_classes(name: str) -> bool:
    """Names such as "ticket class" and "class id" do, but "class size" does not."""
    words = [word for word in name_words(name) if word not in ("id", "code", "index")]
    return bool(words) and words[-1] in CLASS_WORDS


def class_label(value: object) -> str:
    """A value as a class name: 3.0 is "3"."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def label_key(label: str) -> str:
    """Equal for two spellings of one class, such as Yes and yes, or TRUE and 1."""
    return {"true": "1", "false": "0"}.get(label.casefold(), label.casefold())


def _describe(name: str, series: pd.Series, *, lone: bool) -> Column:
    kind, known = kind_of(series), series.dropna()
    distinct = known.iloc[:FIRST_ROWS].unique()
    if len(distinct) <= MAX_CLASSES:
        distinct = known.unique()
    few = len(distinct) <= MAX_CLASSES
    whole = kind == "number" and not np.any(np.asarray(distinct) % 1)

    unusable = ""
    if known.empty:
        unusable = _("empty")
    elif len(distinct) == 1 and (kind != "category" or len(known) == len(series)):
        unusable = _("constant")
    elif kind == "text":
        unusable = _("identifier or free text")
    elif whole and not lone and (ID_NAME.search(name) or _is_serial(known)):
        unusable = _("identifier")
    most_codes = MAX_CLASSES if _names_classes(name) else FEW_VALUES
    repeated = len(distinct) == 2 or (whole and len(distinct) <= min(most_codes, len(known) / 3))
    labels = sorted(distinct, key=str if kind == "text" else None) if few else []
    counts = known.value_counts().to_dict() if few else {}
    return Column(
        name=name,
        kind=kind,
        known=len(known),
        missing=len(series) - len(known),
        values=tuple(class_label(label) for label in labels),
        counts=tuple(int(counts[label]) for label in labels),
        unusable=unusable,
        classes=few and len(distinct) > 1 and (kind == "category" or repeated),
        amounts=kind == "number" and len(distinct) > 2,
        within_unit=kind == "number" and bool(known.min() >= 0 and known.max() <= 1),
        is_time=_is_time(name, known, distinct),
    )


def _is_time(name: str, known: pd.Series, distinct: np.ndarray) -> bool:
    """`distinct` may be only the first rows' values."""
    kind = kind_of(known)
    if kind == "number":
        is_year = name.casefold() in YEAR_NAMES and len(distinct) > 1
        return is_year and bool(np.isin(distinct, YEARS).all())
    return kind == "date" or (_are_periods(distinct) and _are_periods(known.unique()))


def _are_periods(labels: np.ndarray) -> bool:
    return period_ranks([str(label) for label in labels]) is not None


def _is_serial(known: pd.Series) -> bool:
    """A count of the rows, or numbers issued one by one from where no age, year or size starts."""
    first, last = float(known.min()), float(known.max())
    if len(known) <= 20 or last - first >= 1.25 * len(known):
        return False
    if first in (0, 1):
        return bool(np.all(np.diff(known) == 1))
    return (first in (101, 1_000, 1_001) or first > 2_200) and known.is_unique


def identifiers(columns: dict[str, Column], target: str) -> list[str]:
    """The columns that say which row is which: by their values or by their name."""
    return [
        name
        for name, column in columns.items()
        if name != target and (column.is_identifier or ID_NAME.search(name))
    ]


def default_features(columns: dict[str, Column], target: str) -> tuple[str, ...]:
    return tuple(name for name, column in columns.items() if name != target and not column.unusable)
