"""Predictions as tables to download, beside the user's own columns."""

from collections.abc import Mapping, Sequence
from gettext import NullTranslations

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..prediction.predictor import Predictions
from ..prediction.unlike import Unlike
from ..reading import Table
from ..selection.verdict import Verdict
from ..text import ENGLISH, _, translate
from .spreadsheet import with_texts


def new_rows_table(
    verdict: Verdict,
    found: Predictions,
    given: pd.DataFrame,
    coverage: float,
    language: NullTranslations = ENGLISH,
) -> pd.DataFrame:
    """The rows as they were given, or the first of them, and then what the model adds."""
    added = _answers(verdict, found.predicted)
    if not verdict.task.classify:
        low, high = found.bounds(coverage)
        added[_("low ({coverage:.0%})", coverage=coverage)] = low
        added[_("high ({coverage:.0%})", coverage=coverage)] = high
    added[_("unlike the training rows")] = _marks(found.unlike, language)
    own = given.copy(deep=False)
    for name, texts in found.unread.items():
        if name in own:
            own[name] = with_texts(own[name], texts[texts.index < len(own)])
    return _beside(own, added, language)


def out_of_fold_table(
    verdict: Verdict, table: Table, identifiers: Sequence[str], language: NullTranslations = ENGLISH
) -> pd.DataFrame:
    """In file order. `table` is the one that the verdict's task was made from."""
    task, scored = verdict.task, verdict.chosen.scored
    positions = task.positions[scored.rows]
    actual = np.array(task.labels, dtype=object)[scored.actual] if task.classify else scored.actual
    added: dict[str, np.ndarray] = {
        _("source row"): table.rows[positions],
        _("fold"): scored.fold + 1,
        _("actual"): actual,
        **_answers(verdict, scored.predicted),
    }
    own = table.frame[list(identifiers)].iloc[positions]
    return _beside(own, added, language).iloc[np.argsort(positions)]


def _answers(verdict: Verdict, predicted: Floats) -> dict[str, np.ndarray]:
    if not verdict.task.classify:
        return {_("predicted"): predicted}
    labels = np.array(verdict.task.labels, dtype=object)
    answers: dict[str, np.ndarray] = {_("predicted"): labels[verdict.called(predicted)]}
    for label, probability in zip(labels, predicted, strict=True):
        answers[_("probability of {label}", label=label)] = probability
    return answers


def _marks(unlike: Unlike, language: NullTranslations) -> np.ndarray:
    marks = np.full(len(unlike.is_marked), "", dtype=object)
    for oddity in unlike.oddities:
        mark = translate(oddity.mark, language)
        earlier = marks[oddity.rows]
        marks[oddity.rows] = np.where(earlier == "", mark, earlier + f"; {mark}")
    return marks


def _beside(
    own: pd.DataFrame, added: Mapping[str, np.ndarray], language: NullTranslations
) -> pd.DataFrame:
    """A column of the user's keeps its name, and ours gives way."""
    named = {}
    for message, values in added.items():
        name = translate(message, language)
        while name in own:
            name = translate(_("{column} (Foldwise)", column=name), language)
        named[name] = values[: len(own)]
    return pd.concat([own.reset_index(drop=True), pd.DataFrame(named)], axis=1)
