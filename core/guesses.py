"""First guesses at which columns of a table hold the truth and the predictions."""

import re
from collections.abc import Sequence

from .columns import Column

PREDICTION = re.compile(r"(?i)pred|prob|score|_hat\b|yhat|forecast|fitted|estimate|model|\bp[_(]")
TRUTH = re.compile(r"(?i)true|truth|actual|observed|target|label|outcome|^y$")


def guess_truth(columns: dict[str, Column]) -> str:
    def merit(name: str) -> tuple[bool, ...]:
        column = columns[name]
        usable = not column.unusable and column.kind != "date"
        return usable, not PREDICTION.search(name), bool(TRUTH.search(name))

    return max(reversed(columns), key=merit)


def guess_predictions(columns: dict[str, Column], truth: str) -> list[str]:
    """The columns that are named like predictions, and could be predictions of `truth`."""
    named = [name for name in columns if PREDICTION.search(name) or len(columns) == 2]
    return [n for n in named if n != truth and _could_predict(columns[n], columns[truth])][:4]


def _could_predict(column: Column, truth: Column) -> bool:
    own, true = ({label.casefold() for label in c.values} for c in (column, truth))
    if column.kind != "number":
        return bool(own & true)
    if truth.classes:
        return column.within_unit or bool(own & true)
    return truth.within_unit or not column.within_unit


def guess_positive(names: Sequence[str], labels: Sequence[str]) -> str:
    """The label that a column's name mentions as a word; failing that, the last."""
    words = [re.sub(r"[\W_]+", " ", f" {name.casefold()} ") for name in names]
    spoken = [label for label in labels if not label.isdigit()]
    named = [label for name in words for label in spoken if f" {label.casefold()} " in name]
    return named[0] if named else labels[-1]
