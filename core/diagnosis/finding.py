"""What a check returns when it has something to say."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..tables.repairs import MissingCode


@dataclass(frozen=True)
class DropColumns:
    columns: tuple[str, ...]


@dataclass(frozen=True)
class MarkMissing:
    codes: tuple[MissingCode, ...]


@dataclass(frozen=True)
class DropCopies:
    compared: tuple[str, ...]  # the columns in which a copy equals an earlier row


@dataclass(frozen=True)
class ChangeFolds:
    scheme: Literal["grouped", "forward"]
    column: str


Severity: TypeAlias = Literal["warning", "advice"]  # a warning puts the score in doubt
Remedy: TypeAlias = DropColumns | MarkMissing | DropCopies | ChangeFolds


@dataclass(frozen=True)
class HonestScore:
    """The chosen model's RMSE or log loss under folds that do not flatter it."""

    error: float
    usual_error: float  # on the same rows, under the verdict's own folds
    is_clearly_worse: bool


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    columns: tuple[str, ...]
    sentence: str
    next_step: str
    remedies: tuple[Remedy, ...] = ()  # any one will do; the first is the likeliest
    honest: HonestScore | None = None
