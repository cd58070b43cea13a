"""A user's columns, as the models were fitted to them. Exported scripts hold a copy of this."""

import warnings
from collections.abc import Collection, Mapping

import pandas as pd

READ_AS_BLANK = ("None", "NA", "N/A", "n/a", "NULL", "null")  # by pandas, unless it is told not to


def own_columns(
    frame: pd.DataFrame,
    known: pd.DataFrame,
    *,
    missing: Mapping[str, Collection[str]],
    markers: Collection[str],
    decimal: str,
    day_first: bool,
) -> pd.DataFrame:
    """The columns of `known`, found in `frame` by name in any order or letter case.

    `markers` mean a missing value in any column, and `missing` lists more for some columns.
    """
    names = {_name_key(name): name for name in frame}
    columns = {}
    for name, like in known.items():
        source = name if name in frame else names.get(_name_key(name))
        if source is None:
            raise KeyError(f"The rows have no column {name!r}.")
        given, codes = frame[source], list(missing.get(name, ()))
        if like.dtype.kind == "M":
            columns[name] = _dates(_without(given, [*markers, *codes]), day_first)
        elif like.dtype.kind == "f":
            numbers = _numbers(_without(given, [*markers, *codes]), decimal)
            columns[name] = numbers.mask(numbers.isin(pd.to_numeric(codes, errors="coerce")))
        else:
            columns[name] = _labels(given, like, [*markers, *codes])
    return pd.DataFrame(columns)


def _name_key(name: object) -> str:
    return " ".join(str(name).casefold().replace("_", " ").split())


def _without(column: pd.Series, markers: list[str]) -> pd.Series:
    if column.dtype.kind != "O":
        return column
    texts = column.astype("str").str.strip()
    return column.mask(texts.isin(["", *markers]))


def _dates(column: pd.Series, day_first: bool) -> pd.Series:
    """A date that starts with its year never has the day next."""
    if column.dtype.kind == "M":
        return pd.to_datetime(column, utc=True)
    texts = column.astype("str").str.strip().str.replace(r"^(\d+)\.0$", r"\1", regex=True)
    starts_with_year = texts.str.match(r"\d{4}")
    by_year = pd.to_datetime(texts.where(starts_with_year), format="mixed", utc=True)
    others = texts.mask(starts_with_year)
    others = pd.to_datetime(others, format="mixed", dayfirst=day_first, utc=True)
    return by_year.dt.as_unit("us").fillna(others.dt.as_unit("us"))


def _numbers(column: pd.Series, decimal: str) -> pd.Series:
    """Text may have a currency sign, a percent sign and thousands separators."""
    if pd.api.types.infer_dtype(column) != "string":
        numbers = pd.to_numeric(column, errors="coerce")
    else:
        thousands = "." if decimal == "," else ","
        texts = column.str.replace(f"[$€£¥%'{thousands} \u00a0\u202f]", "", regex=True)
        texts = texts.str.replace(decimal, ".").str.replace("−", "-")
        negated = texts.str.replace(r"^\((.+)\)$", r"-\1", regex=True)
        numbers = pd.to_numeric(negated, errors="coerce")
    if unread := (column.notna() & numbers.isna()).sum():
        message = f"Values of {column.name!r} that are not numbers count as missing: {unread}."
        warnings.warn(message, stacklevel=4)
    return numbers.astype(float)


def _labels(column: pd.Series, known: pd.Series, markers: list[str]) -> pd.Series:
    """Spelt as in `known`. Of two labels that differ only in case, the commoner is meant."""
    labels = list(known.value_counts().index)
    by_key = {_label_key(label): label for label in reversed(labels)}
    blank = {"", *markers}

    def spelt(value: object) -> object:
        if value in labels:
            return value
        text = str(value).strip()
        return by_key.get(_label_key(text), None if text in blank else text)

    spellings = {value: spelt(value) for value in column.dropna().unique()}
    lost = [label for label in labels if label in READ_AS_BLANK and label not in spellings]
    if lost and column.isna().any():
        message = f"{lost[0]!r} is a label in {column.name!r}: read it with keep_default_na=False."
        warnings.warn(message, stacklevel=4)
    return column.astype(object).map(spellings).astype("str")


def _label_key(text: str) -> object:
    """The same for Yes and yes, for 3 and 3.0, and for TRUE and 1."""
    key = text.strip().casefold()
    number = pd.to_numeric({"true": "1", "false": "0"}.get(key, key), errors="coerce")
    return key if pd.isna(number) else number
