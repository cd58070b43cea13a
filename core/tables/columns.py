"""What each column of a table is good for, and the choices that a new table starts with."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd

from ..limits import MAX_CLASSES
from ..reading import kind_of
from .positive_class import default_positive

TaskKind: TypeAlias = Literal["number", "class"]

FEW_VALUES = 10  # whole numbers with this few values may be classes as well as amounts
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|index)$|^id[\W_]|^(#|no\.?|row(s|.?n\w*)?|unnamed: ?\d+)$)|[a-z]I[dD]$"
)
CLASS_WORDS = {"class", "label", "category", "type", "cluster", "species", "類別", "標籤"}
NAMELESS = {"", "y", "target"}  # names that say nothing of what a column holds


@dataclass(frozen=True)
class Column:
    name: str
    kind: str
    missing: int
    values: tuple[str, ...]  # the class labels that it could give; empty past MAX_CLASSES
    counts: tuple[int, ...]  # the rows that have each of `values`
    unusable: str  # why it is not a feature by default; empty when it is one
    classes: bool  # whether it looks like classes
    amounts: bool  # whether it looks like amounts
    within_unit: bool  # whether it could be probabilities

    @property
    def positive(self) -> str:
        """The default positive class among `values`."""
        return default_positive(self.values, self.counts)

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
    """ "Ticket class" and "class id" do, but "class size" does not."""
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
    # The first rows nearly always show that a column has many values, at no cost.
    distinct = known[:2_000].unique()
    if len(distinct) <= MAX_CLASSES:
        distinct = known.unique()
    few = len(distinct) <= MAX_CLASSES
    whole = kind == "number" and not np.any(np.asarray(distinct) % 1)

    if len(distinct) < 2 and (known.empty or kind != "category" or len(known) == len(series)):
        unusable = "constant" if len(distinct) else "empty"
    elif kind == "text":
        unusable = "identifier or free text"
    elif whole and not lone and (ID_NAME.search(name) or _is_serial(known)):
        unusable = "identifier"
    else:
        unusable = ""
    most_codes = MAX_CLASSES if _names_classes(name) else FEW_VALUES
    repeated = len(distinct) == 2 or (whole and len(distinct) <= min(most_codes, len(known) / 3))
    labels = sorted(distinct, key=str if kind == "text" else None) if few else []
    counts = known.value_counts().to_dict() if few else {}
    return Column(
        name=name,
        kind=kind,
        missing=len(series) - len(known),
        values=tuple(class_label(label) for label in labels),
        counts=tuple(int(counts[label]) for label in labels),
        unusable=unusable,
        classes=few and len(distinct) > 1 and (kind == "category" or repeated),
        amounts=kind == "number" and len(distinct) > 2,
        within_unit=kind == "number" and bool(known.min() >= 0 and known.max() <= 1),
    )


def _is_serial(known: pd.Series) -> bool:
    """A count of the rows, or numbers issued one by one from where no age, year or size starts."""
    first, last = float(known.min()), float(known.max())
    if len(known) <= 20 or last - first >= 1.25 * len(known):
        return False
    if first in (0, 1):
        return bool(np.all(np.diff(known) == 1))
    return (first in (101, 1_000, 1_001) or first > 2_200) and known.is_unique


def target_options(columns: dict[str, Column], *, classify: bool) -> list[str]:
    """Every column that can be predicted. Any number can be cut into two classes."""
    kinds = ("number", "category") if classify else ("number",)
    return [name for name, column in columns.items() if column.kind in kinds]


def default_target(columns: dict[str, Column], rows: int, *, classify: bool) -> str | None:
    """The last usable column that fits the task; failing that, the nearest thing."""

    def merit(name: str) -> tuple[bool, ...]:
        column = columns[name]
        fits = column.classes if classify else column.amounts
        return *_promise(column, rows), fits, column.kind == "number" and not fits

    return max(reversed(target_options(columns, classify=classify)), key=merit, default=None)


def starts_with_classes(columns: dict[str, Column], rows: int) -> bool:
    """Whether the last usable column is better predicted as a class than as a number."""
    fitting = [column for column in reversed(columns.values()) if column.classes or column.amounts]
    return not fitting or not max(fitting, key=lambda column: _promise(column, rows)).amounts


def _promise(column: Column, rows: int) -> tuple[bool, bool]:
    return not column.unusable, rows - column.missing >= min(20, rows / 2)


def default_features(columns: dict[str, Column], target: str) -> tuple[str, ...]:
    return tuple(name for name, column in columns.items() if name != target and not column.unusable)


def default_cut(values: pd.Series) -> float:
    """The median, with few digits; or the value below it, if nothing would lie above."""
    below_top = values[values < values.max()]
    if below_top.empty:
        return 0.0
    middle = float(min(values.median(), below_top.max()))
    above = (values > middle).sum()
    rounded = (float(f"{middle:.{digits}g}") for digits in range(4, 18))
    return next(cut for cut in rounded if abs((values > cut).sum() - above) <= above / 100)
