"""First guesses at which columns of a table hold the truth and the predictions."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import sample
from ..tables.columns import Column, class_label, label_key
from ..tables.positive_class import yes_of
from ..text import _, ngettext
from ..wording import quoted, quoted_listing
from .grouping import ANY_CLASS, SAMPLE, WORD, Grouping, group_columns, mention
from .imported_predictions import MAX_MODELS, is_backward

PREDICTION = re.compile(
    r"(?i)pred|prob|score|logit|_hat\b|yhat|forecast|fitted|estimate|model|\bp[_(\d]|預測|機率"
)
ALGORITHM = re.compile(
    r"\b(xgb\w*|lgbm?|lightgbm|catboost|\w*boost\w*|rf|random ?forest|gbm|sv[mcr]|knn|mlp|ols|glm"
    r"|lasso|logreg|regress(ion|or)|classifier|decision ?tree|neural|ensemble|arima|prophet)\b"
    r"|^(linear|logistic|ridge|elastic ?net|tree|forest|naive bayes|baseline|lr|gb|nn)( \d+)?$"
)
TRUTH = re.compile(r"(?i)true|truth|actual|observed|target|label|outcome|^y([\W_]|$)|實際|真實")
MOST_COMPARED, MOST_PAIRED = 200, 15  # columns: with a few others, and each with each
LEAST_EXPLAINED = 0.05  # of a score's variance, by the classes: luck seldom gives as much
LEAST_AGREEMENT = 0.2  # Cohen's kappa for labels, and the slope for amounts; likewise


@dataclass(frozen=True)
class Guess:
    value: str
    doubt: str = ""


def guess_truth(frame: pd.DataFrame, columns: Mapping[str, Column]) -> Guess:
    """By its name, or as the one column that the predictions resemble. Else it is in doubt."""
    usable = [n for n, c in columns.items() if _may_be_the_truth(c)] or list(columns)
    predictions = [name for name in usable if _is_prediction(name, columns)]
    others = [name for name in usable if name not in predictions] or usable
    named = [name for name in others if TRUTH.search(name)]
    named = named or [name for name in others if _is_named_by(columns[name], predictions)]
    if named:
        return Guess((_resembled(frame, columns, named, predictions) or named)[-1])
    compared = others[-MOST_COMPARED:] if predictions else others[-MOST_PAIRED:]
    if alike := _resembled(frame, columns, compared, predictions[:MAX_MODELS] or compared):
        # Predictions are usually added to the right of the truth.
        truth = "obs" if "obs" in alike else alike[0]
    else:
        truth = others[-1]
    if predictions and len(alike or others) == 1:
        return Guess(truth)
    doubt = _("No name says which column is the truth. {column} is a guess.", column=quoted(truth))
    return Guess(truth, doubt)


def _may_be_the_truth(column: Column) -> bool:
    return column.kind != "date" and (not column.unusable or bool(TRUTH.search(column.name)))


def _is_named_by(column: Column, predictions: Sequence[str]) -> bool:
    """As churn is by churn_prob, and position by P(guard)."""
    words = [label for label in column.values if len(label) > 1 and not label.isdigit()]
    return any(mention(name, [column.name, *words]) for name in predictions)


def _is_prediction(name: str, columns: Mapping[str, Column]) -> bool:
    """Beside "predicted score", "score" is the truth."""
    words = " ".join(WORD.findall(name)).casefold()
    if "pred" in name.casefold() or ALGORITHM.search(words):
        return True
    predicted = (other for other in columns if "pred" in other.casefold())
    return bool(PREDICTION.search(name)) and not any(mention(other, [name]) for other in predicted)


def _resembled(
    frame: pd.DataFrame,
    columns: Mapping[str, Column],
    truths: Sequence[str],
    predictions: Sequence[str],
) -> list[str]:
    """Those of `truths` that one of `predictions` comes close to."""
    some = frame.iloc[sample(len(frame), SAMPLE)]
    return [
        truth
        for truth in truths
        if any(
            name != truth and _resembles(some, columns[name], columns[truth])
            for name in predictions
        )
    ]


def _resembles(some: pd.DataFrame, column: Column, truth: Column) -> bool:
    """Probabilities must differ between the classes, labels agree, and amounts be near."""
    if truth.classes and column.within_unit and not column.classes:
        means = some[column.name].groupby(some[truth.name]).transform("mean")
        return bool(means.var() > LEAST_EXPLAINED * some[column.name].var())
    if truth.amounts and column.amounts:
        pair = some[[column.name, truth.name]].astype(float)
        scaled = pair / (pair.abs().max(axis=None) or 1)  # so that huge amounts can be squared
        said, true = scaled[column.name], scaled[truth.name]
        is_near = (said - true).abs().mean() < true.std()
        return bool(is_near and said.cov(true) > LEAST_AGREEMENT * true.var())
    if not (truth.classes and _shares_labels(column, truth)):
        return False
    said, true = (some[own.name].map(class_label).map(label_key) for own in (column, truth))
    by_chance = said.value_counts(normalize=True).mul(true.value_counts(normalize=True)).sum()
    agreement = np.mean(said.to_numpy(str) == true.to_numpy(str))
    return bool(agreement - by_chance > LEAST_AGREEMENT * (1 - by_chance))


def _shares_labels(column: Column, truth: Column) -> bool:
    true = {label_key(label) for label in truth.values}
    return any(label_key(label) in true for label in column.values)


def guess_predictions(frame: pd.DataFrame, columns: Mapping[str, Column], truth: str) -> list[str]:
    """The columns that could predict `truth`, and are named like predictions or resemble it."""
    true = columns[truth]
    possible = [n for n, c in columns.items() if n != truth and _could_predict(c, true)]
    by_class = _one_for_each_class(columns, true)
    names = [
        n for n in possible if _is_prediction(n, columns) or n in by_class or len(columns) == 2
    ]
    if not any(PREDICTION.search(name) for name in names):
        usable = [name for name in possible if not columns[name].unusable][-MOST_COMPARED:]
        alike = [name for name in usable if _resembled(frame, columns, [truth], [name])]
        if names or 2 * len(alike) >= len(usable):  # else it is an ordinary table of features
            names = [name for name in possible if name in names or name in alike]
    if true.classes and not true.amounts:  # beside probabilities, other numbers may be anything
        names = [n for n in names if columns[n].within_unit or columns[n].values] or names
    if not guess_classes(true, [columns[name] for name in names]):
        return names[:MAX_MODELS]
    model_of = group_columns(frame, columns, truth, names).model_of
    models = list(dict.fromkeys(map(model_of, names)))[:MAX_MODELS]
    return [name for name in names if model_of(name) in models]


def doubt_about(names: Sequence[str], columns: Mapping[str, Column], truth: str) -> str:
    """Guessed predictions that only resemble the truth may be features."""
    by_class = {*columns[truth].values, *_one_for_each_class(columns, columns[truth])}
    unnamed = [n for n in names if not _is_prediction(n, columns) and n not in by_class]
    if not unnamed or len(columns) == 2:
        return ""
    return ngettext(
        "{columns} is taken for a prediction only because it resembles {truth}.",
        "{columns} are taken for predictions only because they resemble {truth}.",
        len(unnamed),
        columns=quoted_listing(unnamed),
        truth=quoted(truth),
    )


def _one_for_each_class(columns: Mapping[str, Column], truth: Column) -> set[str]:
    """Probabilities whose names differ only by the class, whatever their model is called."""
    labels_by_stem: dict[str, dict[str, str | None]] = defaultdict(dict)
    for name, column in columns.items():
        if column.within_unit and column.amounts and (role := mention(name, truth.values)):
            labels_by_stem[role.model][name] = role.label
    return {
        name
        for stem, labels in labels_by_stem.items()
        for name in labels
        if set(labels.values()) == set(truth.values) and not _counts_on(stem, columns, len(labels))
    }


def _counts_on(stem: str, columns: Mapping[str, Column], classes: int) -> bool:
    """Features x_0 and x_1 are followed by x_2."""
    numbered = re.compile(r"\d+".join(map(re.escape, stem.split(ANY_CLASS))))
    return sum(bool(numbered.fullmatch(name)) for name in columns) > classes


def _could_predict(column: Column, truth: Column) -> bool:
    if column.kind != "number":
        return _shares_labels(column, truth)
    if not truth.classes:
        return truth.within_unit or not column.within_unit
    is_for_a_class = len(truth.values) == 2 or bool(mention(column.name, truth.values))
    return column.within_unit or truth.amounts or is_for_a_class or _shares_labels(column, truth)


def guess_classes(truth: Column, predictions: Sequence[Column]) -> bool:
    """A few whole numbers are classes, unless their predictions fall in between."""
    if not (truth.classes and truth.amounts):
        return truth.kind != "number" or truth.classes
    named = {role.label for c in predictions if (role := mention(c.name, truth.values))}
    has_one_for_each = len(named) == len(truth.values) and all(
        PREDICTION.search(column.name) and "model" not in column.name for column in predictions
    )
    return has_one_for_each or all(c.classes or c.within_unit for c in predictions)


def needs_positive_class(truth: Column, predictions: Sequence[Column], grouping: Grouping) -> bool:
    """With three or more classes, true or predicted, only a model with a single score does."""
    models = [role.model for role in grouping.roles.values()]
    labels = [*truth.values, *(role.label for role in grouping.roles.values() if role.label)]
    labels += [label for c in predictions if c.name not in grouping.roles for label in c.values]
    return len(set(map(label_key, labels))) == 2 or any(models.count(m) == 1 for m in models)


def guess_positive(frame: pd.DataFrame, truth: Column, grouping: Grouping) -> Guess:
    """The yes of a pair; else the class that lone scores name or rise with; else the rarer one."""
    usual = truth.positive
    if yes_of(truth.values):
        return Guess(usual)
    models = [role.model for role in grouping.roles.values()]
    lone = {name: role for name, role in grouping.roles.items() if models.count(role.model) == 1}
    if named := [role.label for role in lone.values() if role.label in truth.values]:
        return Guess(str(named[0]))
    if not lone:
        return Guess(usual)
    if len(truth.values) > 2:
        doubt = _(
            "No name says which class the scores are for. {label} is a guess.", label=quoted(usual)
        )
        return Guess(usual, doubt)
    known = frame[[truth.name, *lone]].dropna()
    y = (known[truth.name].map(class_label) == usual).to_numpy(int)
    if not all(is_backward(y, known[name].to_numpy(float)) for name in lone):
        return Guess(usual)
    other = next(label for label in truth.values if label != usual)
    doubt = _(
        "No name says which class the scores are for. They are read as scores for {label}, "
        "since they are higher in its rows.",
        label=quoted(other),
    )
    return Guess(other, doubt)
