"""Every setting, by topic. One that is declared in a module here needs no other edit."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from ..setting import Setting
from .models import of_families


def declared() -> list[Setting[Any]]:
    return [*_in_modules(), *of_families()]


def find(key: str) -> Setting[Any] | None:
    """The setting with this key, which may be that of a variant (`Setting.of`)."""
    by_key = {setting.key: setting for setting in declared()}
    if key in by_key:
        return by_key[key]
    stem, _separator, variant = key.rpartition("_")
    return by_key[stem].of(variant) if stem in by_key else None


@cache
def _in_modules() -> list[Setting[Any]]:
    modules = [import_module(f".{found.name}", __name__) for found in iter_modules(__path__)]
    found = (setting for module in modules for setting in _settings_in(vars(module)))
    return list(dict.fromkeys(found))


def _settings_in(names: Mapping[str, object]) -> Iterator[Setting[Any]]:
    """A module's constants are settings, or dictionaries of them."""
    for name, constant in names.items():
        if name.isupper():
            values = constant.values() if isinstance(constant, dict) else [constant]
            yield from (value for value in values if isinstance(value, Setting))
