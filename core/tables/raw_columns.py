"""A table's own columns, as estimators take them. Exported scripts hold a copy of this module."""

import numpy as np
import pandas as pd

SECONDS_A_DAY = 86_400


def as_timestamps(column: pd.Series) -> pd.Series:
    """Dates of any type as timestamps, and any other column as it is."""
    holds = pd.api.types.infer_dtype(column)
    if holds == "period":
        return column.dt.to_timestamp()
    if holds in ("date", "datetime"):  # Python's; pandas calls its own "datetime64"
        return pd.to_datetime(column.astype(object), utc=True)
    return column


def as_floats(column: pd.Series) -> np.ndarray:
    """A date counts days from 1970, and a duration counts days."""
    if column.dtype.kind == "M":
        column = column - pd.Timestamp(0, unit="s", tz=column.dt.tz)
    if column.dtype.kind == "m":
        column = column.dt.total_seconds() / SECONDS_A_DAY
    floats: np.ndarray = column.to_numpy(dtype=float, na_value=np.nan)
    return floats


def number_columns(frame: pd.DataFrame) -> np.ndarray:
    return np.column_stack([as_floats(as_timestamps(frame[name])) for name in frame])


def category_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """Labels as text, and NaN where one is missing."""
    return frame.astype(object).astype("str").astype(object)
