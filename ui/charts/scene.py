"""A split of a task, and the rows of it that get drawn."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Fold, Ints, sample
from core.text import _, sentences

from ..live import Axis, Trace
from . import style
from .style import DAY, TRAIN, VALID, axis, dots

if TYPE_CHECKING:
    from core.tables.task import Task

LEGEND_CLASSES = 8
RARE_SHARE = 0.1  # of the points, for the classes to share as their least


@dataclass(frozen=True)
class Scene:
    task: Task
    train: Ints
    valid: Ints
    total: int
    favours_rare: bool = False

    @classmethod
    def of(cls, task: Task, fold: Fold, most: int = style.MAX_POINTS) -> Scene:
        total = len(fold[0]) + len(fold[1])
        train, valid = (rows[sample(len(rows), ceil(most * len(rows) / total))] for rows in fold)
        if not task.classify:
            return cls(task, train, valid, total)
        each = ceil(RARE_SHARE * most / len(task.labels))
        more_train = _topped_up(train, fold[0], task.y, each)
        more_valid = _topped_up(valid, fold[1], task.y, ceil(each / 2))
        favours_rare = len(more_train) + len(more_valid) > len(train) + len(valid)
        return cls(task, more_train, more_valid, total, favours_rare)

    @cached_property
    def drawn(self) -> Ints:
        return np.concatenate([self.train, self.valid])

    @property
    def shape(self) -> int:
        """How many axes the features need; 0 when they cannot be drawn."""
        features = self.task.features
        most = 2 if self.task.classify else 1
        if len(features.codes) or len(features.numbers) > most:
            return 0
        return len(features.numbers)

    @property
    def note(self) -> str:
        rare = _("Rare classes get more than their share.") if self.favours_rare else ""
        return sentences(style.sample_note(len(self.drawn), self.total), rare)

    def limits(self, column: int) -> tuple[float, float]:
        return style.typical(self.task.features.numbers[column, self.drawn], by=0.03)

    def axis(self, column: int) -> Axis:
        name = self.task.features.number_names[column]
        kind = "date" if name in self.task.features.dates else "linear"
        return axis(name, self.shown(column, self.limits(column)), type=kind)

    def shown(self, column: int, values: ArrayLike) -> Floats:
        features = self.task.features
        unit = DAY if features.number_names[column] in features.dates else 1
        return np.asarray(values, dtype=float) * unit

    def x(self, column: int, rows: Ints) -> Floats:
        return self.shown(column, self.task.features.numbers[column, rows])

    def points(self) -> list[Trace]:
        """Against the first feature or, for classes, in the plane of the first two."""
        if self.task.classify:
            return [trace for k in range(len(self.task.labels)) for trace in self._class_points(k)]
        return [
            self._dots(_("Training"), self.train, style.tint(TRAIN, 0.8)),
            self._dots(_("Validation"), self.valid, style.tint(VALID, 0.8)),
        ]

    def _class_points(self, k: int) -> list[Trace]:
        label, colour = self.task.labels[k], style.series(k)
        symbol = style.SYMBOLS[k % len(style.SYMBOLS)]
        train, valid = (rows[self.task.y[rows] == k] for rows in (self.train, self.valid))
        in_legend = len(self.task.labels) <= LEGEND_CLASSES
        hollow = _("{label} (validation)", label=label)
        return [
            self._dots(label, train, colour, symbol=symbol, showlegend=in_legend),
            self._dots(hollow, valid, colour, symbol=f"{symbol}-open", showlegend=False),
        ]

    def _dots(self, name: str, rows: Ints, colour: str, **look: Any) -> Trace:
        return dots(name, self.x(0, rows), self._heights(rows), colour, **look)

    def _heights(self, rows: Ints) -> Floats:
        task = self.task
        if not task.classify:
            return task.y[rows]
        if len(task.features.numbers) > 1:
            return self.x(1, rows)
        return task.y[rows] / (len(task.labels) - 1)


def _topped_up(drawn: Ints, rows: Ints, classes: Ints, least: int) -> Ints:
    """With more rows of each class that the sample all but missed."""
    for k in np.unique(classes[rows]):
        if np.count_nonzero(classes[drawn] == k) < least:
            own = rows[classes[rows] == k]
            drawn = np.union1d(drawn, own[sample(len(own), least)])
    return drawn
