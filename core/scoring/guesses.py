"""First guesses at which columns of a table hold the truth and the predictions."""

import re
from collections.abc import Sequence

import pandas as pd

from ..tables.columns import Column, label_key

PREDICTION = re.compile(
    r"(?i)pred|prob|score|logit|_hat\b|yhat|forecast|fitted|estimate|model|\bp[_(]"
)
TRUTH = re.compile(r"(?i)true|truth|actual|observed|target|label|outcome|^y([\W_]|$)")


def guess_truth(columns: dict[str, Column], frame: pd.DataFrame) -> str:
    """By its name; else the last column that the predictions could be meant for."""
    predictions = [name for name in columns if _is_prediction(name, columns)]
    amounts = frame[:200][[name for name, column in columns.items() if column.amounts]]
    close = set[str]()
    for name in [n for n in predictions if n in amounts and not columns[n].within_unit][:6]:
        misses = amounts.sub(amounts[name], axis=0).abs().mean()
        close |= set(misses.index[misses < amounts.std()]) - set(predictions)

    def merit(name: str) -> tuple[bool, ...]:
        usable = not columns[name].unusable and columns[name].kind != "date"
        far = bool(close) and name in amounts and name not in close
        return usable, name not in predictions, bool(TRUTH.search(name)), not far, name == "obs"

    return max(reversed(columns), key=merit)


def _is_prediction(name: str, columns: dict[str, Column]) -> bool:
    """Beside "predicted score", "score" is the truth."""
    if not PREDICTION.search(name):
        return False
    predicted = (other for other in columns if "pred" in other.casefold())
    return "pred" in name.casefold() or not any(_mentioned(other, [name]) for other in predicted)


def guess_predictions(columns: dict[str, Column], truth: str) -> list[str]:
    """The columns that are named like predictions, and could be predictions of `truth`."""
    labels = columns[truth].values
    named = [name for name in columns if PREDICTION.search(name) or len(columns) == 2]
    names = [n for n in named if n != truth and _could_predict(columns[n], columns[truth])]
    if columns[truth].classes and not columns[truth].amounts:  # other numbers may be anything
        names = [n for n in names if columns[n].within_unit or columns[n].classes] or names
    each = one_for_each_class(names, labels)
    if len(each) == 2:  # one says it all
        return [name for name in names if name != each[0]]
    return names if each else names[:4]


def _could_predict(column: Column, truth: Column) -> bool:
    own, true = ({label_key(label) for label in c.values} for c in (column, truth))
    if column.kind != "number":
        return bool(own & true)
    if not truth.classes:
        return truth.within_unit or not column.within_unit
    return column.within_unit or bool(own & true) or len(true) == 2 or truth.amounts


def guess_classes(truth: Column, predictions: Sequence[Column]) -> bool:
    """A few whole numbers are classes, unless their predictions fall in between."""
    if not (truth.classes and truth.amounts):
        return truth.kind != "number" or truth.classes
    return all(column.classes or column.within_unit for column in predictions)


def guess_positive(names: Sequence[str], labels: Sequence[str]) -> str:
    """The label that a column's name mentions; failing that, the last.

    A number in a name proves nothing: "model 0" is no score for the class 0.
    """
    mentioned = (_mentioned(name, labels) for name in names)
    return next((label for label in mentioned if label and not label.isdigit()), labels[-1])


def one_for_each_class(names: Sequence[str], labels: Sequence[str]) -> list[str]:
    """The column that each label has to itself, in the labels' order; else nothing."""
    mentioned = [_mentioned(name, labels) for name in names]
    if all(mentioned.count(label) == 1 for label in labels):
        return [names[mentioned.index(label)] for label in labels]
    return []


def _mentioned(name: str, labels: Sequence[str]) -> str | None:
    """The longest, since "no churn" mentions "churn" too."""

    def words(text: str) -> str:
        return re.sub(r"[\W_]+", " ", f" {text.casefold()} ")

    return max((label for label in labels if words(label) in words(name)), key=len, default=None)
