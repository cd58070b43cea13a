"""Predictions made by a model elsewhere, read from the columns of a table."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Targets, as_numbers
from ..errors import InputError
from ..limits import MAX_CLASSES
from ..tables.columns import Column, class_label, label_key
from ..text import _
from ..wording import quoted, quoted_listing, share
from .calibration import Calibration, calibration
from .grouping import ROUNDING, Role
from .metrics import RegressionMetrics, score_numbers
from .thresholds import are_probabilities, curves

MAX_MODELS = 6
PERCENT = re.compile(r"(?i)prob|percent|pct|%")


@dataclass(frozen=True)
class Reading:
    """How a table's columns are read."""

    truth: str
    names: tuple[str, ...]  # of the columns of predictions
    classify: bool
    roles: tuple[tuple[str, Role], ...] = ()  # of those that hold scores
    positive: str | None = None  # without one, every class stays apart


@dataclass(frozen=True, eq=False)
class Predictions:
    y: Targets
    positions: Ints  # of the rows in the table
    by_model: dict[str, Targets]  # numbers, scores, or positions in `labels`
    labels: tuple[str, ...] = ()  # empty for numbers; of two, the second is the positive class
    scoring: tuple[str, ...] = ()  # the models that give scores for the positive class
    doubts: tuple[str, ...] = ()

    def errors(self) -> dict[str, RegressionMetrics]:
        return {model: score_numbers(self.y, own) for model, own in self.by_model.items()}

    def baseline_errors(self) -> RegressionMetrics:
        return score_numbers(self.y, np.full(len(self.y), self.y.mean()))

    def calibrations(self) -> dict[str, Calibration]:
        """Of the models whose scores are probabilities."""
        scores = {model: self.by_model[model] for model in self.scoring}
        return {m: calibration(self.y, own) for m, own in scores.items() if are_probabilities(own)}


def read_predictions(
    frame: pd.DataFrame, columns: Mapping[str, Column], reading: Reading
) -> Predictions:
    """Keep the rows that every named column fills, so that models compare on the same rows."""
    roles = dict(reading.roles)
    if len({roles[name].model if name in roles else name for name in reading.names}) > MAX_MODELS:
        raise InputError(
            _("At most {count} models are compared at once. Pick fewer columns.", count=MAX_MODELS)
        )
    frame = frame[[reading.truth, *reading.names]]
    positions = np.flatnonzero(frame.notna().all(axis=1))
    if len(positions) < 2:
        raise InputError(_("Fewer than two rows have both a true value and every prediction."))
    frame = frame.iloc[positions]
    if reading.classify:
        return _read_classes(frame, columns, reading, positions)
    numbers = {name: as_numbers(frame[name], quoted(name)) for name in frame}
    return Predictions(numbers.pop(reading.truth), positions, numbers)


def _read_classes(
    frame: pd.DataFrame, columns: Mapping[str, Column], reading: Reading, positions: Ints
) -> Predictions:
    roles, positive = dict(reading.roles), reading.positive
    labelled = [name for name in reading.names if name not in roles]
    scored_labels = [role.label for role in roles.values() if role.label]
    labels = _labels([columns[name] for name in (reading.truth, *labelled)], scored_labels)
    y = _coded(frame[reading.truth], labels)
    said = {name: _coded(frame[name], labels) for name in labelled}
    scores = _scores_by_model(frame, roles, positive)
    if positive is None:
        said |= {model: _likeliest(model, own, labels) for model, own in scores.items()}
        return Predictions(y, positions, {**said}, labels)

    chosen = labels.index(positive)
    negative = labels[1 - chosen] if len(labels) == 2 else _("not {label}", label=positive)
    y = (y == chosen).astype(int)
    said = {name: (own == chosen).astype(int) for name, own in said.items()}
    for_positive = {m: _for_class(m, own, positive, negative) for m, own in scores.items()}
    doubts = [_backward(m, y, score) for m, score in for_positive.items() if is_backward(y, score)]
    by_model: dict[str, Targets] = {**for_positive, **said}
    return Predictions(y, positions, by_model, (negative, positive), tuple(scores), tuple(doubts))


