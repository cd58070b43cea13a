"""The step that gives a date's month, weekday and hour as categories."""

import pandas as pd


def with_date_parts(frame: pd.DataFrame, parts: tuple[tuple[str, str, str], ...]) -> pd.DataFrame:
    """Each of `parts` is a new column's name, a date column's name, and which part it takes."""
    widened = frame.copy(deep=False)
    for name, date, part in parts:
        values = getattr(utc_times(frame[date]).dt, part)
        codes = values.fillna(-1).astype(int)
        widened[name] = pd.Categorical.from_codes(codes, [f"{value:02}" for value in range(24)])
    return widened


def utc_times(column: pd.Series) -> pd.Series:
    """From dates of any type, or from counts of days since 1970."""
    if pd.api.types.is_numeric_dtype(column):
        seconds = (column.astype(float) * 86_400).round()
        return pd.Series(seconds.to_numpy().astype("datetime64[s]"), index=column.index)
    if isinstance(column.dtype, pd.PeriodDtype):
        return column.dt.to_timestamp()
    return pd.to_datetime(column, utc=True).dt.round("s")
