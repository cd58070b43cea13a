"""One thing that the user can choose. The settings themselves are declared in `settings/`."""

import json
import math
from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, replace
from typing import Generic, TypeVar, cast

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from . import session
from .choices import Choices
from .session import Scope

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Position(Generic[T_co]):
    """Where a slider stands."""

    key: str
    index: int
    value: T_co


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    """Its value is the user's choice, else the table's preset, else the default.

    A choice that does not fit the present range is not lost: it reads as the nearest that does.
    """

    key: str  # of its widget, in links and in JSON
    kind: type[T]  # anything that msgspec converts, such as tuple[str, ...] or a dataclass
    default: T
    _: KW_ONLY
    options: Collection[T] | None = None  # a mapping also names them
    bounds: tuple[float, float] | None = None
    linked: bool = True
    scope: Scope = Scope.TABLE

    def get(self, default: T | None = None) -> T:
        """`default` stands in for the declared one, where that depends on the table."""
        value = self._wanted(default)
        if self.options is None or value is None or value in self.options:
            return value
        return self.nearest(default=default).value if self.is_number else self.default

    def among(self, options: Collection[T], default: T | None = None) -> T:
        """The value if it is on offer, else the default if that is, else the first on offer."""
        for value in (self._wanted(default), default, self.default):
            if value in options:
                return cast(T, value)
        return next(iter(options))

    def nearest(self, values: ArrayLike | None = None, default: T | None = None) -> Position[T]:
        """Among rising numbers: those given, or else the declared options."""
        steps = self.steps(values)
        wanted = min(max(cast(float, self._wanted(default)), steps[0]), steps[-1])
        if wanted in steps:  # infinity may be one, and has no distance from itself
            index = steps.index(wanted)
        else:
            index = int(np.abs(np.array(steps) - wanted).argmin())
        return Position(self.key, index, cast(T, steps[index]))

    def steps(self, values: ArrayLike | None = None) -> list[float]:
        if values is None:
            values = np.array(list(self.options or ()))
        steps: list[float] = np.asarray(values).tolist()
        return steps

    def put(self, value: T) -> None:
        self.write(session.current().choices(self.scope), value)

    def forget(self) -> None:
        session.current().choices(self.scope).values.pop(self.key, None)

    def is_chosen(self) -> bool:
        return self.read(session.current().choices(self.scope)) is not None

    def of(self, variant: str | int) -> "Setting[T]":
        """A setting like this one, for one of many things, such as a page."""
        return replace(self, key=f"{self.key}_{variant}")

    def read(self, choices: Choices) -> T | None:
        """What any table's choices hold for it, if that is of the right type."""
        return self.converted(choices.values.get(self.key))

    def write(self, choices: Choices, value: T) -> None:
        choices.values.update([self.entry(value)])

    def entry(self, value: T) -> tuple[str, object]:
        """As `Choices.values` and an example's presets hold it."""
        if isinstance(value, float | np.floating):
            return self.key, float(value) if math.isfinite(value) else str(value)  # JSON has no inf
        return self.key, json.loads(msgspec.json.encode(value, enc_hook=_plain))

    def converted(self, stored: object) -> T | None:
        try:
            value = msgspec.convert(stored, self.kind, strict=False)
        except msgspec.ValidationError:
            return None
        return None if isinstance(value, float) and math.isnan(value) else value

    @property
    def is_number(self) -> bool:
        return self.kind in (int, float)

    @property
    def may_hold_names(self) -> bool:
        """Whether a value can hold text from the table, such as a column's name or a class."""
        return self.options is None and not self.is_number and self.kind is not bool

    def _wanted(self, default: T | None) -> T:
        now = session.current()
        value = self.read(now.choices(self.scope))
        if value is None and self.scope is Scope.TABLE:
            value = self.converted(now.presets.get(self.key))
        if value is None:
            value = self.default if default is None else default
        if self.bounds and value is not None:
            low, high = self.bounds
            return cast(T, min(max(cast(float, value), low), high))
        return value


def _plain(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str):
        return str(value)
    raise NotImplementedError(f"A setting cannot hold a {type(value).__name__}.")