def is_backward(y: Ints, score: Floats) -> bool:
    """Whether the AUC is below chance by more than luck explains: two standard errors."""
    pairs = int(y.sum()) * int(len(y) - y.sum())
    return pairs > 0 and curves(y, score).auc < 0.5 - 2 * np.sqrt((len(y) + 1) / (12 * pairs))


def _backward(model: str, y: Ints, score: Floats) -> str:
    return _(
        "{model} has AUC {auc}, worse than chance. It may be a score for the other class.",
        model=quoted(model),
        auc=share(curves(y, score).auc),
    )


def _scores_by_model(
    frame: pd.DataFrame, roles: Mapping[str, Role], positive: str | None
) -> dict[str, dict[str, Floats]]:
    """For each model, its scores by class."""
    scores: dict[str, dict[str, Floats]] = defaultdict(dict)
    for name, role in roles.items():
        label = role.label or positive
        if label is None:
            raise InputError(_("Say which class {column} is a score for.", column=quoted(name)))
        if label in scores[role.model]:
            raise InputError(
                _(
                    "{model} has two columns for the class {label}. "
                    "Give one of them another class or another model.",
                    model=quoted(role.model),
                    label=quoted(label),
                )
            )
        scores[role.model][label] = as_numbers(frame[name], quoted(name))
    return {model: _out_of_percent(model, own) for model, own in scores.items()}


def _out_of_percent(model: str, scores: dict[str, Floats]) -> dict[str, Floats]:
    values = np.array(list(scores.values()))
    says_percent = PERCENT.search(model) or np.allclose(values.sum(axis=0), 100, atol=2)
    if says_percent and values.min() >= 0 and 1 < values.max() <= 100:
        return {label: score / 100 for label, score in scores.items()}
    return scores


def _likeliest(model: str, scores: Mapping[str, Floats], labels: Sequence[str]) -> Ints:
    """Classes may lack a column only if the others' probabilities leave no doubt about theirs."""
    if lacking := [label for label in labels if label not in scores]:
        rest = 1 - np.sum(list(scores.values()), axis=0)
        if rest.min() < -ROUNDING or (len(lacking) > 1 and rest.max() > ROUNDING):
            raise _lacks(model, lacking)
        scores = {**scores, lacking[0]: rest}
    places = np.array([labels.index(label) for label in scores])
    likeliest: Ints = places[np.argmax(list(scores.values()), axis=0)]
    return likeliest


def _for_class(model: str, scores: Mapping[str, Floats], positive: str, negative: str) -> Floats:
    """A probability of the other of two classes says as much. Two raw scores count by their gap."""
    own, other = scores.get(positive), scores.get(negative)
    if own is not None:
        return own if other is None or are_probabilities(own) else own - other
    if other is not None:
        return np.round(1 - other, 15) if are_probabilities(other) else -other
    raise _lacks(model, [positive])


def _lacks(model: str, labels: Sequence[str]) -> InputError:
    return InputError(
        _(
            "{model} has no score for {classes}. In the sidebar, pick other columns or classes.",
            model=quoted(model),
            classes=quoted_listing(labels),
        )
    )


def _coded(column: pd.Series, labels: Sequence[str]) -> Ints:
    place = {label_key(label): index for index, label in enumerate(labels)}
    codes, found = pd.factorize(column)
    coded: Ints = np.array([place[label_key(class_label(value))] for value in found])[codes]
    return coded


def _labels(columns: Sequence[Column], scored: Sequence[str]) -> tuple[str, ...]:
    """The true column's labels, then those that were only ever predicted or scored."""
    labels: dict[str, str] = {}
    for column in columns:
        own = {label_key(label): label for label in column.values}
        if not own:
            raise InputError(
                _(
                    "{column} has over {count} classes. Pick another.",
                    column=quoted(column.name),
                    count=MAX_CLASSES,
                )
            )
        if labels and not own.keys() & labels.keys():
            raise InputError(
                _(
                    "{column} shares no label with {truth}. Use the same labels in both.",
                    column=quoted(column.name),
                    truth=quoted(columns[0].name),
                )
            )
        labels |= {key: label for key, label in own.items() if key not in labels}
    return tuple(dict.fromkeys([*labels.values(), *scored]))
