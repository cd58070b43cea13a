"""A task from a caller's whole frame, with the features that the pages would start with."""

import numpy as np
import pandas as pd
import pyarrow as pa

from ..arrays import check_lengths
from ..errors import InputError
from ..reading import Table
from ..reading.arrays import mostly_distinct
from ..text import _
from .columns import Choice, TaskKind, default_features, describe_columns
from .features import as_features
from .given import Rows, given_kind
from .raw_columns import as_timestamps
from .splits import Split
from .task import Task, make_task


def frame_task(X: Rows, y: pd.Series, kind: TaskKind | None) -> tuple[Task, pd.DataFrame]:
    """Also returns every column, typed as the reader would, with the target as the last."""
    kind = given_kind(y, kind)
    columns = named_frame(X)
    check_lengths(X=columns, y=y)
    target = "y" if y.name is None else str(y.name)
    while target in columns:
        target += "_"
    frame = _typed(columns)
    frame = pd.concat([frame, y.reset_index(drop=True).rename(target)], axis=1)
    features = default_features(describe_columns(frame), target)
    if not features:
        raise InputError(_("X has only identifiers, free text and constants to predict from."))
    choice = Choice(target, features, classify=kind == "class")
    return make_task(Table(frame), choice, Split()), frame


def named_frame(X: Rows) -> pd.DataFrame:
    """Its columns' names are text, as estimators need them to be."""
    if not isinstance(X, pd.DataFrame):
        return as_features(X).frame()
    frame = X.set_axis([str(name) for name in X], axis="columns").reset_index(drop=True)
    if not frame.columns.is_unique:
        raise InputError(_("Two columns of X have the same name. Rename one."))
    return frame


def _typed(frame: pd.DataFrame) -> pd.DataFrame:
    features = as_features(frame)
    typed = features.frame()[frame.columns]
    for name in features.dates:
        typed[name] = as_timestamps(frame[name])
    for name in features.category_names:
        text = typed[name].astype("str")
        is_declared = isinstance(frame[name].dtype, pd.CategoricalDtype)
        is_free = not is_declared and mostly_distinct(pa.array(text), np.ones(len(text), int))
        typed[name] = text if is_free else text.astype("category")
    return typed
