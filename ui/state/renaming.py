"""When a file is read another way, its names can change. The choices follow their columns."""

from typing import get_origin

import pandas as pd

from core import Table
from core.limits import MAX_CLASSES

from . import settings
from .choices import Choices
from .settings.project import RECORD_KEYS


def follow_columns(choices: Choices, before: Table, after: Table) -> None:
    if not (names := _new_names(before.frame, after.frame)):
        return
    for key, value in list(choices.values.items()):
        setting = settings.find(key)
        if setting and setting.may_hold_names and key not in RECORD_KEYS:
            if get_origin(setting.kind) is dict and isinstance(value, dict):  # by column
                choices.values[key] = {names.get(name, name): item for name, item in value.items()}
            else:
                choices.values[key] = _renamed(value, names)


def _new_names(before: pd.DataFrame, after: pd.DataFrame) -> dict[str, str]:
    """Of the columns and classes that are gone. Both are matched by where they stand."""
    if before.shape[1] != after.shape[1]:
        return {}
    names: dict[str, str] = {}
    for old, new in zip(before, after, strict=True):
        if len(before) == len(after):
            names |= _new_labels(before[old], after[new])
    return names | {old: new for old, new in zip(before, after, strict=True) if old not in after}


def _new_labels(before: pd.Series, after: pd.Series) -> dict[str, str]:
    if before.dtype != "category" or after.dtype != "category":
        return {}
    gone = before.cat.categories.difference(after.cat.categories)[:MAX_CLASSES]
    firsts = before[before.isin(gone) & after.notna()].drop_duplicates()
    return {str(label): str(after[row]) for row, label in firsts.items()}


def _renamed(value: object, names: dict[str, str]) -> object:
    if isinstance(value, str):
        return names.get(value, value)
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    if isinstance(value, dict):  # a dataclass, by its fields
        return {field: _renamed(item, names) for field, item in value.items()}
    return value
