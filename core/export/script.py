"""A scikit-learn script, with the cleaned table beside it, that repeats a verdict and predicts.

Users' text reaches the script only through repr(), so it cannot become code.
"""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..prediction.conformal import ConformalIntervals
from ..prediction.intervals import USUAL_COVERAGE
from ..reading import Format
from ..reading.shapes import MARKERS
from ..selection.verdict import Verdict
from ..tables.raw_columns import SECONDS_A_DAY, as_floats
from . import script_text as text
from .own_columns import own_columns
from .source import Source
from .spreadsheet import GUARD, to_csv


@dataclass(frozen=True)
class NewRows:
    """How the script reads and answers them."""

    format: Format = field(default_factory=Format)
    missing: Mapping[str, Sequence[str]] = field(default_factory=dict)  # more markers, by column
    coverage: float = USUAL_COVERAGE


def script_bundle(verdict: Verdict, new_rows: NewRows = NewRows()) -> bytes:
    """A zip of reproduce.py and table.csv."""
    table = _table(verdict)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle:
        bundle.writestr("reproduce.py", _script(verdict, new_rows, fold=table.columns[-1]))
        bundle.writestr("table.csv", to_csv(table))
    return file.getvalue()


def _table(verdict: Verdict) -> pd.DataFrame:
    task = verdict.task
    features = task.features.frame()
    for name in task.features.dates:
        microseconds = (features[name].to_numpy() * SECONDS_A_DAY * 1e3).round() * 1e3
        features[name] = microseconds.astype("datetime64[us]")
    target = np.array(task.labels, dtype=object)[task.y] if task.classify else task.y
    numbers = np.zeros(len(task), int)  # forward in time, the earliest rows only ever train
    for number, (_, valid) in enumerate(verdict.folds, start=1):
        numbers[valid] = number
    fold = "fold"
    while fold in (*task.features.names, task.target):
        fold += "_"
    return pd.concat([features, pd.DataFrame({task.target: target, fold: numbers})], axis=1)


def _script(verdict: Verdict, new_rows: NewRows, fold: str) -> str:
    task, source = verdict.task, Source()
    models = [
        f"    {str(entry.title)!r}: {source.expression(entry.model.estimator(task), depth=1)},"
        for entry in verdict.entries
    ]
    texts, classes = list(task.features.category_names), ""
    if task.classify:
        texts.append(task.target)
        classes = text.CLASSES.substitute(labels=source.expression(list(task.labels)))
    predict = _predict(verdict, new_rows, source)
    return text.SCRIPT.substitute(
        text.FOR_CLASSES if task.classify else text.FOR_NUMBERS,
        preamble=source.preamble(*text.IMPORTS),
        features=source.expression(list(task.features.names)),
        texts=source.expression(texts),
        dates=source.expression(list(task.features.dates)),
        target=repr(task.target),
        fold=repr(fold),
        decimal=repr(new_rows.format.decimal),
        day_first=repr(new_rows.format.day_first),
        missing=repr({name: list(codes) for name, codes in new_rows.missing.items() if codes}),
        markers=repr(sorted(MARKERS)),
        models="\n".join(models),
        trains="<" if task.scheme == "forward" else "!=",
        guard=repr(GUARD),
        classes=classes,
        chosen=repr(str(verdict.chosen.title)),
        predict=predict,
    )


def _predict(verdict: Verdict, new_rows: NewRows, source: Source) -> str:
    reader = source.expression(own_columns)
    if not verdict.task.classify:
        source.expression(as_floats)
        intervals = source.expression(ConformalIntervals())
        return text.PREDICT_NUMBERS.substitute(
            own_columns=reader, intervals=intervals, coverage=repr(new_rows.coverage)
        )
    threshold, called = "", text.LIKELIEST
    if verdict.threshold is not None:
        threshold = text.THRESHOLD.substitute(threshold=repr(float(verdict.threshold)))
        called = text.BY_THRESHOLD
    return text.PREDICT_CLASSES.substitute(own_columns=reader, threshold=threshold, called=called)
