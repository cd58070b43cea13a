"""First guesses at which columns of a table hold the truth and the predictions."""

import re
from collections.abc import Sequence

from .columns import Column

PREDICTION = re.compile(r"(?i)pred|prob|score|_hat\b|yhat|forecast|fitted|estimate|model|^p[_(]")
TRUTH = re.compile(r"(?i)true|truth|actual|observed|target|label|outcome|^y$")


def guess_truth(columns: dict[str, Column]) -> str:
    def merit(name: str) -> tuple[bool, ...]:
        column = columns[name]
        usable = not column.unusable and column.kind != "date"
        return usable, not PREDICTION.search(name), bool(TRUTH.search(name))

    return max(reversed(columns), key=merit)


def guess_predictions(columns: dict[str, Column], truth: str) -> list[str]:
    """The columns that are named like predictions, and could be predictions of `truth`."""
    actual, found = columns[truth], []
    for name, column in columns.items():
        same_labels = bool(
            {v.casefold() for v in column.values} & {v.casefold() for v in actual.values}
        )
        if column.kind == "number":
            fits = (
                column.within_unit or same_labels
                if actual.classes
                else not column.within_unit or actual.within_unit
            )
        else:
            fits = same_labels
        if name != truth and fits and (PREDICTION.search(name) or len(columns) == 2):
            found.append(name)
    return found[:4]


def guess_positive(names: Sequence[str], labels: Sequence[str]) -> str:
    """The label that a column's name mentions as a word; failing that, the last."""
    words = [re.sub(r"[\W_]+", " ", f" {name.casefold()} ") for name in names]
    named = [
        label
        for name in words
        for label in labels
        if f" {label.casefold()} " in name and not label.isdigit()
    ]
    return named[0] if named else labels[-1]
