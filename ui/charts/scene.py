"""A split of a task, and the rows of it that get drawn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats, Fold, Ints, sample
from core.tables.task import Task

from ..live import Trace
from . import style
from .style import TRAIN, VALID, axis, dots, padded

DAY = 86_400_000  # plotly's dates are milliseconds


@dataclass(frozen=True)
class Scene:
    task: Task
    train: Ints
    valid: Ints
    total: int

    @classmethod
    def of(cls, task: Task, fold: Fold, most: int = style.MAX_POINTS) -> "Scene":
        total = len(fold[0]) + len(fold[1])
        train, valid = (r[sample(len(r), -(-most * len(r) // total))] for r in fold)
        return cls(task, train, valid, total)

    @property
    def shape(self) -> int:
        """How many axes the features need; 0 when they cannot be drawn."""
        features = self.task.features
        drawable = not len(features.codes) and len(features.numbers) <= 1 + self.task.classify
        return len(features.numbers) * drawable

    @property
    def note(self) -> str:
        return style.sample_note(len(self.train) + len(self.valid), self.total)

    def limits(self, column: int) -> tuple[float, float]:
        return padded(self.task.features.numbers[column, np.r_[self.train, self.valid]], by=0.03)

    def axis(self, column: int) -> dict[str, Any]:
        name = self.task.features.number_names[column]
        kind = "date" if name in self.task.features.dates else "linear"
        return axis(name, self.shown(column, self.limits(column)), type=kind)

    def shown(self, column: int, values: Any) -> Floats:
        features = self.task.features
        return np.asarray(values) * (DAY if features.number_names[column] in features.dates else 1)

    def x(self, column: int, rows: Ints) -> Floats:
        return self.shown(column, self.task.features.numbers[column, rows])

    def points(self) -> list[Trace]:
        """Against the first feature or, for classes, in the plane of the first two."""
        if self.task.classify:
            return [trace for k in range(len(self.task.labels)) for trace in self._class_points(k)]
        sides = ("Training", self.train, TRAIN), ("Validation", self.valid, VALID)
        return [dots(n, self.x(0, r), self.task.y[r], style.tint(c, 0.8)) for n, r, c in sides]

    def _class_points(self, k: int) -> list[Trace]:
        task, symbol = self.task, style.SYMBOLS[k % len(style.SYMBOLS)]

        def side(name: str, rows: Ints, **look: Any) -> Trace:
            own, level = rows[task.y[rows] == k], k / (len(task.labels) - 1)
            up = self.x(1, own) if len(task.features.numbers) > 1 else np.full(len(own), level)
            return dots(name, self.x(0, own), up, style.series(k), **look)

        label = task.labels[k]
        return [
            side(label, self.train, symbol=symbol, showlegend=len(task.labels) <= 8),
            side(f"{label} (validation)", self.valid, symbol=f"{symbol}-open", showlegend=False),
        ]
