"""Python source that builds an estimator again. Text reaches it only through repr()."""

import ast
import inspect
from types import ModuleType

import numpy as np
from sklearn.base import BaseEstimator

LINE = 100
INDENT = "    "
LIBRARIES = ("sklearn", "numpy", "pandas", "builtins")


class Source:
    """Writes expressions, and remembers what a script must import or define for them."""

    def __init__(self) -> None:
        self._imports: set[str] = set()
        self._modules: dict[ModuleType, None] = {}  # Foldwise's own, in order of first use

    def expression(self, value: object, depth: int = 0) -> str:
        if isinstance(value, BaseEstimator):
            arguments = [
                f"{name}={self.expression(argument, depth + 1)}"
                for name, argument in _changed_parameters(value).items()
            ]
            return _bracketed(f"{self._name(type(value))}(", arguments, ")", depth)
        if isinstance(value, list | tuple):
            items = [self.expression(item, depth + 1) for item in value]
            if isinstance(value, list):
                return _bracketed("[", items, "]", depth)
            return _bracketed("(", items, ")", depth) if len(items) != 1 else f"({items[0]},)"
        if isinstance(value, np.generic | np.ndarray):
            return self.expression(value.tolist(), depth)
        if isinstance(value, float) and not np.isfinite(value):
            return f"float('{value}')"
        return self._name(value) if callable(value) else repr(value)

    def preamble(self, *imports: str) -> str:
        """The imports, and a copy of each Foldwise module that the expressions use."""
        needed, bodies = self._imports | set(imports), []
        for module in self._modules:
            text = inspect.getsource(module)
            heading = [
                n for n in ast.parse(text).body if isinstance(n, ast.Import | ast.ImportFrom)
            ]
            needed |= {ast.unparse(node) for node in heading}
            bodies.append("\n".join(text.splitlines()[heading[-1].end_lineno :]).strip())
        in_order = sorted(needed, key=lambda line: (line.startswith("from"), line))
        return "\n\n\n".join(["\n".join(in_order), *bodies])

    def _name(self, thing: object) -> str:
        name: str = thing.__name__  # type: ignore[attr-defined]
        module = thing.__module__
        if module.partition(".")[0] in LIBRARIES:
            public = [part for part in module.split(".") if not part.startswith("_")]
            self._imports.add(f"from {'.'.join(public[:2])} import {name}")
        elif defined_in := inspect.getmodule(thing):
            self._modules[defined_in] = None
        return name


def _changed_parameters(estimator: BaseEstimator) -> dict[str, object]:
    defaults = inspect.signature(type(estimator)).parameters
    given = estimator.get_params(deep=False)
    return {
        name: given[name]
        for name, parameter in defaults.items()
        if repr(given[name]) != repr(parameter.default)
    }


def _bracketed(opening: str, items: list[str], closing: str, depth: int) -> str:
    """On one line if that fits, and otherwise with one item on each."""
    outer, inner = INDENT * depth, INDENT * (depth + 1)
    line = opening + ", ".join(items) + closing
    if len(inner + line) < LINE - len("transformers=") and "\n" not in line:
        return line
    return "".join([f"{opening}\n", *(f"{inner}{item},\n" for item in items), outer, closing])
